"""Turns what the tracker tells into flips and questions: tell the stories, then decide."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from referee.games.moves import Count, Flip
from referee.games.showdown import no_cards
from referee.inference import decide, naming
from referee.inference.evidence import Evidence
from referee.inference.expected import Expected, is_shown_again
from referee.inference.faces import Face
from referee.inference.gathering import Gatherings
from referee.inference.observations import (
    A_MOMENT,
    LIKELY,
    LONG_PATIENCE,
    PATIENCE,
    Blind,
    Laid,
    Observation,
    Sighted,
    arms_in,
)
from referee.inference.plays import Plays
from referee.inference.scorer import Scorer
from referee.inference.seats import Remembered, Rows, Seats
from referee.inference.stories import Played, Stories, Story, rows_of, tell
from referee.inference.tabletop import Faces
from referee.inference.unseen import Unseen
from referee.rules import Rules
from referee.table import facts
from referee.table.facts import Answered, Asked, Fact, Gathering
from referee.table.questions import ABOUT_A_FLIP, Answer, Question
from referee.table.state import Table

Answers = Literal["none", "help", "awaited"]
"""Whether the children's sums can settle a doubt, and whether they are working them out now."""

_A_TICK = 0.002  # seconds: a question is known by its time, so two from one look must differ


class Shown(NamedTuple):
    """The faces behind the flip or the question of this `time`. Those in doubt are in no row."""

    time: float
    faces: Sequence[Face]
    rows: Mapping[int, Sequence[Face]]
    """By seat."""
    at_war: bool


