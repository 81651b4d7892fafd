"""Finds arms by what they cover of the table. Any skin and any sleeve will do.

Points are x + yj, in the thumbnail.
"""

import cmath
from collections import deque
from collections.abc import Iterator
from functools import reduce
from operator import or_

import cv2
import numpy as np

from referee.inference.observations import Arm
from vision.arrays import Array, Picture
from vision.tracking.masks import count, grown, shrunk

# In card widths.
_SMALLEST = 0.3  # of area
_HAND = 0.6  # of area: more than a court card's picture
_SWAY = 1.5  # of one arm's root
_SHORTEST_ADRIFT = 2.0  # an arm that does not reach the picture's edge is longer than any card

_EDGE = 2  # pixels
_SKIN = 28  # levels by which one hand's colour varies
_RAYS = np.exp(1j * np.radians(np.arange(0, 360, 4)))[:, None] * np.arange(2, 170, 2)


class Arms:
    def __init__(self) -> None:
        self.found: list[Arm] = []
        self._skins: deque[tuple[complex, Array]] = deque(maxlen=40)  # by root
        self._stirred: deque[Array] = deque(maxlen=4)

    def find(self, blobs: list[Array], thumb: Picture, width: float, pale: Array, stirred: Array) -> Array:
        """Returns a mask of the arms, with what they hold. `pale` is a mask of all that is like paper."""
        before, self.found, mask = self.found, [], np.zeros(thumb.shape[:2], np.uint8)
        self._stirred.append(stirred)
        for blob in blobs:
            roots = roots_of(blob, thumb, width)
            # A hand that grazes the picture's edge is no second arm.
            old = [root for root in roots if any(abs(root - arm.root) < _SWAY * width for arm in before)]
            roots = [root for root in roots if root in old or all(abs(root - one) > 4 * width for one in old)]
            inside = cv2.drawContours(np.zeros_like(mask), [blob], 0, (255,), -1)
            flesh = grown(shrunk(shrunk(inside, 1) & ~pale, 1), 1)
            if not roots and count(flesh & reduce(or_, self._stirred)) > _SMALLEST * width**2 / 2:
                roots = list(_adrift(blob, thumb, width))
            if len(roots) == 1:
                self.found.append(self._alone(roots[0], blob, flesh, thumb, width))
            elif roots:
                self.found += self._touching(roots, inside, flesh, thumb, width)
            mask[inside > 0] = 255 * bool(roots)
        return mask

    def _alone(self, root: complex, blob: Array, flesh: Array, thumb: Picture, width: float) -> Arm:
        parts = cv2.findContours(flesh, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]
        hand = [part for part in parts if cv2.contourArea(part) > _HAND * width**2]
        tip = _far_end(_points(np.vstack(hand or parts or [blob])), root)
        if abs(tip - root) > 1.5 * width:
            palm = tip - (tip - root) / abs(tip - root) * 0.9 * width
            self._skins.append((root, cv2.getRectSubPix(thumb, (3, 3), (palm.real, palm.imag)).mean((0, 1))))
        return Arm(root, tip)

    def _touching(
        self, roots: list[complex], inside: Array, flesh: Array, thumb: Picture, width: float
    ) -> list[Arm]:
        """An arm is straight, and ends where its own skin does."""
        cells = np.argwhere(flesh)
        points, colours = cells[:, 1] + 1j * cells[:, 0], thumb[flesh > 0]
        skins = [[skin for at, skin in self._skins if abs(at - root) < _SWAY * width] for root in roots]
        misses = np.array(
            [
                np.abs(colours - np.median(one, 0)).max(1) if one else np.full(len(points), _SKIN / 2)
                for one in skins
            ]
        )
        arms = []
        for root, miss in zip(roots, misses, strict=True):
            reach = _longest_ray(root, inside)
            offsets = (points - root) * abs(reach) / reach
            own = (miss < np.minimum(_SKIN, misses.min(0) + _SKIN / 2)) & (abs(offsets.imag) < 0.55 * width)
            end = _end_of_skin(offsets.real[own & (offsets.real > 0)], width)
            hand = points[own & (offsets.real <= end)]
            arms.append(Arm(root, _far_end(hand, root)) if len(hand) else Arm(root, root + reach, vague=True))
        shared = (misses < misses.min(0) + _SKIN / 2).sum(0) > 1
        alike = np.count_nonzero(shared & (misses.min(0) < _SKIN)) > _HAND * width**2
        return [arm._replace(vague=True) if alike and _is_along(arm, arms, width) else arm for arm in arms]


