"""A station's link to the teacher: it passes orders to the follower, and the follower's reports back."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress

from kiosk.classroom.clock import Clock, steady
from kiosk.classroom.keys import RoomKey
from kiosk.classroom.refusals import recognised, to_upgrade
from kiosk.classroom.table.follower import Follower
from kiosk.classroom.table.membership import Connect, Membership
from kiosk.classroom.transport import Letter, Mqtt
from kiosk.classroom.wire import EDITION, HEARTBEAT, Hello, Orders, Report, TurnedAway, topic
from kiosk.classroom.words import NOTHING
from kiosk.classroom.worker import stepping
from kiosk.errors import InputError
from kiosk.station import State, Station
from languages import Text, why


class TeacherLink:
    """`warn` is told of each trouble once, and `overhear` of each letter from the teacher first."""

    def __init__(
        self,
        station: Station,
        joined: Membership,
        warn: Callable[[str], object],
        connect: Connect = Mqtt,
        clock: Clock = steady,
        *,
        is_away: Callable[[], bool] = lambda: False,
        overhear: Callable[[Orders | TurnedAway], object] = lambda _: None,
    ) -> None:
        self._is_away, self._overhear = is_away, overhear
        room = RoomKey(joined.code)
        self._follower, self._channel = Follower(station), joined.channel(room, clock)
        self._warn, self._clock = warn, clock
        self._warned: str | None = None
        self._turned_away: Text | None = None
        self._journal = station.journal
        self._mismatch: Text | None = None
        self._sent: Report | None = None
        self._sent_at = self._stepped_at = float("-inf")
        self._noticed: object = None
        self._transport = connect(
            joined.address, room.broker_password, [topic(room.name, "to", joined.table)]
        )
        station.listen(self._notice)

    def step(self) -> None:
        """Wait for a letter, a change at the table, the buzzer or the next heartbeat, and deal with it."""
        due, rings_at = self._sent_at + HEARTBEAT, self._follower.rings_at
        if rings_at is not None and rings_at > self._stepped_at:
            due = min(due, rings_at)
        for letter in self._transport.collect(max(0.0, due - self._clock())):
            self._read(letter)
        self._stepped_at = self._clock()
        trouble = self._transport.trouble or self._turned_away or self._mismatch
        try:
            self._follower.keep_in_step(self._stepped_at)
        except InputError as error:
            trouble = why(error)
        try:
            self._send(self._follower.report())
        except InputError as error:
            trouble = why(error)
            self._send(Report(blind=trouble))
        if trouble and trouble != self._warned:
            self._warn(trouble)
        self._warned = trouble

    @contextmanager
    def running(self) -> Iterator[None]:
        """Step on a thread of its own, so that the game never waits for the network."""
        with closing(self._transport), stepping("classroom", self.step, self._transport):
            yield

    def _read(self, letter: Letter) -> None:
        opened = self._channel.open(letter)
        if opened.reply:
            self._transport.send(opened.reply)
        if opened.say_again:
            self._sent = None
        if isinstance(opened.body, Hello):
            self._note_edition(opened.body.edition)
        if isinstance(opened.body, Orders | TurnedAway):
            self._overhear(opened.body)
        if isinstance(opened.body, Orders):
            self._turned_away = None
            self._note_edition(EDITION)
            self._follower.hear(opened.body, self._clock())
        elif isinstance(opened.body, TurnedAway):
            self._turned_away = recognised(opened.body.reason)
            self._follower.dismiss()

    def _note_edition(self, edition: int) -> None:
        """The table's page shows the journal's notices."""
        mismatch = to_upgrade(teacher=edition) if edition != EDITION else None
        if mismatch != self._mismatch:
            with suppress(ValueError):  # there was none, or it has been dismissed
                self._journal.notices.remove(self._mismatch or NOTHING)
            self._journal.notices.extend([mismatch] if mismatch else [])
            self._mismatch = mismatch

    def _send(self, report: Report) -> None:
        report = report.model_copy(update={"away": self._is_away()})
        if report != self._sent or self._clock() >= self._sent_at + HEARTBEAT:
            self._sent, self._sent_at = report, self._clock()
            if not self._follower.hears_the_teacher(self._clock()):
                self._transport.send(self._channel.write(Hello()))
            self._transport.send(self._channel.write(report))

    def _notice(self, state: State) -> None:
        """A station publishes with every frame, and few of those change what the teacher is told."""
        snapshot = state.snapshot
        game = snapshot and (snapshot.table, snapshot.paused, snapshot.blind, snapshot.seconds_left == 0)
        noticed = (
            state.stage,
            state.sitting,
            state.sight,
            state.moved,
            state.argument,
            state.complaint,
            state.lesson,
            game,
        )
        if noticed != self._noticed:
            self._noticed = noticed
            self._transport.wake()
