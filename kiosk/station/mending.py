"""Putting a game right: the cards that the players are told to move, and the facts that follow."""

from collections.abc import Callable
from typing import TypeGuard

from kiosk.station.commands import Consider, Mend
from kiosk.station.state import State
from languages import Text
from referee.arguments import remedies
from referee.arguments.remedies import Remedy
from referee.games.showdown import PlayError
from referee.table.facts import Answered, Corrected, Fact, HandedOver, Levelled, Shuffled, Undone
from referee.table.folding import after
from referee.table.state import Table

_MENDS: dict[Mend, Callable[[Table], Remedy]] = {
    "hand-over": remedies.to_hand_over,
    "give-back": remedies.to_give_back,
    "level": remedies.to_level,
    "shuffle": remedies.to_shuffle,
}


def is_a_mend(change: str) -> TypeGuard[Mend]:
    return change in _MENDS


def remedy_for(table: Table, mend: str) -> Remedy:
    """Empty unless there are stacks to mend, and all the cards on the table have been ruled."""
    can_mend = table.game.rules.tricks_are_real and not (table.question or table.outcome)
    return _MENDS[mend](table) if is_a_mend(mend) and can_mend else ()


def remedy_showing(state: State) -> Remedy:
    if state.considering and state.snapshot:
        table, wanted = state.snapshot.table, state.considering
        steps = remedy_for(table, wanted.change)
        return tuple(step for step in steps if not (wanted.lies_there and step.kind == "lay-out-any"))
    return state.remedy


def check(state: State, wanted: Consider) -> None:
    if is_a_mend(wanted.change) and not (state.snapshot and remedy_for(state.snapshot.table, wanted.change)):
        raise PlayError(Text("No cards can be moved for that now. Count the cards instead."))


def facts_when_done(state: State) -> list[Fact]:
    if not (state.considering and state.snapshot and remedy_showing(state)):
        return []
    match state.considering.change:
        case "hand-over":
            return [HandedOver(trick.flip) for trick in state.snapshot.table.owed[:1]]
        case "give-back":
            return [Undone(), Levelled()]
        case change:
            return [Levelled() if change == "level" else Shuffled()]


def remedy_after(table: Table, fact: Fact, *, lies_there: bool = False) -> Remedy:
    """Raises `PlayError` as the fact itself would."""
    reread = table.question and table.question.kind == "reread"
    if isinstance(fact, Answered) and reread and fact.answer.cards and not table.held:
        fact = Corrected(fact.answer.cards)
    if not isinstance(fact, Undone | Corrected):
        return ()
    mended, _ = after(table, fact)
    if isinstance(fact, Undone):
        return remedies.to_undo(table, lies_there=lies_there)
    is_ruled = mended.game.flips == table.game.flips
    return remedies.to_correct(table, mended, lies_there=lies_there) if is_ruled else ()
