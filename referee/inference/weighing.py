"""How likely each new face is to be a play, given what else lies on the table."""

import math
from collections.abc import Sequence

from referee.inference.backs import Backs
from referee.inference.decide import RISK
from referee.inference.explain import EXTRA, NEXT_FLIP
from referee.inference.faces import SETTLED, Face
from referee.inference.lying import Lying
from referee.inference.odds import Expected, Weights
from referee.inference.rows import by_seat
from referee.inference.seats import Played, Seats

OUT_OF_SIGHT = 2.0
"""Seconds after which a hidden card counts as gone."""


def weigh(
    expected: Expected,
    lying: Lying,
    seats: Seats,
    backs: Backs,
    heap: Sequence[Face],
    ruled: Played,
    time: float,
) -> dict[Face, Weights]:
    """`ruled` is the last flip. `heap` is the last trick, if it has face-down cards in it."""
    table, rules, weights = expected.table, expected.table.game.rules, {}
    lifted = max((min(face.gone, face.hidden + OUT_OF_SIGHT) for face in heap), default=-math.inf)
    at_war = any(table.game.face_down) and rules.kind.has_stacks and not table.question
    tie = by_seat(rules, ruled) if at_war else {}
    for face in lying.new:
        lifting = face.since < lifted + 1 and not at_war
        weight = expected.weigh(face, lying.old, seats, lifting, time)
        idle = weight.idle + lying.echo(face, rules.copies(face.reading.likeliest[0]) <= 1)
        idle += lying.made_of_two(face) if rules.cards_each > 1 else 0
        if tie:
            idle += backs.slip(face, lying, tie, seats)
        if face.under and face.since - lying.last_landed < NEXT_FLIP:
            idle /= EXTRA
        if face.is_double and face.under in lying.new and face.name:
            idle *= expected.against_two(face.name, weight.best)
        weights[face] = weight._replace(idle=idle)
    return weights


def without_the_idle(
    weights: dict[Face, Weights], most: int, lying: Lying, seats: Seats, time: float
) -> dict[Face, Weights]:
    """Faces that are surely no play become old cards. One that stays out of the way is a won pile."""
    odds = {face: one.idle / one.best for face, one in weights.items()}
    for rank, face in enumerate(sorted(odds, key=odds.__getitem__)):
        lain = face.lain(time)
        if aside := odds[face] > 3 and lain > SETTLED and seats.in_play(face) < 0.5:
            seats.note_pile(face)
        final = face.has_gone or lain > OUT_OF_SIGHT or face.under or face.doubt
        if aside or (final and odds[face] > 3 / RISK) or rank >= most:
            lying.retire([face])
            del weights[face]
    return weights
