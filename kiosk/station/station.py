"""The station: it owns the source, the tracking, the journal and the game, behind one lock."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from calibration.profile import Profile
from calibration.stored import CalibrationError
from kiosk.errors import InputError
from kiosk.journal import GameWriter, Journal
from kiosk.station import commands, loop, mending, quizzing
from kiosk.station.commands import Agree, Command
from kiosk.station.page_camera import PageCamera
from kiosk.station.saved_seats import SeatKeeper
from kiosk.station.setting_up import TableSetUp
from kiosk.station.sitting import Sitting
from kiosk.station.sources import Camera, NoCamera, Source
from kiosk.station.state import State
from kiosk.station.tracking import Tracking
from referee.arguments.counting import with_cards_laid
from referee.arguments.remedies import Remedy
from referee.games.moves import Buzzer, Count, Flip, Surrender
from referee.games.showdown import PlayError
from referee.rules import Rules
from referee.rulings import Trick, War
from referee.table.facts import Asked, Dealt, Fact
from referee.table.folding import after
from referee.table.questions import Question
from vision.arrays import Picture
from vision.sources import Frame, SourceError
from vision.tracking.eye import Eye
from vision.tracking.steady import UPRIGHT
from vision.zones import Zone

_LONGEST_REST, _SHORTEST_REST = 0.5, 0.02  # seconds between ticks
_STALLED = 5.0  # seconds with no frame at all: the computer has slept
_OF_THE_TABLE = ("zones", "moved", "table_number", "muted", "erasure")  # and not of one game
_SETTLED = {"argument": False, "complaint": None, "remedy": ()}
_DECIDED = {"considering": None, "interrupted": False}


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
    ) -> None:
        self.source, self.folder = source, folder
        self.set_up = TableSetUp(folder, profile)
        self.journal = journal or Journal.open(folder / "journal")
        self.state = State()
        self.picture: Picture | None = None
        self._outputs, self._zones_for = list(outputs), zones_for
        self._on_places_lost, self._owls_deal, self._clock = on_places_lost, owls_deal, clock
        self._lock, self._stopping = threading.RLock(), threading.Event()
        self._sitting: Sitting | None = None
        self._guessing = self._quizzing = self._is_blind = False
        self._unchecked = True  # the camera may have been moved while it gave no picture
        self._last_frame: tuple[Source, float] | None = None
        self._untold: list[loop.Observed] = []
        self._tracking = self._new_tracking()
        if writer := self.journal.resume():
            self._agree(Agree(writer.rules, writer.names))
            self._sit(writer.rules, writer)
            if writer.last_fact:
                self._publish(remedy=mending.remedy_after(*writer.last_fact))
            question, now = writer.table.question, self.source.now()
            if writer.lost_entries and not (question and question.kind == "count" and not question.seats):
                self._step(loop.Said(now, Asked(Question("count", now))))

    def listen(self, output: Callable[[State], None]) -> None:
        with self._lock:
            self._outputs.append(output)
            output(self.state)

    def do(self, command: Command) -> State:
        try:
            if isinstance(command, commands.UseSource):
                self._use_source(command)
            else:
                with self._lock:
                    self._obey(command)
        except (PlayError, CalibrationError, SourceError) as error:
            raise InputError(str(error)) from error
        return self.state

    @contextmanager
    def standing_still(self) -> Iterator[State]:
        """Inside, only this thread's own commands change the state. Be quick: frames wait."""
        with self._lock:
            yield self.state

    def run(self, until: Callable[[State], bool] = lambda _: False) -> None:
        """Read frames on a worker and keep time here, once, until `until` holds or `stop` is called."""
        failures: list[Exception] = []
        worker = threading.Thread(target=self._read_frames, args=(failures,), name="reader", daemon=True)
        worker.start()
        try:
            while not (until(self.state) or self._stopping.wait(self._rest())):
                self.tick()
        finally:
            self.stop()
            self.source.close()
            worker.join()
        if failures:
            raise failures[0]

    def see(self, frame: Frame) -> None:
        """One frame, from one thread. It is read outside the lock, so that no command waits for it."""
        last, self._last_frame = self._last_frame, (self.source, frame.time)
        if self.source.live and last and last[0] is self.source and frame.time - last[1] > _STALLED:
            self._look_at(Frame(last[1] + _STALLED, None, "frozen"))
        self._look_at(frame)

    def _look_at(self, frame: Frame) -> None:
        self._unchecked |= self.picture is None
        self.picture, tracking = frame.picture, self._tracking
        look = tracking.look(frame)
        if look is None:
            return
        with self._lock:
            if tracking is not self._tracking:
                return  # it was aimed afresh while this frame was being read
            seen, self._is_blind = tracking.observe(look), self.source.live and bool(look.blind)
            if self._sitting and self.source.live and look.picture is not None:
                upright = tracking.way == UPRIGHT
                self._sitting.mind_the_seats(look.picture, self.set_up.profile.camera, upright=upright)
            if self.source.live or self.state.in_play:
                self._step(seen)
            else:
                self._untold.append(seen)  # the film was stopped while this frame was being read
            if self.source.live and not look.blind and (tracking.has_moved or self._unchecked):
                self._unchecked = False
                self._check_the_view(bumped=tracking.has_moved)

    def tick(self) -> None:
        self.journal.tick()
        with self._lock:
            # With no camera there is never a card in hand for the buzzer to wait for.
            passing = loop.Observed if isinstance(self.source, NoCamera) else loop.Tick
            self._step(passing(self.source.now()))

    def photo(self, time: float) -> bytes | None:
        """The JPEG of a question or a flip of this game, given its `time`."""
        writer = self._sitting and self._sitting.writer
        return self.journal.photo(writer.photo_name(time)) if writer else None

    def clip(self, name: str) -> bytes | None:
        """A replay as JSON, by the name that the history gives it."""
        with self._lock:
            recent = self._sitting.clip(name) if self._sitting else None
        return recent or self.journal.clip(name)

    def delete_photos(self) -> None:
        """Replays too, those in memory included."""
        with self._lock:
            if self._sitting:
                self._sitting.replay.forget()
            self.journal.delete_photos()

    def stop(self) -> None:
        self._stopping.set()

    def close(self) -> None:
        self.source.close()
        with self._lock:
            self.journal.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _rest(self) -> float:
        """Until the timer shows another second. Each frame keeps time too, and waking is not free."""
        snapshot = self.state.snapshot
        if not (snapshot and snapshot.seconds_left):
            return _LONGEST_REST
        return min(_LONGEST_REST, snapshot.seconds_left % 1 + _SHORTEST_REST)

    def _read_frames(self, failures: list[Exception]) -> None:
        try:
            while not self._stopping.is_set():  # a change of camera ends the old one's frames
                for frame in self.source.frames():
                    self.see(frame)
        except Exception as error:
            failures.append(error)
            self.stop()

    def _obey(self, command: Command) -> None:
        for fact in quizzing.facts_before(self.state, command):
            self._step(loop.Said(self.source.now(), fact))
        match command:
            case Agree():
                self._agree(command)
            case commands.Start():
                self._start()
            case commands.Learn():
                self._agree(Agree(Rules()))
                self._sit(Rules(), None)
            case commands.Leave():
                self._put_away(State(sitting=self.state.sitting))
            case commands.LetThemGuess():
                self._guessing = command.on
            case commands.TakeAnswers():
                self._quizzing = command.on
            case commands.Arrange() | commands.Teach() | commands.ForgetCards():
                self._change_set_up(command)
            case commands.Attend():
                self._publish(table_number=command.table_number, muted=command.muted, erasure=command.erasure)
            case commands.Supervise(hold=hold):
                stops = hold and self.state.in_play and not self.state.over
                self._step((loop.Pause if stops else loop.Tick)(self.source.now()), teacher=command)
            case _ if self._sitting is None:
                raise PlayError("No game is being played.")
            case _:
                assert not isinstance(command, commands.UseSource)
                self._play(self._sitting, command)

    def _play(self, sitting: Sitting, command: commands.InPlay) -> None:
        now, state = self.source.now(), self.state
        match command:
            case commands.Pause(argument=False):
                self._step(loop.Pause(now))
            case commands.Pause() | commands.Complain():
                sitting.hidden.let_out()
                if not state.argument:
                    sitting.keep_evidence()
                complaint = command.complaint if isinstance(command, commands.Complain) else state.complaint
                self._step(loop.Pause(now), argument=True, complaint=complaint, moving_on=False)
            case commands.Consider() | commands.Finish() if sitting.lesson:
                raise PlayError("A lesson is not scored, so there is nothing to change.")
            case commands.Consider(change="finish") | commands.Finish() if state.teacher.dealt:
                raise PlayError("Your teacher ends this game. Play on until the buzzer.")
            case commands.Consider():
                mending.check(state, command)
                command = replace(
                    command, lies_there=bool(state.snapshot and state.snapshot.trick_lies_there)
                )
                sitting.hidden.let_out()
                self._step(
                    loop.Pause(now), considering=command, interrupted=state.interrupted or state.in_play
                )
            case commands.Back() if state.considering:
                carries_on = state.interrupted and not state.moved
                self._step(self._playing_on() if carries_on else loop.Pause(now), **_DECIDED)
            case commands.Back():
                self._step(loop.Tick(now), argument=state.complaint is not None, complaint=None)
            case commands.Done():
                for fact in mending.facts_when_done(state):
                    self._step(loop.Said(now, fact))
                self._start()
            case commands.NextGame():
                self._step(loop.Ready(now))
                self._start()
                # A question about flips that were missed has begun the next game already.
                self._publish(moving_on=bool(self.state.table and self.state.table.outcome))
            case commands.SetTimer():
                self._step(loop.SetTimer(now, command.seconds, command.shared), shared_timer=command.shared)
            case commands.NextStep():
                sitting.next_step(now)
                self._step(loop.Tick(now))
            case commands.Guess():
                self._step(loop.Tick(now), guessed_right=sitting.hidden.guess(command.seats))
            case commands.Swap() if state.zones:
                raise PlayError("Each of you has a place on the table. To swap, change chairs.")
            case commands.Swap():
                self._step(loop.Swap(now, command.seats, command.sides))
            case commands.SumUp():
                self._step(loop.Stopped(now))
            case commands.Finish():
                self._say(Buzzer(time=now))
            case Count():
                assert state.table
                self._say(replace(command, counts=with_cards_laid(state.table, command.counts), time=now))
            case Flip() | Surrender():
                self._say(replace(command, time=now))
            case _:
                self._say(command)

    def _say(self, fact: Fact) -> None:
        """After an undo or a correction the game stays paused, so that cards can be moved unscored."""
        now, was = self.source.now(), self.state
        about_this_game = isinstance(fact, Count | Buzzer)
        if was.moving_on and about_this_game and was.table:
            after(was.table, fact)  # a count that is refused deals nothing
            self._step(loop.Said(now, Dealt()))
        remedy: Remedy = ()
        if was.snapshot and not was.lesson:
            remedy = mending.remedy_after(was.snapshot.table, fact, lies_there=was.snapshot.trick_lies_there)
        self._step(loop.Said(now, fact), moving_on=False, remedy=remedy, **_DECIDED)
        if was.interrupted and about_this_game and not was.moved:
            self._step(self._playing_on())

    def _playing_on(self) -> loop.Pause:
        return loop.Pause(self.source.now(), paused=self.state.teacher.hold is not None)

    def _agree(self, agreed: Agree) -> None:
        if self.state.stage == "game" and not self.state.over:
            raise PlayError("A game is being played. Finish it or leave it first.")
        if len(agreed.names) not in (0, agreed.rules.players):
            raise PlayError(f"Give a name for each of the {agreed.rules.players} players.")
        self._put_away(State("agreed", self.state.sitting + 1, agreed))
        if self.source.live:
            self._check_the_view(bumped=False)

    def _start(self) -> None:
        agreed = self.state.agreed
        if agreed is None:
            raise PlayError("Agree on the rules first.")
        if self.state.moved:
            if self.picture is not None:
                self.set_up.confirm(self.picture)
            self._aim()
        if self._sitting is None and not self.state.teacher.hold:
            self._sit(agreed.rules, self.journal.start(agreed.rules, agreed.names, self.state.zones))
        self._step(self._playing_on(), moved=False, resumed=False, **_SETTLED, **_DECIDED)
        while self._untold:
            self._step(self._untold.pop(0))

    def _sit(self, rules: Rules, writer: GameWriter | None) -> None:
        resumed, argument = bool(writer and writer.resumed), writer.argument if writer else None
        # Players who have chosen taps are the table's only eyes, and they know what they have not tapped.
        by_taps = self.state.by_taps and self.set_up.profile.camera in (None, NoCamera.NAME)
        late = (resumed and not by_taps) or (self._is_blind and not self.state.by_taps)
        seats = SeatKeeper(self.folder, writer.game, self._clock) if writer else None
        self._sitting = Sitting(rules, writer, self._owls_deal, seats, starts_late=late)
        self._untold.clear()
        if writer:
            writer.zones = self.state.zones
        self._step(
            self._tracking.baseline(self.source.now()),
            stage="game" if writer else "lesson",
            game=writer.game if writer else None,
            resumed=resumed,
            argument=argument is not None,
            complaint=argument or None,
        )

    def _put_away(self, afterwards: State) -> None:
        if self._sitting:
            self._sitting.put_away(over=self.state.over)
        self._sitting = None
        self.state = replace(afterwards, **{name: getattr(self.state, name) for name in _OF_THE_TABLE})
        self._aim()

    def _use_source(self, command: commands.UseSource) -> None:
        """A stream may take seconds to open, and a camera to close, so neither holds the lock."""
        if not self.source.live:
            raise PlayError("This table is playing a film. To use a camera, run: wartable play")
        source, name = self._source_for(command)
        if source is self.source:
            with self._lock:
                self.set_up.remember(name)
            return
        with self._lock:
            old, self.source, self.picture = self.source, source, None
        with closing(old), self._lock:
            if isinstance(source, NoCamera) and self._sitting and not self.state.over:
                self._sitting.note_taps()
            self._aim()
            if self.state.zones:
                self._ask_for_a_look()
            self.set_up.remember(name)

    def _source_for(self, command: commands.UseSource) -> tuple[Source, str]:
        """The one in use, if it is what is asked for, and the name to remember it by."""
        now = self.source
        match command:
            case commands.UseCamera(name):
                return now if isinstance(now, Camera) and now.name == name else Camera(name), name
            case commands.UsePage(sender, remote):
                same = isinstance(now, PageCamera) and now.sender == sender
                name = PageCamera.REMOTE_NAME if remote else PageCamera.NAME
                return now if same else PageCamera(sender, remote), name
            case commands.UseTaps():
                return now if isinstance(now, NoCamera) else NoCamera(), NoCamera.NAME

    def _change_set_up(self, command: commands.SetUp) -> None:
        placed = False
        if isinstance(command, commands.Arrange):
            placed = self.set_up.arrange(command.profile, self.picture)
        elif isinstance(command, commands.ForgetCards):
            self.set_up.forget()
        elif self.picture is None:
            raise CalibrationError("The camera gives no picture. Check its cable or its app.")
        else:
            self.set_up.teach(command.card, self.picture)
        self._aim()
        if placed:
            self._publish(moved=False)
        elif self.source.live:
            self._check_the_view(bumped=False)  # the last eye may have been following a shift

    def _check_the_view(self, *, bumped: bool) -> None:
        """The zones follow a mat. Without one, a moved camera stops the game until somebody has looked.

        With no zones there is nothing to look at: the referee asks if the seats are in doubt.
        """
        if self.picture is None or not self.state.zones:
            return
        if self.set_up.follow_mat(self.picture):
            self._aim()
        elif bumped or self.set_up.has_moved(self.picture):
            self._ask_for_a_look()

    def _ask_for_a_look(self) -> None:
        self._publish(moved=True)
        if self._on_places_lost:
            self.set_up.drop_places()
            self._aim()
            self._on_places_lost()
        elif self.state.stage == "game":
            self._step(loop.Pause(self.source.now()))

    def _aim(self) -> None:
        """Watch afresh. What is lying there is not played again."""
        # The sides that the referee has learned hold only for a camera that has not been changed or turned.
        turned = self.state.moved or self._tracking.way != UPRIGHT or self.picture is None
        farewell = self._tracking.farewell(self.source.now(), turned=turned)
        self._tracking = self._new_tracking()
        if self._sitting and self._sitting.writer:
            self._sitting.writer.zones = self.state.zones
        self._step(farewell)

    def _new_tracking(self) -> Tracking:
        profile, agreed = self.set_up.profile, self.state.agreed
        zones = self._zones_for(profile, len(agreed.rules.people) if agreed else len(profile.zones) or 2)
        by_taps = isinstance(self.source, NoCamera)
        zones = () if by_taps else zones
        self.state = replace(self.state, zones=zones, moved=self.state.moved and bool(zones), by_taps=by_taps)
        # A page repeats its last picture on purpose, and says so itself if its camera freezes.
        may_freeze = self.source.live and not isinstance(self.source, PageCamera)
        eye = Eye(self.set_up.reader, zones, profile.card_width, may_freeze)
        return Tracking(eye, zones, live=self.source.live)

    def _step(self, event: loop.Input, **changes: Any) -> None:
        if sitting := self._sitting:
            if sitting.writer and "argument" in changes:
                sitting.writer.note_argument(changes["complaint"] or "" if changes["argument"] else None)
            snapshot = sitting.step(event, guessing=self._guessing, quizzing=self._quizzing)
            changes |= {"snapshot": snapshot, "lesson": sitting.lesson, "riddle": sitting.hidden.riddle}
            changes |= {} if snapshot.table.outcome else {"moving_on": False}
            if any(isinstance(news, Trick | War) for news in snapshot.news):
                changes.setdefault("remedy", ())  # they have played on
        self._publish(**changes)

    def _publish(self, **changes: Any) -> None:
        state = replace(self.state, sight=self._tracking.sight, way=self._tracking.way, **changes)
        self.state, snapshot = state, state.snapshot
        if snapshot and (snapshot.news or snapshot.buzzer or state.guessed_right is not None):
            told = replace(snapshot, news=(), buzzer=False)
            self.state = replace(state, snapshot=told, guessed_right=None)
        for output in (self.source.follow, *self._outputs):
            output(state)
