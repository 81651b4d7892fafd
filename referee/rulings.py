"""What the referee rules. Seats count from 1, and `rule` is the agreed setting behind a ruling."""

from dataclasses import dataclass
from typing import Literal

from referee.cards import Card, Value

Cards = tuple[Card | None, ...]
"""A flip in seat order, `cards_each` a seat. None is for a seat that takes no part, or an unread card."""
Counts = tuple[int, ...]
Seats = tuple[int, ...]
Values = tuple[Value | None, ...]
"""In a maths game, by seat. None is for a seat that takes no part, or has an unread card."""
Cause = Literal["all-cards", "out-of-cards", "time", "one-pass", "shoe"]


@dataclass(frozen=True, slots=True)
class War:
    """A tie for the best card. Nobody is due if it is settled on the spot."""

    flip: int
    cards: Cards
    tied: Seats
    due: Seats
    standing: Seats
    face_down: Counts
    at_stake: int
    rule: str
    values: Values = ()


@dataclass(frozen=True, slots=True)
class Trick:
    """One seat takes the table. In Casino War, `stakes` is what the player gained or lost by it."""

    flip: int
    cards: Cards
    winner: int
    taken: int
    counts: Counts
    rule: str
    stakes: float | None = None
    values: Values = ()


@dataclass(frozen=True, slots=True)
class Share:
    """A tie that nobody has the cards to fight, in a game of one pass."""

    seats: Seats
    each: int
    counts: Counts
    rule: str


@dataclass(frozen=True, slots=True)
class Out:
    """A seat drops out while the others play on. Cards too few for a war are left in the pot."""

    seat: int
    forfeited: int
    rule: str


@dataclass(frozen=True, slots=True)
class TimeUp:
    """The timer rang. `finishing` says that a flip or a war is played out first."""

    finishing: bool
    rule: str


@dataclass(frozen=True, slots=True)
class Recount:
    counts: Counts
    rule: str = "recount"


@dataclass(frozen=True, slots=True)
class End:
    """The outcome of a game. A drawn game has no winner."""

    cause: Cause
    winner: int | None
    counts: Counts
    rule: str

    @property
    def reason(self) -> str:
        return "draw" if self.winner is None else self.cause

    @property
    def margin(self) -> int:
        first, second, *_ = sorted(self.counts, reverse=True)
        return 0 if self.winner is None else first - second


@dataclass(frozen=True, slots=True)
class Unfinished:
    """Play stopped before the game was decided."""

    counts: Counts
    pot: int = 0


Ruling = War | Trick | Share | Out | TimeUp | Recount | End
Rulings = tuple[Ruling, ...]


def leader(scores: Counts) -> int | None:
    """The seat with the highest score, unless that is shared."""
    best = max(scores)
    return scores.index(best) + 1 if scores.count(best) == 1 else None
