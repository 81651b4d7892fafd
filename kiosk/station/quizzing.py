"""What a command does to a flip that waits for the children's answers."""

from kiosk.station.commands import Command, Complain, Consider, Pause
from kiosk.station.state import State
from referee.facts import Corrected, Fact, Revealed, Undone
from referee.moves import Count


def facts_before(state: State, command: Command) -> list[Fact]:
    """The flip is ruled before it is looked into. Nobody is marked on disputed cards."""
    if not (state.table and state.table.quiz):
        return []
    match command:
        case Pause(argument=True) | Complain() | Consider("undo" | "correct") | Undone() | Corrected():
            return [Revealed(disputed=True)]
        case Consider("count") | Count():
            return [Revealed()]
        case _:
            return []
