"""Masks of a thumbnail, in which a cell is 0 or 255."""

import cv2
import numpy as np

from vision.arrays import Array

Box = tuple[int, int, int, int]
"""Left, top, right, bottom."""

_NEIGHBOURS = np.ones((3, 3), np.uint8)


def above(levels: Array, least: float) -> Array:
    return cv2.threshold(levels, least, 255, cv2.THRESH_BINARY)[1]


def count(mask: Array) -> int:
    return cv2.countNonZero(mask)


def grown(mask: Array, cells: int) -> Array:
    return cv2.dilate(mask, _NEIGHBOURS, iterations=cells)


def shrunk(mask: Array, cells: int) -> Array:
    return cv2.erode(mask, _NEIGHBOURS, iterations=cells)


def copy_where(mask: Array, source: Array, target: Array) -> None:
    cv2.copyTo(source, mask, target)


def patches(mask: Array, side: int, least: float) -> Array:
    """The parts of a mask that have at least this many cells within one square."""
    if count(mask) < least:
        return np.zeros(mask.shape, np.uint8)
    solid: Array = mask & grown(above(cv2.blur(mask, (side, side)), 255 * least / side**2), side // 2)
    return solid


def boxes_round(wanted: Array, margin: int, least: float) -> list[Box]:
    """None overlaps another, and each holds more than `least` cells."""
    if count(wanted) <= least:
        return []
    mask, boxes = grown(wanted, margin), list[Box]()
    while True:
        outlines = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        merged = [(x, y, x + width, y + height) for x, y, width, height in map(cv2.boundingRect, outlines)]
        if len(merged) in (1, len(boxes)):
            return [box for box in merged if count(wanted[box[1] : box[3], box[0] : box[2]]) > least]
        boxes = merged
        for left, top, right, bottom in boxes:
            mask[top:bottom, left:right] = 255
