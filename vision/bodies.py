"""Looks at each whole card: is it a face, a joker or a back, and what do its pips say?"""

import math
from dataclasses import dataclass

import numpy as np

from vision import layout
from vision.finder import CardSpot
from vision.layout import KINDS, Array, Picture
from vision.networks import Network, softmax

_WELL_PLACED = 0.06  # card widths that the corners may be out before the card is looked at again


@dataclass(frozen=True, eq=False)
class Body:
    outline: Array
    visible: float
    kinds: Array  # how likely each of KINDS is
    ranks: Array  # ... each of BODIES
    suits: Array

    def chance_of(self, kind: str) -> float:
        return float(self.kinds[KINDS.index(kind)])


def read_bodies(network: Network, picture: Picture, spots: list[CardSpot]) -> list[Body]:
    """One body for each card, however many spots lay on it; the most visible first."""
    distinct: list[CardSpot] = []
    for spot in sorted(spots, key=lambda spot: -spot.score):
        if not any(_same_card(spot.outline, other.outline) for other in distinct):
            distinct.append(spot)
    bodies, errors = _read(network, picture, [(spot.outline, spot.visible) for spot in distinct])
    astray = [i for i, error in enumerate(errors) if error > _WELL_PLACED]
    again, _ = _read(network, picture, [(bodies[i].outline, bodies[i].visible) for i in astray])
    for i, body in zip(astray, again, strict=True):
        bodies[i] = body
    kept: list[Body] = []
    for body in bodies:
        if not any(_same_card(body.outline, other.outline) for other in kept):
            kept.append(body)
    return kept


def _same_card(one: Array, other: Array) -> bool:
    a, b, c, d = one.tolist()
    theirs = other.tolist()
    gap = min(sum(map(math.dist, ours, theirs)) for ours in ((a, b, c, d), (c, d, a, b))) / 4
    return gap < 0.2 * math.dist(a, b)


def _read(
    network: Network, picture: Picture, cards: list[tuple[Array, float]]
) -> tuple[list[Body], list[float]]:
    if not cards:
        return [], []
    warps = [layout.body_warp(outline) for outline, _ in cards]
    *heads, errors = network([layout.cut(picture, warp, layout.BODY_SIZE) for warp in warps])
    errors = errors.reshape(-1, 4, 2)
    corners = layout.BODY_CORNERS + errors * layout.BODY_SIZE[0]
    kinds, ranks, suits = map(softmax, heads)
    bodies = [
        Body(corners[i] @ warp[:, :2].T + warp[:, 2], cards[i][1], kinds[i], ranks[i], suits[i])
        for i, warp in enumerate(warps)
    ]
    return bodies, np.linalg.norm(errors, axis=2).mean(axis=1).tolist()
