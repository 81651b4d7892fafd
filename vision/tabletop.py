"""A thumbnail's worth of memory: what has changed since it was read, and what the bare table looks like."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.layout import Array, Picture
from vision.sighting import Sighting

THUMB_WIDTH = 160
_SETTLES_IN = 4.0  # seconds of stillness after which whatever is not a card is taken for the table
_CARD_LINGERS = 12.0  # ... unless a card lay there this recently: it may be under a resting hand
_CREEP = np.full(4, 2.0)  # levels a second, in the form that OpenCV takes for one colour
_LEVELS = np.arange(256)
_NOISE = (6 + 0.07 * _LEVELS).astype(np.uint8)
_SHADE = (9 + 0.2 * _LEVELS).astype(np.uint8)


def sample(picture: Picture) -> Picture:
    """Twice a thumbnail's size, by picking pixels: averaging the whole frame is too slow."""
    height = max(1, round(THUMB_WIDTH * picture.shape[0] / picture.shape[1]))
    return cv2.resize(picture, (2 * THUMB_WIDTH, 2 * height), interpolation=cv2.INTER_LINEAR)


def halve(picture: Picture) -> Picture:
    return cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def differs(one: Picture, other: Picture, tolerance: Array = _NOISE) -> Array:
    """A mask of 0 and 255. Brighter pixels may differ by more."""
    excess = cv2.subtract(cv2.absdiff(one, other), cv2.LUT(other, tolerance))
    return cv2.bitwise_not(cv2.inRange(excess, (0, 0, 0), (0, 0, 0)))


class Tabletop:
    def __init__(self, thumb: Picture, scale: float, time: float) -> None:
        self._scale = scale
        self._table, self._last = thumb.copy(), thumb
        self._crept = time
        self._busy_until = np.full(thumb.shape[:2], time + _SETTLES_IN)
        self.occupied = np.full(thumb.shape[:2], 255, np.uint8)

    def see(self, thumb: Picture, time: float) -> None:
        ratios = np.sort(
            (thumb[::12, ::12] + 4.0).reshape(-1, 3) / (self._table[::12, ::12] + 4.0).reshape(-1, 3), 0
        )
        gains = ratios[len(ratios) // 2]
        if np.abs(gains - 1).max() > 0.03:  # the exposure has drifted
            self._table = cv2.transform(self._table, np.diag(gains))
        self.occupied = differs(thumb, self._table, _SHADE)
        if time - self._crept >= 1:
            # Where cards land all the time the table never settles, yet its light changes over the hours.
            lowest, highest = cv2.subtract(self._table, _CREEP), cv2.add(self._table, _CREEP)
            cv2.copyTo(np.clip(thumb, lowest, highest), cv2.bitwise_not(self.occupied), self._table)
            self._crept = time
        stirred = differs(thumb, self._last) > 0
        np.maximum(self._busy_until, time + _SETTLES_IN, out=self._busy_until, where=stirred)
        cv2.copyTo(thumb, (self._busy_until < time).view(np.uint8), self._table)
        self._last = thumb

    def hold(self, card: Sighting, time: float) -> None:
        cells = self.cells(card)
        self._busy_until[cells] = time + _CARD_LINGERS
        if card.visible > 0.7 and self.is_bare(card):
            # It lay there from the first frame, and was taken for the table.
            self._table[cells] = np.median(self._table[::6, ::6], axis=(0, 1))

    def cells(self, card: Sighting, share: float = 1.0) -> tuple[slice, slice]:
        """The thumbnail's rows and columns under a card, or under the middle `share` of it."""
        x, y = card.centre
        across, down = card.extent[0] * share / 2, card.extent[1] * share / 2
        return self._span(y - down, y + down), self._span(x - across, x + across)

    def is_bare(self, card: Sighting) -> bool:
        cells = self.occupied[self.cells(card, 0.6)]
        return bool(np.count_nonzero(cells) <= 0.1 * cells.size)

    def is_handled(self, card: Sighting, cards: Sequence[Sighting]) -> bool:
        """Whether something as large as a hand, that is neither table nor card, touches it."""
        others, rim = self.occupied.copy(), np.zeros_like(self.occupied)
        for one in cards:
            cv2.fillConvexPoly(others, self._outline(one, 1.1), (0,))
        cv2.fillConvexPoly(rim, self._outline(card, 1.3), (255,))
        solid = cv2.morphologyEx(others, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
        _, labels, stats, _ = cv2.connectedComponentsWithStats(solid)
        areas = stats[labels[cv2.bitwise_and(rim, solid) > 0].astype(int), cv2.CC_STAT_AREA]
        return bool(areas.max(initial=0) > (card.width * self._scale) ** 2)

    def _outline(self, card: Sighting, size: float) -> Array:
        corners: Array = ((card.outline - card.centre) * size + card.centre) * self._scale
        return corners.astype(np.int32)

    def _span(self, start: float, end: float) -> slice:
        return slice(max(0, int(start * self._scale)), max(0, int(end * self._scale) + 1))
