"""The small picture that the eye works on, and what the arm network takes in and gives out."""

from functools import cache

import cv2
import numpy as np

from vision.arrays import Array, Picture

THUMB_SIDE = 160
CELL = 4  # pixels of the thumbnail to each of the network's answers
SURFACES = TABLE, ARM, FACE, BACK = range(4)
LYING, TIP, HOLDING, TIP_X, TIP_Y, WAY_X, WAY_Y, CHANNELS = range(len(SURFACES), len(SURFACES) + 8)
"""Of a card: whether it lies still. Of a hand: its tip, if it has cards, and the way to its shoulder."""

WHITE = np.iinfo(np.uint8).max
BLACK = 20  # levels, below which a sensor shows only its noise
NOISE = 3  # levels

_LOGS = np.log1p(np.arange(WHITE + 1) / BLACK)
_BY_RATIO = (_LOGS * WHITE / _LOGS[-1]).round().astype(np.uint8)  # a level is then about 1% of the light


def sample(picture: Picture) -> Picture:
    """Twice a thumbnail's size, by picking pixels: averaging the whole frame is too slow."""
    width, height = (
        max(CELL**2, round(THUMB_SIDE * n / max(picture.shape[:2]))) for n in picture.shape[1::-1]
    )
    return cv2.resize(picture, (2 * width, 2 * height))


def by_ratio(thumb: Picture) -> Picture:
    """A change of light adds the same to every level of this."""
    return cv2.LUT(thumb, _BY_RATIO)


def detail(thumb: Picture) -> Picture:
    """Edges and print, which stay the same under a shadow or a new lamp."""
    grey = by_ratio(cv2.cvtColor(thumb, cv2.COLOR_BGR2GRAY))
    return cv2.addWeighted(grey, 1, cv2.blur(grey, (CELL + 1, CELL + 1)), -1, WHITE / 2)


def above(levels: Array, least: float) -> Array:
    """A mask, of 0 and 255."""
    return cv2.threshold(levels, least, WHITE, cv2.THRESH_BINARY)[1]


def grown(mask: Array, pixels: float) -> Array:
    return cv2.dilate(mask, _square(2 * round(pixels) + 1))


@cache
def _square(side: int) -> Array:
    return np.ones((side, side), np.uint8)


def layers(now: Picture, before: Picture, usual: Picture) -> Picture:
    """A thumbnail, and how it differs from the last one, in grey, and from the average of the last second."""
    grey = cv2.cvtColor(now, cv2.COLOR_BGR2GRAY)
    gain = WHITE / (cv2.minMaxLoc(grey)[1] + 1)
    changes = (cv2.addWeighted(a, gain, b, -gain, WHITE / 2) for a, b in ((grey, before), (now, usual)))
    return cv2.merge([cv2.convertScaleAbs(now, alpha=gain), *changes])
