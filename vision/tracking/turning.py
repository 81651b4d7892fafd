"""Keeps the picture the way up that it first was, when a phone is turned or its picture is mirrored."""

from itertools import product

import cv2
import numpy as np

from vision.arrays import Picture
from vision.tracking.thumbnail import NOISE, above

_PLAINLY = 0.5  # of one way up's mismatch to another's
_QUARTERS = 4

Way = tuple[int, bool]
"""Quarter turns anticlockwise, then whether it is mirrored."""
UPRIGHT: Way = 0, False


def turned(picture: Picture, way: Way) -> Picture:
    turns, mirrored = way
    if turns:
        picture = cv2.rotate(picture, cv2.ROTATE_90_COUNTERCLOCKWISE + 1 - turns)
    return cv2.flip(picture, 1) if mirrored else picture


def way_up(last: Picture, picture: Picture, way: Way) -> Way | None:
    """How to turn a thumbnail so that it carries on from the last, or None if no way plainly does."""
    if is_mostly_unchanged(last, turned(picture, way)):
        return way
    tried = {one: turned(picture, one) for one in product(range(_QUARTERS), (False, True))}
    misses = {one: _miss(last, thumb) for one, thumb in tried.items() if thumb.shape == last.shape}
    if not misses:
        return None
    best = min(misses, key=misses.__getitem__)
    if misses[best] < _PLAINLY * misses.get(way, misses[(best[0] + 2) % _QUARTERS, best[1]]):
        return best
    return way if way in misses and not _is_on_its_side(last, tried[way]) else None


def on_end(picture: Picture) -> Picture:
    """Stretched, so that its width and its height change places."""
    return cv2.resize(picture, picture.shape[:2])


def has_been_stretched(last: Picture, picture: Picture) -> bool:
    """FFmpeg stretches a stream's later frames to the shape of its first, even once the phone has turned."""
    if last.shape != picture.shape:
        return False
    best, other = sorted(
        _miss(last, turned(on_end(picture), (turns, False))) for turns in range(1, _QUARTERS, 2)
    )
    return best < _PLAINLY * min(_miss(last, picture), other)


def is_mostly_unchanged(last: Picture, picture: Picture) -> bool:
    """Hands change a part of the picture. A turn changes its grain, even where the table is bare."""
    if last.shape != picture.shape:
        return False
    then, now = cv2.extractChannel(last, 1), cv2.extractChannel(picture, 1)
    gaps, upside_down = (
        cv2.countNonZero(above(cv2.absdiff(then, one), NOISE)) for one in (now, cv2.flip(now, -1))
    )
    return gaps <= _PLAINLY * upside_down


def _miss(one: Picture, other: Picture) -> float:
    return 1 / 2 + cv2.norm(one, other, cv2.NORM_L1) / one.size  # rounding misses by that much


def _is_on_its_side(last: Picture, picture: Picture) -> bool:
    """Some cameras keep the frame's shape when they turn, by cropping the picture or shrinking it."""
    height, width = last.shape[:2]
    side = min(height, width) ** 2 // max(height, width)
    middle = np.s_[(height - side) // 2 : (height + side) // 2, (width - side) // 2 : (width + side) // 2]
    # A table that has just been cleared matches any bare part of the last picture, however that is turned.
    bare = np.full_like(picture[middle], picture[middle].mean(axis=(0, 1)))
    unturned = min(_miss(last[middle], picture[middle]), _miss(bare, picture[middle]))
    for angle, scale in product((90, -90), (1, height / width, width / height)):
        turn = cv2.getRotationMatrix2D(((width - 1) / 2, (height - 1) / 2), angle, scale)
        if _miss(cv2.warpAffine(last, turn, (width, height))[middle], picture[middle]) < _PLAINLY * unturned:
            return True
    return False
