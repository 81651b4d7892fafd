"""The four suit signs and the joker's star, as masks."""

import numpy as np

from simulator.paint import Picture, Points, fill, oval, trim

_SIZE = 100
_INK = (255, 255, 255)


def suit_sign(suit: str, plump: float = 0.5) -> Picture:
    """`plump` runs from 0, slim and pointed, to 1, round."""
    shapes = []
    if suit == "H":
        shapes = [_heart(plump)]
    elif suit == "S":
        shapes = [_heart(plump) * (0.9, -0.8) - (0, 0.2), _stem(plump)]
    elif suit == "C":
        leaf = 0.37 + 0.09 * plump
        spots = [(0, leaf - 1), (leaf - 0.95, 0.18), (0.95 - leaf, 0.18)]
        shapes = [*(oval(x, y, leaf, leaf) for x, y in spots), oval(0, 0, 0.22, 0.25), _stem(plump)]
    else:
        turn = np.linspace(0, 2 * np.pi, 81)
        circle = np.column_stack([np.cos(turn), np.sin(turn)])
        shapes = [np.sign(circle) * np.abs(circle) ** (2.6 - 0.6 * plump) * (0.78, 1)]
    return _mask(shapes)


def star(points: int = 5) -> Picture:
    turn = np.arange(2 * points) * np.pi / points
    reach = np.resize([1, 0.42], 2 * points)
    return _mask([np.column_stack([reach * np.sin(turn), -reach * np.cos(turn)])])


def _heart(plump: float) -> Points:
    lobe = np.linspace(np.pi, -0.6, 20)
    arc = np.column_stack([0.47 + 0.47 * np.cos(lobe), -0.48 - 0.52 * np.sin(lobe)])
    t = np.linspace(0, 1, 12)[:, None]
    side = (1 - t) ** 2 * arc[-1] + 2 * t * (1 - t) * (0.25 + 0.3 * plump, 0.45) + t**2 * np.array([0, 1])
    half = np.vstack([arc, side])
    return np.vstack([half, half[::-1] * (-1, 1)])


def _stem(plump: float) -> Points:
    half = np.array([(0.04, 0), (0.07, 0.6), (0.14, 0.85), (0.22 + 0.16 * plump, 1)])
    return np.vstack([half, half[::-1] * (-1, 1)])


def _mask(shapes: list[Points]) -> Picture:
    mask = np.zeros((_SIZE, _SIZE), np.uint8)
    for shape in shapes:
        fill(mask, (shape * 0.48 + 0.5) * _SIZE, _INK)
    return trim(mask)
