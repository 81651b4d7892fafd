"""What a photo keeps of a picture. A camera may see faces and the room, and a photo shows neither."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.zones import Zone

BLANK = (58, 70, 14)  # the page's green
_MARGIN = 0.15  # card widths, since an outline may be a little out
_FINGERS = 0.5


def only_cards(picture: Picture, cards: Sequence[Array]) -> Picture:
    """The smallest rectangle that holds these outlines, blank between them.

    The margin goes by the smallest card, so that one held near the camera shows little of what is behind it.
    """
    margin = max(1, round(_MARGIN * min(math.dist(*outline[:2]) for outline in cards)))
    kept = np.zeros(picture.shape[:2], np.uint8)
    for outline in cards:
        corners = outline.round().astype(np.int32)
        cv2.fillPoly(kept, [corners], (255,))
        cv2.polylines(kept, [corners], True, (255,), 2 * margin)
    return cut_out(picture, kept)


def round_cards(picture: Picture, cards: Sequence[Array], card_width: float) -> Array:
    """A mask of the patch of table that these lie on, with just room for the fingers that hold them."""
    kept, hull = (
        np.zeros(picture.shape[:2], np.uint8),
        cv2.convexHull(np.vstack(cards).round().astype(np.int32)),
    )
    cv2.fillPoly(kept, [hull], (255,))
    cv2.polylines(kept, [hull], True, (255,), 2 * max(1, round(_FINGERS * card_width)))
    return kept


def cut_out(picture: Picture, kept: Array) -> Picture:
    """The smallest rectangle that holds a mask, blank outside it."""
    left, top, width, height = cv2.boundingRect(kept)
    part = np.s_[top : top + height, left : left + width]
    return cv2.copyTo(picture[part], kept[part], np.full_like(picture[part], BLANK))


def only_zones(picture: Picture, zones: Sequence[Zone]) -> Picture:
    """The smallest rectangle that holds the zones, if there are any."""
    height, width = picture.shape[:2]
    lefts, tops, rights, bottoms = zip(*(zones or [Zone(0, 0, 1, 1)]), strict=True)
    rows = slice(round(min(tops) * height), round(max(bottoms) * height))
    return picture[rows, round(min(lefts) * width) : round(max(rights) * width)]
