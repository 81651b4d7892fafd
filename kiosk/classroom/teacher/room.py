"""The room: it hears every table's reports, keeps their results, and sends each its orders."""

import re
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, field
from datetime import date
from itertools import count
from random import Random

from nacl.exceptions import CryptoError

from kiosk.classroom.channel import Channel, Stamps, seal, token, unseal
from kiosk.classroom.clock import Clock
from kiosk.classroom.keys import RoomKey, public_key
from kiosk.classroom.refusals import CLOSED, FULL, MOST_TABLES, REMOVED, to_upgrade
from kiosk.classroom.teacher.classes import Classes
from kiosk.classroom.teacher.folder import TeacherFolder
from kiosk.classroom.teacher.orders import Teller
from kiosk.classroom.teacher.register import Register
from kiosk.classroom.transport import Letter, Transport
from kiosk.classroom.wire import (
    EDITION,
    HEARTBEAT,
    SILENCE,
    Enrol,
    FullResult,
    Hello,
    Report,
    TurnedAway,
    Verdict,
    Welcome,
    topic,
)
from kiosk.classroom.words import NOTHING
from kiosk.classroom.worker import stepping
from kiosk.errors import InputError
from languages import Text, joined, why

_TOPIC = re.compile(r".*/(knock|from)/([0-9a-f]{64})")
_SCRUB_AGAIN = 30.0  # seconds


@dataclass
class Line:
    """What is known of one table. None of it is stored, its photo least of all."""

    number: int
    channel: Channel
    report: Report = field(default_factory=Report)
    heard_at: float = float("-inf")
    told_at: float = float("-inf")
    kept: tuple[FullResult, ...] = ()
    photo: bytes | None = None
    verdict: Verdict | None = None
    to_move: Text = NOTHING
    """The real cards that the teacher's verdict on an argument has left to be moved."""
    asked_at: float = 0.0
    """When the flip that waits for answers began to, or was taken up after a pause."""
    edition: int = EDITION
    """One of another edition counts as offline, and keeps its results until it is upgraded."""


def topics(key: RoomKey) -> list[str]:
    """Those that a room's transport must bring."""
    return [topic(key.name, "knock", None), topic(key.name, "from", None)]


def _follow_verdict(line: Line, report: Report) -> None:
    """The table's matter has changed. If the teacher gave a verdict on the last one, that is why."""
    matter, verdict, line.to_move = line.report.matter, line.verdict, NOTHING
    if matter and verdict:
        advice = next((one.advice for one in matter.options if one.text == verdict.option), NOTHING)
        if report.matter and report.matter.kind == "argument":
            line.to_move = advice


def _flip_awaited(report: Report) -> tuple[str | None, int, int] | None:
    """A warm-up has no flips, so each answer in it starts the wait afresh."""
    tried = sum(seat.tried for seat in report.progress)
    return (report.ticket, report.flips, tried) if any(seat.thinking for seat in report.progress) else None


