"""Tables with no zones, chosen by a seed. Lengths are in card widths, from the middle of the picture."""

import math
from random import Random
from typing import Literal, NamedTuple

from simulator.seating import Landing, Point, Seat, Seating

_WIDTH, _HEIGHT = 12.0, 6.75
_MIRRORED = 0.2  # of games
_LINE = 2.4  # the length of a war laid in a line
_LANDINGS: tuple[Landing, ...] = ("own", "middle", "anywhere")

_Edge = Literal["left", "top", "right", "bottom"]


class _Chair(NamedTuple):
    edge: _Edge
    spot: Point
    line: Point
    """The way that a war's line runs."""
    shoulder: float = 0.0
    """Along the edge, as are `stack` and `pile`."""
    stack: float = 1.3
    pile: float = -1.6


def _sharing(edge: _Edge, shoulder: float) -> tuple[_Chair, ...]:
    """Two places in front of one edge."""
    inward = 1 if edge in ("left", "top") else -1
    if edge in ("left", "right"):
        return tuple(
            _Chair(edge, (-1.5 * inward, 1.1 * way), (inward, 0), shoulder * way, 0.9 * way, 2.5 * way)
            for way in (-1, 1)
        )
    return tuple(
        _Chair(
            edge, (1.1 * way, -0.8 * inward), (0.6 * way, 0.8 * inward), shoulder * way, 1.6 * way, 3.6 * way
        )
        for way in (-1, 1)
    )


_EDGES: tuple[_Edge, ...] = ("left", "top", "right", "bottom")
_LEFT, _RIGHT = _Chair("left", (-1.7, -0.4), (-0.6, 0.8)), _Chair("right", (1.7, -0.4), (0.6, 0.8))
_TOP, _BOTTOM = _Chair("top", (0, -1.15), (1, 0)), _Chair("bottom", (0, 1.15), (-1, 0))
_FAR_LEFT, _FAR_RIGHT = _Chair("left", (-2.2, 0.1), (-0.6, 0.3)), _Chair("right", (2.2, 0.1), (0.6, 0.3))

# Only those whose seats have one plain numbering, whether by where people sit or by where their cards lie.
_CHAIRS: dict[int, dict[str, list[tuple[_Chair, ...]]]] = {
    2: {
        "left-right": [(_LEFT, _RIGHT)],
        "top-bottom": [(_TOP, _BOTTOM)],
        "adjacent": [
            (_Chair("left", (-1.6, -0.7), (-0.7, 0.5)), _Chair("bottom", (0.5, 0.9), (1, 0))),
            (_Chair("top", (-0.5, -0.9), (-1, 0)), _Chair("right", (1.6, 0.7), (0.7, -0.5))),
        ],
        "side-by-side": [_sharing(edge, 2.6) for edge in _EDGES],
        "dealer": [_sharing(edge, 0.0) for edge in _EDGES],
    },
    3: {"three-sides": [(_FAR_LEFT, _TOP._replace(line=(0.3, 0)), _FAR_RIGHT)]},
    4: {
        "four-sides": [
            (_FAR_LEFT, _TOP._replace(line=(0.4, 0)), _FAR_RIGHT, _BOTTOM._replace(line=(-0.4, 0)))
        ],
        "two-a-side": [
            tuple(
                _Chair(edge, (0.9 * way, 1.2 * down), (way, 0), 2.0 * way, 1.6 * way, 3.6 * way)
                for edge, way, down in zip(
                    (_TOP.edge, _TOP.edge, _BOTTOM.edge, _BOTTOM.edge),
                    (-1, 1, 1, -1),
                    (-1, -1, 1, 1),
                    strict=True,
                )
            )
        ],
    },
}
ARRANGEMENTS = {players: tuple(named) for players, named in _CHAIRS.items()}


