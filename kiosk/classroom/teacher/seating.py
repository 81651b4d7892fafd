"""Who sits where: pairs, one trio if that seats everyone, and new opponents each round."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from itertools import combinations
from random import Random

Group = tuple[str, ...]
Plan = dict[int, Group]
"""By table."""
Apart = Iterable[tuple[str, str]]

_TRIES, _TRIES_PER_TABLE = 500, 4  # swaps; the room waits for them
_CLASH = 1_000_000  # worse than any number of meetings


class Past:
    """Who has met whom, who has had the trio or a wait, and who must not meet."""

    def __init__(self, groups: Iterable[Group] = (), waited: Iterable[str] = (), apart: Apart = ()) -> None:
        self._apart = set(map(frozenset, apart))
        self._met, self._trios = Counter[frozenset[str]](), Counter[str]()
        self._games, self._waits = Counter[str](), Counter(waited)
        for group in groups:
            self.note(group)

    def note(self, group: Group, times: int = 1) -> None:
        """With -1, a game is taken back."""
        for pair in combinations(group, 2):
            self._met[frozenset(pair)] += times
        for pupil in group:
            self._games[pupil] += times
            self._trios[pupil] += times * (len(group) > 2)

    def note_waiting(self, pupils: Iterable[str], times: int = 1) -> None:
        self._waits.update(dict.fromkeys(pupils, times))

    def keeping_apart(self, apart: Apart) -> "Past":
        past = copy(self)
        past._apart = set(map(frozenset, apart))
        return past

    def queue(self, pupils: Iterable[str], chance: Random) -> list[str]:
        """Whoever has waited most comes first, and then whoever has played least."""
        return sorted(pupils, key=lambda pupil: (-self._waits[pupil], self._games[pupil], chance.random()))

    def staleness(self, group: Group) -> int:
        pairs = map(frozenset, combinations(group, 2))
        meetings = sum(self._met[pair] ** 2 + _CLASH * (pair in self._apart) for pair in pairs)
        return 2 * meetings + (sum(self._trios[pupil] ** 2 for pupil in group) if len(group) > 2 else 0)


def seat(pupils: Iterable[str], tables: Sequence[int], past: Past, chance: Random) -> Plan:
    plan = mend({}, past.queue(pupils, chance), tables)
    used = list(plan)
    stale = {table for table in used if past.staleness(plan[table])}
    for _ in range(_TRIES + _TRIES_PER_TABLE * len(used) if len(used) > 1 else 0):
        if not stale:
            break
        here = chance.choice(sorted(stale))
        there = used[used.index(here) - chance.randrange(1, len(used))]
        (one, *stay), (other, *remain) = (chance.sample(plan[at], len(plan[at])) for at in (here, there))
        tried = {here: (other, *stay), there: (one, *remain)}
        # An equal swap is taken too, which gets the search out of dead ends.
        if sum(past.staleness(tried[at]) - past.staleness(plan[at]) for at in tried) <= 0:
            plan |= tried
            stale = stale - set(tried) | {at for at in tried if past.staleness(plan[at])}
    return plan


def mend(plan: Mapping[int, Group], queue: Sequence[str], tables: Sequence[int]) -> Plan:
    """Seat the pupils of `queue` at `tables`, moving as few as can be from where `plan` has them."""
    present = set(queue)
    groups = {table: [pupil for pupil in plan.get(table, ()) if pupil in present] for table in tables}
    unseated = present.difference(*(group[:2] for group in groups.values()))
    had_a_seat = {pupil for group in plan.values() for pupil in group}
    loose = sorted((pupil for pupil in queue if pupil in unseated), key=lambda pupil: pupil not in had_a_seat)
    groups = {table: group[:2] for table, group in groups.items()}
    alone = [group for group in groups.values() if len(group) == 1]
    while alone:
        group = alone.pop(0)
        if loose or alone:
            group.append(loose.pop(0) if loose else alone.pop().pop())
        else:
            loose.append(group.pop())
    for group in groups.values():
        if not group and len(loose) > 1:
            group += loose.pop(0), loose.pop(0)
    pairs = [table for table, group in groups.items() if group]
    if len(loose) == 1 and pairs:
        groups[next((table for table in pairs if loose[0] in plan.get(table, ())), pairs[-1])] += loose
    return {table: tuple(groups[table]) for table in pairs}


def swapped(plan: Plan, one: str, other: str) -> Plan:
    trade = {one: other, other: one}
    return {table: tuple(trade.get(pupil, pupil) for pupil in group) for table, group in plan.items()}


def clashes(group: Group, apart: Apart) -> list[tuple[str, str]]:
    return [(one, other) for one, other in apart if one in group and other in group]


def separate(plan: Plan, pupils: Sequence[str], apart: Apart) -> Plan:
    """Part those who are kept apart, each by one swap if any will do. The waiting are tried last."""
    past = Past(apart=apart)
    seated = [pupil for group in plan.values() for pupil in group]
    others = [*seated, *(pupil for pupil in pupils if pupil not in seated)]
    for table in plan:
        while past.staleness(plan[table]):
            worst = sum(map(past.staleness, plan.values()))
            tries = (swapped(plan, one, other) for other in others for one in plan[table])
            better = next(
                (tried for tried in tries if sum(map(past.staleness, tried.values())) < worst), None
            )
            if better is None:
                break
            plan = better
    return plan
