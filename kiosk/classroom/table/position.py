"""Carrying a game from one table to another by its counts."""

from kiosk.classroom.wire import Position
from referee.games.moves import Count
from referee.games.war import Game
from referee.table.state import Table


def position_of(table: Table) -> Position:
    """A war cannot be carried, so its cards go back to whoever laid them."""
    game = table.latest[0].game if table.game.at_war and table.latest else table.game
    if isinstance(game, Game) and game.rules.won_cards == "aside":
        return Position(counts=game.counts, to_play=game.stacks, lost_place=table.lost_place)
    return Position(counts=game.counts)


def counts_to_reach(position: Position) -> list[Count]:
    """From a fresh deal. A count takes cards beyond a stack to be won ones, so the stacks are set first."""
    steps = (counts for counts in (position.to_play, position.counts) if any(counts))
    return [Count(counts, skips_flips=position.lost_place) for counts in steps]