def blobs_in(covered: Array, width: float) -> list[Array]:
    """The outlines of all that is large enough to be a hand."""
    if count(covered) < _SMALLEST * width**2 / 2:
        return []
    solid = grown(shrunk(grown(covered, 2), 3), 1)  # parts of a patterned cloth match any skin
    outlines = cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]
    return [one for one in outlines if _SMALLEST * width**2 < cv2.contourArea(one) < covered.size / 2]


def roots_of(blob: Array, thumb: Picture, width: float) -> list[complex]:
    """Where the arms in a blob come into the picture."""
    height, across = thumb.shape[:2]
    inner = cv2.inRange(blob, (_EDGE, _EDGE), (across - _EDGE - 1, height - _EDGE - 1))
    runs: list[list[complex]] = []
    for point in _points(blob[inner == 0]).tolist():
        if not runs or abs(point - runs[-1][-1]) > width:
            runs.append([])
        runs[-1].append(point)
    if len(runs) > 1 and abs(runs[0][0] - runs[-1][-1]) <= width:  # an outline is a ring
        runs[0] += runs.pop()
    return [sum(run) / len(run) for run in runs]


def like_paper(paper: Array, picture: Picture) -> Array:
    """Paper in any light. Skin is redder."""
    evened = cv2.cvtColor(cv2.transform(picture, np.diag(200 / (paper + 1.0))), cv2.COLOR_BGR2HSV)
    return cv2.inRange(evened, (0, 0, 90), (255, 40, 255))


def _adrift(blob: Array, thumb: Picture, width: float) -> Iterator[complex]:
    """A sleeve may match the table, or the table's edge be in view. The arm then points inwards."""
    cells, far = blob.reshape(-1, 2), np.array(thumb.shape[1::-1]) - 1
    middle, axis = cells.mean(axis=0), np.linalg.eigh(np.cov(cells.T))[1][:, 1]
    axis *= 1 if axis @ (middle - far / 2) > 0 else -1
    if np.ptp(cells @ axis) >= _SHORTEST_ADRIFT * width and axis @ (middle - far / 2) >= width / 2:
        to_the_edge = np.min((np.where(axis > 0, far - middle, middle) + 1e-6) / (np.abs(axis) + 1e-9))
        yield complex(*(middle + axis * to_the_edge))


def _longest_ray(root: complex, inside: Array) -> complex:
    rays = (root + _RAYS).astype(np.complex64)
    core = shrunk(inside, 2)
    lengths = cv2.remap(core, rays.view(np.float32).reshape(*rays.shape, 2), None, cv2.INTER_NEAREST).argmin(
        1
    )
    best = np.argmax(2 * lengths + np.roll(lengths, 1) + np.roll(lengths, -1))
    return complex(_RAYS[best, lengths[best]])


def _end_of_skin(distances: Array, width: float) -> float:
    """Of its first stretch that is long enough to be a hand. What follows a gap is a card's, or another's."""
    steps = np.nonzero(np.bincount(distances.astype(int)) > width / 5)[0]
    stretches = np.split(steps, np.nonzero(np.diff(steps) > 2)[0] + 1)
    return next((float(one[-1] + 2) for one in stretches if len(one) > width / 2), 0.0)


def _is_along(arm: Arm, arms: list[Arm], width: float) -> bool:
    """Whether it overlaps an arm that comes the other way."""
    turn = cmath.rect(1 / width, -cmath.phase(arm.root - arm.tip))
    ends = (((one.root - arm.tip) * turn, (one.tip - arm.tip) * turn) for one in arms if one is not arm)
    return any(tip.real > 1.5 and abs(tip.imag) < 0.8 and root.real < abs(root.imag) for root, tip in ends)


def _far_end(points: Array, root: complex) -> complex:
    """Its middle, and not one finger."""
    distances = np.abs(points - root)
    return complex(points[distances > distances.max() - 3].mean())


def _points(outline: Array) -> Array:
    points: Array = outline.reshape(-1, 2) @ (1, 1j)
    return points
