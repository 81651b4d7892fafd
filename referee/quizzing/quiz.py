"""In a maths game the children answer first: a flip waits, unruled, until each has given their own value."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Literal, NamedTuple, TypeVar

from languages import Text
from referee.cards import JACK, JOKER_RANK, KING, QUEEN, Card, Value
from referee.formats.events import as_json
from referee.games.maths import Maths, Terms, Working
from referee.games.moves import Flip
from referee.games.showdown import PlayError, whole_cards
from referee.quizzing.levels import Child, Form, Sum
from referee.quizzing.problems import Problem, are_asked_alike
from referee.rules import Rules
from referee.rulings import Cards, Seats
from referee.table.questions import Question

Given = tuple[int | str | None, ...]
"""A child's tries. A fraction or a decimal is text, as it was typed. None is "I don't know"."""
Verdict = Literal["right", "second-try", "missed", "unmarked"]


class Mark(NamedTuple):
    deal: int
    flip: int
    """0 is the warm-up."""
    seat: int
    working: Working
    """The fact that was asked, which need not be the one that decides the trick."""
    given: Given
    verdict: Verdict
    """`unmarked` is an answer that differs from a reading of which the camera was not quite sure."""
    form: Form = "keypad"
    seconds: float | None = None
    """To the first try, without any pause. None if that is not known."""
    gap: int | None = None
    """Which term was the missing number."""
    hand: Terms = ()
    """The numbers that the seat's cards were read as, the least first."""

    @property
    def answer(self) -> Value:
        return self._problem.answer

    @property
    def question(self) -> Text:
        return self._problem.question

    @property
    def _problem(self) -> Problem:
        return Problem(self.working, self.form, self.working.terms, self.gap)


class Skip(NamedTuple):
    """A flip was ruled with no answer from this seat."""

    deal: int
    flip: int
    seat: int
    hand: Terms | None
    """That was worked out for all to see, if any was."""


_Turn = TypeVar("_Turn", Mark, Skip)


@dataclass(frozen=True, slots=True)
class Marked:
    """Announced just before the flip's ruling, or at each answer in the warm-up."""

    marks: tuple[Mark, ...]


@dataclass(frozen=True, slots=True)
class TryAgain:
    seat: int


@dataclass(frozen=True, slots=True)
class Quiz:
    rules: Rules
    deal: int
    number: int
    """Of the flip."""
    flip: Flip
    problems: Mapping[int, Problem]
    """Of the seats that are asked."""
    given: Mapping[int, Given] = field(default_factory=dict)
    doubt: Question | None = None
    """The flip is only a guess. Its cards must not be shown, so that the answers come from the real ones."""
    unread: Seats = ()
    seconds: Mapping[int, float | None] = field(default_factory=dict)

    @property
    def is_borne_out(self) -> bool:
        return not self.waiting and all(mark.verdict == "right" for mark in self.marks)

    @property
    def may_skip(self) -> bool:
        """Otherwise whoever has the best cards need never risk an answer."""
        return self.rules.wrong_answer != "trick" or bool(self.doubt)

    @property
    def waiting(self) -> Seats:
        return tuple(seat for seat in self.problems if self._may_try(seat))

    @property
    def marks(self) -> tuple[Mark, ...]:
        return tuple(map(self._mark, sorted(self.given)))

    @property
    def skips(self) -> tuple[Skip, ...]:
        shown = {} if self.doubt else hands(self.rules, tuple(self.problems), self.flip)
        seats = (seat for seat in (*self.problems, *self.unread) if seat not in self.given)
        return tuple(Skip(self.deal, self.number, seat, shown.get(seat)) for seat in seats)

    @property
    def forfeits(self) -> Seats:
        """Those who cannot take the trick. One who has not answered has not missed."""
        if self.rules.wrong_answer != "trick" or (self.flip.winners and not self.unread):
            return ()
        return tuple(mark.seat for mark in self.marks if mark.verdict == "missed")

    def tried(self, seat: int, value: Value | str | None, seconds: float | None) -> "Quiz":
        if seat not in self.waiting:
            if seat in self.given:
                raise PlayError(Text("That answer is in already."))
            raise PlayError(Text("That seat has nothing to answer."))
        given = {**self.given, seat: (*self.given.get(seat, ()), as_given(value))}
        quiz = replace(self, given=given, seconds={seat: seconds, **self.seconds})
        return next((other for other in quiz._rivals() if other.is_borne_out), quiz)

    def _mark(self, seat: int) -> Mark:
        problem, hand = self.problems[seat], hands(self.rules, (seat,), self.flip)[seat]
        answer = self.given[seat], self._verdict(seat), problem.form, self.seconds.get(seat)
        return Mark(self.deal, self.number, seat, problem.working, *answer, problem.gap, hand)

    def _rivals(self) -> Iterator["Quiz"]:
        """Other ways to share out a guess's cards. One slip may fit such a way, but hardly two at once."""
        for cards in self.doubt.readings if self.doubt else ():
            flip = replace(self.flip, cards=cards)
            others = workings(self.rules, tuple(self.problems), flip)
            changed = [seat for seat in others if others[seat].value != self.problems[seat].answer]
            if len(others) == len(self.problems) and len(changed) > 1:
                problems = {seat: Problem(one, "keypad", one.terms) for seat, one in others.items()}
                yield replace(self, flip=flip, problems=problems)

    def _may_try(self, seat: int) -> bool:
        if seat not in self.given:
            return True
        again = self.rules.wrong_answer == "second-try" and self._verdict(seat) == "missed"
        return again and len(self.given[seat]) == 1 and self.given[seat][0] is not None

    def _verdict(self, seat: int) -> Verdict:
        given = self.given[seat]
        if is_right(given[-1], self.problems[seat].answer):
            return "right" if len(given) == 1 else "second-try"
        return "unmarked" if self.doubt or seat in self.flip.unsure else "missed"


