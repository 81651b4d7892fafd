"""Agreeing a game or a lesson, starting it, taking it up after a restart, and putting it away."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from kiosk.journal import GameWriter, Journal
from kiosk.station import loop, mending
from kiosk.station.commands import Agree
from kiosk.station.live_state import LiveState
from kiosk.station.saved_seats import SeatKeeper
from kiosk.station.sitting import Sitting
from kiosk.station.sources import NoCamera
from kiosk.station.state import State
from kiosk.station.watching import Watch
from languages import Text
from referee.games.showdown import PlayError
from referee.quizzing.warm_up import warmed_up
from referee.rules import Rules
from referee.table.facts import Asked, Seated
from referee.table.questions import Question

_OF_THE_TABLE = ("zones", "moved", "table_number", "muted", "top_it", "erasure", "recording")
"""And not of one game."""
_SETTLED = {"argument": False, "complaint": None, "remedy": ()}
DECIDED = {"considering": None, "interrupted": False}


def playing_on(live: LiveState) -> loop.Pause:
    """It ends a pause, unless the teacher is holding the table."""
    return loop.Pause(live.source.now(), paused=live.state.teacher.hold is not None)


class Host:
    def __init__(
        self,
        live: LiveState,
        watch: Watch,
        journal: Journal,
        folder: Path,
        owls_deal: loop.OwlsDeal,
        clock: Callable[[], float],
    ) -> None:
        self._live, self._watch, self._journal = live, watch, journal
        self._folder, self._owls_deal, self._clock = folder, owls_deal, clock

    def resume(self) -> None:
        """Takes up the journal's unfinished game, if it has one."""
        if not (writer := self._journal.resume()):
            return
        aside = self._watch.set_up.is_marked_for_taps and self._live.source.live
        agreed = Agree(writer.rules, writer.names, writer.table.children)
        self.put_away(State("agreed", self._live.state.sitting + 1, agreed, camera_aside=aside))
        self._sit(writer.rules, writer)
        if writer.last_fact:
            self._live.publish(remedy=mending.remedy_after(*writer.last_fact))
        question, now = writer.table.question, self._live.source.now()
        if writer.lost_entries and not (question and question.kind == "count" and not question.seats):
            self._live.step(loop.Said(now, Asked(Question("count", now))))

    def start_lesson(self) -> None:
        self.agree(Agree(Rules()))
        self._sit(Rules(), None)

    def agree(self, agreed: Agree) -> None:
        if self._live.state.stage == "game" and not self._live.state.over:
            raise PlayError(Text("A game is being played. Finish it or leave it first."))
        if len(agreed.names) not in (0, agreed.rules.players):
            raise PlayError(f"Give a name for each of the {agreed.rules.players} players.")  # english
        if len(agreed.children) not in (0, agreed.rules.players):
            raise PlayError(f"Give a child for each of the {agreed.rules.players} seats, or none.")  # english
        self.put_away(State("agreed", self._live.state.sitting + 1, agreed))
        if self._live.source.live:
            self._watch.check_the_view(bumped=False)

    def seat(self, seated: Seated) -> None:
        """A game's answers are kept under the children that it began with, so nobody else may take a seat."""
        live, children = self._live, seated.children
        if (agreed := live.state.agreed) is None:
            raise PlayError(Text("Agree on the rules first."))
        ids = [child.id for child in agreed.children] or [""] * agreed.rules.players
        if children != agreed.children and [child.id for child in children] != ids:
            raise PlayError("Give the same children, in the same seats, or agree a new game.")  # english
        if warmed_up(children) != warmed_up(agreed.children):
            live.step(loop.Said(live.source.now(), seated), agreed=replace(agreed, children=children))
        elif children != agreed.children:
            live.publish(agreed=replace(agreed, children=children))

    def start(self) -> None:
        agreed = self._live.state.agreed
        if agreed is None:
            raise PlayError(Text("Agree on the rules first."))
        if self._live.state.moved:
            if self._watch.picture is not None:
                self._watch.set_up.confirm(self._watch.picture)
            self._watch.aim()
        if self._live.sitting is None and not self._live.state.teacher.hold:
            writer = self._journal.start(agreed.rules, agreed.names, self._live.state.zones, agreed.children)
            self._sit(agreed.rules, writer)
        self._live.step(playing_on(self._live), moved=False, resumed=False, **_SETTLED, **DECIDED)
        self._watch.catch_up()

    def put_away(self, afterwards: State) -> None:
        if self._live.sitting:
            self._live.sitting.put_away(over=self._live.state.over)
        self._live.sitting = None
        self._watch.set_up.mark_taps(afterwards.camera_aside)
        self._live.state = replace(
            afterwards, **{name: getattr(self._live.state, name) for name in _OF_THE_TABLE}
        )
        self._watch.aim()

    def _sit(self, rules: Rules, writer: GameWriter | None) -> None:
        resumed, argument = bool(writer and writer.resumed), writer.argument if writer else None
        # Players who have chosen taps are the table's only eyes, and they know what they have not tapped.
        state, has_no_camera = self._live.state, self._watch.set_up.profile.camera in (None, NoCamera.NAME)
        chose_taps = state.camera_aside or (state.by_taps and has_no_camera)
        late = (resumed and not chose_taps) or (self._watch.blind is not None and not state.by_taps)
        seats = SeatKeeper(self._folder, writer.game, self._clock) if writer else None
        self._live.sitting = Sitting(rules, writer, self._owls_deal, seats, starts_late=late)
        if writer:
            writer.zones = self._live.state.zones
        self._live.step(
            self._watch.baseline(),
            stage="game" if writer else "lesson",
            game=writer.game if writer else None,
            resumed=resumed,
            argument=argument is not None,
            complaint=argument or None,
        )
