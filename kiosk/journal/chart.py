"""Where the lines of a report's chart go."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from referee.rulings import Counts

WIDTH, HEIGHT = 640, 200


class Chart(NamedTuple):
    lines: list[list[tuple[float, float]]]
    """The points of each seat, with y downwards as in SVG."""
    across: list[tuple[float, int]]
    """Each mark on the axis of flips: its x and its number."""
    up: list[tuple[float, int]]


def chart(lead: Sequence[tuple[int, Counts]]) -> Chart:
    held = [counts for _, counts in lead]
    last, fewest, most = max(lead[-1][0], 1), min(map(min, held)), max(map(max, held))
    step = _round_step(most - fewest, marks=5)
    low, high = fewest // step * step, (most // step + 1) * step

    def x(flip: int) -> float:
        return round(WIDTH * flip / last, 1)

    def y(cards: int) -> float:
        return round(HEIGHT * (high - cards) / (high - low), 1)

    return Chart(
        [[(x(flip), y(counts[seat])) for flip, counts in lead] for seat in range(len(held[0]))],
        [(x(flip), flip) for flip in range(0, last + 1, _round_step(last, marks=8))],
        [(y(cards), cards) for cards in range(low, high + 1, step)],
    )


def _round_step(span: int, marks: int) -> int:
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if step * marks >= span))
