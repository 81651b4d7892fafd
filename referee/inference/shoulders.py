"""Whose arm is whose. An arm points back to its player, even where two players share a side."""

from collections import defaultdict, deque
from collections.abc import Mapping
from itertools import combinations

from referee.inference.faces import Face
from referee.inference.observations import Arm

_MEMORY = 9  # flips

# Card widths.
_BEYOND_THE_EDGE = 3.5
_APART = 2.2  # nearer than this, two seats' cards are laid by one person
_LEAN = 3.0  # further than this from every player, an arm is somebody else's


class Shoulders:
    def __init__(self) -> None:
        self._arms: dict[int, deque[Arm]] = defaultdict(lambda: deque(maxlen=_MEMORY))
        self._usual: dict[int, Arm] = {}
        self.width = 1.0
        """Of a card, in pixels."""

    def learn(self, played: Mapping[int, Face]) -> None:
        for seat, face in played.items():
            if face.place and face.was_brought:
                self.width, arms = face.place.width, self._arms[seat]
                arms.append(Arm(face.hands[0].root, face.place.at))
                self._usual[seat] = min(arms, key=lambda one: sum(self._gap(one, other) for other in arms))

    def swap(self, one: int, other: int) -> None:
        self._arms[one], self._arms[other] = self._arms[other], self._arms[one]
        self._usual = {{one: other, other: one}.get(seat, seat): arm for seat, arm in self._usual.items()}

    def can_tell(self, seats: int) -> bool:
        """Whether every one of so many seats has shown an arm of its own."""
        pairs = combinations(self._usual.values(), 2)
        return len(self._usual) == seats and all(self._gap(*pair) > _APART for pair in pairs)

    def whose(self, arm: Arm) -> int | None:
        gaps = sorted((self._gap(arm, usual), seat) for seat, usual in self._usual.items())
        if len(gaps) < 2 or gaps[0][0] > _LEAN or gaps[1][0] < gaps[0][0] + _APART / 2:
            return None
        return gaps[0][1]

    def side(self, seat: int) -> complex:
        """Where this seat's arm enters the picture. Its stack and its won cards are near there."""
        return self._usual[seat].root

    def _gap(self, one: Arm, other: Arm) -> float:
        return abs(self._shoulder(one) - self._shoulder(other)) / self.width

    def _shoulder(self, arm: Arm) -> complex:
        back = arm.root - arm.tip
        return arm.root + back * _BEYOND_THE_EDGE * self.width / max(abs(back), self.width)
