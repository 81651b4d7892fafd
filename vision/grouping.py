"""Decides which corners are printed on which card. Geometry decides: a shoe holds the same card twice."""

import math
from dataclasses import dataclass, field

import cv2
import numpy as np

from vision.bodies import Body
from vision.corners import Corner
from vision.layout import Array

_CARD = np.array([[0, 0], [1, 0], [1, 1.4], [0, 1.4]], np.float32)
_FITS = 0.16  # how far, in card widths, an index may lie from where that card would have it


@dataclass(eq=False)
class Group:
    """One physical card. A card that only peeps out has corners but no body."""

    outline: Array
    body: Body | None
    corners: list[Corner] = field(default_factory=list)


def group(bodies: list[Body], corners: list[Corner]) -> list[Group]:
    groups = [Group(body.outline, body) for body in bodies]
    fits = []
    for g, body in enumerate(bodies):
        if body.chance_of("back") < 0.9:
            flatten = cv2.getPerspectiveTransform(body.outline.astype(np.float32), _CARD)
            fits += [(*_misfit(corner, body, flatten), g, c) for c, corner in enumerate(corners)]
    taken: set[tuple[int, int]] = set()
    loose = dict(enumerate(corners))
    for misfit, slot, g, c in sorted(fits):
        if misfit < _FITS and c in loose and (g, slot) not in taken:
            taken.add((g, slot))
            groups[g].corners.append(loose.pop(c))
    groups += [Group(corner.spot.outline, None, [corner]) for corner in loose.values()]
    return _rejoin(groups)


def _misfit(corner: Corner, body: Body, flatten: Array) -> tuple[float, int]:
    """How badly an index fits a card, and which of its four corners it would be."""
    spot = corner.spot
    points = np.array([[spot.centre - spot.down / 2, spot.centre + spot.down / 2, spot.outline.mean(axis=0)]])
    (x, y), (foot_x, foot_y), guess = cv2.perspectiveTransform(points, flatten)[0].tolist()
    upside_down = foot_y < y
    length = math.hypot(foot_x - x, foot_y - y)
    inset = min(x + foot_x, 2 - x - foot_x) / 2
    off_place = math.hypot(inset - 0.03 - 0.22 * length, (1.4 - y if upside_down else y) - 0.06)
    off_line = abs(foot_x - x) / max(length, 1e-6)
    off_centre = math.dist(guess, (0.5, 0.7))
    return off_place + 0.2 * off_line + 0.2 * off_centre, 2 * upside_down + (x > 0.5)


def _rejoin(groups: list[Group]) -> list[Group]:
    """Outlines of covered cards are rough, so corners that read alike get the benefit of the doubt."""
    joined: list[Group] = []
    for new in groups:
        twin = next((old for old in joined if _one_card(old, new)), None)
        if twin:
            twin.corners += new.corners
        else:
            joined.append(new)
    return joined


def _one_card(old: Group, new: Group) -> bool:
    if not (old.corners and new.corners):
        return False
    if not any(_alike(one, other) for one in old.corners for other in new.corners):
        return False
    width = math.dist(old.outline[0], old.outline[1])
    if math.dist(old.outline.mean(axis=0), new.outline.mean(axis=0)) > 0.7 * width:
        return False
    # Two indices that crowd one corner are on two cards, unless one is only the tail of the other's word.
    return all(
        math.dist(one.spot.centre, other.spot.centre) > 0.5 * width or one.is_joker
        for one in old.corners
        for other in new.corners
    )


def _alike(one: Corner, other: Corner) -> bool:
    return bool(one.glyphs @ other.glyphs * (1 if one.is_joker else one.suits @ other.suits) > 0.02)
