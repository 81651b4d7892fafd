"""Turns the faces on the table into flips and questions: weigh, explain, decide."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from referee.games.moves import Count, Flip
from referee.games.showdown import no_cards, seats_in
from referee.inference import decide
from referee.inference.backs import Backs
from referee.inference.explain import explain
from referee.inference.faces import Face
from referee.inference.gathering import Gatherings
from referee.inference.lying import Lying
from referee.inference.naming import after_rereading, as_answer, faces_of, may_read_better, name_faces
from referee.inference.observations import (
    Arm,
    Blind,
    Landed,
    Observation,
    Reaching,
    Reread,
    Sighted,
    Weighed,
    arms_in,
)
from referee.inference.odds import Expected, Weights, is_shown_again
from referee.inference.rows import by_seat, rows_of
from referee.inference.seats import Played, Remembered, Seats
from referee.inference.unseen import Unseen
from referee.inference.weighing import OUT_OF_SIGHT, weigh, without_the_idle
from referee.rules import Rules
from referee.rulings import Trick
from referee.table.facts import (
    Answered,
    Asked,
    Corrected,
    Dealt,
    Fact,
    Gathering,
    Levelled,
    Posed,
    Revealed,
    Undone,
)
from referee.table.folding import after
from referee.table.questions import ABOUT_A_FLIP, Answer, Question
from referee.table.state import Table

# Seconds.
_LAID_AGAIN = 2.0  # a card that nobody answers for this long is the doubtful one again, not a new flip

Answers = Literal["none", "help", "awaited"]
"""Whether the children's sums can settle a doubt, and whether they are working them out now."""


class Laid(NamedTuple):
    """The faces behind the flip or the question of this `time`. Those in doubt are in no row."""

    time: float
    faces: Sequence[Face]
    rows: Mapping[int, Sequence[Face]]
    """By seat."""
    at_war: bool


