"""Whether face-up cards prove a mix-up when won cards go under: a search that owes nothing to the ledger.

The deal and each trick are packets. A card seen twice must get from the trick that it joined to the packet
that it next came from, and each step of the way takes up one face-down card of a war. The flips prove a
mix-up exactly when there is no way to route every card at once.
"""

from collections import Counter, deque
from collections.abc import Iterator, Sequence

from referee.cards import Card
from referee.rules import Rules
from referee.rulings import Trick, War

Step = tuple[int, int]
Route = tuple[Step, ...]
_MOST_TRIES = 20_000


def proves_a_mix_up(rules: Rules, flips: Sequence[War | Trick]) -> bool:
    """For two players and no jokers. A search that gives up says yes, which counts against the ledger."""
    steps, journeys = _packets(rules, flips)
    onward: dict[int, list[int]] = {}
    for source, trick in steps:
        onward.setdefault(source, []).append(trick)
    choices = [[r for start in starts for r in _routes(onward, start, goal)] for starts, goal in journeys]
    return not _can_route([routes for routes in choices if () not in routes], steps, iter(range(_MOST_TRIES)))


def _packets(
    rules: Rules, flips: Sequence[War | Trick]
) -> tuple[Counter[Step], list[tuple[tuple[int, ...], int]]]:
    """How many cards went face down from each packet to each trick, and the journey of each card seen."""
    stacks = [deque([seat] * rules.dealt) for seat in (0, 1)]
    steps, journeys, joined = Counter[Step](), [], dict[Card | None, tuple[int, ...]]()
    trick, down = 2, (0, 0)
    for flip in flips:
        for stack, card, hidden in zip(stacks, flip.cards, down, strict=True):
            steps.update((stack.popleft(), trick) for _ in range(hidden))
            journeys.append((joined.get(card, (0, 1)), stack.popleft()))
            joined[card] = (trick,)
        if isinstance(flip, War):
            down = (flip.face_down[0], flip.face_down[1])
        else:
            stacks[flip.winner - 1].extend([trick] * flip.taken)
            trick, down = trick + 1, (0, 0)
    return steps, journeys


def _routes(onward: dict[int, list[int]], start: int, goal: int) -> Iterator[Route]:
    if start == goal:
        yield ()
    for following in onward.get(start, ()):
        if following <= goal:
            yield from (((start, following), *rest) for rest in _routes(onward, following, goal))


def _can_route(choices: list[list[Route]], free: Counter[Step], tries: Iterator[int]) -> bool:
    if not choices:
        return True
    fewest, *others = sorted(([r for r in routes if all(free[s] for s in r)] for routes in choices), key=len)
    return any(
        _can_route(others, free - Counter(route), tries) for route, _ in zip(fewest, tries, strict=False)
    )
