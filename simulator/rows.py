"""How a child lays several cards: side by side, and overlapping, touching or apart."""

import math
from collections.abc import Mapping, Sequence
from itertools import combinations, product
from random import Random
from typing import NamedTuple

from simulator.motion import Piece, Pose, in_view, indices

# Card widths.
CLOSEST = 0.6
NUDGES = 0.62  # an index this clear of a card is still clear when both have been nudged
_GAPS = ((CLOSEST, 0.8), (0.95, 1.05), (1.2, 1.7))
_STEADY = 0.12  # as clear as that, where the cards are laid too close to be nudged
_ASKEW = 0.06

_ANY_CARD = Piece.stack(1, Pose(0, 0))


class Row(NamedTuple):
    cards: int = 1
    gap: float = 0.0
    """From the middle of one card to the middle of the next."""
    together: bool = False
    """In one movement."""

    @classmethod
    def of(cls, cards: int, random: Random) -> "Row":
        return (
            cls(cards, random.uniform(*random.choice(_GAPS)), random.random() < 0.5) if cards > 1 else cls()
        )

    @property
    def half(self) -> float:
        return self.gap * (self.cards - 1) / 2

    @property
    def overlaps(self) -> bool:
        return self.cards > 1 and self.gap < 0.9

    def closer(self, by: float) -> "Row":
        return self._replace(gap=max(CLOSEST, self.gap - by)) if self.cards > 1 else self

    def about(self, middle: Pose, random: Random) -> list[Pose]:
        if self.cards == 1:
            return [middle]
        points = middle.points([(nth * self.gap - self.half, 0) for nth in range(self.cards)])
        shake = _ASKEW * (1 if self.overlaps else 2)
        shaken = ([part + random.uniform(-shake, shake) for part in (*at, middle.angle)] for at in points)
        return [Pose(x, y, angle) for x, y, angle in shaken]


def all_show(faces: Mapping[int, Sequence[Pose]], rows: Mapping[int, Row], mirrored: bool) -> bool:
    """Each has an index in view, whichever seat's cards land on top."""
    for seat, poses in faces.items():
        others = [(_ANY_CARD, pose) for other in faces if other != seat for pose in faces[other]]
        for nth, pose in enumerate(poses, 1):
            clear = in_view(indices(pose, mirrored), others, NUDGES)
            later = [(_ANY_CARD, one) for one in poses[nth:]]
            if not in_view(clear, later, _STEADY if rows[seat].overlaps else NUDGES):
                return False
    return True


def are_plainly_rows(faces: Mapping[int, Sequence[Pose]], rows: Mapping[int, Row]) -> bool:
    """Whether each card is clearly nearer to its own neighbour than to another seat's."""
    return all(
        math.dist(a[:2], b[:2]) > max(rows[one].gap, rows[other].gap) + 0.4
        for one, other in combinations(faces, 2)
        for a, b in product(faces[one], faces[other])
        if rows[one].cards > 1
    )
