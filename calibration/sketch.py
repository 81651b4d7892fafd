"""Drawings of solid things for a parent to follow, seen from the front, the right and a little above."""

import math
from collections.abc import Sequence
from itertools import pairwise

import cv2
import numpy as np
from PIL import Image, ImageDraw

from calibration.lettering import fitted
from calibration.stand import Point
from languages import verbatim
from languages.text import ENGLISH, Language

INK, RED = "#3a2c1e", "#c8232f"
_FINER = 3  # it is drawn larger and reduced, for smooth edges


def flatten(point: Point, turn: float = 0.66, lean: float = 0.42) -> tuple[float, float]:
    """Across and down the drawing. `turn` is from the front, and `lean` from level, in radians."""
    x, y, z = point
    nearer = x * math.sin(turn) + y * math.cos(turn)
    return x * math.cos(turn) - y * math.sin(turn), nearer * math.sin(lean) - z * math.cos(lean)


def ring(middle: Point, radius: float) -> list[Point]:
    x, y, z = middle
    return [
        (x + radius * math.cos(way), y + radius * math.sin(way), z) for way in np.radians(range(0, 360, 10))
    ]


class Sketch:
    """What is drawn later covers what was drawn before. It is fitted round the points that it must `hold`."""

    def __init__(
        self, size: tuple[int, int], hold: Sequence[Point], turn: float = 0.66, language: Language = ENGLISH
    ) -> None:
        self._language = language
        self._image = Image.new("RGB", (size[0] * _FINER, size[1] * _FINER), "white")
        self._pen, self._turn = ImageDraw.Draw(self._image), turn
        flat = np.array([flatten(point, turn) for point in hold])
        self._scale = 0.92 * min(self._image.size / np.ptp(flat, axis=0))
        self._origin = (self._image.size - self._scale * (flat.min(axis=0) + flat.max(axis=0))) / 2
        self._stroke = self._image.width // 220

    def panel(self, corners: Sequence[Point], colour: str, edge: str | None = INK) -> None:
        self._pen.polygon(self._at(corners), colour)
        if edge:
            self.line([*corners, *corners[:2]], edge)

    def solid(self, corners: Sequence[Point], colour: str, edge: str | None = INK) -> None:
        """The silhouette of a convex thing."""
        hull = cv2.convexHull(np.array(self._at(corners), np.float32), returnPoints=False)
        self.panel([corners[int(nth)] for nth in hull.ravel()], colour, edge)

    def line(self, points: Sequence[Point], colour: str = INK, weight: int = 1) -> None:
        self._pen.line(self._at(points), colour, weight * self._stroke, "curve")

    def dashes(self, points: Sequence[Point], colour: str = RED, weight: int = 2) -> None:
        for start, end in pairwise(points):
            stops = np.linspace(start, end, 2 * round(math.dist(start, end) / 34) + 2).tolist()
            for dash in zip(stops[::2], stops[1::2], strict=True):
                self.line(dash, colour, weight)

    def label(self, text: str, at: Point, colour: str = INK) -> None:
        (x, y), size, across = self._at([at])[0], 10 * self._stroke, self._image.width
        width = min(across / 2, 2 * x, 2 * (across - x)) - 2 * self._stroke
        lines, font = fitted(verbatim(text).said_in(self._language), size, width, 2.5 * size)
        self._pen.text(
            (x, y), "\n".join(lines), colour, font, "mm", stroke_width=self._stroke, stroke_fill="white"
        )

    def finished(self) -> Image.Image:
        return self._image.reduce(_FINER)

    def _at(self, points: Sequence[Point]) -> list[tuple[float, float]]:
        flat = np.array([flatten(point, self._turn) for point in points]) * self._scale + self._origin
        return [(x, y) for x, y in flat.tolist()]