class Room:
    """Any thread may call it. Hold `lock` to read several things as they stood at one moment."""

    def __init__(self, folder: TeacherFolder, key: RoomKey, transport: Transport, clock: Clock) -> None:
        self.folder, self.clock, self.lock = folder, clock, threading.RLock()
        self._key, self._transport, self._stamps = key, transport, Stamps(clock)
        self._secret = bytes.fromhex(folder.roll.secret)
        self._lines = {key: Line(number, self._channel(key)) for key, number in folder.roll.tables.items()}
        self._unsaved: Text | None = None
        self.chance = Random()
        """For seating."""
        self._teller = Teller(folder.classes)
        self._unscrubbed: Text | None = None
        self._scrub()

    @property
    def lines(self) -> list[Line]:
        with self.lock:
            return sorted(self._lines.values(), key=lambda line: line.number)

    @property
    def connected(self) -> list[int]:
        return [line.number for line in self.lines if self.is_connected(line)]

    @property
    def trouble(self) -> Text | None:
        return self._unsaved or self._unscrubbed or self._transport.trouble

    def is_connected(self, line: Line) -> bool:
        return self.clock() - line.heard_at < SILENCE and not line.report.away and line.edition == EDITION

    def line(self, number: int) -> Line:
        for line in self.lines:
            if line.number == number:
                return line
        raise InputError(Text("There is no table {table} in this classroom.", table=number))

    @contextmanager
    def changing(self) -> Iterator[Classes]:
        """Change the classes, save them, and only then tell the tables."""
        with self.lock:
            deletions = self.folder.classes.deletions
            with self._saving() as classes:
                yield classes
            self._tell(filter(self.is_connected, self._lines.values()))
            if classes.deletions != deletions:
                self._scrub()

    def change(self, change: Callable[[Register], object]) -> None:
        """Of the class that is in the room."""
        with self.changing() as classes:
            change(classes.current)

    def settle(self, number: int, matter: str, option: str = "", counts: Sequence[int] = ()) -> None:
        with self.lock:
            line = self.line(number)
            if not self.is_connected(line):
                raise InputError(Text("Table {table} is offline. Answer on its own screen.", table=number))
            if not (line.report.matter and line.report.matter.name == matter):
                raise InputError(Text("That has been settled already."))
            line.verdict = Verdict(name=token(), matter=matter, option=option, counts=tuple(counts))
            self._tell([line])

    def start(self) -> None:
        """Every table is in by the start of a round, so from then on the code on the wall adds no more."""
        with self.lock:
            begins = self.folder.register.round and self.folder.register.round.phase == "ready"
            self.change(lambda register: register.start(self.clock()))
            if begins and self.folder.roll.open:
                self.let_tables_join(False)

    def move(self, number: int, to: int, counts: Sequence[int] = ()) -> None:
        with self.lock:
            if not self.is_connected(self.line(to)):
                raise InputError(Text("Table {table} is offline. Wake it, or choose another.", table=to))
            heard = self.line(number).report
            self.change(lambda register: register.move_game(number, to, heard, tuple(counts), self.clock()))

    def let_tables_join(self, allowed: bool) -> None:
        with self.lock, self.folder.changing_roll() as roll:
            roll.open = allowed

    def remove(self, number: int) -> None:
        with self.lock:
            key = next(key for key, line in self._lines.items() if line is self.line(number))
            with self.changing() as classes:
                classes.remove_table(number, self.connected)
            with self.folder.changing_roll() as roll:
                del roll.tables[key]
            del self._lines[key]
            self._keep_deletions()

    def step(self) -> None:
        """Deal with all the letters that have come, with one write to the disk between them."""
        letters = self._transport.collect(HEARTBEAT)
        with self.lock:
            to_answer = {line.number: line for letter in letters if (line := self._read(letter))}
            self._keep_results(list(to_answer.values()))
            self._keep_deletions()
            self._tell(to_answer.values())

    def running(self) -> AbstractContextManager[None]:
        return stepping("room", self.step, self._transport)

    def _channel(self, key: str) -> Channel:
        table = bytes.fromhex(key)
        return Channel(
            self._key.between(self._secret, table), topic(self._key.name, "to", table), self._stamps
        )

    def _read(self, letter: Letter) -> Line | None:
        """The table that should now be sent its orders, if any."""
        if not (found := _TOPIC.fullmatch(letter.topic)):
            return None
        subject, key = found.groups()
        if subject == "knock":
            self._welcome(letter, key)
            return None
        if not (line := self._lines.get(key)):
            with suppress(CryptoError):  # not every 32 bytes are a key
                return self._meet(letter, key)
            return None
        opened = line.channel.open(letter)
        if opened.reply:
            self._transport.send(opened.reply)
        if isinstance(opened.body, Hello):
            line.edition = opened.body.edition
            self._transport.send(line.channel.write(Hello()))
            return None
        if isinstance(opened.body, Report):
            return line if self._note(line, opened.body) else None
        return line if opened.body or opened.say_again else None

    def _welcome(self, knock: Letter, key: str) -> None:
        if unseal(self._key.knocking, knock) is not None:
            welcome = Welcome(teacher=public_key(self._secret)).model_dump_json().encode()
            reply_to = topic(self._key.name, "welcome", bytes.fromhex(key))
            self._transport.send(seal(self._key.knocking, reply_to, welcome))

    def _meet(self, letter: Letter, key: str) -> Line | None:
        """Nothing is remembered of a stranger unless it is enrolled."""
        channel = self._channel(key)
        opened = channel.open(letter)
        if opened.reply:
            self._transport.send(opened.reply)
        if opened.body is None:
            return None
        try:
            if isinstance(opened.body, Hello) and opened.body.edition != EDITION:
                raise InputError(to_upgrade(table=opened.body.edition))
            self._lines[key] = Line(self._enrol(key, asked=isinstance(opened.body, Enrol)), channel)
        except InputError as error:
            self._transport.send(channel.write(TurnedAway(reason=str(error))))
        return self._lines.get(key)

    def _enrol(self, key: str, *, asked: bool) -> int:
        if not asked:
            raise InputError(REMOVED)
        if not self.folder.roll.open:
            raise InputError(CLOSED)
        if len(self._lines) >= MOST_TABLES:
            raise InputError(FULL)
        with self.folder.changing_roll() as roll:
            # A new table with a removed one's number would begin its game again.
            playing = self.folder.register.round
            taken = {
                *roll.tables.values(),
                *(playing.plan if playing and not playing.is_over(self.clock()) else ()),
            }
            number = roll.tables[key] = next(number for number in count(1) if number not in taken)
        return number

    def _note(self, line: Line, report: Report) -> bool:
        """Whether it needs an answer. A plain flip does not, if the table has heard from us lately."""
        if (report.matter and report.matter.name) != (line.report.matter and line.report.matter.name):
            _follow_verdict(line, report)
            line.photo = line.verdict = None
        line.photo = report.photo or line.photo if report.matter else None
        if _flip_awaited(report) != _flip_awaited(line.report):
            line.asked_at = self.clock()
        is_news = bool(report.results or report.photo) or line.edition != EDITION
        line.edition = EDITION
        line.report, line.heard_at = report.model_copy(update={"photo": None}), self.clock()
        return is_news or line.heard_at - line.told_at >= HEARTBEAT / 2

    def _keep_results(self, lines: Sequence[Line]) -> None:
        """A result that belongs to no game is acknowledged too, or its table would send it for ever."""
        news = [
            result
            for line in lines
            for result in line.report.results
            if self.folder.classes.lacks(line.number, result)
        ]
        if news:
            try:
                with self._saving() as classes:
                    for result in news:
                        classes.keep(result)
            except InputError as error:
                self._unsaved = joined([why(error), Text("The tables keep their results until then.")])
                return
            self._unsaved = None
        for line in lines:
            line.kept = line.report.results

    def _keep_deletions(self) -> None:
        if pending := self.folder.classes.pending:
            done = {line.number: line.report.deleted for line in self._lines.values()}
            if (left := self.folder.classes.pending_after(done)) != pending:
                # After a full disk, the next step tries again.
                with suppress(InputError), self._saving() as classes:
                    classes.pending = left
                self._scrub()
        if self._unscrubbed and self.clock() - self._scrubbed_at >= _SCRUB_AGAIN:
            self._scrub()

    def _scrub(self) -> None:
        self._unscrubbed, self._scrubbed_at = None, self.clock()
        try:
            self.folder.database.scrub()
        except InputError as error:
            self._unscrubbed = why(error)

    @contextmanager
    def _saving(self) -> Iterator[Classes]:
        with self.folder.changing_classes() as classes:
            yield classes
            classes.current.fix_warm_ups(date.fromtimestamp(self.clock()))

    def _tell(self, lines: Iterable[Line]) -> None:
        if self._teller.classes is not self.folder.classes:
            self._teller = Teller(self.folder.classes)
        for line in lines:
            matter, line.told_at = line.report.matter, self.clock()
            has_photo_of = matter.name if matter and line.photo else None
            orders = self._teller.orders(line.number, line.told_at, line.verdict, has_photo_of, line.kept)
            self._transport.send(line.channel.write(orders))
