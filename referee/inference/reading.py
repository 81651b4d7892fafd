"""What the camera makes of a face: odds over its rank and over its suit. Readings of one card multiply."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from operator import mul

from referee.cards import FULL_DECK, JOKER, JOKER_RANK, RANK_CODES, SUITS, Card

RANKS = (*RANK_CODES, JOKER_RANK)
NAMES = (*FULL_DECK, JOKER)
SURE = 0.95  # a card, or a rank, this likely has been read

Odds = tuple[float, ...]
"""One number for each of `NAMES`."""

_SLIP = 1e-5  # what a bare name leaves to each other rank and suit


@dataclass(frozen=True)
class Reading:
    """`ranks` and `suits` each add up to 1, over `RANKS` and `SUITS`, if this is a face at all."""

    ranks: tuple[float, ...]
    suits: tuple[float, ...]
    other: float = 0.0
    """The chance that it is no face: a back, a logo, a fold of a sleeve."""

    @staticmethod
    @cache
    def of(card: Card | None) -> "Reading":
        """For a name that comes with no odds. None is a face of which nothing was read."""
        rank, suit = card or (0, "")
        ranks = shares(1 if one == rank else _SLIP for one in RANKS)
        return Reading(ranks, shares(1 if one == suit else _SLIP for one in SUITS))

    def __mul__(self, more: "Reading") -> "Reading":
        ranks, suits = map(mul, self.ranks, more.ranks), map(mul, self.suits, more.suits)
        return Reading(shares(ranks), shares(suits), min(self.other, more.other))

    @cached_property
    def odds(self) -> Odds:
        """How well each name fits. A joker has no suit to bear it out or to tell against it."""
        cards = (rank * suit for suit in self.suits for rank in self.ranks[:-1])
        return (*cards, self.ranks[-1] / len(SUITS))

    @cached_property
    def likeliest(self) -> tuple[Card, float]:
        rank = max(self.ranks)
        if rank == self.ranks[-1]:
            return JOKER, rank * (1 - self.other)
        suit = max(self.suits)
        card = Card(RANKS[self.ranks.index(rank)], SUITS[self.suits.index(suit)])
        return card, rank * suit * (1 - self.other)

    @cached_property
    def name(self) -> Card | None:
        """As much as was read: a card, a rank alone, or nothing."""
        card, chance = self.likeliest
        if chance >= SURE:
            return card
        return Card(card.rank) if max(self.ranks) * (1 - self.other) >= SURE else None

    def likeness(self, other: "Reading") -> float:
        """How much likelier both are if they are of one card than of any two: 1 says nothing."""
        ranks, suits = sum(map(mul, self.ranks, other.ranks)), sum(map(mul, self.suits, other.suits))
        both = (ranks - self.ranks[-1] * other.ranks[-1]) * suits + self.odds[-1] * other.odds[-1]
        return len(NAMES) * both / (self._total * other._total)

    @cached_property
    def _total(self) -> float:
        return sum(self.odds)


def shares(weights: Iterable[float]) -> tuple[float, ...]:
    """Scaled to add up to 1. Weights that are all zero say nothing."""
    floored = [weight + 1e-30 for weight in weights]
    total = sum(floored)
    return tuple([weight / total for weight in floored])
