"""What the tracker tells the referee: cards laid and taken, arms over the table, and gaps in its sight."""

import cmath
import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from referee.inference.reading import Reading

Blindness = Literal[
    "dark", "blurred", "frozen", "no-camera", "bumped", "journal", "hidden", "offline", "refused", "busy"
]
Edge = Literal["left", "right", "top", "bottom"]
Bearing = tuple[float, ...]
"""The chance of each point of the compass, clockwise from the right. It is empty if nothing is known."""
LIKELY = 0.5
MOST_KEPT = 64  # cards that are remembered, beside those in play
ARMS_LENGTH = 3.5  # card widths: from the picture's edge to a shoulder, or as far as a card is thrown

# Seconds.
A_MOMENT = 0.35  # from one movement to the next
A_WHOLE_FLIP = 1.5  # from the first card to the clear table, in a hurry
PATIENCE = 1.15  # the players may mend a flip themselves
LONG_PATIENCE = 2.5  # time to turn a card over again, or for the winner to take the trick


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


class Arm(NamedTuple):
    """From its fingertips, to where the way to its shoulder leaves the picture."""

    root: complex
    tip: complex
    holding: float = LIKELY
    """The chance that it carries cards."""
    sure: float = 1.0
    """The chance that it is a hand at all."""
    number: int = 0
    """It keeps this from look to look."""

    @staticmethod
    def towards(tip: complex, way: complex, frame: complex, holding: float, sure: float) -> "Arm":
        """`way` points to the shoulder. At the very edge, the root is a pixel outside."""
        way = way / abs(way) if way else 1
        sides = (tip.real, way.real, frame.real), (tip.imag, way.imag, frame.imag)
        length = min((size * (step > 0) - start) / step for start, step, size in sides if step)
        return Arm(tip + way * max(1, length), tip, holding, sure)

    def edge(self, frame: complex) -> Edge:
        """The one that it comes in at."""
        gaps: dict[Edge, float] = {"left": self.root.real, "right": (frame - self.root).real}
        gaps |= {"top": self.root.imag, "bottom": (frame - self.root).imag}
        return min(gaps, key=gaps.__getitem__)

    @property
    def way(self) -> complex:
        return (self.root - self.tip) / abs(self.root - self.tip) if self.root != self.tip else 1

    def shoulder(self, width: float) -> complex:
        """An arm points back to its player, even where two players share a side."""
        return self.root + self.way * ARMS_LENGTH * width


class Reach(NamedTuple):
    """An arm at a card, and the chance that it is the one that brought the card, or took it."""

    arm: Arm
    chance: float


@dataclass(frozen=True, slots=True)
class Laid:
    """One card at rest in one place. It is told again, with the same `track`, whenever more is known."""

    track: int
    place: Place
    reading: Reading
    since: float
    back: bool = False
    zone: int | None = None
    hands: tuple[Reach, ...] = ()
    """Those that may have brought it."""
    came: Bearing = ()
    """To the shoulder of whoever brought it."""
    visible: float = 1.0
    """The most of it that has been in view."""
    held: float = 0.0
    """The least chance, in any look, that it was in somebody's hand."""
    fresh: float = 1.0
    """The share of it that had only just appeared when it was first read."""
    reads: int = 1
    was: int | None = None
    """The track that it may have been before, and the chance of that."""
    sameness: float = 0.0
    baseline: bool = False
    """It was lying there when sight came back."""
    hidden: float = math.inf
    """Since when it has been out of sight."""
    gone: float = math.inf
    """When it was seen to have left this place."""
    takers: tuple[Reach, ...] = ()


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


Observation = Laid | Reaching | Blind | Sighted


def shoulder_gap(one: Arm, other: Arm, width: float) -> float:
    """In card widths."""
    return abs(one.shoulder(width) - other.shoulder(width)) / width


def favour(bearing: Bearing, way: complex) -> float:
    """How many times likelier this way is than it would be if nothing were known."""
    if not bearing:
        return 1.0
    point, past = divmod(cmath.phase(way) / math.tau * len(bearing), 1)
    return len(bearing) * ((1 - past) * bearing[int(point)] + past * bearing[int(point) + 1])


def arms_in(observations: Iterable[Observation]) -> tuple[Arm, ...]:
    return next((seen.arms for seen in observations if isinstance(seen, Reaching)), ())
