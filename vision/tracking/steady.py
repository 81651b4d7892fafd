"""Follows a camera that shakes, creeps or turns, so that the table keeps its place in the thumbnail."""

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.tracking.masks import above, count, grown

_FEWEST_POINTS = 8
_TREMBLE = 0.12  # pixels of a thumbnail that are not worth following
_REFERENCE_AGE = 2.0  # seconds
_PLAINLY_BETTER = 0.55  # of one way up's mismatch to another's
_PLAIN_JUMP = 0.25  # of a perfect match
_NOISE, _GRAIN, _STEEP = 1.0, 4, 18  # levels
_PARTS = 4, 3  # of the picture, across and down
_UNMOVED = np.eye(2, 3)
_CROSS = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))

Way = tuple[int, bool]
"""Quarter turns anticlockwise, then whether it is mirrored."""
UPRIGHT: Way = 0, False


def turned(picture: Picture, way: Way) -> Picture:
    turns, mirrored = way
    if turns:
        picture = cv2.rotate(picture, 3 - turns)
    return cv2.flip(picture, 1) if mirrored else picture


def way_up(last: Picture, picture: Picture, way: Way) -> Way | None:
    """How to turn a small picture so that it carries on from the last, or None if no way plainly does."""
    if _is_mostly_unchanged(last, turned(picture, way)):
        return way
    misses = {}
    for one in (way, ((way[0] + 2) % 4, way[1])) if picture.shape == turned(last, way).shape else ():
        misses[one] = _miss(last, turned(picture, one))
    if misses and misses[way] < 4 * _NOISE and min(misses.values()) > _PLAINLY_BETTER * misses[way]:
        return way
    for one in ((turns, mirrored) for turns in range(4) for mirrored in (False, True)):
        if one not in misses and (tried := turned(picture, one)).shape == last.shape:
            misses[one] = _miss(last, tried)
    best = min(misses, key=misses.__getitem__, default=None)
    if best is None or way in misses:
        better = best is not None and misses[best] < _PLAINLY_BETTER * misses[way]
        return (
            best if better or best is None else None if _is_on_its_side(last, turned(picture, way)) else way
        )
    return best if misses[best] < _PLAINLY_BETTER * misses[(best[0] + 2) % 4, best[1]] else None


def on_end(picture: Picture) -> Picture:
    """Stretched, so that its width and its height change places."""
    return cv2.resize(picture, picture.shape[:2])


def has_been_stretched(last: Picture, picture: Picture) -> bool:
    """FFmpeg stretches a stream's later frames to the shape of its first, even once the phone has turned."""
    if last.shape != picture.shape or (as_it_is := _miss(last, picture)) < 2 * _NOISE:
        return False
    restored = on_end(picture)
    misses = sorted(_miss(last, turned(restored, (turns, False))) for turns in (1, 3))
    return misses[0] < _PLAINLY_BETTER * min(as_it_is, misses[1])


def _is_mostly_unchanged(last: Picture, picture: Picture) -> bool:
    """Hands change a part of the picture. A turn changes its grain, even where the table is bare."""
    if last.shape != picture.shape:
        return False
    then, now = cv2.extractChannel(last, 1), cv2.extractChannel(picture, 1)
    gaps, upside_down = (count(above(cv2.absdiff(then, one), 3)) for one in (now, cv2.flip(now, -1)))
    return gaps < 0.6 * upside_down


def _miss(one: Picture, other: Picture) -> float:
    return _NOISE / 2 + cv2.norm(one, other, cv2.NORM_L1) / one.size


