"""Carrying a game from one table to another by its counts."""

from kiosk.classroom.wire import MOST_DEALS, Position
from kiosk.station import Station
from referee.games.moves import Count
from referee.games.war import Game
from referee.table.facts import Dealt
from referee.table.state import Table


def position_of(table: Table) -> Position:
    """A war cannot be carried, so its cards go back to whoever laid them."""
    game = table.latest[0].game if table.game.at_war and table.latest else table.game
    if isinstance(game, Game) and game.rules.won_cards == "aside":
        return Position(counts=game.counts, to_play=game.stacks, lost_place=table.lost_place)
    earlier = tuple(ended.counts for ended in table.match.games[-MOST_DEALS:])
    return Position(counts=game.counts, earlier=earlier)


def take_up(station: Station, position: Position) -> None:
    """From a fresh deal. A count takes cards beyond a stack to be won ones, so the stacks are set first."""
    for counts in filter(any, position.earlier):
        table = station.do(Count(counts)).table
        if table and table.outcome and not table.standing.over:
            station.do(Dealt())
    for counts in filter(any, (position.to_play, position.counts)):
        station.do(Count(counts, skips_flips=position.lost_place))
