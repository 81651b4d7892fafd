"""A grown-up who sees everything: answers the table's questions truthfully, and marks its work."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import permutations

from kiosk.station.loop import Said, Snapshot, TableLoop, Tick
from referee.cards import Card, Value
from referee.games.moves import Count
from referee.games.showdown import PlayError, cards_of, values_in
from referee.ledger.ledger import Doubt
from referee.quizzing.quiz import Marked, Quiz
from referee.rulings import Cards, Trick, War, leader
from referee.table.facts import Answered, Fact, HandedOver, LeftAsTheyLie, Tried
from referee.table.questions import ABOUT_A_FLIP, Answer, Question
from referee.table.state import Call, Held
from simulator.children import Scene, TrueFlip
from simulator.motion import Piece

_COUNTING = 30.0  # the timer stood still while stacks were counted, so it may ring this much later
_MISPLAYS = ("out-of-view", "wrong-taker")  # those that put the counts out
_GRABS = ("wrong-taker", "handed-back")
_AFTERMATH = 3.0  # seconds into the next flip in which a question may still be about the last


@dataclass
class Marks:
    """`counts` has games, flips, and the rulings that were wrong, missed, misnamed or `spoiled` by a misread.

    It has each kind of question as `needless` in ordinary play, `unread` if the reader's errors led to it, or
    `fair` after a misplay. It also has each cause of a `doubt`, each `mishap`, and what was `gathered`.
    """

    counts: Counter[str] = field(default_factory=Counter)
    delays: Counter[int] = field(default_factory=Counter)
    """In milliseconds, from the moment all the cards lay readable."""
    blots: list[str] = field(default_factory=list)
    """Where to look for each wrong ruling, missed flip and needless question."""

    def add(self, other: "Marks") -> None:
        self.counts += other.counts
        self.delays += other.delays
        self.blots += other.blots


@dataclass(eq=False)
class _Entry:
    flip: TrueFlip
    noticed: bool = False  # it was held, or asked about
    posed: float | None = None


class Bystander:
    def __init__(
        self, loop: TableLoop, steady_errors: Mapping[Piece, Card | None], name: str, thinking: float = 1.0
    ) -> None:
        """It is `thinking` for some seconds before it answers a question."""
        self.marks, self._thinking = Marks(Counter(games=1)), thinking
        self._loop, self._steady_errors, self._name = loop, steady_errors, name
        self._latest: TrueFlip | None = None
        self._unruled: list[_Entry] = []
        self._recent: list[TrueFlip] = []
        self._ruled: TrueFlip | None = None
        self._mishap: str | None = None  # what has put the referee's counts out, until a recount
        self._caught = False
        self._shoe_is_out = False  # after a mishap: a count of the scores cannot mend what is left in it
        self._shuffled = False  # since the ledger last started afresh
        self._misnamed = False  # likewise
        self._gatherers: dict[tuple[int, int], int] = {}  # by game and flip
        self._seen_gathering: dict[tuple[int, int], int] = {}
        self._tricks: dict[int, TrueFlip] = {}  # by the referee's number, in this game
        self._called: list[TrueFlip] = []
        self._time = 0.0

    def attend(self, scene: Scene) -> None:
        """Call before the table sees each scene."""
        self._time = scene.time
        if scene.flip is not self._latest and scene.flip:
            self._count_if_needed()
            self._begin(scene.flip)
        table = self._loop.table
        if table.gathered:
            self._seen_gathering[len(table.match.games), table.gathered.flip] = table.gathered.seat
        if table.quiz and (entry := self._posed(table.quiz)):
            entry.posed, seat = entry.posed or scene.time, table.quiz.waiting[0]
            self._say(Tried(seat, self._right_answer(table.quiz, entry.flip, seat)))
            return
        question = table.question
        if table.owed and table.owed[0].flip < table.game.flips and not (question or table.outcome):
            self._take_the_offer(table.owed[0].flip)
        if question and scene.time >= question.time + self._thinking and question.kind != "count":
            self._answer(question)

    def mark(self, snapshot: Snapshot, answered: bool = False) -> None:
        """Call with each snapshot."""
        rulings: dict[int, War | Trick] = {}
        for news in snapshot.news:
            if isinstance(news, War | Trick):
                rulings.setdefault(news.flip, news)  # a war that is settled on the spot is a tie first
        for ruling in rulings.values():
            self._mark_ruling(ruling, timed=not answered)
        for news in snapshot.news:
            if isinstance(news, Held) and (entry := self._showing(news.cards)):
                entry.noticed = True
            elif isinstance(news, Question | Doubt):
                self._mark_question(news)
            elif isinstance(news, Call) and not answered:
                self._mark_call(news)
            elif isinstance(news, Marked):
                self._mark_marks(news)
            elif isinstance(news, Quiz):
                self.marks.counts["guesses"] += bool(news.doubt)

    def leave(self, winners: list[int | None]) -> None:
        """The children have finished, with these winners."""
        self._count_if_needed()
        self.mark(self._loop.step(Tick(self._time + _COUNTING)))
        self._pass_over(len(self._unruled))
        for trick, gatherer in self._gatherers.items():
            seen = self._seen_gathering.get(trick)
            self.marks.counts[
                f"gathered {'right' if seen == gatherer else 'wrong' if seen else 'absent'}"
            ] += 1
        theirs = [game.winner for game in self._loop.table.standing.games]
        game = self._loop.table.game
        if self._shoe_is_out and not game.outcome:
            theirs.append(leader(game.counts))  # the table cannot know that the shoe is empty
        if not self._mishap and theirs != winners:
            self._blot("wrong", f"winners {theirs}, not {winners}")

    def _posed(self, quiz: Quiz) -> _Entry | None:
        """Children who are shown no cards answer for the latest that they have laid."""
        if not quiz.doubt:
            return self._showing(quiz.flip.cards)
        return next((one for one in reversed(self._unruled) if one.flip.readable <= self._time), None)

    def _right_answer(self, quiz: Quiz, flip: TrueFlip, seat: int) -> Value | None:
        """From the real cards, unless the question is one that only the screen can tell."""
        problem, value = quiz.problems[seat], values_in(quiz.rules, flip.turn.up)[seat - 1]
        if problem.form not in ("keypad", "choices"):
            return problem.answer
        return value and value * problem.shown[1] if quiz.rules.game == "times" else value

    def _mark_marks(self, marked: Marked) -> None:
        """These children always answer rightly."""
        for mark in marked.marks:
            if mark.verdict in ("right", "unmarked"):
                self.marks.counts[f"answers {mark.verdict}"] += 1
            else:
                self._blot("mismarked", f"{mark.working} for {mark.given}")

    def _in_true_order(self, cards: Cards, flip: TrueFlip) -> Cards:
        """The order of one seat's cards means nothing."""
        rules, ordered = self._loop.table.game.rules, list[Card | None]()
        for seat in rules.seats:
            true = cards_of(rules, seat, self._as_read(flip))
            ordered += max(permutations(cards_of(rules, seat, cards)), key=partial(_likeness, true))
        return tuple(ordered)

    def _begin(self, flip: TrueFlip) -> None:
        self._latest, self._recent = flip, [*self._recent[-3:], flip]
        self.marks.counts["flips"] += 1
        self.marks.counts["misplays"] += bool(flip.fault)
        self.marks.counts["shuffles"] += flip.shuffled
        self._shuffled = flip.shuffled or (self._shuffled and flip.number > 1)
        if flip.turn.taker:
            self.marks.counts[
                f"tricks {flip.fault if flip.fault in _GRABS and flip.gatherer else 'honest'}"
            ] += 1
        if flip.fault and flip.fault in _MISPLAYS:
            self._go_astray(flip.fault)
        if flip.fault != "out-of-view":
            self._unruled.append(_Entry(flip))

    def _go_astray(self, mishap: str) -> None:
        self._shoe_is_out = self._loop.table.game.rules.game == "casino"
        if not self._mishap:
            self._mishap, self._caught = mishap, False
            self.marks.counts[f"mishap {mishap}"] += 1

    def _showing(self, named: Cards) -> _Entry | None:
        """The unruled flip that these cards fit best. One that they belie must share a rank with them.

        Its own cards in the wrong seats fit it too, and are marked against it.
        """
        best, fittest = None, (False, 0)
        for entry in self._unruled:
            up, cards = entry.flip.turn.up, self._in_true_order(named, entry.flip)
            fits = _all_fit(cards, up) or _all_fit(cards, self._as_read(entry.flip))
            fit = fits or (None not in cards and set(cards) == set(up)), _likeness(cards, up)[0]
            if fit > fittest and all(piece.enters <= self._time for piece in entry.flip.pieces):
                best, fittest = entry, fit
        return best

    def _mark_ruling(self, ruling: War | Trick, timed: bool) -> None:
        entry, named = self._showing(ruling.cards), _codes(ruling.cards)
        if not entry:
            self._blot("wrong", f"{named}, which nobody flipped")
            return
        flip, ruling = entry.flip, replace(ruling, cards=self._in_true_order(ruling.cards, entry.flip))
        self._pass_over(self._unruled.index(entry))
        self._ruled = self._tricks[ruling.flip] = self._unruled.pop(0).flip
        if (timed or entry.posed) and not entry.noticed and self._is_ordinary(flip):
            self.marks.delays[round(1000 * ((entry.posed or self._time) - flip.readable))] += 1
        detail, as_read = f"{named} for {_codes(flip.turn.up)}", self._as_read(flip)
        misread = as_read != flip.turn.up and _all_fit(ruling.cards, as_read)
        if not self._is_right(ruling, flip):
            spoiled = misread and _ranks(as_read) != _ranks(flip.turn.up)
            self._blot("spoiled" if spoiled else "wrong", detail)
            if spoiled:
                self._go_astray("misread")
            return
        if not _all_fit(ruling.cards, flip.turn.up):
            self._blot("misnamed", detail)
            self._misnamed = True
            if misread:
                self._go_astray("misread")
        if flip.gatherer:
            self._gatherers[len(self._loop.table.match.games), ruling.flip] = flip.gatherer

    def _mark_call(self, call: Call) -> None:
        flip = self._tricks.get(call.trick.flip)
        if call.kind == "handed":
            if flip and flip.fault == "handed-back":
                self.marks.counts["handed seen"] += 1
            else:
                self._blot("false hand-over", "")
        elif not (flip and any(flip is one for one in self._called)):
            if flip and flip.gatherer == call.trick.seat != flip.turn.taker == call.trick.owner:
                self.marks.counts[f"called {'at once' if call.kind == 'taken' else 'late'} {flip.fault}"] += 1
            else:
                self._blot("false call", "")
            self._called = [*self._called[-3:], flip] if flip else self._called

    def _take_the_offer(self, number: int) -> None:
        flip = self._tricks.get(number)
        if flip and flip.fault == "wrong-taker":
            self._say(LeftAsTheyLie(number))
        else:
            self._say(HandedOver(number))

    def _is_right(self, ruling: War | Trick, flip: TrueFlip) -> bool:
        turn = flip.turn
        pairs = zip(ruling.cards, turn.up, strict=True)
        if self._mishap and all(true in (None, card) for card, true in pairs):
            return True  # with its counts out, the referee may take other seats to be in the flip
        if isinstance(ruling, War):
            return ruling.tied == turn.best
        return ruling.winner == turn.taker and (not turn.tie or self._loop.table.game.rules.game == "casino")

    def _as_read(self, flip: TrueFlip) -> Cards:
        rules = self._loop.table.game.rules
        misread = {(piece.seat, piece.card): self._steady_errors.get(piece) for piece in flip.pieces}
        return tuple(
            misread.get((rules.seat_of(slot), card)) or card for slot, card in enumerate(flip.turn.up, 1)
        )

    def _pass_over(self, many: int) -> None:
        for entry in self._unruled[:many]:
            if not (entry.noticed or self._mishap):
                self._blot("missed", _codes(entry.flip.turn.up))
        del self._unruled[:many]

    def _mark_question(self, question: Question | Doubt) -> None:
        kind = question.kind if isinstance(question, Question) else "doubt"
        arose = question.time if isinstance(question, Question) else self._time
        if self._mishap and not self._caught and kind in ("doubt", "stray", "count"):
            self._caught = True
            self.marks.counts[f"caught {self._mishap}"] += 1
        following = [flip.begun for flip in self._recent[1:]] + [math.inf]
        near = [
            flip
            for flip, next_begun in zip(self._recent, following, strict=False)
            if flip.begun <= arose < next_begun + _AFTERMATH
        ]
        misplayed = self._mishap in _MISPLAYS or any(flip.fault for flip in near)
        if kind in ("doubt", "count") and self._shuffled and not self._mishap:
            self.marks.counts[f"shuffle {kind}"] += 1
        elif kind == "doubt":
            if cause := self._mishap or ("misnamed" if self._misnamed else "misplay" if misplayed else None):
                self.marks.counts[f"doubt {cause}"] += 1
            else:
                self._blot("doubt unexplained", "")
        elif misplayed:
            self.marks.counts[f"fair {kind}"] += 1
        elif self._mishap or not all(map(self._is_ordinary, near)):
            self._blot(f"unread {kind}", "")
        else:
            self._blot(f"needless {kind}", "")

    def _is_ordinary(self, flip: TrueFlip) -> bool:
        return not flip.fault and not any(piece in self._steady_errors for piece in flip.pieces)

    def _blot(self, kind: str, detail: str) -> None:
        self.marks.counts[kind] += 1
        self.marks.blots.append(f"{self._name} at {self._time:.1f} s: {kind} {detail}")
        if kind in ("wrong", "missed"):
            self._go_astray(kind)

    def _answer(self, question: Question) -> None:
        if question.kind not in ABOUT_A_FLIP:
            ruled = self._ruled if question.kind == "reread" else None
            mended = next(
                (
                    cards
                    for cards in question.readings
                    if ruled and _all_fit(self._in_true_order(cards, ruled), ruled.turn.up)
                ),
                (),
            )
            if mended and ruled:
                self._unruled.insert(0, _Entry(ruled, noticed=True))
            self._say(Answered(Answer("cards", mended) if mended else Answer("keep")))
        elif not (entry := self._subject(question)):
            self._say(Answered(Answer("replay")))
        elif self._time >= entry.flip.readable + self._thinking:
            entry.noticed, turn = True, entry.flip.turn
            # With every card named, it is asking about a last card that stands and was never read.
            named = question.kind == "lone-card" and not question.seats and question.cards == turn.up
            self._say(Answered(Answer("winner", seats=turn.best) if named else Answer("cards", turn.up)))

    def _subject(self, question: Question) -> _Entry | None:
        """The flip that a question is about, if there was one."""
        named = {card for cards in (question.cards, *question.readings) for card in cards if card}
        # With no cards at all, it may be about a flip made at any time since the table lost sight.
        asked = question.time if named else self._time
        for entry in self._unruled:
            flip = entry.flip
            pictured = any(true and _fits(card, true) for card in named for true in flip.turn.up)
            unknown = not (entry.noticed or (any(question.cards) and self._is_ordinary(flip)))
            if min(piece.enters for piece in flip.pieces) < asked and (pictured or unknown):
                return entry
        return None

    def _count_if_needed(self) -> None:
        """Stacks are counted between tricks, when the table asks for it or has voiced a doubt."""
        table = self._loop.table
        needed = (
            table.question.kind == "count" if table.question else table.ledger.doubtful and table.doubtful
        )
        if not (needed and self._latest and self._latest.turn.cleared):
            return
        if not (table.question or self._mishap or self._ruled is self._latest):
            return  # a count now would hide a flip that was missed, or double one that is about to be ruled
        self.marks.counts["shuffle recount"] += self._shuffled and not self._mishap
        self._unruled = []
        self._say(Count(self._latest.turn.counts))
        self._mishap, self._shuffled, self._misnamed = None, False, False

    def _say(self, fact: Fact) -> None:
        try:
            self.mark(self._loop.step(Said(self._time, fact)), answered=True)
        except PlayError:  # the truth does not fit the referee's game, so only a count will do
            self.mark(self._loop.step(Said(self._time, Answered(Answer("dont-know")))))


def _fits(named: Card, true: Card) -> bool:
    return named.rank == true.rank and (named.suit in ("", true.suit, true.colour) or not true.suit)


def _likeness(one: Cards, other: Cards) -> tuple[int, int]:
    """How many have the same rank, and how many of those the same suit or colour."""
    pairs = [(a, b) for a, b in zip(one, other, strict=True) if a and b and a.rank == b.rank]
    return len(pairs), sum((a.suit == b.suit) + (a.colour == b.colour) for a, b in pairs)


def _all_fit(named: Cards, true: Cards) -> bool:
    """No card is named wrongly. One that was not read, or a rank alone, says nothing false."""
    return all(not (one and other) or _fits(one, other) for one, other in zip(named, true, strict=True))


def _ranks(cards: Cards) -> list[int | None]:
    return [card.rank if card else None for card in cards]


def _codes(cards: Cards) -> str:
    return " ".join(str(card or "-") for card in cards)
