"""A count of the real stacks, made while cards may be lying on the table."""

from operator import add

from referee.rulings import Counts
from referee.table.state import Table


def with_cards_laid(table: Table, counted: Counts) -> Counts:
    """The game takes cards from a stack only once their flip is ruled, so those laid since are added back."""
    game = table.game
    if len(counted) != len(game.counts):
        return counted
    missing = tuple(held - count for held, count in zip(game.counts, counted, strict=True))
    layings = _layings(table)
    if all(0 <= gap <= laid for gap, laid in zip(missing, layings[-1], strict=True)):
        return game.counts
    laid = next((laid for laid in layings if sum(laid) == sum(missing)), layings[0])
    return tuple(map(add, counted, laid))


def likely_totals(table: Table) -> Counts:
    """What the stacks may add up to, the greatest first."""
    return tuple(sum(table.game.counts) - sum(laid) for laid in _layings(table))


def expected_total(table: Table, counted: Counts) -> int:
    """What the stacks would add up to if the fewest cards were lost."""
    totals = likely_totals(table)
    return min((total for total in totals if total >= sum(counted)), default=totals[0])


def adds_up(table: Table, counted: Counts) -> bool:
    """Whether no card has been lost or found. The players may have gathered a war's cards themselves."""
    game, rules = table.game, table.game.rules
    held = sum(game.counts)
    whole = held, held + game.pot, rules.dealt * rules.players, rules.total
    return not rules.kind.has_stacks or sum(with_cards_laid(table, counted)) in whole


def _layings(table: Table) -> list[Counts]:
    """What each seat may have laid since the last ruling, if they keep in step. The fewest come first."""
    game = table.game
    if not game.rules.tricks_are_real:
        return [(0,) * len(game.counts)]
    backs = [tuple(min(many, down) for down in game.face_down) for many in range(max(game.face_down) + 1)]
    flipped = tuple(
        down + game.rules.cards_each * (seat in game.due) for seat, down in enumerate(game.face_down, 1)
    )
    return [*backs, flipped] if table.question else backs
