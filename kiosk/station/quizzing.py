"""What a command does to a flip that waits for the children's answers."""

from kiosk.station.commands import Command, Consider
from kiosk.station.mending import is_a_mend
from kiosk.station.state import State
from languages import Text
from referee.games.moves import Count
from referee.games.showdown import PlayError
from referee.table.facts import Corrected, Fact, Revealed, Undone


def facts_before(state: State, command: Command) -> list[Fact]:
    """It waits through an argument, so that arguing is no way out of answering. A change rules it first."""
    if not (state.table and state.table.quiz):
        return []
    match command:
        case Undone() | Corrected():
            return [Revealed(disputed=True)]
        case Count():
            return [Revealed()]
        case Consider(change) if change == "count" or is_a_mend(change):
            raise PlayError(Text("This flip is waiting for its answers. Play on, and give them first."))
        case _:
            return []
