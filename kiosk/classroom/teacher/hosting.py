"""Puts the teacher's side together: a broker unless the school has one, the room, its page and tablets."""

import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from kiosk.classroom.address import Address
from kiosk.classroom.clock import dated
from kiosk.classroom.keys import RoomKey, code_of, public_key
from kiosk.classroom.tablets.holder import known_to_most
from kiosk.classroom.tablets.serving import Place, serving_tablets
from kiosk.classroom.teacher import api
from kiosk.classroom.teacher.api.computer import MOST_BYTES
from kiosk.classroom.teacher.broker import hosted_broker
from kiosk.classroom.teacher.collecting import sparing_what_is_loaded
from kiosk.classroom.teacher.delivery import Inside
from kiosk.classroom.teacher.folder import TeacherFolder
from kiosk.classroom.teacher.room import Room, topics
from kiosk.classroom.teacher.view import Viewer
from kiosk.classroom.teacher.ways_in import EVERYWHERE, WaysIn
from kiosk.classroom.transport import Mqtt, Transport
from kiosk.errors import InputError
from kiosk.screen.serving import listen, page_app
from kiosk.storage.home import make_private
from kiosk.storage.tables import teachers_tablets
from kiosk.web.certificates import Certificate, left_by_the_school
from kiosk.web.door import keep_looking
from kiosk.web.listener import LOOPBACK
from kiosk.web.network import OwnAddress, addresses, room_address
from kiosk.web.only_page import publish, running_page
from kiosk.web.phones import Phones
from languages import Text, joined, why

PAGE_PORT = 8053
SPARE_PORTS = 9  # a teacher with no terminal cannot choose another


class AlreadyRunning(InputError):
    def __init__(self, url: str) -> None:
        super().__init__(
            Text("The classroom is already running at {url}. Use that page, or stop it there first.", url=url)
        )
        self.url = url


class Classroom(NamedTuple):
    room: Room
    url: str
    ways_in: WaysIn
    stopping: threading.Event
    """Set from its page. Whoever opened the classroom then closes it."""

    @property
    def invitation(self) -> str:
        return self.ways_in.invitation

    @property
    def tablet_link(self) -> str | None:
        return self.ways_in.tablet_link

    @property
    def phone_link(self) -> str | None:
        return self.ways_in.phones.link


@contextmanager
def hosted(
    home: Path,
    broker: Address,
    port: int | None,
    phones: Phones | None = None,
    offered: str | None = None,
    tablets: Place | None = None,
    warn: Callable[[str], object] = print,
    certificate: Certificate | None = None,
    *,
    from_a_page: bool = False,
) -> Iterator[Classroom]:
    """`broker` is the school's, or else where to listen for tables. The page is on loopback, and `phones`.

    `offered` is the address of this computer to give to tables and phones, if not the likeliest.
    Anybody can press a button, so `from_a_page` nothing listens on a public address until it is chosen.
    """
    with ExitStack() as stack:
        make_private(home / "classroom")
        if url := stack.enter_context(running_page(home / "classroom")):
            raise AlreadyRunning(url)
        folder = stack.enter_context(TeacherFolder(home))
        code = code_of(public_key(bytes.fromhex(folder.roll.secret)))
        key, stopping = RoomKey(code), threading.Event()
        stack.callback(stopping.set)
        own = None
        if broker.host == EVERYWHERE or (tablets and not tablets.address):
            last_time = known_to_most(teachers_tablets(home), addresses())
            own = OwnAddress(offered or last_time or (None if from_a_page else room_address()))
            own.look()
            keep_looking(own.look, until=stopping)
        if broker.school:
            transport: Transport = stack.enter_context(
                closing(Mqtt(broker, key.broker_password, topics(key)))
            )
        else:
            transport = inside = Inside(topics(key))
            port_of_tables = stack.enter_context(
                _own_broker(broker, key, inside, own if from_a_page else None)
            )
            broker = Address(host=broker.host, port=port_of_tables)
        room = Room(folder, key, transport, dated())
        stack.enter_context(sparing_what_is_loaded())
        stack.enter_context(room.running())

        ways_in = WaysIn(broker, code, warn, own)
        try:
            certificate = certificate or left_by_the_school(home)
        except InputError as error:
            meanwhile = Text("Until then, tablets get a browser's warning, or play by taps.")
            ways_in.notify(joined([why(error), meanwhile]))
        ways_in.phones = phones or Phones(folder=home)
        ways_in.phones.certificate = certificate
        if tablets:
            _serve_tablets(stack, teachers_tablets(home), ways_in, tablets, certificate, room)

        app = page_app([api.router], Path(__file__).with_name("page"), lambda _: folder.register.top_it)
        app.state.room, app.state.viewer = room, Viewer(room, ways_in)
        app.state.ways_in, app.state.stopping = ways_in, stopping
        stack.callback(ways_in.phones.shut_out)
        page = stack.enter_context(closing(listen(app, port, PAGE_PORT, MOST_BYTES)))
        if phones:
            phones.let_in(app, offered, MOST_BYTES)
        publish(home / "classroom", page.url)
        yield Classroom(room, page.url, ways_in, stopping)


def _own_broker(
    address: Address, key: RoomKey, inside: Inside, only_at: OwnAddress | None
) -> AbstractContextManager[int]:
    if not only_at:
        return hosted_broker(address, key.broker_password, inside=inside)
    here = Address(host=LOOPBACK, port=address.port)
    return hosted_broker(
        here, key.broker_password, inside=inside, spare_ports=SPARE_PORTS, also_at=only_at.allowed
    )


def _serve_tablets(
    stack: ExitStack, folder: Path, ways_in: WaysIn, place: Place, certificate: Certificate | None, room: Room
) -> None:
    broker = ways_in.broker
    if broker.host == EVERYWHERE:
        broker = Address(host=LOOPBACK, port=broker.port)
    ways_in.served = stack.enter_context(
        serving_tablets(
            folder,
            broker,
            ways_in.code,
            place,
            ways_in.notify,
            own=ways_in.own,
            certificate=certificate,
            top_it=lambda: room.folder.register.top_it,
        )
    )
