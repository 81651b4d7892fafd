"""What the table asks when it is in real doubt, and what it accepts as an answer."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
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
    "unseen",  # play may have gone on while the table was paused, blind or switched off
    "count",  # only a count of the real stacks can settle it
]
ABOUT_A_FLIP: tuple[Kind, ...] = (
    "unreadable",
    "lone-card",
    "extra-card",
    "whose-card",
    "face-up",
    "stray",
    "unseen",
)
"""These take the place of a flip. The others follow a ruling."""
MOST_RECALLED = 3
"""Unseen flips that are taken on the players' word. Nobody remembers more, so then the cards are counted."""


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
    recalled: int = field(default=0, kw_only=True)
    """How many unseen flips the players have told of so far."""
    guess: Cards = field(default=(), compare=False)
    """The whole flip that it most likely is, if those cards still lie there. It is not stored."""
    missed: Seats = ()
    """Those whose wrong answers have cost them this flip. Then it asks only who is best of the rest."""

    def answers(self, showing: Seats) -> Iterator[Answer]:
        """Every possible answer. `showing` are the seats that take part in the flip."""
        yield from (Answer("cards", cards) for cards in self.readings)
        if self.kind == "unseen":
            yield Answer("replay")
            ways = [*combinations(showing, 1), *([showing] if len(showing) == 2 else [])]
            yield from (Answer("winner", seats=seats) for seats in ways if self.recalled < MOST_RECALLED)
        elif self.kind == "stray" and not self.readings:  # its yes comes before the ways to say no
            yield Answer("replay")
            yield from (Answer("winner", seats=seats) for seats in (*combinations(showing, 1), showing))
        elif self.kind in ABOUT_A_FLIP:
            if not self.readings or self.kind in ("extra-card", "lone-card"):
                ways = [way for many in range(1, len(showing) + 1) for way in combinations(showing, many)]
                yield from (Answer("winner", seats=seats) for seats in ways)
            yield Answer("replay")
        elif self.kind != "count" or self.seats:
            yield Answer("keep")
        if self.kind != "count":
            yield Answer("dont-know")

    def left_over(self, answer: Answer) -> tuple["Question", ...]:
        """One answer settles one flip. Too many cards may be two, and a break may hide any number."""
        if self.kind not in ("extra-card", "whose-card", "unseen") or answer.kind not in ("cards", "winner"):
            return ()
        if self.kind == "unseen":
            return (replace(self, recalled=self.recalled + 1),)
        named = [card for card in answer.cards if card]
        for cards in self.readings:
            others = [card for card in cards if card and not any(map(card.is_a, named))]
            if len(others) == len(named) > 1:
                return (Question("lone-card", self.time, cards, readings=(cards,)),)
        doubled = self.kind == "extra-card" and len(self.seats) > 1
        return (Question("lone-card", self.time, (None,) * len(self.cards)),) if doubled else ()
