"""Notices when the camera's picture cannot be trusted, and says why."""

import cv2
import numpy as np

from referee.inference.observations import Blindness
from vision.arrays import Array, Picture
from vision.tracking.masks import above

_DARK = 22  # what the brightest part of the picture must reach
_SUDDEN_DARK = 0.2
_FROZEN_AFTER = 2.0
_REFERENCE_AGE = 1.0
_EDGE = 24
_FEWEST_EDGES = 60
_BLURRED = 0.42  # share of its edges' strength that the picture has kept


class PictureCheck:
    """Compares each sample of the frame with a recent one in which all was well."""

    def __init__(self, live: bool) -> None:
        self._live = live
        self._previous: Picture | None = None
        self._good: Picture | None = None
        self._good_edges: Array = np.zeros(0)
        self._strong: Array = np.zeros(0)
        self._good_level = self._strength = 1.0
        self._good_at = self._changed_at = float("-inf")

    def check(self, sample: Picture, time: float) -> Blindness | None:
        grey = cv2.cvtColor(sample, cv2.COLOR_BGR2GRAY)
        # A real sensor never gives the same picture twice; a compressed recording may.
        if not self._live or self._previous is None or not np.array_equal(grey, self._previous):
            self._changed_at = time
        self._previous = grey
        level = cv2.mean(grey)[0] + 1
        if np.count_nonzero(grey > _DARK) < grey.size / 500 or (
            level < _SUDDEN_DARK * self._good_level and level < _DARK
        ):
            return "dark"
        if time - self._changed_at >= _FROZEN_AFTER:
            return "frozen"
        edges = cv2.convertScaleAbs(cv2.Laplacian(grey, cv2.CV_16S))
        good = self._good
        if good is not None and good.shape == grey.shape and self._is_blurred(good, grey, edges, level):
            return "blurred"
        if time - self._good_at >= _REFERENCE_AGE:
            self._good, self._good_edges, self._good_level, self._good_at = grey, edges, level, time
            self._strong = above(edges, _EDGE)
            self._strength = cv2.sumElems(edges & self._strong)[0]
        return None

    def _is_blurred(self, good: Picture, grey: Picture, edges: Array, level: float) -> bool:
        """Things that have not moved have lost their edges."""
        gain = self._good_level / level
        strong = self._strong
        if cv2.sumElems(cv2.bitwise_and(edges, strong))[0] * gain >= _BLURRED * self._strength:
            return False
        then, now = cv2.blur(good, (15, 15)), cv2.convertScaleAbs(cv2.blur(grey, (15, 15)), alpha=gain)
        unmoved = (strong > 0) & (cv2.absdiff(then, now) < 6 + then // 16)
        if unmoved.sum() < max(_FEWEST_EDGES, cv2.countNonZero(strong) / 3):
            return False
        # A card that has left a pale table leaves the same coarse picture, but the sharpest edges still show.
        sharpest = np.percentile(edges, 99.9) * gain < 0.6 * np.percentile(self._good_edges, 99.9)
        return bool(sharpest and edges[unmoved].mean() * gain < _BLURRED * self._good_edges[unmoved].mean())
