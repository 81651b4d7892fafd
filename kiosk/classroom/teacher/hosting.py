"""Puts the teacher's side together: a broker unless the school has one, the room, its page and tablets."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from fastapi import APIRouter, Request

from kiosk.classroom.address import Address
from kiosk.classroom.clock import dated
from kiosk.classroom.keys import RoomKey, code_of, public_key
from kiosk.classroom.tablets.serving import Place, serving_tablets
from kiosk.classroom.teacher import api, class_list
from kiosk.classroom.teacher.broker import hosted_broker
from kiosk.classroom.teacher.delivery import Inside
from kiosk.classroom.teacher.folder import TeacherFolder
from kiosk.classroom.teacher.room import Room, topics
from kiosk.classroom.teacher.view import Viewer
from kiosk.classroom.transport import Mqtt, Transport
from kiosk.screen.api.grown_ups import qr_code
from kiosk.screen.serving import listen, page_app
from kiosk.storage.tables import teachers_tablets
from kiosk.web.listener import LOOPBACK
from kiosk.web.network import room_address
from kiosk.web.phones import Phones

router = APIRouter()

_MOST_BYTES = 2 * class_list.MOST_BYTES  # a class list is sent as base64
_PAGE_PORT = 8053


class Classroom(NamedTuple):
    room: Room
    url: str
    invitation: str
    """The command by which a table joins."""
    phone_link: str | None
    tablet_link: str | None = None


@router.get("/tablets")
def offer_to_tablets(request: Request) -> dict[str, str | None]:
    """Each is null if no tablets are served."""
    link = request.app.state.tablet_link
    return {"link": link, "address": link and link.removeprefix("http://"), "code": link and qr_code(link)}


@contextmanager
def hosted(
    home: Path,
    broker: Address,
    port: int | None,
    phones: Phones | None = None,
    offered: str | None = None,
    tablets: Place | None = None,
    warn: Callable[[str], object] = print,
) -> Iterator[Classroom]:
    """`broker` is the school's, or else where to listen for tables. The page is on loopback, and `phones`.

    `offered` is the address of this computer to give to tables and phones, if not the likeliest.
    """
    with ExitStack() as stack:
        folder = stack.enter_context(TeacherFolder(home))
        code = code_of(public_key(bytes.fromhex(folder.roll.secret)))
        key, for_tables = RoomKey(code), broker
        if broker.school:
            transport: Transport = stack.enter_context(
                closing(Mqtt(broker, key.broker_password, topics(key)))
            )
        else:
            transport = inside = Inside(topics(key))
            listening_on = stack.enter_context(hosted_broker(broker, key.broker_password, inside=inside))
            everywhere = broker.host == "0.0.0.0"
            broker = for_tables = Address(host=LOOPBACK if everywhere else broker.host, port=listening_on)
            if everywhere:
                for_tables = Address(host=offered or room_address() or LOOPBACK, port=listening_on)
        room, invitation = (
            Room(folder, key, transport, dated()),
            f"wartable classroom join {for_tables} {code}",
        )
        stack.enter_context(room.running())
        link = None
        if tablets:
            link = stack.enter_context(serving_tablets(teachers_tablets(home), broker, code, tablets, warn))
        app = page_app([api.router, router], Path(__file__).with_name("page"))
        app.state.room, app.state.viewer = room, Viewer(room, invitation)
        app.state.tablet_link = link
        page = stack.enter_context(closing(listen(app, port, _PAGE_PORT, _MOST_BYTES)))
        if phones:
            phones.let_in(app, offered, _MOST_BYTES)
            stack.callback(phones.shut_out)
        yield Classroom(room, page.url, invitation, phones.link if phones else None, link)
