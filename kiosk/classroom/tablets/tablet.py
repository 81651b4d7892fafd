"""One tablet's table: its station, what its page is served from, and its link to the teacher."""

import math
import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from kiosk.classroom.address import Address
from kiosk.classroom.clock import Clock
from kiosk.classroom.table.link import TeacherLink
from kiosk.classroom.table.membership import Connect, Membership, classroom_folder
from kiosk.classroom.table.outbox import Outbox
from kiosk.classroom.tablets.holder import Holder
from kiosk.classroom.tablets.looking import Turns, shared_station
from kiosk.classroom.tablets.pictures import Sender
from kiosk.classroom.transport import Transport
from kiosk.classroom.wire import Orders, TurnedAway
from kiosk.errors import InputError
from kiosk.screen.context import Context
from kiosk.station import Attend, Leave
from kiosk.web.phones import Phones

AWAY_AFTER = 7.0  # seconds; a page that can be seen calls in every two


@dataclass(frozen=True)
class Shared:
    """By all the tablets of one computer."""

    connect: Connect
    turns: Turns
    warn: Callable[[str], object]
    clock: Clock


class Tablet:
    """It obeys the teacher whether or not its tablet is there. `on_end` is its thread's last act."""

    def __init__(
        self, folder: Path, joined: Membership, shared: Shared, on_end: Callable[["Tablet"], None]
    ) -> None:
        self.folder, self.is_removed = folder, False
        self.holder = Holder.of(folder)
        self._shared, self._heard_at = shared, -math.inf
        with ExitStack() as stack:
            self._station = station = stack.enter_context(shared_station(folder, shared.turns))
            for notice in station.journal.notices:
                shared.warn(notice)
            self.sender = Sender(folder, station.journal)
            self.context = Context(
                station, Phones(), board=lambda: False, is_a_tablet=True, pace=shared.turns.pace
            )
            self._erasure = Outbox(classroom_folder(folder), station.journal).erasure
            link = TeacherLink(
                station, joined, self._warn, self._connect, is_away=self._is_away, overhear=self._overhear
            )
            stack.enter_context(link.running())
            self._thread = threading.Thread(
                target=self._run, args=(stack.pop_all(), on_end), name="tablet", daemon=True
            )

    @property
    def number(self) -> int | None:
        """None until the teacher has answered."""
        return self._station.state.table_number

    @property
    def top_it(self) -> bool:
        return self._station.state.top_it

    @property
    def disputed_game(self) -> int | None:
        state = self._station.state
        return state.game if state.argument else None

    def note_claim(self) -> None:
        """Once it has stopped, so that its own link cannot write over this."""
        outbox = Outbox(classroom_folder(self.folder), self._station.journal)
        outbox.note_claim(self._station.state)
        outbox.save()

    def give_to(self, holder: Holder) -> None:
        holder.keep(self.folder)
        self.holder = holder

    def attend(self, number: int) -> None:
        """Ahead of the teacher's first orders."""
        self._station.do(Attend(number, top_it=self.top_it))

    def start(self) -> None:
        self._thread.start()

    def hear_from(self) -> None:
        is_back, self._heard_at = self._is_away(), self._shared.clock()
        if is_back:
            self._transport.wake()

    def stop(self) -> None:
        self._station.stop()

    def wait(self) -> None:
        self._thread.join()

    def _warn(self, trouble: str) -> None:
        if not self.is_removed:  # which the teacher knows
            self._shared.warn(trouble)

    def _is_away(self) -> bool:
        return self._shared.clock() - self._heard_at >= AWAY_AFTER

    def _connect(self, address: Address, password: str, topics: Sequence[str]) -> Transport:
        self._transport = self._shared.connect(address, password, topics)
        return self._transport

    def _run(self, opened: ExitStack, on_end: Callable[["Tablet"], None]) -> None:
        try:
            with opened:
                self._station.run()
        finally:
            self.context.is_open = False
            on_end(self)

    def _overhear(self, letter: Orders | TurnedAway) -> None:
        if isinstance(letter, TurnedAway):
            self.is_removed = True
            self.stop()
        elif letter.erasure != self._erasure:
            try:
                self._delete_every_game()
                self._erasure = letter.erasure
            except InputError as error:
                self._shared.warn(str(error))

    def _delete_every_game(self) -> None:
        """The pupils' own games too, since their names are on this computer and no pupil can delete them."""
        with self._station.standing_still():
            self._station.do(Leave())
            self._station.journal.delete_everything()
            self.context.recall_last_game()
