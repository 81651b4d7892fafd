"""Remembers what lies round the zones, to notice a camera that was moved while the table was switched off."""

import base64
import math
from collections.abc import Sequence

import cv2
import numpy as np

from vision.layout import Array, Picture
from vision.zones import Zone

_SIZE = (96, 54)
_MOVED = 2.5  # cells: about a quarter of a card
_SURE = 0.25


def surroundings(picture: Picture, zones: Sequence[Zone]) -> str:
    """The edges of a tiny grey copy of the picture, with the zones left out. Nobody can be made out in it."""
    return base64.b64encode(_edges(picture, zones).astype(np.int8).tobytes()).decode()


def has_moved(remembered: str, picture: Picture, zones: Sequence[Zone]) -> bool:
    """Only a plain shift counts: a bare table, or a different one, is no evidence."""
    try:
        before = np.frombuffer(base64.b64decode(remembered), np.int8).reshape(_SIZE[::-1])
    except ValueError:
        return False
    shift, match = cv2.phaseCorrelate(before.astype(np.float32), _edges(picture, zones))
    return bool(match > _SURE and math.hypot(*shift) > _MOVED)


def _edges(picture: Picture, zones: Sequence[Zone]) -> Array:
    small = cv2.resize(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), _SIZE, interpolation=cv2.INTER_AREA)
    # Clipped hard, so that a stack which has moved weighs less than a table which has not.
    edges: Array = (small.astype(np.float32) - cv2.blur(small.astype(np.float32), (5, 5))).clip(-8, 8).round()
    for zone in zones:
        left, top, right, bottom = (round(edge * _SIZE[i % 2]) for i, edge in enumerate(zone))
        edges[top:bottom, left:right] = 0
    return edges