def open_table(players: int, seed: int, arrangement: str = "", landing: Landing | None = None) -> Seating:
    """People who share an edge keep to their own places, since nothing else could tell their cards apart."""
    random = Random(f"table {seed}")
    by_seed, lands = random.choice(ARRANGEMENTS[players]), random.choice(_LANDINGS)
    name = arrangement or by_seed
    chairs = random.choice(_CHAIRS[players][name])
    edges = {chair.edge for chair in chairs}
    facing, mirrored = random.random() < 0.5, random.random() < _MIRRORED
    leans = {edge: random.uniform(-0.7, 0.7) for edge in _EDGES}
    # Cards land clear of the stacks and piles, which lie along the edges where people sit.
    left, top, right, bottom = (2.15 if edge in edges else 1.0 for edge in _EDGES)
    return Seating(
        _WIDTH,
        _HEIGHT,
        tuple(_seat(chair, leans[chair.edge], facing) for chair in chairs),
        name,
        "own" if len(edges) < players else landing or lands,
        (left, top, _WIDTH - right, _HEIGHT - bottom),
        mirrored,
    )


def rearranged(seating: Seating, seed: int) -> Seating:
    """The same table with its things moved about, and under a camera that may be higher or much lower."""
    random = Random(f"rearranged {seed}")
    zooms = [(0.75, 1), (1, 1), (1, 1), (1, 1), (1, 1.25), (1, 1.25)]
    zoom = random.uniform(*random.choice(zooms + [(1.3, 2.6)] * (len(seating.seats) == 2)))
    width, height = seating.width / zoom, seating.height / zoom
    across, down = (width - seating.width) / 2, (height - seating.height) / 2
    spread, off = random.uniform(0.75, 1.1), [random.uniform(-most, most) / zoom for most in (1, 0.6)]

    def cropped(point: Point, shake: float = 0.0) -> Point:
        return point[0] + across + random.uniform(-shake, shake), point[1] + down + random.uniform(
            -shake, shake
        )

    def out_of_view(point: Point) -> Point:
        return cropped(point) if zoom > 1 else (point[0] / zoom, point[1] / zoom)

    def drawn_in(point: Point) -> Point:
        share = spread if len(seating.seats) == 2 and seating.name in ("left-right", "adjacent") else 1
        return width / 2 + off[0] + (point[0] - _WIDTH / 2) * share, height / 2 + off[1] + point[
            1
        ] - _HEIGHT / 2

    seats = tuple(
        seat._replace(
            spot=drawn_in(seat.spot),
            line_end=drawn_in(seat.line_end),
            shoulder=out_of_view(seat.shoulder),
            stack=cropped(seat.stack, 0.25),
            pile=cropped(seat.pile, 0.25),
            rest=seat.rest and out_of_view(seat.rest),
        )
        for seat in seating.seats
    )
    (left, top), (right, bottom) = cropped(seating.area[:2]), cropped(seating.area[2:])
    area = max(0.5, left), max(0.7, top), min(width - 0.5, right), min(height - 0.7, bottom)
    return seating._replace(width=width, height=height, seats=seats, area=area)


def _seat(chair: _Chair, lean: float, facing: bool) -> Seat:
    x, y = _WIDTH / 2 + chair.spot[0], _HEIGHT / 2 + chair.spot[1]
    return Seat(
        None,
        (x, y),
        (x + _LINE * chair.line[0], y + _LINE * chair.line[1]),
        _by(chair.edge, chair.shoulder + lean, -3.2),
        _by(chair.edge, chair.stack, 0.75),
        _by(chair.edge, chair.pile, 0.85),
        _by(chair.edge, (chair.shoulder + lean + chair.stack) / 2, -0.3),
        math.pi / 2 if facing and chair.edge in ("left", "right") else 0.0,
    )


def _by(edge: _Edge, along: float, inside: float) -> Point:
    if edge in ("left", "right"):
        return inside if edge == "left" else _WIDTH - inside, _HEIGHT / 2 + along
    return _WIDTH / 2 + along, inside if edge == "top" else _HEIGHT - inside
