"""What a station publishes."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from kiosk.station.commands import Agree, Complaint, Consider, Supervise
from kiosk.station.lesson import Lesson
from kiosk.station.loop import Output, Snapshot
from languages import Text
from referee.arguments.remedies import Remedy
from referee.inference.observations import Blindness
from referee.rulings import Cards
from referee.table.facts import Dealt
from referee.table.folding import after
from referee.table.state import Table
from vision.tracking.turning import UPRIGHT, Way
from vision.zones import Zone

Stage = Literal["idle", "agreed", "game", "lesson"]
Sight = Literal["watching", "hand"] | Blindness
_NO_TEACHER = Supervise()


class Recording(NamedTuple):
    on: bool
    text: Text


@dataclass(frozen=True, slots=True)
class State:
    stage: Stage = "idle"
    sitting: int = 0
    """Goes up with each agreement and each lesson."""
    agreed: Agree | None = None
    game: int | None = None
    """The game's number in the journal."""
    snapshot: Snapshot | None = None
    """Of a game or a lesson. Its news is in one published state only."""
    lesson: Lesson | None = None
    zones: tuple[Zone, ...] = ()
    """None, unless places were set for this number of seats."""
    sight: Sight = "watching"
    moved: bool = False
    """The camera has moved since the zones were set, and somebody should look at them."""
    resumed: bool = False
    """The game was taken up from the journal, and has not been started again yet."""
    riddle: Cards = ()
    """A flip whose ruling is kept back until the children have guessed."""
    guessed_right: bool | None = None
    """In the one state that follows a guess."""
    argument: bool = False
    """The game is paused because the players disagree."""
    table_number: int | None = None
    """In a classroom."""
    muted: bool = False
    """By the teacher: no voice and no buzzer."""
    top_it: bool = False
    """The teacher calls the game Top It, and nothing may speak of war."""
    way: Way = UPRIGHT
    """What turns the camera's picture back to the one in which the snapshot's `sides` are given."""
    considering: Consider | None = None
    interrupted: bool = False
    """The game was in play until that change came to be considered."""
    moving_on: bool = False
    """The players have gone on to the next game of their match, which has had no flip yet."""
    by_taps: bool = False
    """No camera is watching, so the players give each flip themselves."""
    camera_aside: bool = False
    """That is for this game alone: the camera is left open, and the next game is watched."""
    camera_is_back: bool = False
    """The camera that was set aside gives a picture."""
    complaint: Complaint | None = None
    """What the argument is about, once that has been chosen."""
    remedy: Remedy = ()
    """The cards that must still be moved, now that a ruling has been changed."""
    teacher: Supervise = _NO_TEACHER
    shared_timer: bool = False
    """The timer is a whole room's, and runs on while this table is paused or blind."""
    erasure: str | None = None
    """Changes when a teacher has deleted the class's games."""
    recording: Recording | None = None
    """None unless the games were to be kept on video."""

    @property
    def shown(self) -> Snapshot | None:
        """Of the game that the players take themselves to be in."""
        if not (self.snapshot and self.moving_on):
            return self.snapshot
        table, _ = after(self.snapshot.table, Dealt())
        if table.game.rules.deals_again:
            return replace(self.snapshot, table=table)
        minutes = table.game.rules.minutes
        return replace(self.snapshot, table=table, seconds_left=minutes and 60.0 * minutes)

    @property
    def table(self) -> Table | None:
        shown = self.shown
        return shown.table if shown else None

    @property
    def over(self) -> bool:
        return self.stage == "game" and self.snapshot is not None and self.snapshot.table.standing.over

    @property
    def in_play(self) -> bool:
        """Whether a card that lands now counts."""
        return self.snapshot is not None and not self.snapshot.paused


class EachGame:
    """Gives each game's snapshots to an output made for that game. A lesson is not a game."""

    def __init__(self, make: Callable[[Agree], Output]) -> None:
        self._make = make
        self._current: tuple[int, Output] | None = None

    def __call__(self, state: State) -> None:
        if state.stage == "game" and state.agreed and state.snapshot:
            if not self._current or self._current[0] != state.sitting:
                self._current = state.sitting, self._make(state.agreed)
            self._current[1](state.snapshot)
