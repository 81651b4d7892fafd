"""A teacher and real stations in one thread, with a clock and a network that are worked by hand."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any
from unittest.mock import patch

from fastapi import FastAPI
from paho.mqtt.client import topic_matches_sub

from benchmarks.rigs.seeded_station import MORNING, seeded_station
from kiosk.classroom import teacher
from kiosk.classroom.address import Address
from kiosk.classroom.keys import Code, RoomKey, code_of, public_key
from kiosk.classroom.table.link import TeacherLink
from kiosk.classroom.table.membership import join, membership
from kiosk.classroom.teacher import api
from kiosk.classroom.teacher.classes import Classes
from kiosk.classroom.teacher.folder import Roll, TeacherFolder
from kiosk.classroom.teacher.register import Register
from kiosk.classroom.teacher.results import scores
from kiosk.classroom.teacher.room import Room, topics
from kiosk.classroom.teacher.view import Json, Viewer
from kiosk.classroom.teacher.ways_in import WaysIn
from kiosk.classroom.transport import Letter
from kiosk.screen import Screen
from kiosk.screen.serving import listen, page_app
from kiosk.station import NoCamera, State
from referee.cards import Card
from referee.games.moves import Flip
from referee.rules import Rules
from referee.table.facts import Answered
from referee.table.questions import Answer
from vision.sources import Frame

ADDRESS = Address(host="127.0.0.1")
SECRET = bytes(range(32))
NAMES = ["Ada", "Ben", "Cleo", "Dev", "Eli", "Flo", "Gus"]


@contextmanager
def seeded_tokens(seed: int) -> Iterator[None]:
    """A pupil's questions and choices follow from their id."""
    chance = Random(seed)
    with patch("kiosk.classroom.channel.secrets", token_hex=lambda size: chance.randbytes(size).hex()):
        yield


class FakeTransport:
    trouble = None

    def __init__(
        self,
        school: "School",
        subscribed: Sequence[str],
        while_waiting: Callable[[float], None] = lambda _: None,
    ) -> None:
        self.subscribed, self.cut, self.lag = subscribed, False, 0.0
        self.letters: list[tuple[float, Letter]] = []
        self._school, self._while_waiting = school, while_waiting
        school.transports.append(self)

    def send(self, letter: Letter) -> None:
        self._school.overheard.append(letter)
        for transport in () if self.cut else self._school.transports:
            if not transport.cut and any(
                topic_matches_sub(wanted, letter.topic) for wanted in transport.subscribed
            ):
                transport.letters.append((self._school.time + transport.lag, letter))

    def collect(self, patience: float) -> list[Letter]:
        self._while_waiting(patience)
        due = [one for one in self.letters if one[0] <= self._school.time]
        for one in due:  # singly, since a page's request may add one meanwhile
            self.letters.remove(one)
        return [letter for _, letter in due]

    def wake(self) -> None:
        """Nothing waits."""

    def close(self) -> None:
        self._school.transports.remove(self)


class _Taps(NoCamera):
    def __init__(self, table: "Table") -> None:
        super().__init__()
        self._table = table

    def now(self) -> float:
        return self._table.now()


class Table:
    """Its clock is `offset` ahead of the teacher's. Unless `by_taps`, it is a camera with no picture."""

    live = True

    def __init__(self, school: "School", folder: Path, offset: float, by_taps: bool = False) -> None:
        self._school, self.folder, self._offset, self._by_taps = school, folder, offset, by_taps
        self.warnings: list[str] = []
        self.buzzers: list[float] = []
        self._running, self._port = ExitStack(), 0
        self.start()

    def start(self) -> None:
        source = _Taps(self) if self._by_taps else self
        self.station = self._running.enter_context(
            seeded_station(source, self.folder, Random(1), lambda: self._school.time)
        )
        joined = membership(self.folder)
        assert joined
        self.link = TeacherLink(self.station, joined, self.warnings.append, self._connect, self.now)
        if self._port:
            self.serve()

    def serve(self) -> str:
        """The address of its page, which stays the same through a restart."""
        url = self._running.enter_context(Screen(self.station, self._port)).url
        self._port = _port_of(url)
        return url

    def stop(self) -> None:
        self._running.close()

    def restart(self) -> None:
        self.stop()
        self.transport.close()
        self.start()

    def says_nobody_flipped(self) -> None:
        """A camera's table asks that after a restart."""
        self.station.do(Answered(Answer("replay")))

    def flip(self, *codes: str) -> None:
        self.station.do(Flip(tuple(map(Card.from_code, codes))))

    @property
    def state(self) -> State:
        return self.station.state

    def now(self) -> float:
        return self._school.time + self._offset

    def frames(self) -> Iterator[Frame]:
        return iter(())

    def follow(self, state: State) -> None:
        if state.snapshot and state.snapshot.buzzer:
            self.buzzers.append(self._school.time)

    def close(self) -> None:
        """Nothing was opened."""

    def _connect(self, address: Address, password: str, subscribed: Sequence[str]) -> FakeTransport:
        self.transport = self._school.connect(self._school, subscribed)
        return self.transport


