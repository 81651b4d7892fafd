"""Follows arms from look to look, and says which of them brought a card or took it."""

from collections import Counter, deque
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from referee.inference.observations import A_MOMENT, A_WHOLE_FLIP, ARMS_LENGTH, Arm, Place, Reach, shoulder_gap
from referee.inference.scorer import RISK, Scorer, Term, odds, soft


class Moment(NamedTuple):
    """An arm in one look, and in the look before if it was seen then."""

    time: float
    arm: Arm
    before: Arm | None


class Reaches:
    def __init__(self, scorer: Scorer) -> None:
        self._scorer, self._numbers = scorer, count(1)
        self._moments: deque[Moment] = deque()
        self.last_seen = -float("inf")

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

    def near(self, place: Place, since: float) -> list[Moment]:
        return [one for one in self._moments if one.time >= since and place.gap(one.arm.tip) < ARMS_LENGTH]

    def which(self, did: str, about: object, place: Place, time: float, **clues: float) -> tuple[Reach, ...]:
        """The arms that may have `brought` or `took` a card at about this time, the likeliest first."""
        options: dict[Moment | None, list[Term]] = {None: []}
        for one in self.near(place, time - A_WHOLE_FLIP):
            arm, before = one.arm, one.before or one.arm
            ahead, step = ((point - arm.tip) / arm.way / place.width for point in (place.at, before.tip))
            term = self._scorer.term(
                did,
                after=soft(2 * (one.time - time)),
                apart=soft(2 * abs(one.time - time)),
                gap=soft(abs(ahead)),
                beyond=soft(-ahead.real),
                aside=soft(abs(ahead.imag)),
                nearing=soft(place.gap(before.tip) - abs(ahead)),
                reaching=soft(step.real),
                speed=soft(2 * abs(step)),
                holding=odds(arm.holding),
                was_holding=odds(before.holding),
                sure=arm.sure,
                followed=one.before is not None,
                **clues,
            )
            options[one] = [term]
        chances, arms = Counter[int](), dict[int, Arm]()
        for moment, chance in self._scorer.choose(did, about, options).items():
            if moment:
                chances[arms.setdefault(moment.arm.number, moment.arm).number] += chance  # type: ignore[assignment]
        return tuple(Reach(arms[number], chance) for number, chance in chances.most_common() if chance > RISK / 2)
