"""The change that the players are considering, in words: what it does. Its remedy follows."""

from collections.abc import Sequence

from kiosk.screen.models import Shown
from kiosk.screen.remedies import remedies
from kiosk.station import Consider, State
from referee.quizzing.marking import as_if_ruled
from referee.rulings import Counts, Seats
from referee.table.state import Table
from referee.text.wording import Wording


class ChangeView(Shown):
    title: str
    steps: Sequence[str] = ()
    flip: int | None = None
    """That is to be taken back or corrected. None if it cannot be."""
    winners: Seats = ()


def change_view(state: State, wording: Wording) -> ChangeView | None:
    if not (state.considering and state.snapshot and state.table):
        return None
    match state.considering.change:
        case "undo" | "correct":
            return _mending(state.considering, state.snapshot.table, wording)
        case "count":
            scored = "score" if wording.rules.kind.has_stacks else "points"
            title = "Count your cards" if wording.rules.tricks_are_real else f"Put the {scored} right"
            return ChangeView(title=title + _which_game(state.table))
        case "finish":
            first = ["Fight this war to its end."] * state.table.game.at_war
            return ChangeView(title="Finish now?", steps=[*first, "Whoever has most wins this game."])
        case "leave":
            return ChangeView(title="Leave the match?", steps=["It is not over, so nobody will win it."])
        case _:
            return None


def _which_game(table: Table) -> str:
    """Between the games of a match, the players may have the next one in mind."""
    between = table.outcome and table.game.rules.best_of > 1
    return f" to change how game {len(table.match.games) + 1} ended" if between else ""


def _effect(counts: Counts) -> str:
    return f"The counts become {' to '.join(map(str, counts))}. Then I'll say which cards to move."


def _mending(wanted: Consider, table: Table, wording: Wording) -> ChangeView:
    offered = remedies(table, wording)
    if wanted.change == "undo" and offered.undo:
        ruled = as_if_ruled(table)
        title = f"Take back flip {ruled.game.flips}{_which_game(table)}?"
        return ChangeView(title=title, steps=[_effect(ruled.latest[-1].game.counts)], flip=offered.flip)
    for one in offered.corrections:
        if one.winners == wanted.winners:
            return ChangeView(
                title=one.text, steps=[_effect(one.counts)], flip=offered.flip, winners=one.winners
            )
    reason = (
        offered.reason if table.game.flips or table.quiz else "Nothing has been flipped in this game yet."
    )
    return ChangeView(title="Nothing to take back", steps=[reason or "That is the ruling already."])
