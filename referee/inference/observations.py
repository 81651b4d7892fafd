"""What the tracker tells the referee. A track is one physical card, followed over time."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Literal, NamedTuple

from referee.cards import Card
from referee.inference.reading import Reading

Blindness = Literal[
    "dark", "blurred", "frozen", "no-camera", "bumped", "journal", "hidden", "offline", "refused", "busy"
]


class View(IntEnum):
    """How plainly a card has been seen."""

    PART = 0
    WHOLE = 1
    """Nothing lies on it."""
    ALONE = 2
    """Nor does it lie on another card."""


class Place(NamedTuple):
    """In pixels. A point is x + yj, so that points can be subtracted, averaged and turned."""

    at: complex
    width: float
    """Of a card that lies there."""
    frame: complex
    """The picture's far corner."""
    zoned: bool = False
    """The players have said where their places are."""

    def gap(self, point: complex) -> float:
        """In card widths."""
        return abs(point - self.at) / self.width


class Reach(NamedTuple):
    """A hand at a card: where its arm entered the picture, and how well it fits, about 1 at best."""

    root: complex
    fit: float


@dataclass(frozen=True, slots=True)
class Landed:
    """A card came to rest. `seat` is that of its zone, if it has one. An unread face has no `card`."""

    track: int
    seat: int | None
    card: Card | None
    since: float
    back: bool = False
    baseline: bool = False
    """It was lying there when sight came back."""
    view: View = View.ALONE
    instead_of: int | None = None
    """The track that lay on this very spot, and is now out of sight."""
    reading: Reading | None = None
    place: Place | None = None
    hands: tuple[Reach, ...] = ()
    """Those that may have brought it."""


@dataclass(frozen=True, slots=True)
class Moved:
    """It came to rest again, somewhere else."""

    track: int
    seat: int | None
    place: Place | None = field(default=None, compare=False)
    hands: tuple[Reach, ...] = field(default=(), compare=False)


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
class Weighed:
    """All that has been read of a face so far."""

    track: int
    reading: Reading


@dataclass(frozen=True, slots=True)
class Brought:
    """A moment after a landing it is plainer which hands stopped there, and which were passing."""

    track: int
    hands: tuple[Reach, ...]


@dataclass(frozen=True, slots=True)
class Reread:
    """The same card, where it lay, now reads as this."""

    track: int
    card: Card


@dataclass(frozen=True, slots=True)
class Gone:
    track: int
    hands: tuple[Reach, ...] = field(default=(), compare=False)
    """Those that may have taken it."""


class Arm(NamedTuple):
    """From where it enters the picture to its fingertips."""

    root: complex
    tip: complex
    vague: bool = False
    """It lies along another arm of the same colour, and may end anywhere on that."""


@dataclass(frozen=True, slots=True)
class Reaching:
    """The arms that are over the table now. It is told only when there are some."""

    arms: tuple[Arm, ...]


@dataclass(frozen=True, slots=True)
class Blind:
    why: Blindness


@dataclass(frozen=True, slots=True)
class Sighted:
    """No longer blind."""

    turned: bool = field(default=False, compare=False)
    """The picture is not the one from before, so nobody's side is known."""
    idle: bool = field(default=False, compare=False)
    """Hands could still be seen, and none came."""


Change = Moved | Covered | Uncovered | Revealed | Weighed | Brought | Reread | Gone
Observation = Landed | Change | Reaching | Blind | Sighted


def arms_in(observations: Iterable[Observation]) -> tuple[Arm, ...]:
    return next((seen.arms for seen in observations if isinstance(seen, Reaching)), ())
