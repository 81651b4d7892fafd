"""What the arm network would make of the children's arms, without drawing them."""

import cmath
import math
from random import Random
from typing import NamedTuple

from simulator.children import Scene
from simulator.glimpses import MEASURED, ReaderErrors, chance_of, noise
from simulator.motion import Piece, Pose, is_holding
from simulator.seating import Seating

_TOUCHING = 1.0  # card widths between fingertips
_FINGERS = 0.25  # ... and from a hand's very tip to where it grips


class Hand(NamedTuple):
    """In card widths. `way` points to the shoulder."""

    tip: complex
    way: complex
    holding: float = 0.5
    sure: float = 1.0


class Arms:
    def __init__(self, seating: Seating, seed: int, errors: ReaderErrors = MEASURED) -> None:
        self._width, self._height, self._errors = seating.width, seating.height, errors
        self._random = Random(f"arms {seed}")
        self._noise = noise(self._random)

    def seen(self, scene: Scene) -> list[Hand]:
        random, errors, found = self._random, self._errors, list[Hand]()
        for piece, pose in reversed(scene.pieces):
            if piece.card:  # hands lie on top
                break
            in_view = 0 < pose.x < self._width and 0 < pose.y < self._height
            if in_view and random.random() >= errors.missed_hand:
                hand = self._hand(piece, pose, scene)
                other = next((one for one in found if abs(one.tip - hand.tip) < _TOUCHING), None)
                if other and random.random() < errors.merged_hands:
                    found[found.index(other)] = other._replace(way=random.choice((hand, other)).way)
                else:
                    found.append(hand)
        if found and random.random() < errors.merged_hands / 10:  # a knuckle or a shadow passes for a hand
            tip, way = (
                found[0].tip + complex(next(self._noise), next(self._noise)),
                random.uniform(0, math.tau),
            )
            found.append(Hand(tip, cmath.rect(1, way), random.random(), random.uniform(0.2, 0.5)))
        return found

    def _hand(self, piece: Piece, pose: Pose, scene: Scene) -> Hand:
        by, doubt, shake = self._errors.hand_jitter, self._errors.doubt, self._noise
        tip = (
            complex(pose.x, pose.y)
            + cmath.rect(_FINGERS, pose.angle)
            + by * complex(next(shake), next(shake))
        )
        way = cmath.rect(1, pose.angle + by * next(shake) * (1 + next(shake) ** 2 / 2))
        holding = doubt * ((1 if is_holding(piece, scene.pieces, scene.time) else -1.5) + next(shake))
        return Hand(tip, way, chance_of(holding), 1 - doubt * self._random.uniform(0, 0.4))
