"""Joining a classroom, and what a table remembers of that."""

import shutil
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError

from kiosk.classroom.address import Address
from kiosk.classroom.channel import Channel, Stamps, seal, unseal
from kiosk.classroom.clock import Clock, steady
from kiosk.classroom.keys import Code, RoomKey, is_teacher, new_secret, public_key
from kiosk.classroom.refusals import recognised, to_upgrade
from kiosk.classroom.stored import HexKey, Stored
from kiosk.classroom.table.outbox import Outbox
from kiosk.classroom.table.top_it import remember_top_it
from kiosk.classroom.transport import Letter, Mqtt, Transport
from kiosk.classroom.wire import EDITION, Enrol, Hello, Orders, TurnedAway, Welcome, topic
from kiosk.errors import InputError
from kiosk.family import Family
from kiosk.journal import Archive
from kiosk.storage.causes import cause_of
from languages import Text

Connect = Callable[[Address, str, Sequence[str]], Transport]
_Answer = TypeVar("_Answer")

_PATIENCE = 15.0
_ASK_EVERY = 0.5


class Membership(Stored):
    address: Address
    code: Code
    teacher: HexKey
    secret: HexKey

    @property
    def table(self) -> bytes:
        return public_key(bytes.fromhex(self.secret))

    def channel(self, room: RoomKey, clock: Clock) -> Channel:
        key = room.between(bytes.fromhex(self.secret), bytes.fromhex(self.teacher))
        return Channel(key, topic(room.name, "from", self.table), Stamps(clock))


def classroom_folder(station: Path) -> Path:
    return station / "joined"


def membership(station: Path) -> Membership | None:
    return Membership.load(classroom_folder(station) / "membership.json")


def join(station: Path, address: Address, code: Code, connect: Connect = Mqtt, clock: Clock = steady) -> int:
    """The table's number. Joining the same classroom again keeps it, and any results that are owed."""
    before = membership(station)
    again = before is not None and before.code == code
    secret = bytes.fromhex(before.secret) if before and again else new_secret()
    room, table = RoomKey(code), public_key(secret)
    topics = [topic(room.name, "welcome", table), topic(room.name, "to", table)]
    with closing(connect(address, room.broker_password, topics)) as transport:
        teacher = _knock(transport, room, table, code, clock)
        joined = Membership(address=address, code=code, teacher=teacher.hex(), secret=secret.hex())
        orders = _enrol(transport, joined.channel(room, clock), clock)
    if not again:
        leave(station)
    joined.save(classroom_folder(station) / "membership.json")
    remember_top_it(classroom_folder(station), orders.top_it)
    return orders.table


def find_classroom(address: Address, code: Code, connect: Connect = Mqtt, clock: Clock = steady) -> None:
    """Raises what `join` would if no such classroom answers, and adds no table."""
    room, table = RoomKey(code), public_key(new_secret())
    with closing(connect(address, room.broker_password, [topic(room.name, "welcome", table)])) as transport:
        _knock(transport, room, table, code, clock)


def leave(station: Path) -> bool:
    """Whether there was a classroom to leave. Its games stay in the journal, but are not the family's."""
    folder, journal = classroom_folder(station), Archive(station / "journal")
    with suppress(InputError):  # a damaged file must not keep a table in its class
        Family(station, journal).disown([game.game for game in Outbox(folder, journal).of_the_class()])
    try:
        shutil.rmtree(folder)
    except FileNotFoundError:
        return False
    except OSError as error:
        raise InputError(
            Text(
                "Cannot delete {path}: {cause}. Check that it is writable.",
                path=folder,
                cause=cause_of(error),
            )
        ) from error
    return True


def _knock(transport: Transport, room: RoomKey, table: bytes, code: Code, clock: Clock) -> bytes:
    """Anyone with the code can answer a knock, but only one key has the code for its fingerprint."""

    def teacher_in(letter: Letter) -> bytes | None:
        with suppress(ValidationError):
            key = Welcome.model_validate_json(unseal(room.knocking, letter) or b"").teacher
            return key if is_teacher(key, code) else None
        return None

    return _ask(
        transport, lambda: seal(room.knocking, topic(room.name, "knock", table), b"{}"), teacher_in, clock
    )


def _enrol(transport: Transport, channel: Channel, clock: Clock) -> Orders:
    def orders_in(letter: Letter) -> Orders | None:
        opened = channel.open(letter)
        if opened.say_again:
            transport.send(channel.write(Enrol()))
        if isinstance(opened.body, TurnedAway):
            raise InputError(recognised(opened.body.reason))
        if isinstance(opened.body, Hello) and opened.body.edition != EDITION:
            raise InputError(to_upgrade(teacher=opened.body.edition))
        return opened.body if isinstance(opened.body, Orders) else None

    return _ask(transport, lambda: channel.write(Enrol()), orders_in, clock)


def _ask(
    transport: Transport,
    question: Callable[[], Letter],
    answer_in: Callable[[Letter], _Answer | None],
    clock: Clock,
) -> _Answer:
    until, letters = clock() + _PATIENCE, list[Letter]()
    while clock() < until and not transport.trouble:
        if letters:
            if answer := answer_in(letters.pop(0)):
                return answer
        elif not (letters := transport.collect(0)):
            transport.send(question())
            letters = transport.collect(_ASK_EVERY)
    raise InputError(
        transport.trouble
        or Text(
            "No classroom with that code answers. Check the code, that `wartable classroom` is running, "
            "and that both computers have the same version of wartable."
        )
    )
