"""What the table asks when it is in real doubt, and what it accepts as an answer."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations
from typing import Literal

from referee.cards import Card
from referee.rulings import Cards, Seats

Kind = Literal[
    "unreadable",  # a face that cannot be read
    "lone-card",  # cards were collected before every seat had flipped
    "extra-card",  # one seat has two cards down
    "whose-card",  # neither hand nor place tells whose card is whose
    "face-up",  # a war's face-down card may have been laid face up
    "stray",  # a card from outside the deck, or a second copy
    "reread",  # a card reads differently since its ruling
    "miscount",  # a war's line has the wrong number of cards
    "count",  # only a count of the real stacks can settle it
]
ABOUT_A_FLIP: tuple[Kind, ...] = ("unreadable", "lone-card", "extra-card", "whose-card", "face-up", "stray")
"""These take the place of a flip. The others follow a ruling."""


@dataclass(frozen=True, slots=True)
class Answer:
    """`cards`: the flip was these. `winner`: these seats won or tied. `replay`: take the cards back.

    `keep`: the ruling stands. `dont-know`: count the stacks.
    """

    kind: Literal["cards", "winner", "replay", "keep", "dont-know"]
    cards: Cards = ()
    seats: Seats = ()


@dataclass(frozen=True, slots=True)
class Question:
    kind: Kind
    time: float
    """When it arose. This names the question, and the frame that is its photo."""
    cards: Cards = ()
    """What is certain of the flip, in seat order."""
    seats: Seats = ()
    """Whose cards are in doubt."""
    readings: tuple[Cards, ...] = ()
    """The flips that it could have been."""
    card: Card | None = None
    """The card to name, if there is one."""
    likeliest: tuple[Seats, ...] = field(default=(), compare=False)
    """The winners, and the sets of seats that may have tied, that are to be offered first."""
    guess: Cards = field(default=(), compare=False)
    """The whole flip that it most likely is, if those cards still lie there. It is not stored."""

    def answers(self, showing: Seats) -> Iterator[Answer]:
        """Every possible answer, likeliest first. `showing` are the seats that take part in the flip."""
        yield from (Answer("cards", cards) for cards in self.readings)
        if self.kind in ABOUT_A_FLIP:
            if not self.readings or self.kind in ("extra-card", "lone-card"):
                ways = [way for many in range(1, len(showing) + 1) for way in combinations(showing, many)]
                first = [way for way in self.likeliest if way in ways]
                yield from (Answer("winner", seats=seats) for seats in dict.fromkeys(first + ways))
            yield Answer("replay")
        elif self.kind != "count" or self.seats:
            yield Answer("keep")
        if self.kind != "count":
            yield Answer("dont-know")

    def left_over(self, answer: Answer) -> tuple["Question", ...]:
        """Too many cards may be two flips. One answer settles one, so the other is asked about next."""
        if self.kind not in ("extra-card", "whose-card") or answer.kind not in ("cards", "winner"):
            return ()
        named = [card for card in answer.cards if card]
        for cards in self.readings:
            others = [card for card in cards if card and not any(map(card.is_a, named))]
            if len(others) == len(named) > 1:
                return (Question("lone-card", self.time, cards, readings=(cards,)),)
        doubled = self.kind == "extra-card" and len(self.seats) > 1
        return (Question("lone-card", self.time, (None,) * len(self.cards)),) if doubled else ()
