"""Puts cards and hands on a picture of a table."""

from functools import lru_cache

import cv2
import numpy as np

from simulator.paint import Colour, Picture, Points, blank, blend, box, fill, oval, rotation, stroke

SKINS: tuple[Colour, ...] = ((150, 180, 230), (70, 105, 160), (120, 155, 205), (50, 70, 105))


def card_corners(x: float, y: float, width: float, angle: float, height: float = 1.4) -> Points:
    """Clockwise from the card's own top left."""
    corners: Points = box(-0.5, -height / 2, 0.5, height / 2) * width @ rotation(angle) + (x, y)
    return corners


def card_warp(card: Picture, corners: Points) -> Points:
    height, width = card.shape[:2]
    edges = box(-0.5, -0.5, width - 0.5, height - 0.5)
    return cv2.getPerspectiveTransform(edges, corners.astype(np.float32))


def lay_card(
    table: Picture,
    card: Picture,
    corners: Points,
    shadow: float = 0.35,
    owners: Picture | None = None,
    owner: int = 0,
    opacity: float = 1.0,
) -> None:
    """Paint a card, and mark the pixels it covers in `owners`."""
    area = _area(table, corners, 8)
    if area is None:
        return
    rows, columns = area
    under = table[rows, columns]
    warp = card_warp(card, corners - (columns.start, rows.start))
    size = under.shape[1], under.shape[0]
    mask = cv2.convertScaleAbs(cv2.warpPerspective(_rounded(*card.shape[:2]), warp, size), alpha=opacity)
    blend(under, np.zeros_like(under), cv2.convertScaleAbs(cv2.blur(mask, (5, 5)), alpha=shadow))
    blend(under, cv2.warpPerspective(card, warp, size, borderMode=cv2.BORDER_REPLICATE), mask)
    if owners is not None:
        owners[rows, columns][mask > 127] = owner


def lay_hand(
    table: Picture, tip: Points, angle: float, size: float, skin: Colour, owners: Picture | None = None
) -> None:
    """Paint a hand whose fingers end at `tip`, with its arm along `angle`. `size` is a card's width."""

    def place(points: Points) -> Points:
        placed: Points = points * size @ rotation(angle) + tip
        return placed

    area = _area(table, place(box(-0.2, -0.85, 9, 0.85)), 4)
    if area is None:
        return
    rows, columns = area
    under = table[rows, columns]
    corner = np.array([columns.start, rows.start])
    mask = np.zeros(under.shape[:2], np.uint8)
    white = (255, 255, 255)
    fill(mask, place(oval(1.05, 0, 0.5, 0.43)) - corner, white)
    fill(mask, place(np.array([(1.2, -0.3), (9, -0.55), (9, 0.55), (1.2, 0.3)])) - corner, white)
    for x, y in ((0.28, -0.42), (0.12, -0.16), (0.08, 0.1), (0.18, 0.35), (0.7, 0.68)):
        stroke(mask, place(np.array([(x, y), (x + 0.65, y * 0.6)])) - corner, white, 0.18 * size)
    soft = cv2.blur(mask, (max(3, round(size / 7)),) * 2)
    blend(under, np.zeros_like(under), soft // 3)
    shading = cv2.cvtColor(soft // 3 + 170, cv2.COLOR_GRAY2BGR)
    blend(under, cv2.multiply(blank(len(mask.T), len(mask), skin), shading, scale=1 / 255), mask)
    if owners is not None:
        owners[rows, columns][mask > 127] = 0


def _area(table: Picture, points: Points, margin: int) -> tuple[slice, slice] | None:
    left, top = np.maximum(points.min(axis=0) - margin, 0).astype(int)
    right, bottom = np.minimum(points.max(axis=0) + margin, table.shape[1::-1]).astype(int)
    return (slice(top, bottom), slice(left, right)) if right > left and bottom > top else None


@lru_cache(maxsize=256)
def _rounded(height: int, width: int) -> Picture:
    mask = np.full((height, width), 255, np.uint8)
    radius = max(2, round(width * 0.055))
    y, x = np.mgrid[:radius, :radius] + 0.5
    corner = np.clip(radius + 0.5 - np.hypot(radius - x, radius - y), 0, 1) * 255
    for view in (mask, mask[::-1], mask[:, ::-1], mask[::-1, ::-1]):
        view[:radius, :radius] = corner
    return mask