class School(ExitStack):
    def __init__(
        self, folder: Path, connect: Callable[["School", Sequence[str]], FakeTransport] = FakeTransport
    ) -> None:
        super().__init__()
        self.folder, self.time, self.connect = folder, MORNING, connect
        self.transports: list[FakeTransport] = []
        self.overheard: list[Letter] = []
        self.tables: list[Table] = []
        self.code = code_of(public_key(SECRET))
        self.key = RoomKey(self.code)
        self._app: FastAPI | None = None
        Roll(secret=SECRET.hex()).save(folder / "classroom" / "tables.json")
        self._open_room()
        self.callback(lambda: self.room.folder.__exit__())

    def serve(self) -> str:
        """The address of the teacher's page. What it asks for reaches the tables at the next `wait`."""
        self._app = page_app(
            [api.router], Path(teacher.__file__).with_name("page"), lambda _: self.register.top_it
        )
        self._show_room()
        return self.enter_context(closing(listen(self._app, 0, 0))).url

    def restart_teacher(self) -> None:
        self.room.folder.__exit__()
        self.transport.close()
        self._open_room()
        self._show_room()

    def join(self, folder: Path, code: Code | None = None) -> int:
        def while_waiting(patience: float) -> None:
            self.time += patience
            self.room.step()

        def connect(address: Address, password: str, subscribed: Sequence[str]) -> FakeTransport:
            return FakeTransport(self, subscribed, while_waiting)

        return join(folder, ADDRESS, code or self.code, connect, lambda: self.time)

    def add_table(self, by_taps: bool = False) -> Table:
        folder = self.folder / f"table-{len(self.tables)}"
        self.join(folder)
        self.tables.append(table := Table(self, folder, -5000.0 * len(self.tables) - 1e9, by_taps))
        self.callback(table.stop)
        self.wait(3)
        return table

    def seat(self, pupils: int = 4, tables: int = 2, **settings: Any) -> list[Table]:
        for _ in range(tables):
            self.add_table()
        self.change(lambda register: register.set_class(NAMES[:pupils], []))
        self.change(lambda register: register.set_rules(replace(Rules(minutes=1), **settings)))
        self.seat_next()
        return self.tables

    def seat_next(self) -> None:
        self.change(lambda register: register.seat_round(self.room.connected, self.time, Random(1)))

    def press(self, step: str) -> None:
        self.change(lambda register: getattr(register, step)(self.time))

    def change(self, change: Callable[[Register], object]) -> None:
        self.room.change(change)
        self.wait(0)

    @contextmanager
    def changing(self) -> Iterator[Classes]:
        with self.room.changing() as classes:
            yield classes
        self.wait(0)

    def delete_class(self) -> None:
        with self.changing() as classes:
            classes.delete_class()

    def wait(self, seconds: float, every: float = 0.5) -> None:
        for tick in [0, *[every] * round(seconds / every)]:
            self.time += tick
            for table in self.tables:
                table.station.tick()
            for _ in range(10):
                for table in self.tables:
                    table.link.step()
                self.room.step()
                if not any(at <= self.time for transport in self.transports for at, _ in transport.letters):
                    break

    @property
    def register(self) -> Register:
        return self.room.folder.register

    @property
    def seats(self) -> dict[int, tuple[str, ...]]:
        """The names at each table."""
        plan = self.register.rounds[-1].plan
        return {table: self.register.names(pupils) for table, pupils in plan.items()}

    @property
    def view(self) -> Json:
        return Viewer(self.room, _ShownWaysIn(ADDRESS, self.code))()

    @property
    def outcomes(self) -> list[tuple[int, int, str, int | None]]:
        return [(score.round, score.table, score.outcome, score.cards) for score in scores(self.register)]

    def _open_room(self) -> None:
        self.transport = self.connect(self, topics(self.key))
        self.room = Room(TeacherFolder(self.folder), self.key, self.transport, lambda: self.time)
        self.room.chance = Random(1)

    def _show_room(self) -> None:
        if self._app:
            self._app.state.ways_in = ways_in = _ShownWaysIn(ADDRESS, self.code)
            self._app.state.room, self._app.state.viewer = self.room, Viewer(self.room, ways_in)


class _ShownWaysIn(WaysIn):
    @property
    def tablet_link(self) -> str:
        return "http://127.0.0.1:8054/K7QF9X"  # nothing listens there


def _port_of(url: str) -> int:
    return int(url.strip("/").rpartition(":")[2])
