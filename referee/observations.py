"""What the watcher tells the referee. A track is one physical card, followed over time."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Literal

from referee.cards import Card

Blindness = Literal["dark", "blurred", "frozen", "no-camera", "bumped", "journal"]


class View(IntEnum):
    """How plainly a card has been seen."""

    PART = 0
    WHOLE = 1
    """Nothing lies on it."""
    ALONE = 2
    """Nor does it lie on another card."""


@dataclass(frozen=True, slots=True)
class Landed:
    """A card came to rest in a zone, or on the line (`seat` is None). An unread face has no `card`."""

    track: int
    seat: int | None
    card: Card | None
    since: float
    back: bool = False
    twin: bool = False
    """Another card of the same name is in plain view, so this cannot be that one again."""
    baseline: bool = False
    """It was lying there when sight came back."""
    view: View = View.ALONE
    instead_of: int | None = None
    """The track that lay on this very spot, if this could be that card, read differently or not at all."""


@dataclass(frozen=True, slots=True)
class Moved:
    """It came to rest again, somewhere else."""

    track: int
    seat: int | None


@dataclass(frozen=True, slots=True)
class Covered:
    """A face is out of sight, or part of a back is. It may well still be there."""

    track: int


@dataclass(frozen=True, slots=True)
class Uncovered:
    track: int


@dataclass(frozen=True, slots=True)
class Revealed:
    """A face is seen more plainly than it has been so far."""

    track: int
    view: View


@dataclass(frozen=True, slots=True)
class Reread:
    """The same card, where it lay, now reads as this."""

    track: int
    card: Card


@dataclass(frozen=True, slots=True)
class Gone:
    track: int


@dataclass(frozen=True, slots=True)
class Blind:
    why: Blindness


@dataclass(frozen=True, slots=True)
class Sighted:
    """No longer blind."""


Observation = Landed | Moved | Covered | Uncovered | Revealed | Reread | Gone | Blind | Sighted
