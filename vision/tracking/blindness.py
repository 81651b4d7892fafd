"""Notices when the camera's picture cannot be trusted, and says why."""

import math

import cv2
import numpy as np

from referee.inference.observations import Blindness
from vision.arrays import Picture
from vision.tracking.thumbnail import BLACK, CELL, NOISE, above

_FROZEN_AFTER = 2.0  # seconds
_DUSK = 0.2  # a picture that suddenly keeps less than this share of its light has gone dark
_BLURRED = 0.45  # ... or of its edges' strength, has lost its focus
_FEW = 0.002  # of the pixels


class PictureCheck:
    """Compares each sample of the frame with one from the last second in which all was well."""

    def __init__(self, live: bool) -> None:
        self._live = live
        self._previous: Picture = np.zeros(0, np.uint8)
        self._good = self._good_edges = self._strong = self._previous
        self._good_level, self._good_at, self._changed_at = 1.0, -math.inf, -math.inf

    def check(self, sample: Picture, time: float) -> Blindness | None:
        grey = cv2.cvtColor(sample, cv2.COLOR_BGR2GRAY)
        # A real sensor never gives the same picture twice; a compressed recording may.
        if not (self._live and np.array_equal(grey, self._previous)):
            self._changed_at = time
        self._previous, level = grey, cv2.sumElems(grey)[0] / grey.size + 1
        if cv2.countNonZero(above(grey, BLACK)) < _FEW * grey.size or level < min(
            BLACK, _DUSK * self._good_level
        ):
            return "dark"
        if time - self._changed_at >= _FROZEN_AFTER:
            return "frozen"
        edges = cv2.convertScaleAbs(cv2.Laplacian(grey, cv2.CV_16S))
        if self._good.shape == grey.shape and self._is_blurred(grey, edges, self._good_level / level):
            return "blurred"
        if time - self._good_at >= 1:
            self._good, self._good_edges, self._good_level, self._good_at = grey, edges, level, time
            self._strong = above(edges, BLACK)
        return None

    def _is_blurred(self, grey: Picture, edges: Picture, gain: float) -> bool:
        """Things that have not moved have lost their edges."""

        def are_lost(mask: Picture) -> bool:
            now, then = (cv2.sumElems(cv2.min(one, mask))[0] for one in (edges, self._good_edges))
            return now * gain < _BLURRED * then

        if not are_lost(self._strong):
            return False
        then, now = (cv2.blur(one, (CELL**2, CELL**2)) for one in (self._good, grey))
        unmoved = self._strong & ~above(cv2.absdiff(then, cv2.convertScaleAbs(now, alpha=gain)), CELL * NOISE)
        enough = cv2.countNonZero(unmoved) > max(
            _FEW * grey.size / 2, _BLURRED * cv2.countNonZero(self._strong)
        )
        # A card that has left a pale table leaves the same coarse picture, but the sharpest edges still show.
        sharpest, before = (float(np.quantile(one, 1 - _FEW / 2)) for one in (edges, self._good_edges))
        return enough and are_lost(unmoved) and sharpest * gain < math.sqrt(_BLURRED) * before
