"""A thumbnail's worth of memory: what has changed since it was read, and what the bare table looks like."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.reading.sighting import Sighting
from vision.tracking.masks import above

THUMB_SIDE = 160
_SETTLES_IN = 4.0  # seconds of stillness after which whatever is not a card is taken for the table
_CARD_LINGERS = 12.0  # ... unless a card lay there this recently: it may be under a resting hand
_CREEP = np.full(4, 2.0)  # levels a second, in the form that OpenCV takes for one colour
# The levels by which a pixel may differ, and the share of its brightness on top.
_NOISE = 5.5, 0.07
_SHADE = 6.5, 0.15
_NEIGHBOURS = np.ones((3, 3), np.uint8)


def sample(picture: Picture) -> Picture:
    """Twice a thumbnail's size, by picking pixels: averaging the whole frame is too slow."""
    width, height = (
        max(8, round(THUMB_SIDE * side / max(picture.shape[:2]))) for side in picture.shape[1::-1]
    )
    return cv2.resize(picture, (2 * width, 2 * height), interpolation=cv2.INTER_LINEAR)


def halve(picture: Picture) -> Picture:
    return cv2.pyrDown(picture)


def differs(
    one: Picture, other: Picture, tolerance: tuple[float, float] = _NOISE, slack: Picture | None = None
) -> Array:
    """A mask of 0 and 255."""
    levels, share = tolerance
    allowed = cv2.convertScaleAbs(other, alpha=share, beta=levels)
    excess = cv2.compare(
        cv2.absdiff(one, other), allowed if slack is None else cv2.add(allowed, slack), cv2.CMP_GT
    )
    return above(cv2.cvtColor(excess, cv2.COLOR_BGR2GRAY), 0)


class Tabletop:
    def __init__(self, thumb: Picture, scale: float, time: float) -> None:
        self._scale = scale
        self._table, self._last = thumb.copy(), thumb
        self._crept = time
        self._busy_until = np.full(thumb.shape[:2], time + _SETTLES_IN)
        self.occupied = np.full(thumb.shape[:2], 255, np.uint8)
        self.marked = self.occupied
        """Also where it differs only faintly, as a white card does from a white table."""
        self.stirred = self.occupied
        """Where it differs from the look before."""
        self.slack = _slack(thumb)

    def see(self, thumb: Picture, time: float) -> None:
        ratios = np.sort(
            (thumb[::12, ::12] + 4.0).reshape(-1, 3) / (self._table[::12, ::12] + 4.0).reshape(-1, 3), 0
        )
        gains = ratios[len(ratios) // 2]
        if np.abs(gains - 1).max() > 0.03:  # the exposure has drifted
            self._table = cv2.transform(self._table, np.diag(gains))
        self.marked = differs(thumb, self._table, _NOISE, self.slack)
        self.occupied = differs(thumb, self._table, _SHADE, self.slack)
        if cv2.countNonZero(self.marked) > self.marked.size / 8:
            lit = _lit_as(self._table, thumb)
            self.marked &= differs(thumb, lit, _NOISE, self.slack)
            self.occupied &= differs(thumb, lit, _SHADE, self.slack)
        if time - self._crept >= 1:
            # Where cards land all the time the table never settles, yet its light changes over the hours.
            lowest, highest = cv2.subtract(self._table, _CREEP), cv2.add(self._table, _CREEP)
            cv2.copyTo(np.clip(thumb, lowest, highest), cv2.bitwise_not(self.occupied), self._table)
            self._crept, self.slack = time, _slack(self._table)
        self.stirred = differs(thumb, self._last, _NOISE, self.slack)
        np.maximum(self._busy_until, time + _SETTLES_IN, out=self._busy_until, where=self.stirred > 0)
        cv2.copyTo(thumb, (self._busy_until < time).view(np.uint8), self._table)
        self._last = thumb

    def hold(self, card: Sighting, time: float) -> None:
        cells = self.cells(card)
        self._busy_until[cells] = time + _CARD_LINGERS
        if card.card and card.visible > 0.7 and self.is_bare(card):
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

    def share(self, mask: Array, card: Sighting) -> float:
        """How much of a card a mask covers."""
        cells = mask[self.cells(card, 0.85)]
        return np.count_nonzero(cells) / max(1, cells.size)

    def is_still(self, point: tuple[float, float]) -> bool:
        x, y, reach = *point, 2 / self._scale
        return not self.stirred[self._span(y - reach, y + reach), self._span(x - reach, x + reach)].any()

    def mask(self, cards: Sequence[Sighting], size: float = 1.0) -> Array:
        mask = np.zeros(self.occupied.shape, np.uint8)
        for card in cards:
            (x, y), scale = card.centre, self._scale
            corners = [
                (((u - x) * size + x) * scale, ((v - y) * size + y) * scale) for u, v in card.outline.tolist()
            ]
            cv2.fillConvexPoly(mask, np.array(corners, np.int32), (255,))
        return mask

    def _span(self, start: float, end: float) -> slice:
        return slice(max(0, int(start * self._scale)), max(0, int(end * self._scale) + 1))


def _slack(table: Picture) -> Picture:
    """The table's own edges flicker as the camera shakes or loses its focus."""
    return cv2.convertScaleAbs(cv2.morphologyEx(table, cv2.MORPH_GRADIENT, _NEIGHBOURS), alpha=0.25)


def _lit_as(table: Picture, thumb: Picture) -> Picture:
    """The table under a passing shadow or a new lamp. An arm is too narrow to sway a wide median."""
    size = thumb.shape[1] // 5, thumb.shape[0] // 5
    now, then = (cv2.cvtColor(cv2.resize(one, size), cv2.COLOR_BGR2GRAY) for one in (thumb, table))
    gains = cv2.medianBlur(cv2.divide(now, cv2.max(then, 1), scale=128), 15)
    gains = cv2.cvtColor(cv2.resize(gains, thumb.shape[1::-1]), cv2.COLOR_GRAY2BGR)
    return cv2.multiply(table, gains, scale=1 / 128)
