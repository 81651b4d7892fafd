"""Two players turn out to sit on each other's sides: whether they may swap, and what puts the score right."""

import math
from collections.abc import Sequence
from typing import TypeVar

from languages import Text
from referee.games.moves import Count
from referee.games.showdown import PlayError, cards_of
from referee.table.facts import Corrected
from referee.table.state import Table

Sides = tuple[tuple[float, float], ...]
"""Where each seat sits, in seat order and in fractions of the frame. Empty while that is not known."""

_Item = TypeVar("_Item")


def is_same_seating(seen: Sides, now: Sides) -> bool:
    """Sides drift a little with each flip, so each seat need only be nearest to where it was seen."""
    return len(seen) == len(now) > 0 and all(
        math.dist(was, now[seat]) < math.dist(was, side)
        for seat, was in enumerate(seen)
        for other, side in enumerate(now)
        if other != seat
    )


def after_swap(table: Table, one: int, other: int, time: float) -> Corrected | Count | None:
    """The fact that gives each of the two what was scored to the other. Raises `PlayError` if none can."""
    game = table.game
    if one == other or not {one, other} <= set(game.rules.people):
        raise PlayError(Text("Choose two of the players to swap."))
    if table.question:
        raise PlayError(Text("Answer the question first. Then swap seats."))
    if table.match.games or game.outcome:
        raise PlayError(Text("Seats can be swapped only during the first game."))
    if not game.flips:
        return None
    if game.flips == 1 and table.latest:
        flip = table.latest[-1].flip
        by_seat = [cards_of(game.rules, seat, flip.cards) for seat in game.rules.seats]
        winners = sorted({one: other, other: one}.get(seat, seat) for seat in flip.winners)
        return Corrected(sum(_exchanged(by_seat, one, other), ()), tuple(winners))
    if game.war and (one in game.due) != (other in game.due):
        raise PlayError(
            Text("Finish this war first. Then swap seats.")
        )  # a count cannot change who fights it
    return Count(_exchanged(game.counts, one, other), time=time, swapped=(one, other))


def _exchanged(by_seat: Sequence[_Item], one: int, other: int) -> tuple[_Item, ...]:
    items = list(by_seat)
    items[one - 1], items[other - 1] = items[other - 1], items[one - 1]
    return tuple(items)
