"""Remembers where hands have lately been, to say which one brought a card, or took it."""

import math
from collections import deque
from collections.abc import Sequence

from referee.inference.observations import Arm, Reach
from vision.reading.sighting import Hand, Sighting

_LOOKS_KEPT = 40

# Card widths.
_SAME_ARM = 1.5  # between roots
_TURNING = 0.35  # short of its longest, at which an arm has still only just turned back
_OVER, _HOLD = 0.15, 0.75  # fingertips reach this far past the centre of their card, give or take this


class Reaches:
    def __init__(self) -> None:
        self._looks: deque[tuple[float, bool, list[Arm]]] = deque(maxlen=_LOOKS_KEPT)

    def see(self, time: float, hands: Sequence[Hand], hazy: bool) -> None:
        self._looks.append(
            (time, hazy, [Arm(complex(*root), complex(*tip), vague) for root, tip, vague in hands])
        )

    @property
    def arms(self) -> tuple[Arm, ...]:
        return tuple(self._looks[-1][2])

    def touch(self, card: Sighting) -> bool:
        """Whether an arm lies on it or against it now."""
        offsets = (_offset(complex(*card.centre), arm, card.width) for arm in self._looks[-1][2])
        return any(offset.real < 1 and abs(offset.imag) < 1 for offset in offsets)

    def brought(self, card: Sighting, rested: float) -> tuple[Reach, ...]:
        """A hand that lays a card turns back there, where one that passes over it goes further."""
        fits, looks, age = [], list(self._looks), 0.0
        for number in range(len(looks) - 1, 0, -1):
            time, hazy, arms = looks[number]
            # When an arm is missing from a look, it may have passed for a part of another.
            near = [look[2] for look in looks[number - 1 : number + 2]]
            most = max(map(len, near))
            lately = 0.002 + math.exp(-age / 0.2) if time <= rested else 0.1
            for arm in arms:
                if (fit := _fit(card, arm, arms) * lately * (1 if len(arms) == most else 0.3)) > 1e-5:
                    further = _further(
                        arm, [one for look in near if len(look) == most for one in look], card.width
                    )
                    fits.append(Reach(arm.root, fit * math.exp(-((further / _TURNING) ** 2))))
            # In a haze a card is read late, so that time does not count.
            age += 0 if hazy or time > rested else time - looks[number - 1][0]
            if age > 1.2:
                break
        return _by_arm(fits, card.width)

    def took(self, card: Sighting, last_seen: float) -> tuple[Reach, ...]:
        about = (arm for time, _, arms in self._looks if -0.05 < time - last_seen < 0.45 for arm in arms)
        return _by_arm([Reach(arm.root, _fit(card, arm)) for arm in about], card.width)


def _offset(point: complex, arm: Arm, width: float) -> complex:
    """From the fingertips to a point, in card widths: along the arm, and across it."""
    line = (arm.tip - arm.root) or 1
    return (point - arm.tip) * abs(line) / line / width


def _further(arm: Arm, around: Sequence[Arm], width: float) -> float:
    """How much further the same arm reached just before or after."""
    lengths = (abs(one.tip - one.root) for one in around if abs(one.root - arm.root) < _SAME_ARM * width)
    return 0.0 if arm.vague else max(0, max(lengths, default=0) - abs(arm.tip - arm.root)) / width


def _fit(card: Sighting, arm: Arm, arms: Sequence[Arm] = ()) -> float:
    offset = _offset(complex(*card.centre), arm, card.width)
    if arm.vague:
        return 0.5 * math.exp(-((max(0, offset.real) / 2) ** 4) - offset.imag**4)
    fit = math.exp(-(((offset.real + _OVER) / _HOLD) ** 4) - (offset.imag / 0.6) ** 4)
    ends = (_offset(arm.tip, other, card.width) for other in arms if other is not arm)
    if offset.real > 0 and any(end.real < 0.5 and abs(end.imag) < 1 for end in ends):  # it may go on beneath
        return max(fit, 0.3 * math.exp(-((offset.real / 2) ** 4) - (offset.imag / 1.2) ** 4))
    return fit


def _by_arm(fits: list[Reach], width: float) -> tuple[Reach, ...]:
    """Added up for each arm, the likeliest first."""
    arms: dict[complex, float] = {}
    for root, fit in sorted(fits, key=lambda reach: -reach.fit):
        arm = next((one for one in arms if abs(one - root) < _SAME_ARM * width), root)
        arms[arm] = arms.get(arm, 0) + fit
    return tuple(Reach(*arm) for arm in sorted(arms.items(), key=lambda arm: -arm[1]) if arm[1] > 1e-4)
