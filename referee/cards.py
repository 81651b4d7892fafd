"""Playing cards, and the codes they are written in: 7D, 10H, QS, JOKER."""

from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

JACK, QUEEN, KING, ACE, JOKER_RANK = 11, 12, 13, 14, 15
SUITS = ("S", "H", "D", "C")
RED, BLACK = "R", "B"
"""In place of a suit, where only the colour is known."""
RANK_CODES = {rank: str(rank) for rank in range(2, 11)} | {JACK: "J", QUEEN: "Q", KING: "K", ACE: "A"}

Value = int | Fraction | Decimal
"""What a seat's face-up cards are worth."""

_COLOURS = {"H": RED, "D": RED, RED: RED, "S": BLACK, "C": BLACK, BLACK: BLACK}


class Card(NamedTuple):
    """A rank from 2 to 14 and a suit. A joker has no suit, nor has a card typed as a rank alone."""

    rank: int
    suit: str = ""

    def __str__(self) -> str:
        return "JOKER" if self.rank == JOKER_RANK else RANK_CODES[self.rank] + self.suit

    @property
    def colour(self) -> str:
        """Empty if the suit is not known."""
        return _COLOURS.get(self.suit, "")

    def is_a(self, told: "Card") -> bool:
        """Whether it fits a name that may have only a colour, or no suit."""
        return self.rank == told.rank and told.suit in ("", self.suit, self.colour)

    @classmethod
    def from_code(cls, code: str) -> "Card":
        try:
            return _BY_CODE[code]
        except KeyError:
            raise ValueError(f"{code!r} is not a card code such as 7D, 10H or JOKER") from None  # english


JOKER = Card(JOKER_RANK)
FULL_DECK = tuple(Card(rank, suit) for suit in SUITS for rank in RANK_CODES)
_BY_COLOUR = tuple(Card(rank, colour) for colour in (RED, BLACK) for rank in RANK_CODES)
_BY_CODE = {str(card): card for card in (*FULL_DECK, JOKER, *_BY_COLOUR)}