class Flips:
    """Call `observe` for each look, then `next_fact` until it has none, and `note` every fact applied."""

    def __init__(self, *, starts_late: bool = False) -> None:
        """It `starts_late` if the players may have been flipping before it could see."""
        self._lying, self._seats, self._backs = Lying(), Seats(), Backs()
        self._gatherings = Gatherings()
        self.laid: Laid | None = None
        self._expected: Expected | None = None
        self._ruled: Played = {}
        self._asked: decide.Doubtful | None = None  # the latest question about a flip
        self._still_open = False  # more cards may join it
        self._heap: list[Face] = []  # the last trick, if it has face-down cards in it
        self._next: list[Fact] = []
        self._unseen = Unseen(starts_late=starts_late)
        self._time = self._stamped = self._began = -math.inf

    @property
    def begun(self) -> float | None:
        """When the first card of the flip in hand came to rest. One that was asked about is not in hand."""
        weights = self._weigh(self._expected) if self._expected and not self._still_open else {}
        return min((face.since for face, one in weights.items() if one.best > one.idle), default=None)

    @property
    def table_is_clear(self) -> bool:
        """A place may never look bare again, so long unseen counts as gone. Won piles do not count."""
        return all(face.has_gone or self._time - face.hidden >= OUT_OF_SIGHT for face in self._in_play())

    @property
    def sides(self) -> tuple[tuple[float, float], ...]:
        """Where each seat is, in fractions of the frame, once a flip has shown it."""
        return self._seats.sides

    @property
    def trick_lies_there(self) -> bool:
        """Whether the cards of the latest flip can still be seen where they were played."""
        return bool(self._ruled) and all(face.shown and not face.takers for face in self._ruled.values())

    @property
    def seating(self) -> tuple[Remembered, ...]:
        return self._seats.remembered

    def recall(self, seating: Sequence[Remembered]) -> None:
        """The players sit as they did before the table was switched off."""
        self._seats = Seats.recalled(seating)

    def whose(self, arm: Arm) -> int | None:
        return self._seats.shoulders.whose(arm)

    def swap(self, one: int, other: int) -> None:
        self._seats.swap(one, other)
        self._gatherings = Gatherings()
        if self._expected:
            slots = self._expected.table.game.rules.slots
            to = dict(zip(slots([one, other]), slots([other, one]), strict=True))
            self._ruled = {to.get(slot, slot): face for slot, face in self._ruled.items()}

    def observe(
        self,
        table: Table,
        time: float,
        observations: Sequence[Observation],
        playing: bool,
        lying: Sequence[Landed] = (),
    ) -> None:
        """Cards that were `lying` there, or land while nobody is `playing`, are never scored."""
        self._unseen.before(table, self._lying, self._seats, playing=playing)
        if lying:
            self._take_in(table, time, lying, playing=False)
        self._take_in(table, time, observations, playing)
        self._unseen.after(table, time, self._lying, self._seats)
        if playing:
            self.play_on()

    def play_on(self) -> None:
        if self._unseen.play_on(self._lying, self._seats):
            self._ruled, self._next = {}, [fact for fact in self._next if isinstance(fact, Gathering)]

    def may_have_missed_play(self, time: float) -> bool:
        return self._unseen.doubts(time)

    def about_missed_play(self, table: Table, time: float, *, at_once: bool) -> Asked | None:
        """The question is due when a break has ended, or `at_once` if the game is to move on before then."""
        # A game must not end in the dark, however brief that has been so far.
        if not (table.game.due and (self._unseen.doubts(math.inf) if at_once else self._unseen.is_owed)):
            return None
        self._unseen.settle(time)
        self._time = max(self._time, time)
        return Asked(Question("unseen", self._stamp(), no_cards(table.game.rules)))

    def _take_in(self, table: Table, time: float, observations: Sequence[Observation], playing: bool) -> None:
        if not self._expected:
            self._began, self._seats = time, Seats(lost=bool(table.game.flips or table.match.games))
        self._time, due = time, len(table.game.rules.slots(table.expected)) * playing
        self._expect(table)
        # What lay in the very first picture is part of the table, unless it is plainly one flip.
        there = [one for one in observations if isinstance(one, Landed) and one.since <= self._began]
        there = [one for one in there if not one.back]
        there = [] if len(there) == due and any(one.card for one in there) else there
        for seen in sorted(observations, key=lambda seen: isinstance(seen, Reread | Weighed)):
            if isinstance(seen, Blind):
                self._unseen.hear(seen, time)
            elif isinstance(seen, Sighted):
                self._wake(table, seen, time)
            elif isinstance(seen, Landed):
                self._lying.land(table, seen, time, bool(due) and seen not in there, self._seats)
            elif not isinstance(seen, Reaching):
                self._next += self._offer_correction(table, seen) if isinstance(seen, Reread) else []
                self._lying.change(seen, time, due)
        trick = self._ruled.values()
        if trick and all(face.has_gone or face.takers for face in trick) and not table.game.at_war:
            self._seats.note_taker(trick, _winner(table))
            self._ruled = {}
        landed = {seen.track for seen in observations if isinstance(seen, Landed)}
        flipped = [f for f in self._lying.new if f.track in landed and self._seats.in_play(f) > 0.5]
        lying = self._lying.new + self._lying.old
        aside = [face for face in lying if face.track in landed and self._seats.in_play(face) < 0.5]
        self._gatherings.see(time, arms_in(observations), flipped, aside)
        if playing and table.game.rules.tricks_are_real:
            self._next += self._gatherings.facts(table, self._seats.shoulders)
        else:
            self._gatherings.forget()

    def next_fact(self, table: Table, time: float, answers: Answers = "none") -> Fact | None:
        self._time, expected = time, self._expect(table)
        while self._next:
            fact = self._next.pop(0)
            # A flip that was not ruled after all needs no second question.
            if not table.question or isinstance(fact, Gathering):
                return fact
        if self._unseen.is_waking:  # these cards may follow a flip that was missed
            return None
        mended = None if answers == "awaited" else self._laid_again(expected)
        return mended or self._settle(expected, patient=answers == "none")

    def note(self, before: Table, fact: Fact, table: Table) -> None:
        self._watch_the_trick(before, fact, table)
        if isinstance(fact, Count | Levelled):
            self._unseen.settle(self._time)
        elif isinstance(fact, Undone):
            self._unseen.begin_again()
        if isinstance(fact, Answered) and before.question:
            if self._tells_of_another_flip(before, fact.answer):
                self._next.append(Asked(Question("count", self._stamp())))
            self._answered(
                table.game.rules, before.question, fact.answer, table.game.flips > before.game.flips
            )
        elif isinstance(fact, Count | Undone | Dealt):
            self._close([] if isinstance(fact, Undone) else self._lying.new)
            self._asked, self._ruled, self._next = None, {}, []
            for face in () if isinstance(fact, Count) else self._lying.old:
                face.scored = False
        elif isinstance(fact, Corrected):
            self._next = []
            name_faces(self._ruled, fact.cards)

    def _tells_of_another_flip(self, table: Table, answer: Answer) -> bool:
        """No choice of these cards gives that winner, so one flip was half seen and they are the next."""
        asked = self._asked
        if not (asked and asked.question == table.question and asked.question.kind == "extra-card"):
            return False
        winners = {table.winners_by(Answer("cards", cards)) for cards in asked.question.readings}
        is_read = all(face.name for face in asked.faces) and table.game.rules.opponent == "people"
        return answer.kind == "winner" and is_read and bool(winners) and answer.seats not in winners

    def _watch_the_trick(self, before: Table, fact: Fact, table: Table) -> None:
        if isinstance(fact, Count | Undone | Corrected | Dealt):
            self._gatherings.forget()
        elif isinstance(fact, Posed) and not fact.doubt:
            if isinstance(trick := after(table, Revealed())[0].last_ruling, Trick):
                self._gatherings.watch(trick, list(self._ruled.values()), is_ruled=False)
        elif before.quiz and not before.quiz.doubt and not table.quiz:
            trick = None if table.game.outcome or table.question else table.last_ruling
            self._next += self._gatherings.hear_ruling(trick if isinstance(trick, Trick) else None)
        elif table.game.flips == before.game.flips + 1 and isinstance(trick := table.last_ruling, Trick):
            asked = self._asked.faces if self._asked and isinstance(fact, Answered) else ()
            self._gatherings.watch(trick, asked or list(self._ruled.values()))

    def _expect(self, table: Table) -> Expected:
        if not self._expected or self._expected.table is not table:
            self._expected = Expected(table)
        return self._expected

    def _in_play(self) -> list[Face]:
        return [face for face in self._lying.new + self._lying.old if self._seats.in_play(face) > 0.5]

    def _weigh(self, expected: Expected) -> dict[Face, Weights]:
        return weigh(expected, self._lying, self._seats, self._backs, self._heap, self._ruled, self._time)

    def _settle(self, expected: Expected, *, patient: bool) -> Fact | None:
        table, time = expected.table, self._time
        about_these = self._still_open and self._asked and self._asked.question == table.question
        rules, due = table.game.rules, table.laying if about_these else table.expected
        whole = len(rules.slots(due))
        most = whole + 3 * rules.cards_each
        weights = self._weigh(expected) if self._lying.new else {}
        weights = without_the_idle(weights, most, self._lying, self._seats, time)
        if not (weights and due):
            return None
        quiet = math.inf if self._still_open else time - max(face.changed for face in weights)
        if len(weights) < whole and quiet < decide.PATIENCE:
            return None
        accounts = explain(weights, rules, due, self._seats, time)
        if found := decide.ruling(accounts, expected, self._seats):
            flip, played = found
            if may_read_better(flip, played, time, patient):
                return None
            return self._rule(table, flip, played, decide.knows_whose(accounts, played, rules))
        checkable = (
            not (patient or table.question)
            and decide.has_stalled(accounts, whole, time, quiet)
            and decide.question(accounts, expected, due, time).question.guess
        )
        if checkable or decide.must_ask(accounts, time, quiet, any(table.game.face_down), patient=patient):
            before = self._asked.question if self._asked and self._still_open else None
            asked = decide.question(accounts, expected, due, before.time if before else self._stamp())
            fact = self._ask(table, asked, whole)
            return None if fact.question == before else fact
        wait = decide.A_MOMENT * (accounts[0].weight < 0.9)  # so that a likely flip is asked about first
        cleared = all(time - face.gone >= wait for face in weights)
        if cleared and accounts[0].state == "none" and not self._still_open:
            self._lying.retire(list(weights))
        return None

    def _rule(self, table: Table, flip: Flip, played: Played, knows_whose: bool) -> Fact | None:
        asked = self._asked if self._still_open else None
        if asked and asked.question == table.question:
            self._asked = asked._replace(played=played)
            return Answered(as_answer(flip))
        if asked:  # it is held, and only the players can answer it
            self._close(list(played.values()))
            readings = () if flip.winners else (flip.cards,)
            return Asked(replace(asked.question, cards=flip.cards, readings=readings))
        if (
            table.latest
            and not table.question
            and is_shown_again(table, table.latest[-1].flip.cards, flip.cards)
        ):
            self._lying.retire(list(played.values()))
            return None
        flip = replace(flip, time=self._stamp())
        rules = table.game.rules
        countable = self._ruled and rules.opponent == "people"
        if countable and (seats := self._backs.miscounted(table.game, self._lying, self._ruled)):
            self._next.append(Asked(Question("miscount", self._stamp(), flip.cards, seats)))
        self.laid = Laid(flip.time, list(played.values()), rows_of(rules, played), table.game.at_war)
        self._learn(rules, played, knows_whose)
        self._close(list(played.values()), at_war=table.game.at_war)
        self._ruled = {} if table.question else played
        return flip

    def _learn(self, rules: Rules, played: Played, knows_whose: bool) -> None:
        """A tie is ruled whoever laid which card, so it cannot by itself show where the players sit."""
        if len(played) >= min(2, len(rules.people)):
            self._seats.note_landings(played.values())
        if knows_whose or not self._seats.are_lost:
            self._seats.learn(by_seat(rules, played))

    def _ask(self, table: Table, asked: decide.Doubtful, whole: int) -> Asked:
        rules = table.game.rules
        if self._ruled and asked.question.kind == "lone-card" and any(table.game.face_down):
            tie = by_seat(rules, self._ruled)
            slips = (s for s, f in asked.played.items() if self._backs.slip(f, self._lying, tie, self._seats))
            if seats := tuple(sorted(set(map(rules.seat_of, slips)))):
                asked = asked._replace(question=replace(asked.question, kind="face-up", seats=seats))
        zones = Counter(face.zone for face in asked.faces)
        laid = (
            len(asked.played)
            if None in zones
            else sum(min(many, rules.cards_each) for many in zones.values())
        )
        self._asked = asked
        if asked.faces:
            self.laid = Laid(asked.question.time, asked.faces, {}, table.game.at_war)
        self._still_open = laid < whole and not (asked.later or all(f.has_gone for f in asked.faces))
        if not self._still_open:
            self._close(asked.faces, scored=False, at_war=table.game.at_war)
            self._ruled = {}
        return Asked(asked.question)

    def _close(self, faces: Sequence[Face], scored: bool = True, at_war: bool = False) -> None:
        self._lying.close(faces, scored)
        self._heap = list(faces) if at_war else []
        self._still_open = False

    def _laid_again(self, expected: Expected) -> Answered | None:
        """The doubtful flip is mended where it lies, or one card or all of it is lifted and laid again."""
        table, asked, question = expected.table, self._asked, expected.table.question
        if not question or question.kind not in ABOUT_A_FLIP:
            return None
        rules = table.game.rules
        if table.held:
            flip, ways = table.held[0], (question.cards, *question.readings)
            if not isinstance(flip, Flip) or flip.winners or self._time - flip.time < decide.PATIENCE:
                return None
            again = any(is_shown_again(table, cards, flip.cards) for cards in ways)
            same_seats = seats_in(rules, flip.cards) == table.laying
            return Answered(as_answer(flip)) if again and same_seats else None
        if not asked or asked.question != question or self._still_open:
            return None
        tracks = {face.track for face in asked.faces}
        new = [face for face in self._lying.new if face.shown and face.track not in tracks]
        new = [face for face in new if self._seats.in_play(face) > 0.5]
        faces = [face for face in asked.faces if face.shown]
        wait = _LAID_AGAIN * (1 if all(face.shown or face.has_gone for face in asked.faces) else 2)
        ready = faces and all(self._time - face.since >= wait for face in new)
        if not (
            ready
            and len(faces + new) == len(rules.slots(table.laying))
            and question.kind in ("unreadable", "whose-card")
        ):
            return None
        weights = {face: expected.weigh(face, (), self._seats, False, self._time) for face in faces + new}
        accounts = explain(weights, rules, table.laying, self._seats, self._time)
        if not (found := decide.ruling(accounts, expected, self._seats)):
            return None
        self._lying.retire([face for face in self._lying.new if face.shown])
        self._asked = asked._replace(played=found[1], faces=faces + new)
        return Answered(as_answer(found[0]))

    def _answered(self, rules: Rules, question: Question, answer: Answer, ruled: bool) -> None:
        lying = self._lying
        self._backs.hear(question, answer)
        if question.kind in ("reread", "stray"):
            lying.retire([face for face in lying.new if face.name == question.card])
        for face in lying.last if question.kind == "stray" else ():
            face.scored = ruled
        named = [face for face in lying.new if face.name and face.name in answer.cards and not face.has_gone]
        named = [f for f in named if self._seats.owns(rules.seat_of(answer.cards.index(f.name) + 1), f) > 0.5]
        asked = self._asked if self._asked and self._asked.question.time == question.time else None
        if asked and self._still_open and (ruled or not named):
            self._close(asked.faces, scored=False)
        # Cards that an answer names are done with, unless their flip is still short of a card.
        lying.retire(named if ruled else [f for f in asked.faces if f not in named] if asked else [])
        if not asked:
            return
        self._asked, self._still_open = None, False
        said = faces_of(answer.cards, asked)
        played = {s: f for s, f in asked.played.items() if f not in said.values()} | said if ruled else {}
        for face in asked.faces:
            face.scored = face in played.values()
        # A card that joined the question late may have begun the next flip.
        late = [f for f in asked.faces if (f.since > question.time or f in asked.later) and f.shown]
        late = [face for face in late if not face.scored and face.name not in answer.cards]
        lying.old = [face for face in lying.old if face not in late]
        lying.new += [replace(face, doubt=float(not answer.cards), scored=True) for face in late]
        name_faces(played, answer.cards)
        # An unread face that is left over may be the real play, and a named one that card in a taker's hand.
        agreed = all(face in said.values() or not face.name for face in played.values())
        shown = agreed if answer.cards else question.kind != "whose-card"
        if shown and all(face.name or face.scored for face in asked.faces):
            self._learn(rules, played, knows_whose=len(said) >= len(played) - 1)

    def _offer_correction(self, table: Table, seen: Reread) -> list[Asked]:
        question = after_rereading(table, self._ruled, seen)
        return [Asked(replace(question, time=self._stamp()))] if question else []

    def _wake(self, table: Table, seen: Sighted, time: float) -> None:
        self._gatherings.forget()
        if seen.turned:
            self._seats = Seats(lost=bool(table.game.flips or table.match.games))
            for face in self._lying.new:
                face.place, face.zone, face.hands = None, None, ()
        self._unseen.hear(seen, time)

    def _stamp(self) -> float:
        """A question is known by its time, so two from one look must differ."""
        self._stamped = max(self._time, self._stamped + 0.002)
        return self._stamped


def _winner(table: Table) -> int | None:
    before, now = table.latest[-1].game.counts if table.latest else table.game.counts, table.game.counts
    return next((seat for seat in table.game.rules.seats if now[seat - 1] > before[seat - 1]), None)
