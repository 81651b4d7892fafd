"""What a coarse motion mask would make of the children's arms, without drawing them."""

import math
from itertools import combinations
from random import Random
from typing import NamedTuple

from simulator.children import Scene
from simulator.glimpses import MEASURED, ReaderErrors, noise
from simulator.motion import Pose
from simulator.seating import Point, Seating

_THICK = 1.0  # card widths


class Arm(NamedTuple):
    root: Point
    """Where it crosses the edge of the picture."""
    tip: Point


class Arms:
    def __init__(self, seating: Seating, seed: int, errors: ReaderErrors = MEASURED) -> None:
        self._width, self._height, self._errors = seating.width, seating.height, errors
        self._random = Random(f"arms {seed}")
        self._noise = noise(self._random)

    def seen(self, scene: Scene) -> list[Arm]:
        if not scene.pieces or scene.pieces[-1][0].card:  # hands lie on top
            return []
        random, errors = self._random, self._errors
        arms = [arm for piece, pose in scene.pieces if not piece.card and (arm := self._arm(pose))]
        touching = next((pair for pair in combinations(arms, 2) if _touch(*pair)), None)
        if touching and random.random() < errors.merged_hands:
            root = random.choice(touching).root
            tip = max((arm.tip for arm in touching), key=lambda tip: math.dist(root, tip))
            arms = [*(arm for arm in arms if arm not in touching), Arm(root, tip)]
        return [self._blurred(arm) for arm in arms if random.random() >= errors.missed_hand]

    def _arm(self, hand: Pose) -> Arm | None:
        x, y, cos, sin = hand.x, hand.y, math.cos(hand.angle), math.sin(hand.angle)
        if not (0 < x < self._width and 0 < y < self._height):
            return None
        length = min(_to_edge(x, cos, self._width), _to_edge(y, sin, self._height))
        return Arm((x + length * cos, y + length * sin), (x, y))

    def _blurred(self, arm: Arm) -> Arm:
        """The root stays on its edge."""
        by, shake, (x, y) = self._errors.hand_jitter, self._noise, arm.root
        if min(x, self._width - x) < min(y, self._height - y):
            y += by * next(shake)
        else:
            x += by * next(shake)
        tip = self._inside(arm.tip[0] + by * next(shake), arm.tip[1] + by * next(shake))
        return Arm(self._inside(x, y), tip)

    def _inside(self, x: float, y: float) -> Point:
        return min(self._width, max(0.0, x)), min(self._height, max(0.0, y))


def _to_edge(start: float, step: float, size: float) -> float:
    return ((size if step > 0 else 0) - start) / step if step else math.inf


def _touch(one: Arm, other: Arm) -> bool:
    if _parts(one, other) and _parts(other, one):
        return True
    return any(_gap(end, arm) < _THICK for ends, arm in ((one, other), (other, one)) for end in ends)


def _parts(line: Arm, arm: Arm) -> bool:
    """Whether the ends of `arm` lie on different sides of the line."""
    (x, y), (u, v) = line
    root, tip = ((u - x) * (b - y) - (v - y) * (a - x) for a, b in arm)
    return root * tip < 0


def _gap(point: Point, arm: Arm) -> float:
    (x, y), (u, v), (a, b) = arm.root, arm.tip, point
    across, down = u - x, v - y
    part = min(1.0, max(0.0, ((a - x) * across + (b - y) * down) / (across * across + down * down)))
    return math.hypot(x + across * part - a, y + down * part - b)
