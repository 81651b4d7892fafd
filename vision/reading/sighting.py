"""What the reader reports: physical cards, each with its place."""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from referee.cards import Card
from referee.inference.reading import Reading
from vision.arrays import Array


@dataclass(frozen=True, eq=False)
class Sighting:
    """A face, an unreadable face (`card` is None), or a back."""

    outline: Array  # four corners in pixels, clockwise, starting along a short side
    card: Card | None = None
    confidence: float = 0.0
    back: bool = False
    visible: float = 1.0  # the share of the card that nothing covers
    marks: tuple[tuple[float, float], ...] = ()  # the indices that were read
    reading: Reading | None = None  # of a face, whether or not it is sure enough to be named
    # What the eye adds, from the looks before the one in which it was read.
    still: bool = False  # it lay just so in the last of them
    held: float = 0.0  # the chance that it is in a hand, or on the move
    fresh: float = 1.0  # the share of it that is unlike them

    @property
    def odds(self) -> Reading:
        return self.reading or Reading.of(self.card)

    @property
    def is_sure(self) -> bool:
        """Reading it again would add nothing."""
        return self.back or bool(self.card and max(self.odds.ranks) > 0.9995)

    @cached_property
    def centre(self) -> tuple[float, float]:
        x, y = self.outline.sum(axis=0).tolist()
        return x / 4, y / 4

    @cached_property
    def width(self) -> float:
        a, b, c, d = self.outline.tolist()
        return (math.dist(a, b) + math.dist(c, d)) / 2

    @cached_property
    def extent(self) -> tuple[float, float]:
        """Across and down the picture."""
        xs, ys = self.outline.T.tolist()
        return max(xs) - min(xs), max(ys) - min(ys)

    @cached_property
    def angle(self) -> float:
        """Of the long side, in radians."""
        a, b, c, d = self.outline.tolist()
        return math.atan2(c[1] + d[1] - a[1] - b[1], c[0] + d[0] - a[0] - b[0])

    def distance_to(self, other: "Sighting") -> float:
        """In card widths."""
        return math.dist(self.centre, other.centre) / self.width

    def turn_from(self, other: "Sighting") -> float:
        """In radians, up to a quarter turn: a card looks the same from both ends."""
        return abs((self.angle - other.angle + math.pi / 2) % math.pi - math.pi / 2)

    def covers(self, point: tuple[float, float]) -> bool:
        near = math.dist(self.centre, point) < 1.5 * self.width  # quicker, and most are far off
        return near and cv2.pointPolygonTest(self.outline.astype(np.float32), point, False) >= 0
