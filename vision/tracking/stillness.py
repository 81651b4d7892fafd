"""Spares the eye most frames of a table on which nothing is happening."""

import math

import cv2

from referee.inference.observations import A_MOMENT
from vision.arrays import Picture
from vision.sources import Frame
from vision.tracking.thumbnail import BLACK, THUMB_SIDE, above

_GRID = (THUMB_SIDE // 2,) * 2  # single pixels, of which a card or a hand covers dozens
_STRAY = 3  # values that noise alone may change by that much


class Stillness:
    """The first frame that differs is never skipped, so no card is seen late."""

    def __init__(self) -> None:
        self._last: Picture | None = None
        self._passed = self._stirred = -math.inf

    def skips(self, frame: Frame) -> bool:
        """Rulings settle within a second of the last movement. Questions fall due with none at all."""
        picture = frame.picture
        grid = None if picture is None else cv2.resize(picture, _GRID, interpolation=cv2.INTER_NEAREST)
        if grid is None or self._last is None or _differ(grid, self._last):
            self._stirred = frame.time
        elif frame.time - self._stirred > 1 and frame.time - self._passed < A_MOMENT:
            return True
        self._last, self._passed = grid, frame.time
        return False


def _differ(one: Picture, other: Picture) -> bool:
    return cv2.countNonZero(above(cv2.absdiff(one, other).reshape(len(one), -1), BLACK)) > _STRAY
