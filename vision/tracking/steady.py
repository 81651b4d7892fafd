"""Follows a camera that shakes, creeps or is held, so that the table keeps its place in the thumbnail."""

import math

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.tracking.thumbnail import CELL, NOISE, WHITE, detail, grown
from vision.tracking.turning import is_mostly_unchanged

_MOST_POINTS, _FEWEST_POINTS = 40, 8
_FAINTEST_POINT = 0.03  # of the plainest
_TREMBLE = 0.12  # pixels of a thumbnail that are not worth following
_MOST_SHIFT = 0.12  # of the picture
_AGREE = 0.4  # of the points, or of a perfect match
_UNMOVED = np.eye(2, 3)
_GRAIN = (np.arange(WHITE + 1) - round(WHITE / 2)).clip(-NOISE, NOISE).astype(np.float32)


class Steady:
    def __init__(self) -> None:
        self.warp: Array = _UNMOVED
        """From a place on the table to where it is in the latest thumbnail."""
        self.is_adrift = False
        """No part of the table is where it was, and it has not been found anywhere else."""
        self._reference: Array = np.zeros(0)
        self._last: Array = self._reference
        self._points: Array = self._reference
        self._taken, self._has_landmarks = -math.inf, False

    @property
    def has_strayed(self) -> bool:
        middle = np.divide(self._last.shape[1::-1], 2)
        return bool(np.abs(self.warp @ (*middle, 1) - middle).max() > _MOST_SHIFT * max(self._last.shape))

    def align(self, thumb: Picture, time: float, arms: Array) -> Picture:
        """`arms` is a mask of those in the last picture, which are not to be followed."""
        edges = detail(thumb)
        lost = len(self._points) >= _FEWEST_POINTS and not self._follow(edges, self.warp)
        if lost:  # a knock moves the picture further than a point can be followed
            jump, _ = cv2.phaseCorrelate(self._reference.astype(np.float32), edges.astype(np.float32))
            lost = not self._follow(edges, np.column_stack([np.eye(2), jump]))
        # On a bare table the stacks are the only landmarks, and the players may just have picked them up.
        swept = lost and (self.is_adrift or not is_mostly_unchanged(self._last, thumb))
        self.is_adrift, self._last = swept and self._has_landmarks and not self._parts_in_place(edges), thumb
        if (lost or time - self._taken >= 1) and not self.is_adrift:
            self._has_landmarks = not self._reference.size or self._parts_in_place(edges) > 1
            self._reference, self._taken, free = self._back(edges), time, ~grown(arms, CELL)
            points = cv2.goodFeaturesToTrack(
                self._reference, _MOST_POINTS, _FAINTEST_POINT, 2 * CELL, mask=free
            )
            self._points = np.zeros(0) if points is None else points.reshape(-1, 2)
        return self._back(thumb)

    def _parts_in_place(self, edges: Picture) -> int:
        """Neither a hand nor a new lamp takes the likeness from all parts of the picture."""
        then, now = (cv2.LUT(one, _GRAIN) for one in (self._reference, self._back(edges)))
        both, old, new = (
            cv2.resize(product, (CELL, CELL), interpolation=cv2.INTER_AREA)
            for product in (then * now, then * then, now * now)
        )
        return int(np.count_nonzero(both > _AGREE * np.sqrt(old * new)))

    def _back(self, picture: Picture) -> Picture:
        if self.warp is _UNMOVED:
            return picture
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(picture, self.warp, picture.shape[1::-1], None, flags, cv2.BORDER_REPLICATE)

    def _follow(self, edges: Picture, guess: Array) -> bool:
        """Hands and cards move only parts of the picture, so many points must agree, from end to end."""
        was, window = (self._points @ guess[:, :2].T + guess[:, 2]).astype(np.float32), (2 * CELL + 1,) * 2
        now, found, _ = cv2.calcOpticalFlowPyrLK(
            self._reference,
            edges,
            self._points,
            was.copy(),
            None,
            None,
            window,
            2,
            flags=cv2.OPTFLOW_USE_INITIAL_FLOW,
        )
        if guess is self.warp and np.mean(np.abs(now - was).max(axis=1) < _TREMBLE) > _AGREE:
            return True
        warp, agree = cv2.estimateAffinePartial2D(self._points, now, ransacReprojThreshold=CELL * _TREMBLE)
        agreed = self._points[np.logical_and(agree, found).ravel()] if warp is not None else self._points[:0]
        if (
            len(agreed) >= max(_FEWEST_POINTS, _AGREE * len(was))
            and np.ptp(agreed, axis=0).max() > len(edges) / 2
        ):
            self.warp = warp
        return self.warp is warp
