"""Lays the seats out round a small picture of the table, with room for a finger between neighbours."""

import math
from functools import lru_cache
from itertools import pairwise, permutations
from statistics import fmean

from kiosk.screen.models import Shown
from kiosk.station.swapping import Sides
from vision.tracking.turning import UPRIGHT, Way

# The picture is three cells by three. These are the outer ones, clockwise, as (column, row).
_RING = ((0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2), (0, 1))
_MIDDLE = (1, 1)
_LEAST_SPREAD = 0.7  # of the picture


class SwapButton(Shown):
    seats: tuple[int, int]
    cell: tuple[int, int]


class Seating(Shown):
    sides: Sides
    cells: list[tuple[int, int]]
    swaps: list[SwapButton]


@lru_cache(maxsize=8)
def seating(sides: Sides, way: Way = UPRIGHT) -> Seating:
    """A cell for each seat's animal, and one for the button that swaps each neighbouring pair."""
    places = _nearest_places(_spread(_as_pictured(sides, way))) if sides else ()
    clockwise = sorted((place, seat) for seat, place in enumerate(places, 1))
    swaps = [
        SwapButton(
            seats=(min(one, other), max(one, other)),
            cell=_RING[(start + _steps(start, end) // 2) % len(_RING)],
        )
        for (start, one), (end, other) in pairwise(clockwise + clockwise[:1])
    ]
    if len(sides) == 2:
        first, second = (_RING[place] for place in places)
        between = (first[0] + second[0]) // 2, (first[1] + second[1]) // 2
        in_line = first[0] == second[0] or first[1] == second[1]
        swaps = [SwapButton(seats=(1, 2), cell=between if in_line else _MIDDLE)]
    return Seating(sides=sides, cells=[_RING[place] for place in places], swaps=swaps)


def _as_pictured(sides: Sides, way: Way) -> Sides:
    """The page shows the camera's own picture, which may have turned since the game began."""
    turns, mirrored = way
    sides = tuple((1 - x if mirrored else x, y) for x, y in sides)
    for _ in range(turns):
        sides = tuple((1 - y, x) for x, y in sides)
    return sides


def _spread(sides: Sides) -> Sides:
    """Of two who are close together, what matters is which is further left, or further up."""
    widest = max(math.dist(one, other) for one, other in permutations(sides, 2))
    zoom = max(1.0, _LEAST_SPREAD / max(widest, 0.001))
    across, down = map(fmean, zip(*sides, strict=True))
    return tuple((across + (x - across) * zoom, down + (y - down) * zoom) for x, y in sides)


def _nearest_places(sides: Sides) -> tuple[int, ...]:
    def is_roomy(places: tuple[int, ...]) -> bool:
        return all(_steps(one, other) > 1 for one, other in permutations(places, 2))

    def error(places: tuple[int, ...]) -> float:
        return sum(math.dist(side, _on_a_circle(at)) ** 2 for side, at in zip(sides, places, strict=True))

    return min(filter(is_roomy, permutations(range(len(_RING)), len(sides))), key=error)


def _on_a_circle(place: int) -> tuple[float, float]:
    """So that a corner is no further from the middle than an edge is."""
    x, y = (cell - 1 for cell in _RING[place])
    return 0.5 + x / math.hypot(x, y) / 2, 0.5 + y / math.hypot(x, y) / 2


def _steps(start: int, end: int) -> int:
    return (end - start) % len(_RING)