class Flips:
    """Call `observe` for each look, then `next_fact` until it has none, and `note` every fact applied."""

    def __init__(self, scorer: Scorer, *, starts_late: bool = False) -> None:
        """It `starts_late` if the players may have been flipping before it could see."""
        self._scorer, self._faces, self._gatherings = scorer, Faces(), Gatherings(scorer)
        self.seats, self.unseen = Seats(scorer), Unseen(starts_late=starts_late)
        self._untaught: dict[Seats, Seats] = {}  # the seats as they were before the latest flip
        self.shown: Shown | None = None
        self._expected: Expected | None = None
        self._ruled: Played = {}
        self._asked: decide.Doubtful | None = None  # the latest question about a flip
        self._still_open = False  # more cards may join it
        self._next: list[Fact] = []
        self._time = self._stamped = self._began = self._heard = -math.inf
        self._told: tuple[object, Stories, Evidence | None] = None, {}, None

    @property
    def begun(self) -> float | None:
        """When the first card of the flip in hand came to rest. One that was asked about is not in hand."""
        best = (
            next(iter(self._tell(self._expected)[0])) if self._expected and not self._still_open else Story()
        )
        return min((face.since for face in best.faces), default=None)

    @property
    def table_is_clear(self) -> bool:
        """A place may never look bare again, so long unseen counts as gone. Won piles do not count."""
        return all(f.has_gone or self._time - f.laid.hidden >= 2 * PATIENCE for f in self._faces.in_play)

    @property
    def trick_lies_there(self) -> bool:
        """Whether the cards of the latest flip can still be seen where they were played."""
        lying = (face.now.shown and face.gap(face.now) < LIKELY for face in self._ruled.values())
        return bool(self._ruled) and all(lying)

    def recall(self, seating: Sequence[Remembered]) -> None:
        """The players sit as they did before the table was switched off."""
        self.seats = Seats(self._scorer, seating)

    def swap(self, rules: Rules, one: int, other: int) -> None:
        self.seats, self._gatherings = self.seats.swapped(one, other), Gatherings(self._scorer)
        to = dict(zip(rules.slots([one, other]), rules.slots([other, one]), strict=True))
        self._ruled = {to.get(slot, slot): face for slot, face in self._ruled.items()}

    def observe(
        self,
        table: Table,
        time: float,
        observations: Sequence[Observation],
        playing: bool,
        lying: Sequence[Laid],
    ) -> None:
        """Cards that were `lying` there, or land while nobody is `playing`, are never scored."""
        if not self._expected:
            self._began, self.seats = time, self.seats if self.seats.remembered else self._lost_seats(table)
        self._time, due = time, len(table.game.rules.slots(table.expected)) * playing
        self._expect(table)
        self.unseen.before(table, self._faces, playing=playing)
        for seen in (one for one in observations if isinstance(one, Blind | Sighted)):
            self._gatherings.forget()
            self.unseen.hear(seen, time)
            self.seats = self._lost_seats(table) if isinstance(seen, Sighted) and seen.turned else self.seats
        cards = [one for one in observations if isinstance(one, Laid)]
        self._faces.arms_seen = time if arms_in(observations) else self._faces.arms_seen
        # What lay in the very first picture is part of the table, unless it is plainly one flip.
        there = [one for one in cards if one.since <= self._began and not one.back]
        there = [] if len(there) == due and any(one.reading.name for one in there) else there
        for laid in (*lying, *cards):
            self._heard = time
            may_count = bool(due) and laid not in (*lying, *there) and time - laid.since < 2 * A_MOMENT
            face = self._faces.hear(laid, time, self.seats, at_war=table.game.at_war, may_count=may_count)
            if face and (question := naming.after_rereading(table, self._ruled, face)):
                self._next.append(Asked(replace(question, time=self._stamp())))
        flipped = any(
            face.in_play > LIKELY > face.laid.sameness for face in self._faces.new if face.changed == time
        )
        self._gatherings.see(time, arms_in(observations), flipped)
        if playing and table.game.rules.tricks_are_real:
            self._next += self._gatherings.facts(table, self.seats)
        else:
            self._gatherings.forget()
        self.unseen.after(table, time, self._faces)
        if playing:
            self.play_on()

    def play_on(self) -> None:
        if self.unseen.play_on(self._faces):
            self._ruled, self._next = {}, [fact for fact in self._next if isinstance(fact, Gathering)]

    def give_way(self) -> None:
        """The players have given a flip themselves. Any cards in hand are that flip, and not one more."""
        self._close(self._faces.new)

    def about_missed_play(self, table: Table, time: float, *, at_once: bool) -> Asked | None:
        """The question is due when a break has ended, or `at_once` if the game is to move on before then."""
        # A game must not end in the dark, however brief that has been so far.
        if not (table.game.due and (self.unseen.doubts(math.inf) if at_once else self.unseen.is_owed)):
            return None
        self.unseen.settle(time)
        self._time = max(self._time, time)
        return Asked(Question("unseen", self._stamp(), no_cards(table.game.rules)))

    def next_fact(self, table: Table, time: float, answers: Answers = "none") -> Fact | None:
        self._time, expected = time, self._expect(table)
        while self._next:
            fact = self._next.pop(0)
            # A flip that was not ruled after all needs no second question.
            if not table.question or isinstance(fact, Gathering):
                return fact
        if self.unseen.is_waking:  # these cards may follow a flip that was missed
            return None
        answer = None if answers == "awaited" else self._mended(table)
        return Answered(answer) if answer else self._settle(expected, patient=answers == "none")

    def note(self, before: Table, fact: Fact, table: Table) -> None:
        asked = self._asked if self._asked and self._asked.question == before.question else None
        faces = list(self._ruled.values())
        if asked and isinstance(fact, Answered):
            faces = naming.surely_played(before, asked, fact.answer)
        self._next += self._gatherings.note(before, fact, table, faces)
        self._unlearn_seats(fact)
        if isinstance(fact, Count | facts.Levelled):
            self.unseen.settle(self._time)
        elif isinstance(fact, facts.Undone):
            self.unseen.begin_again()
        if isinstance(fact, Answered) and before.question:
            if asked and naming.tells_of_another_flip(before, asked, fact.answer):
                self._next.append(Asked(Question("count", self._stamp())))
            self._answered(
                table.game.rules, before.question, fact.answer, table.game.flips > before.game.flips
            )
        elif isinstance(fact, Count | facts.Undone | facts.Dealt):
            self._close([] if isinstance(fact, facts.Undone) else self._faces.new)
            self._asked, self._ruled, self._next = None, {}, []
            for face in () if isinstance(fact, Count) else self._faces.old:
                face.scored = False
        elif isinstance(fact, facts.Corrected):
            self._next = []

    def _expect(self, table: Table) -> Expected:
        about_these = self._still_open and self._asked and self._asked.question == table.question
        question = None if about_these else table.question
        is_behind = bool(question and (question.kind in ABOUT_A_FLIP or table.held))
        if not self._expected or self._expected.table is not table or self._expected.is_behind != is_behind:
            self._expected = Expected(table, is_behind=is_behind)
        return self._expected

    def _tell(self, expected: Expected) -> tuple[Stories, Evidence]:
        """The longer the table has been quiet, the less often its stories are told again."""
        new, time, (key, stories, evidence) = self._faces.new, self._time, self._told
        if (
            not evidence
            or key != (expected, self._heard, *new)
            or time - evidence.plays.time > (time - self._heard) / 2
        ):
            evidence = Evidence(
                Plays(self._scorer, expected, self._faces, self.seats, time), self._gatherings
            )
            stories = tell(evidence)
            self._told = (expected, self._heard, *new), stories, evidence
        return stories, evidence

    def _settle(self, expected: Expected, *, patient: bool) -> Fact | None:
        if not (self._faces.new and expected.due):
            return None
        (stories, evidence), table, time = self._tell(expected), expected.table, self._time
        before = self._asked.question if self._asked and self._still_open else None
        last_call = decide.must_ask(stories, time, LONG_PATIENCE)
        found = decide.ruling(stories, expected, last_call=last_call)
        if found and decide.may_rule(found[1], evidence, last_call=last_call):
            if naming.may_read_better(found[0], found[1].played(table.game.rules), time, patient):
                return None
            return self._rule(evidence, *found, decide.knows_whose(stories, found[1]))
        due = len(table.game.rules.slots(expected.due))
        self._faces.retire(decide.idle(stories, self._faces.new, time, due))
        # An open question is kept up to date, and the children's sums can settle a doubt without one.
        is_free = before or not (patient or table.question)
        if last_call or (is_free and decide.must_ask(stories, time, 0 if before else A_MOMENT)):
            asked = decide.question(stories, expected, before.time if before else self._stamp())
            if last_call or before or asked.question.guess:
                self._ask(expected, asked)
                return None if asked.question == before else Asked(asked.question)
        return None

    def _rule(self, evidence: Evidence, flip: Flip, story: Story, knows_whose: bool) -> Fact | None:
        table, asked = evidence.plays.expected.table, self._asked if self._still_open else None
        played = story.played(table.game.rules)
        if asked and not set(asked.faces) & {
            *story.faces,
            *(one for f in story.faces for one, _ in f.earlier()),
        }:
            self._close(asked.faces, scored=False)  # this is the next flip
            return None
        if asked and asked.question == table.question:
            self._asked = asked._replace(played=played, faces=story.faces)
            return Answered(naming.as_answer(flip))
        if asked:  # it is held, and only the players can answer it
            self._close(story.faces)
            return Asked(
                replace(asked.question, cards=flip.cards, readings=() if flip.winners else (flip.cards,))
            )
        if (
            table.latest
            and not table.question
            and is_shown_again(table, table.latest[-1].flip.cards, flip.cards)
        ):
            self._faces.retire(story.faces)
            return None
        flip = replace(flip, time=self._stamp())
        if table.game.rules.opponent == "people" and evidence.line_is_wrong(list(self._ruled.values())):
            self._next.append(Asked(Question("miscount", self._stamp(), flip.cards, table.game.due)))
        self.shown = Shown(flip.time, story.faces, story.rows, table.game.at_war)
        self._learn_seats(story.rows if knows_whose else {})
        self._close(story.faces)
        self._ruled = {} if table.question else played
        return flip

    def _ask(self, expected: Expected, asked: decide.Doubtful) -> None:
        game, self._asked = expected.table.game, asked
        self.shown = Shown(asked.question.time, asked.faces, {}, game.at_war)
        short = (
            len(asked.played) < len(game.rules.slots(expected.due)) and asked.question.kind != "whose-card"
        )
        self._still_open = short and not (asked.later or all(face.has_gone for face in asked.faces))
        if not self._still_open:
            self._close(asked.faces, scored=False)
            self._ruled = {}

    def _close(self, faces: Sequence[Face], scored: bool = True) -> None:
        self._faces.close(faces, scored=scored)
        self._still_open = False

    def _mended(self, table: Table) -> Answer | None:
        asked, question = self._asked, table.question
        if question and question.kind in ABOUT_A_FLIP and table.held:
            return naming.laid_again(table, question, self._time)
        if not asked or asked.question != question or self._still_open:
            return None
        new = [face for face in self._faces.in_play if face.shown and face.since > self._faces.last_landed]
        if not (found := naming.mended(table, asked, new, self._time)):
            return None
        self._asked = asked._replace(played=found[1].played(table.game.rules), faces=found[1].faces)
        self._close(found[1].faces)
        return naming.as_answer(found[0])

    def _answered(self, rules: Rules, question: Question, answer: Answer, ruled: bool) -> None:
        faces, asked = (
            self._faces,
            self._asked if self._asked and self._asked.question.time == question.time else None,
        )
        faces.heeds_backs &= (question.kind, answer.kind) not in (("miscount", "keep"), ("face-up", "cards"))
        if question.kind in ("reread", "stray"):
            faces.retire([face for face in faces.new if face.name == question.card])
        for face in faces.last if question.kind == "stray" else ():
            face.scored = ruled
        named = [face for face in faces.new if face.name and face.name in answer.cards and not face.has_gone]
        named = [
            face
            for face in named
            if face.laid.zone in (None, rules.seat_of(answer.cards.index(face.name) + 1))
        ]
        if asked and self._still_open and (ruled or not named):
            self._close(asked.faces, scored=False)
        # Cards that an answer names are done with, unless their flip is still short of a card.
        faces.retire(named if ruled else [face for face in asked.faces if face not in named] if asked else [])
        for face in named if ruled else ():
            face.played = True
        if not asked:
            return
        self._asked, self._still_open, said = None, False, naming.faces_of(answer.cards, asked)
        # A card that joined the question late may have begun the next flip.
        late = [face for face in asked.faces if face.since > question.time or face in asked.later]
        first = min(face.since for face in asked.faces)
        denied = [
            f
            for f in asked.faces
            if all(answer.cards) and answer.cards and f.name and f.since > first + PATIENCE
        ]
        played = {s: face for s, face in asked.played.items() if face not in (*said.values(), *denied)} | said
        played = played if ruled else {}
        for face in asked.faces:
            face.scored = face in played.values()
        late = [face for face in (*late, *denied) if not face.scored and face.name not in answer.cards]
        spare = *late, *(() if ruled else said.values())
        faces.take_up([face for face in spare if face.shown or face in asked.later])
        # An unread face that is left over may be the real play, and a named one that card in a taker's hand.
        agreed = all(face in said.values() or not face.name for face in played.values())
        if (agreed if answer.cards else question.kind != "whose-card") and all(
            f.name or f.scored for f in asked.faces
        ):
            self._learn_seats(rows_of(tuple((rules.seat_of(s), face) for s, face in played.items())))

    def _learn_seats(self, rows: Rows) -> None:
        before, self.seats = self.seats, self.seats.after(rows)
        self._untaught = {self.seats: before}

    def _unlearn_seats(self, fact: Fact) -> None:
        """An undone flip stops teaching who sits where. So does a corrected one, unless it was the first."""
        seats = self._untaught.get(self.seats, self.seats)
        if isinstance(fact, facts.Undone) or (isinstance(fact, facts.Corrected) and seats.remembered):
            self.seats = seats
        elif isinstance(fact, Answered) or (
            isinstance(fact, Flip) and not (self.shown and self.shown.time == fact.time)
        ):
            self._untaught = {}  # the latest flip is no longer the one that taught

    def _lost_seats(self, table: Table) -> Seats:
        return Seats(self._scorer, lost=bool(table.game.flips or table.match.games))

    def _stamp(self) -> float:
        self._stamped = max(self._time, self._stamped + _A_TICK)
        return self._stamped
