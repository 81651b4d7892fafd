"""Who sits where: pairs, one trio if that seats everyone, and new opponents each round."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from random import Random

Group = tuple[str, ...]
Plan = dict[int, Group]
"""By table."""

_TRIES, _TRIES_PER_TABLE = 500, 4  # swaps; the room waits for them


class Past:
    """Who has met whom, and who has had the trio or a wait."""

    def __init__(self, groups: Iterable[Group] = (), waited: Iterable[str] = ()) -> None:
        self._met, self._trios = Counter[frozenset[str]](), Counter[str]()
        self._games, self._waits = Counter[str](), Counter(waited)
        for group in groups:
            self._met.update(map(frozenset, combinations(group, 2)))
            self._games.update(group)
            self._trios.update(group if len(group) > 2 else ())

    def queue(self, pupils: Iterable[str], chance: Random) -> list[str]:
        """Whoever has waited most comes first, and then whoever has played least."""
        return sorted(pupils, key=lambda pupil: (-self._waits[pupil], self._games[pupil], chance.random()))

    def staleness(self, group: Group) -> int:
        meetings = sum(self._met[frozenset(pair)] ** 2 for pair in combinations(group, 2))
        return 2 * meetings + (sum(self._trios[pupil] ** 2 for pupil in group) if len(group) > 2 else 0)


def seat(pupils: Iterable[str], tables: Sequence[int], past: Past, chance: Random) -> Plan:
    plan = mend({}, past.queue(pupils, chance), tables)
    used = list(plan)
    for _ in range(_TRIES + _TRIES_PER_TABLE * len(used) if len(used) > 1 else 0):
        here, there = chance.sample(used, 2)
        (one, *stay), (other, *remain) = (chance.sample(plan[at], len(plan[at])) for at in (here, there))
        swapped = {here: (other, *stay), there: (one, *remain)}
        # An equal swap is taken too, which gets the search out of dead ends.
        if sum(map(past.staleness, swapped.values())) <= past.staleness(plan[here]) + past.staleness(
            plan[there]
        ):
            plan |= swapped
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
