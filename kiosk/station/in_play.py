"""The commands that need a game or a lesson in hand."""

from dataclasses import replace

from kiosk.station import commands, loop, mending
from kiosk.station.hosting import DECIDED, Host, playing_on
from kiosk.station.live_state import LiveState
from languages import Text
from referee.arguments.counting import with_cards_laid
from referee.arguments.remedies import Remedy
from referee.games.moves import Buzzer, Count, Flip, Surrender
from referee.games.showdown import PlayError
from referee.table.facts import Dealt, Fact
from referee.table.folding import after


def obey(live: LiveState, host: Host, command: commands.InPlay) -> None:
    now, state, sitting = live.source.now(), live.state, live.sitting
    if sitting is None:
        raise PlayError(Text("No game is being played."))
    match command:
        case commands.Pause(argument=False):
            live.step(loop.Pause(now))
        case commands.Pause() | commands.Complain():
            sitting.hidden.let_out()
            if not state.argument:
                sitting.keep_evidence()
            complaint = command.complaint if isinstance(command, commands.Complain) else state.complaint
            live.step(loop.Pause(now), argument=True, complaint=complaint, moving_on=False)
        case commands.Consider() | commands.Finish() if sitting.lesson:
            raise PlayError(Text("A lesson is not scored, so there is nothing to change."))
        case commands.Consider(change="finish") | commands.Finish() if state.teacher.dealt:
            raise PlayError(Text("Your teacher ends this game. Play on until the buzzer."))
        case commands.Consider():
            mending.check(state, command)
            command = replace(command, lies_there=bool(state.snapshot and state.snapshot.trick_lies_there))
            sitting.hidden.let_out()
            live.step(loop.Pause(now), considering=command, interrupted=state.interrupted or state.in_play)
        case commands.Back() if state.considering:
            carries_on = state.interrupted and not state.moved
            live.step(playing_on(live) if carries_on else loop.Pause(now), **DECIDED)
        case commands.Back():
            live.step(loop.Tick(now), argument=state.complaint is not None, complaint=None)
        case commands.Done():
            for fact in mending.facts_when_done(state):
                live.step(loop.Said(now, fact))
            host.start()
        case commands.NextGame():
            live.step(loop.Ready(now))
            host.start()
            # A question about flips that were missed has begun the next game already.
            live.publish(moving_on=bool(live.state.table and live.state.table.outcome))
        case commands.SetTimer():
            live.step(loop.SetTimer(now, command.seconds, command.shared), shared_timer=command.shared)
        case commands.NextStep():
            sitting.next_step(now)
            live.step(loop.Tick(now))
        case commands.Guess():
            live.step(loop.Tick(now), guessed_right=sitting.hidden.guess(command.seats))
        case commands.Swap() if state.zones:
            raise PlayError(Text("Each of you has a place on the table. To swap, change chairs."))
        case commands.Swap():
            live.step(loop.Swap(now, command.seats, command.sides))
        case commands.SumUp():
            live.step(loop.Stopped(now))
        case commands.Finish():
            _say(live, Buzzer(time=now))
        case Count():
            assert state.table
            _say(live, replace(command, counts=with_cards_laid(state.table, command.counts), time=now))
        case Flip() | Surrender():
            _say(live, replace(command, time=now))
        case _:
            _say(live, command)


def _say(live: LiveState, fact: Fact) -> None:
    """After an undo or a correction the game stays paused, so that cards can be moved unscored."""
    now, was = live.source.now(), live.state
    about_this_game = isinstance(fact, Count | Buzzer)
    if was.moving_on and about_this_game and was.table:
        after(was.table, fact)  # a count that is refused deals nothing
        live.step(loop.Said(now, Dealt()))
    remedy: Remedy = ()
    if was.snapshot and not was.lesson:
        remedy = mending.remedy_after(was.snapshot.table, fact, lies_there=was.snapshot.trick_lies_there)
    live.step(loop.Said(now, fact), moving_on=False, remedy=remedy, **DECIDED)
    if was.interrupted and about_this_game and not was.moved:
        live.step(playing_on(live))
