"""The change that the players are considering, in words: what it does. Its remedy follows."""

from collections.abc import Sequence

from kiosk.screen.models import Shown
from kiosk.screen.remedies import remedies
from kiosk.screen.words import FINDINGS
from kiosk.station import Consider, State
from kiosk.web.readers import Said
from languages import Text
from referee.quizzing.marking import as_if_ruled
from referee.rules import Rules
from referee.rulings import Counts, Seats
from referee.table.state import Table
from referee.text.wording import Wording


class ChangeView(Shown):
    title: Said
    steps: Sequence[Said] = ()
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
            return ChangeView(title=_counting(wording.rules, _game_that_ended(state.table)))
        case "finish":
            first = [Text("Fight this war to its end.")] * state.table.game.at_war
            return ChangeView(
                title=Text("Finish now?"), steps=[*first, Text("Whoever has most wins this game.")]
            )
        case "leave":
            return ChangeView(
                title=Text("Leave the match?"), steps=[Text("It is not over, so nobody will win it.")]
            )
        case _:
            return None


def _game_that_ended(table: Table) -> int | None:
    """Between the games of a match, the players may have the next one in mind."""
    return len(table.match.games) + 1 if table.outcome and table.game.rules.is_match else None


def _counting(rules: Rules, game: int | None) -> Text:
    if rules.tricks_are_real:
        now, ended = Text("Count your cards"), Text("Count your cards to change how game {game} ended")
    elif rules.kind.has_stacks:
        now, ended = Text("Put the score right"), Text("Put the score right to change how game {game} ended")
    else:
        now, ended = (
            Text("Put the points right"),
            Text("Put the points right to change how game {game} ended"),
        )
    return ended.format(game=game) if game else now


def _taking_back(flip: int, game: int | None) -> Text:
    if game:
        return Text("Take back flip {flip} to change how game {game} ended?", flip=flip, game=game)
    return Text("Take back flip {flip}?", flip=flip)


def _effect(counts: Counts, wording: Wording) -> Text:
    return Text("The counts become {score}. Then I'll say which cards to move.", score=wording.score(counts))


def _mending(wanted: Consider, table: Table, wording: Wording) -> ChangeView:
    offered = remedies(table, wording)
    if wanted.change == "undo" and offered.undo:
        ruled = as_if_ruled(table)
        title = _taking_back(ruled.game.flips, _game_that_ended(table))
        return ChangeView(
            title=title, steps=[_effect(ruled.latest[-1].game.counts, wording)], flip=offered.flip
        )
    for one in offered.corrections:
        if one.winners == wanted.winners:
            return ChangeView(
                title=one.text, steps=[_effect(one.counts, wording)], flip=offered.flip, winners=one.winners
            )
    reason = offered.reason if table.game.flips or table.quiz else FINDINGS["nothing"]
    return ChangeView(
        title=Text("Nothing to take back"), steps=[reason or Text("That is the ruling already.")]
    )
