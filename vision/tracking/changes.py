"""What has changed in the thumbnail: since the last look, and since each part was read."""

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.tracking.thumbnail import WHITE, above, by_ratio, detail, grown

# Per cent of the light.
_SHADOW = 40  # a change of colour by more than this is no shadow, and no drift of the exposure
_PRINT = 6
_TREMBLE = 0.25  # pixels by which an edge may shake


class Changes:
    """Its masks are of 0 and 255."""

    def __init__(self, thumb: Picture) -> None:
        self._now = _traits(thumb)
        self._read_as = self._now.copy()
        self._forgotten = np.full(thumb.shape[:2], WHITE, np.uint8)
        self._stirred_at = np.full(thumb.shape[:2], -np.inf)
        self.see(thumb, 0.0)

    def see(self, thumb: Picture, time: float) -> None:
        before, self._now = self._now, _traits(thumb)
        slopes = cv2.subtract(grown(edges := self._now[..., -1].copy(), 1), ~grown(~edges, 1))
        self._leeway = cv2.merge(
            [np.full_like(thumb, _SHADOW), cv2.convertScaleAbs(slopes, None, _TREMBLE, _PRINT)]
        )
        self.stirred = self._differs(before)
        self._changed = self._differs(self._read_as)
        self._stirred_at[self.stirred > 0] = time

    def unread(self) -> Array:
        unread: Array = self._changed | self._forgotten
        return unread

    def since(self, time: float) -> Array:
        return (self._stirred_at > time).view(np.uint8) * np.uint8(WHITE)

    def rested(self, pixels: Array) -> float:
        """When the last of these stirred."""
        return max(0.0, float(self._stirred_at.take(pixels).max()))

    def from_the(self, thumb: Picture) -> Array:
        return self._differs(_traits(thumb))

    def forget(self, pixels: Array) -> None:
        """They are to be read again, even if they come to look as they did."""
        self._forgotten.flat[pixels] = WHITE

    def mark_read(self, mask: Array) -> None:
        cv2.copyTo(self._now, mask, self._read_as)
        self._forgotten &= ~mask
        self._changed &= ~mask

    def _differs(self, other: Picture) -> Array:
        alike: Array = cv2.inRange(
            cv2.subtract(cv2.absdiff(self._now, other), self._leeway), np.zeros(4), np.zeros(4)
        )
        return above(cv2.blur(~alike, (3, 3)), WHITE / 4)  # a pixel or two is noise


def _traits(thumb: Picture) -> Picture:
    return cv2.merge([by_ratio(thumb), detail(thumb)])