def _is_on_its_side(last: Picture, picture: Picture) -> bool:
    """Some cameras keep the frame's shape when they turn, by cropping the picture or shrinking it."""
    height, width = last.shape[:2]
    side = min(height, width) ** 2 // max(height, width)
    middle = np.s_[(height - side) // 2 : (height + side) // 2, (width - side) // 2 : (width + side) // 2]
    # A table that has just been cleared matches any bare part of the last picture, however that is turned.
    bare = np.full_like(picture[middle], cv2.mean(picture[middle])[:3])
    unturned = min(_miss(last[middle], picture[middle]), _miss(bare, picture[middle]))
    for angle in (90, -90):
        for scale in (1, height / width, width / height):
            turn = cv2.getRotationMatrix2D(((width - 1) / 2, (height - 1) / 2), angle, scale)
            if _miss(cv2.warpAffine(last, turn, (width, height))[middle], picture[middle]) < 0.4 * unturned:
                return True
    return False


class Steady:
    def __init__(self) -> None:
        self.warp: Array = _UNMOVED
        """From a place on the table to where it is in the latest thumbnail."""
        self._reference: Picture = np.zeros(0)
        self._leeway = self._steep = self._last = self._reference
        self._points: Array = np.zeros((0, 2), np.float32)
        self._taken = float("-inf")
        self._has_landmarks = False
        self.is_adrift = False
        """No part of the table is where it was, and it has not been found anywhere else."""

    def align(self, thumb: Picture, time: float, busy: Array) -> Picture:
        """`busy` is a mask of the hands and cards in the last picture, which are not to be followed."""
        edges = _edges(thumb)
        moved = self._reference.size > 0 and self._in_place(edges) < 0.55
        if moved and len(self._points) >= _FEWEST_POINTS and not self._follow(edges, self.warp):
            self._jump(edges)
        # On a bare table the stacks are the only landmarks, and the players may just have picked them up.
        swept = moved and (self.is_adrift or not _is_mostly_unchanged(self._last, thumb))
        self.is_adrift, self._last = swept and self._has_landmarks and not self._parts_in_place(edges), thumb
        if time - self._taken >= _REFERENCE_AGE and not self.is_adrift:
            self._has_landmarks = not self._reference.size or self._parts_in_place(edges) > 1
            free = ~grown(busy, 4)
            self._reference, self._taken = self._back(edges), time
            points = cv2.goodFeaturesToTrack(self._reference, 40, 0.03, 8, mask=free)
            self._points = self._points[:0] if points is None else points.reshape(-1, 2)
            slopes = cv2.morphologyEx(self._reference, cv2.MORPH_GRADIENT, _CROSS) & free
            self._steep, self._leeway = above(slopes, _STEEP), slopes // 6
        return self._back(thumb)

    def _in_place(self, edges: Picture) -> float:
        """The share of the table's steep edges that are as they were. The slightest shift changes most."""
        same: Array = cv2.compare(cv2.absdiff(self._back(edges), self._reference), self._leeway, cv2.CMP_LE)
        return (count(same & self._steep) + 1) / (count(self._steep) + 1)

    def _parts_in_place(self, edges: Picture) -> int:
        """Neither a hand nor a new lamp takes the likeness from all of them."""
        then, now = (
            np.clip(one - np.float32(128), -_GRAIN, _GRAIN) for one in (self._reference, self._back(edges))
        )
        both, old, new = (
            cv2.resize(product, _PARTS, interpolation=cv2.INTER_AREA)
            for product in (then * now, then * then, now * now)
        )
        return int(np.count_nonzero(both > 0.4 * np.sqrt(old * new)))

    def _jump(self, edges: Picture) -> None:
        """A knock moves the picture further than a point can be followed, and some of it out of view."""
        jump, match = cv2.phaseCorrelate(self._reference.astype(np.float32), edges.astype(np.float32))
        guess = np.column_stack([np.eye(2), jump])
        if match > _PLAIN_JUMP and not self._follow(edges, guess):
            warp, before, self.warp = self.warp, self._in_place(edges), guess
            self.warp = guess if self._in_place(edges) > before + 0.15 else warp

    def _back(self, picture: Picture) -> Picture:
        if self.warp is _UNMOVED:
            return picture
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(picture, self.warp, picture.shape[1::-1], None, flags, cv2.BORDER_REPLICATE)

    def _follow(self, edges: Picture, guess: Array) -> bool:
        """Hands and cards move only parts of the picture, so most points must agree, from end to end."""
        was = (self._points @ guess[:, :2].T + guess[:, 2]).astype(np.float32)
        now, found, _ = cv2.calcOpticalFlowPyrLK(
            self._reference,
            edges,
            self._points,
            was.copy(),
            winSize=(9, 9),
            flags=cv2.OPTFLOW_USE_INITIAL_FLOW,
        )
        still = np.count_nonzero(np.abs(now - was).max(axis=1) < _TREMBLE)
        if guess is self.warp and still > 0.4 * len(was):
            return True
        warp, agree = cv2.estimateAffinePartial2D(self._points, now, ransacReprojThreshold=0.4, maxIters=100)
        agreed = self._points[np.logical_and(agree, found).ravel()] if warp is not None else self._points[:0]
        if (
            len(agreed) >= max(_FEWEST_POINTS, 0.45 * len(was))
            and np.ptp(agreed, axis=0).max() > len(edges) * 0.7
        ):
            self.warp = warp
        return self.warp is warp


def _edges(thumb: Picture) -> Picture:
    """They stay the same as the light changes."""
    grey = cv2.cvtColor(thumb, cv2.COLOR_BGR2GRAY)
    return cv2.addWeighted(grey, 2, cv2.blur(grey, (9, 9)), -2, 128)
