"""Tricks that are counted for their winner, but were gathered by somebody else."""

from dataclasses import replace

from languages import Text
from referee.games.showdown import PlayError
from referee.table.facts import Misgathered
from referee.table.scoring import recount_as
from referee.table.state import Call, Step, Table


def hand_over(table: Table, flip: int) -> Step:
    """After further flips, nobody knows which cards were handed over, or where they were put."""
    trick, owed = _settled(table, flip)
    ledger = table.ledger if flip == table.game.flips else table.ledger.forgotten(table.game)
    return replace(table, owed=owed, ledger=ledger), (Call("handed", trick),)


def leave_lying(table: Table, flip: int) -> Step:
    (trick, owed), counts = _settled(table, flip), list(table.game.counts)
    moved = min(trick.taken, counts[trick.owner - 1])
    counts[trick.owner - 1] -= moved
    counts[trick.seat - 1] += moved
    changed, news = recount_as(table, tuple(counts), "as-they-lie")
    # Nobody has counted, so any other doubt stands.
    return replace(changed, owed=owed, ledger=replace(changed.ledger, doubtful=table.ledger.doubtful)), news


def _settled(table: Table, flip: int) -> tuple[Misgathered, tuple[Misgathered, ...]]:
    """The trick of this flip, and those that are still owed."""
    trick = next((one for one in table.owed if one.flip == flip), None)
    if trick is None:
        raise PlayError(Text("Those cards have been put right already."))
    return trick, tuple(one for one in table.owed if one is not trick)
