"""Spares the eye most frames of a table on which nothing is happening."""

import cv2

from vision.arrays import Picture
from vision.sources import Frame

_GRID = (80, 45)  # single pixels, of which a card or a hand covers dozens
_CHANGED = 20  # levels
_STRAY = 3  # values that noise alone may change by that much

# Seconds.
_CALM = 1.0  # cards and rulings settle within this of the last movement
_LONGEST_SKIP = 0.35  # the light drifts, and questions fall due, with no movement at all


class Stillness:
    """The first frame that differs is never skipped, so no card is seen late."""

    def __init__(self) -> None:
        self._last: Picture | None = None
        self._passed = self._stirred = float("-inf")

    def skips(self, frame: Frame) -> bool:
        picture = frame.picture
        grid = None if picture is None else cv2.resize(picture, _GRID, interpolation=cv2.INTER_NEAREST)
        if grid is None or self._last is None or _differ(grid, self._last):
            self._stirred = frame.time
        elif frame.time - self._stirred > _CALM and frame.time - self._passed < _LONGEST_SKIP:
            return True
        self._last, self._passed = grid, frame.time
        return False


def _differ(one: Picture, other: Picture) -> bool:
    _, changed = cv2.threshold(cv2.absdiff(one, other).reshape(len(one), -1), _CHANGED, 1, cv2.THRESH_BINARY)
    return cv2.countNonZero(changed) > _STRAY
