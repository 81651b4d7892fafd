"""In a maths game the children answer first: a flip waits, unruled, until each has given their own value."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from random import Random
from typing import Literal, NamedTuple, TypeVar

from languages import Text
from referee.cards import JACK, JOKER_RANK, KING, QUEEN, Card, Value
from referee.formats.events import as_json
from referee.games.maths import Maths, Terms, Working
from referee.games.moves import Flip
from referee.games.showdown import PlayError, whole_cards
from referee.quizzing.levels import Form
from referee.rules import Rules
from referee.rulings import Cards, Seats
from referee.table.questions import Question

Given = tuple[int | str | None, ...]
"""A child's tries. A fraction is text, as it was typed. None is "I don't know"."""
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


class Skip(NamedTuple):
    """A flip was ruled with no answer from this seat."""

    deal: int
    flip: int
    seat: int
    fact: str | None
    """That was worked out for all to see, if any was."""


_Turn = TypeVar("_Turn", Mark, Skip)


@dataclass(frozen=True, slots=True)
class Marked:
    """Announced just before the flip's ruling."""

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
    workings: Mapping[int, Working]
    """Of the seats that are asked."""
    given: Mapping[int, Given] = field(default_factory=dict)
    doubt: Question | None = None
    """The flip is only a guess. Its cards must not be shown, so that the answers come from the real ones."""
    unread: Seats = ()

    @property
    def is_borne_out(self) -> bool:
        return not self.waiting and all(mark.verdict == "right" for mark in self.marks)

    @property
    def may_skip(self) -> bool:
        """Otherwise whoever has the best cards need never risk an answer."""
        return self.rules.wrong_answer != "trick" or bool(self.doubt)

    @property
    def waiting(self) -> Seats:
        return tuple(seat for seat in self.workings if self._may_try(seat))

    @property
    def marks(self) -> tuple[Mark, ...]:
        return tuple(
            Mark(self.deal, self.number, seat, self.workings[seat], given, self._verdict(seat))
            for seat, given in sorted(self.given.items())
        )

    @property
    def skips(self) -> tuple[Skip, ...]:
        facts = {seat: None if self.doubt else working.fact for seat, working in self.workings.items()}
        seats = (seat for seat in (*self.workings, *self.unread) if seat not in self.given)
        return tuple(Skip(self.deal, self.number, seat, facts.get(seat)) for seat in seats)

    @property
    def forfeits(self) -> Seats:
        """Those who cannot take the trick. One who has not answered has not missed."""
        if self.rules.wrong_answer != "trick" or (self.flip.winners and not self.unread):
            return ()
        return tuple(mark.seat for mark in self.marks if mark.verdict == "missed")

    def tried(self, seat: int, value: Value | str | None) -> "Quiz":
        if seat not in self.waiting:
            if seat in self.given:
                raise PlayError(Text("That answer is in already."))
            raise PlayError(Text("That seat has nothing to answer."))
        typed = value if isinstance(value, str) else as_json(value)
        quiz = replace(self, given={**self.given, seat: (*self.given.get(seat, ()), typed)})
        return next((other for other in quiz._rivals() if other.is_borne_out), quiz)

    def shown(self, seat: int) -> Terms:
        return self.workings[seat].game.shown(self.rules, whole_cards(self.rules, seat, self.flip.cards))

    def choices(self, seat: int) -> list[str]:
        """The value among a few likely slips. Its place among them is left to chance."""
        working, chance = self.workings[seat], Random(f"{self.flip.cards} {seat}")
        choices = working.game.choices(working.terms, chance)
        return chance.sample(choices, len(choices))

    def _rivals(self) -> Iterator["Quiz"]:
        """Other ways to share out a guess's cards. One slip may fit such a way, but hardly two at once."""
        for cards in self.doubt.readings if self.doubt else ():
            flip = replace(self.flip, cards=cards)
            others = workings(self.rules, tuple(self.workings), flip)
            changed = [seat for seat in others if others[seat].value != self.workings[seat].value]
            if len(others) == len(self.workings) and len(changed) > 1:
                yield replace(self, flip=flip, workings=others)

    def _may_try(self, seat: int) -> bool:
        if seat not in self.given:
            return True
        again = self.rules.wrong_answer == "second-try" and self._verdict(seat) == "missed"
        return again and len(self.given[seat]) == 1 and self.given[seat][0] is not None

    def _verdict(self, seat: int) -> Verdict:
        given = self.given[seat]
        if given[-1] is not None and Fraction(given[-1]) == self.workings[seat].value:
            return "right" if len(given) == 1 else "second-try"
        return "unmarked" if self.doubt or seat in self.flip.unsure else "missed"


def after_swap(marks: tuple[_Turn, ...], swapped: Seats) -> tuple[_Turn, ...]:
    """Each child answered for their own cards, so the answers change seats with the score."""
    other = dict(zip(swapped, reversed(swapped), strict=True))
    return tuple(mark._replace(seat=other.get(mark.seat, mark.seat)) for mark in marks) if other else marks


def lacks_a_number(rules: Rules, cards: Cards) -> bool:
    """Nobody has agreed what a court card or a joker is worth in a maths game that leaves them out."""
    strays = (card for card in cards if card and not rules.copies(Card(card.rank)))
    return rules.kind.is_maths and any(card.rank in (JACK, QUEEN, KING, JOKER_RANK) for card in strays)


def workings(rules: Rules, seats: Seats, flip: Flip) -> dict[int, Working]:
    """Of those seats whose cards are all known, and have numbers. Only a maths game has any."""
    kind = rules.kind
    if not isinstance(kind, Maths) or not flip.cards:
        return {}
    known = {seat: whole_cards(rules, seat, flip.cards) for seat in seats}
    return {
        seat: kind.working(rules, cards)
        for seat, cards in known.items()
        if cards and not lacks_a_number(rules, cards)
    }
