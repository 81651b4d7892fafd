"""Follows arms from look to look, and says which of them brought a card or took it."""

import math
from collections import defaultdict, deque
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from referee.inference.observations import (
    A_MOMENT,
    A_WHOLE_FLIP,
    ARMS_LENGTH,
    Arm,
    Bearing,
    Place,
    Reach,
    favour,
    shoulder_gap,
)
from referee.inference.scorer import RISK, Scorer, Term, log, soft


class Moment(NamedTuple):
    """An arm in one look, and in the look before if it was seen then."""

    time: float
    arm: Arm
    before: Arm | None


class Reaches:
    def __init__(self, scorer: Scorer) -> None:
        self._scorer, self._numbers = scorer, count(1)
        self._moments: deque[Moment] = deque()
        self.last_seen = -math.inf

    def see(self, time: float, arms: Sequence[Arm], width: float) -> tuple[Arm, ...]:
        """Gives each arm the number of the one that it continues, or a new one."""
        while self._moments and time - self._moments[0].time > 2 * A_WHOLE_FLIP:
            self._moments.popleft()
        known = {one.arm.number: one.arm for one in self._moments if time - one.time < A_MOMENT}
        gaps = sorted(
            ((shoulder_gap(arm, old, width) + abs(arm.tip - old.tip) / width) / 2, nth, number)
            for nth, arm in enumerate(arms)
            for number, old in known.items()
        )
        before: dict[int, Arm] = {}
        for gap, nth, number in gaps:
            if gap < ARMS_LENGTH and nth not in before and number in known:
                before[nth] = known.pop(number)
        numbers = [before[nth].number if nth in before else next(self._numbers) for nth in range(len(arms))]
        numbered = tuple(arm._replace(number=number) for arm, number in zip(arms, numbers, strict=True))
        self._moments += (Moment(time, arm, before.get(nth)) for nth, arm in enumerate(numbered))
        self.last_seen = time if arms else self.last_seen
        return numbered

    def any_between(self, start: float, end: float) -> bool:
        return any(start < one.time <= end for one in self._moments)

    def near(self, place: Place, since: float) -> list[Moment]:
        return [one for one in self._moments if one.time >= since and place.gap(one.arm.tip) < ARMS_LENGTH]

    def which(
        self, did: str, about: object, place: Place, time: float, bearing: Bearing, /, **clues: float
    ) -> tuple[Reach, ...]:
        """The arms that may have `brought` or `took` a card at about this time, the likeliest first."""
        paths = defaultdict[int, list[Moment]](list)
        for one in self.near(place, time - 1):
            paths[one.arm.number].append(one)
        nearest = [min(path, key=lambda one: _miss(one, place, time)) for path in paths.values()]
        options: dict[Moment | None, list[Term]] = {None: []}
        for one in nearest:
            rivals = (_miss(other, place, time) for other in nearest if other is not one)
            lead = soft(min(rivals, default=math.inf) - _miss(one, place, time))
            own = _clues(one, paths[one.arm.number], place, time)
            own["pointed_to"] = log(favour(bearing, one.arm.shoulder(place.width) - place.at))
            options[one] = [self._scorer.term(did, lead=lead, has_bearing=bool(bearing), **own, **clues)]
        chances = self._scorer.choose(did, about, options)
        return tuple(Reach(one.arm, chance) for one, chance in chances.items() if one and chance > RISK / 2)


def _miss(one: Moment, place: Place, time: float) -> float:
    return place.gap(one.arm.tip) + abs(one.time - time) / A_MOMENT


def _clues(nearest: Moment, path: Sequence[Moment], place: Place, time: float) -> dict[str, float]:
    """How an arm moved about a card: at its nearest, at the time itself, and just before and after."""
    clues = {
        "looks": soft(len(path) / 2),
        "then_on": soft(2 * (path[-1].time - time)),
        "until": soft(2 * (time - path[0].time)),
    }
    moments = {
        "nearest": nearest,
        "before": min(path, key=lambda one: abs(one.time - time + A_MOMENT / 2)),
        "then": min(path, key=lambda one: abs(one.time - time)),
        "after": min(path, key=lambda one: abs(one.time - time - A_MOMENT)),
    }
    for name, (then, arm, before) in moments.items():
        ahead, step = ((point - arm.tip) / arm.way / place.width for point in (place.at, (before or arm).tip))
        clues |= {
            f"{name}_time": soft((then - time) / A_MOMENT),
            f"{name}_gap": soft(abs(ahead)),
            f"{name}_beyond": soft(-ahead.real),
            f"{name}_aside": soft(abs(ahead.imag)),
            f"{name}_reaching": soft(step.real),
            f"{name}_speed": soft(abs(step)),
            f"{name}_holding": arm.holding,
            f"{name}_sure": arm.sure,
        }
    return clues