def as_given(value: Value | str | None) -> int | str | None:
    return value if isinstance(value, str) else as_json(value)


def is_right(given: int | str | None, answer: Value) -> bool:
    return given is not None and Fraction(given) == answer


def is_of_the_cards(rules: Rules, mark: Mark) -> bool:
    """Whether the fact that was asked is the one that decides the trick."""
    assert isinstance(rules.kind, Maths)
    return Sum.of(mark.working) == Sum.of(rules.kind.working_of(rules, mark.hand))


def whose_answers_swap(rules: Rules, children: Sequence[Child], swapped: Seats) -> Seats:
    """Children at different levels will each have taken the question that was made for them."""
    levels = [children[seat - 1].level for seat in swapped] if children else []
    return swapped if are_asked_alike(rules, levels) else ()


def after_swap(marks: tuple[_Turn, ...], swapped: Seats) -> tuple[_Turn, ...]:
    """Each child answered for their own cards, so the answers change seats with the score.

    The warm-up had no cards, and was asked by name.
    """
    other = dict(zip(swapped, reversed(swapped), strict=True))
    return tuple(
        mark._replace(seat=other[mark.seat]) if mark.flip and mark.seat in other else mark for mark in marks
    )


def lacks_a_number(rules: Rules, cards: Cards) -> bool:
    """Nobody has agreed what a court card or a joker is worth in a maths game that leaves them out.

    Nor is a ten a digit.
    """
    if not isinstance(kind := rules.kind, Maths):
        return False
    strays = (card.rank for card in cards if card and not rules.copies(Card(card.rank)))
    return any(rank in (JACK, QUEEN, KING, JOKER_RANK) or (rank == 10 and kind.by_digits) for rank in strays)


def known_cards(rules: Rules, seats: Seats, flip: Flip) -> dict[int, tuple[Card, ...]]:
    """Of those seats whose cards are all known, and have numbers. Only a maths game has any."""
    if not (rules.kind.is_maths and flip.cards):
        return {}
    known = {seat: whole_cards(rules, seat, flip.cards) for seat in seats}
    return {seat: cards for seat, cards in known.items() if cards and not lacks_a_number(rules, cards)}


def workings(rules: Rules, seats: Seats, flip: Flip) -> dict[int, Working]:
    """Of the values that decide the trick."""
    if not isinstance(kind := rules.kind, Maths):
        return {}
    return {seat: kind.working(rules, cards) for seat, cards in known_cards(rules, seats, flip).items()}


def hands(rules: Rules, seats: Seats, flip: Flip) -> dict[int, Terms]:
    """As a `Mark` has them."""
    if not isinstance(kind := rules.kind, Maths):
        return {}
    known = known_cards(rules, seats, flip).items()
    return {seat: tuple(sorted(kind.number(rules, card) for card in cards)) for seat, cards in known}
