"""The station: it owns the source, the tracking, the journal and the game, behind one lock."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from calibration.errors import CalibrationError
from calibration.profile import Profile
from kiosk.errors import InputError
from kiosk.journal import Journal
from kiosk.journal.facts import Timeline
from kiosk.station import commands, in_play, loop, quizzing
from kiosk.station.adjusting import (
    MakePageCamera,
    change_set_up,
    set_camera_aside,
    take_camera_back,
    use_source,
)
from kiosk.station.commands import Agree, Command
from kiosk.station.hosting import Host
from kiosk.station.live_state import LiveState
from kiosk.station.page_camera import PageCamera
from kiosk.station.running import Threads
from kiosk.station.setting_up import TableSetUp
from kiosk.station.sources import Source
from kiosk.station.state import Recording, State
from kiosk.station.watching import Watch
from languages import why
from referee.games.showdown import PlayError
from referee.table.facts import Seated
from vision.arrays import Picture
from vision.sources import Frame, SourceError
from vision.zones import Zone


class Station:
    """It takes over the source, and takes up an unfinished game, paused.

    Outputs are called with the lock held: they must not block, nor call `do`.
    A moved camera pauses the game until somebody has looked at the places. Where nobody can be shown them,
    give `on_places_lost`: it is called instead, and play goes on with no places.
    """

    def __init__(
        self,
        source: Source,
        folder: Path,
        outputs: Sequence[Callable[[State], None]] = (),
        profile: Profile | None = None,
        zones_for: Callable[[Profile, int], tuple[Zone, ...]] = Profile.places_for,
        *,
        journal: Journal | None = None,
        on_places_lost: Callable[[], None] | None = None,
        owls_deal: loop.OwlsDeal = loop.fair_deal,
        clock: Callable[[], float] = time.time,
        page_camera: MakePageCamera = PageCamera,
    ) -> None:
        self.folder, self.set_up = folder, TableSetUp(folder, profile)
        self.journal = journal or Journal.open(folder / "journal")
        self.viewers: list[Callable[[Frame], None]] = []
        """Each is given every frame before it is read, and must be quick."""
        self._page_camera = page_camera
        self._live = LiveState(source, outputs)
        self._watch = Watch(self._live, self.set_up, zones_for, on_places_lost)
        self._host = Host(self._live, self._watch, self.journal, folder, owls_deal, clock)
        self._threads = Threads(self._live, self.see, self.tick)
        self._host.resume()

    @property
    def state(self) -> State:
        return self._live.state

    @property
    def source(self) -> Source:
        return self._live.source

    @property
    def picture(self) -> Picture | None:
        """The camera's latest."""
        return self._watch.picture

    @property
    def timeline(self) -> Timeline | None:
        """How the journal stores the times of the game in hand."""
        writer = self._live.sitting and self._live.sitting.writer
        return writer.timeline if writer else None

    def show_recording(self, recording: Recording) -> None:
        with self._live.lock:
            self._live.publish(recording=recording)

    def listen(self, output: Callable[[State], None]) -> None:
        with self._live.lock:
            self._live.outputs.append(output)
            output(self.state)

    def do(self, command: Command) -> State:
        try:
            if isinstance(command, commands.UseSource):
                use_source(self._live, self._watch, command, self._page_camera)
            else:
                with self._live.lock:
                    self._obey(command)
        except (PlayError, CalibrationError, SourceError) as error:
            raise InputError(why(error)) from error
        return self.state

    @contextmanager
    def standing_still(self) -> Iterator[State]:
        """Inside, only this thread's own commands change the state. Be quick: frames wait."""
        with self._live.lock:
            yield self.state

    def run(self, until: Callable[[State], bool] = lambda _: False) -> None:
        """Read frames on a worker and keep time here, once, until `until` holds or `stop` is called."""
        self._threads.run(until)

    def stop(self) -> None:
        self._threads.stop()

    def see(self, frame: Frame) -> None:
        for viewer in () if self.state.camera_aside else self.viewers:
            viewer(frame)
        self._watch.see(frame)

    def tick(self) -> None:
        self.journal.tick()
        with self._live.lock:
            # With no camera there is never a card in hand for the buzzer to wait for.
            passing = loop.Observed if self.state.by_taps else loop.Tick
            self._live.step(passing(self.source.now()))

    def photo(self, time: float) -> bytes | None:
        """The JPEG of a question or a flip of this game, given its `time`."""
        writer = self._live.sitting and self._live.sitting.writer
        return self.journal.photo(writer.photo_name(time)) if writer else None

    def clip(self, name: str) -> bytes | None:
        """A replay as JSON, by the name that the history gives it."""
        with self._live.lock:
            recent = self._live.sitting.clip(name) if self._live.sitting else None
        return recent or self.journal.clip(name)

    def delete_photos(self) -> None:
        """Replays too, those in memory included."""
        with self._live.lock:
            if self._live.sitting:
                self._live.sitting.replay.forget()
            self.journal.delete_photos()

    def close(self) -> None:
        self.source.close()
        with self._live.lock:
            self.journal.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _obey(self, command: Command) -> None:
        for fact in quizzing.facts_before(self.state, command):
            self._live.step(loop.Said(self.source.now(), fact))
        match command:
            case Agree():
                self._host.agree(command)
            case Seated():
                self._host.seat(command)
            case commands.Start():
                self._host.start()
            case commands.Learn():
                self._host.start_lesson()
            case commands.Leave():
                self._host.put_away(State(sitting=self.state.sitting))
            case commands.LetThemGuess():
                self._live.guessing = command.on
            case commands.TakeAnswers():
                self._live.quizzing = command.on
            case commands.Arrange() | commands.Teach() | commands.ForgetCards():
                change_set_up(self._live, self._watch, command)
            case commands.SetCameraAside():
                set_camera_aside(self._live, self._watch)
            case commands.TakeCameraBack():
                take_camera_back(self._live, self._watch)
            case commands.Attend():
                self._live.publish(
                    table_number=command.table_number,
                    muted=command.muted,
                    erasure=command.erasure,
                    top_it=command.top_it,
                )
            case commands.Supervise(hold=hold):
                stops = hold and self.state.in_play and not self.state.over
                self._live.step((loop.Pause if stops else loop.Tick)(self.source.now()), teacher=command)
            case _:
                assert not isinstance(command, commands.UseSource)
                in_play.obey(self._live, self._host, command)
