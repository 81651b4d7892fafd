"""Small painting tools. Pictures are 8-bit BGR; a mask is one 8-bit channel of ink."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Picture = NDArray[Any]
Points = NDArray[Any]
Colour = tuple[int, int, int]

_SUBPIXEL_BITS = 4


def blank(width: int, height: int, colour: Colour) -> Picture:
    picture = np.empty((height, width, 3), np.uint8)
    cv2.rectangle(picture, (0, 0), (width, height), colour, -1)
    return picture


def resize(picture: Picture, width: float, height: float) -> Picture:
    size = max(1, round(width)), max(1, round(height))
    method = cv2.INTER_AREA if size[1] < picture.shape[0] else cv2.INTER_LINEAR
    return cv2.resize(picture, size, interpolation=method)


def trim(mask: Picture) -> Picture:
    x, y, width, height = cv2.boundingRect((mask > 40).astype(np.uint8))
    return mask[y : y + height, x : x + width]


def blend(under: Picture, over: Picture, mask: Picture) -> None:
    weight = mask.astype(np.float32) / 255
    under[:] = cv2.blendLinear(over, under, weight, 1 - weight)


def stamp(picture: Picture, mask: Picture, x: float, y: float, colour: Colour) -> None:
    """Print a mask with its centre at (x, y)."""
    left, top = round(x - mask.shape[1] / 2), round(y - mask.shape[0] / 2)
    part = mask[
        max(0, -top) : max(0, picture.shape[0] - top), max(0, -left) : max(0, picture.shape[1] - left)
    ]
    if part.size:
        height, width = part.shape
        blend(picture[max(0, top) :, max(0, left) :][:height, :width], blank(width, height, colour), part)


def fill(picture: Picture, points: Points, colour: Colour) -> None:
    cv2.fillPoly(picture, [_fixed(points)], colour, cv2.LINE_AA, _SUBPIXEL_BITS)


def stroke(picture: Picture, points: Points, colour: Colour, thickness: float, closed: bool = False) -> None:
    width = max(1, round(thickness))
    cv2.polylines(picture, [_fixed(points)], closed, colour, width, cv2.LINE_AA, _SUBPIXEL_BITS)


def oval(x: float, y: float, across: float, down: float) -> Points:
    turn = np.linspace(0, 2 * np.pi, 40, endpoint=False)
    return np.column_stack([x + across * np.cos(turn), y + down * np.sin(turn)])


def box(left: float, top: float, right: float, bottom: float) -> Points:
    return np.array([[left, top], [right, top], [right, bottom], [left, bottom]], np.float32)


def rotation(angle: float) -> Points:
    """Multiply row vectors by this to turn them clockwise on the screen."""
    return np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])


def _fixed(points: Points) -> Points:
    fixed: Points = np.round(np.asarray(points) * (1 << _SUBPIXEL_BITS)).astype(np.int32)
    return fixed
