"""Serves each tablet its own table: over HTTPS for its camera, and over HTTP, which needs no certificate."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from fastapi import Request
from filelock import FileLock, Timeout
from starlette.types import ASGIApp, Receive, Scope, Send

from kiosk.classroom.address import Address
from kiosk.classroom.clock import Clock, steady
from kiosk.classroom.keys import Code, RoomKey
from kiosk.classroom.tablets import api
from kiosk.classroom.tablets.forbidding import forbidden
from kiosk.classroom.tablets.looking import Turns
from kiosk.classroom.tablets.pictures import serve_own_pictures
from kiosk.classroom.tablets.tablet import Shared
from kiosk.classroom.tablets.tablets import MOST_TABLETS, Tablets
from kiosk.classroom.transport import Mqtt
from kiosk.errors import InputError
from kiosk.screen.serving import ROUTERS, page_app
from kiosk.storage.causes import cause_of
from kiosk.storage.home import make_private
from kiosk.web.certificates import Certificate, kept
from kiosk.web.door import Door
from kiosk.web.event_loop import allow_many_sockets
from kiosk.web.listener import Listener
from kiosk.web.network import OwnAddress, room_address
from languages import Text

USUAL_PORTS = range(8054, 8074, 2)  # in order, so that tablets find the same one after a restart
_JOINING = re.compile(r"/[\w-]{1,12}")  # /join, or the code however it was typed
_OPEN_TO_ALL = ("/api/tablet", "/api/locale")


class Place(NamedTuple):
    """Where tablets are served. HTTPS is on the next port, and with no port they take a usual pair."""

    address: str | None = None
    """With none, it is this computer's, whatever that is or becomes."""
    port: int | None = None


class OwnTable:
    """Gives each request the table of its cookie. With none, it gets only files, a language and a way in."""

    def __init__(self, app: ASGIApp, entrance: api.Entrance) -> None:
        self._app, self._entrance = app, entrance

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path, app, request = scope["path"], self._app, Request(scope)
        if tablet := self._entrance.tablet_of(request):
            self._entrance.tablets.hear_from(tablet)
            scope["context"] = tablet.context
            app = partial(serve_own_pictures, app, tablet.sender)
        if _JOINING.fullmatch(path) or (path == "/" and not tablet):
            scope["path"] = "/tablet/join.html"
        elif not tablet and path.startswith("/api/") and path not in _OPEN_TO_ALL:
            app = forbidden(request, Text("This tablet is not a table. Scan the code on the board."))
        await app(scope, receive, send)


class Served(NamedTuple):
    door: Door
    tablets: Tablets
    key: RoomKey

    @property
    def link(self) -> str | None:
        """By which a tablet joins. There is none while the computer is on no network."""
        url = self.door.url
        return url and f"{url}{self.key.for_tablets}"


@contextmanager
def serving_tablets(
    folder: Path,
    broker: Address,
    code: Code,
    place: Place,
    warn: Callable[[str], object],
    most: int = MOST_TABLETS,
    clock: Clock = steady,
    *,
    own: OwnAddress | None = None,
    certificate: Certificate | None = None,
    top_it: Callable[[], bool] | None = None,
) -> Iterator[Served]:
    """For the classroom that has this broker and code. With a real `certificate`, it is all over HTTPS.

    Only the teacher's computer knows `top_it` at first hand. Another goes by what its tables have heard.
    """

    def plays_top_it(scope: Scope) -> bool:
        # A table that is being removed has left the class, and its tablet has not.
        if (context := scope.get("context")) and context.station.state.table_number:
            return bool(context.station.state.top_it)
        return top_it() if top_it else tablets.top_it

    def connect(_stored: Address, password: str, topics: Sequence[str]) -> Mqtt:
        return Mqtt(broker, password, topics)

    allow_many_sockets()
    with ExitStack() as stack:
        stack.enter_context(_only_copy(folder))
        shared = Shared(connect, Turns(), warn, clock)
        tablets = stack.enter_context(closing(Tablets(folder, broker, code, shared, most)))
        app = page_app([api.refusals(), *ROUTERS, api.router], Path(__file__).with_name("page"), plays_top_it)
        app.state.entrance = entrance = api.Entrance(tablets, RoomKey(code), warns=not certificate)
        ports = USUAL_PORTS if place.port is None else [place.port]

        def listen(address: str) -> list[Listener]:
            secured_by = certificate or kept(folder, address)
            listeners = _listen(OwnTable(app, entrance), address, ports, secured_by, plain=not certificate)
            tablets.host, entrance.secure_url = urlsplit(listeners[0].url).hostname, listeners[-1].url
            return listeners

        following = (own or OwnAddress(room_address())).look
        door = stack.enter_context(closing(Door(lambda: place.address or following(), listen)))
        door.follow()
        yield Served(door, tablets, entrance.key)


@contextmanager
def _only_copy(folder: Path) -> Iterator[None]:
    make_private(folder)
    lock = FileLock(folder / "lock", thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise InputError(
            Text("This computer is running its tablets already. Use that copy, or stop it.")
        ) from None
    except OSError as error:
        raise InputError(
            Text("Cannot use {path}: {cause}. Check that it is writable.", path=folder, cause=cause_of(error))
        ) from error
    try:
        yield
    finally:
        lock.release()


def _listen(
    app: ASGIApp, address: str, ports: Sequence[int], certificate: Certificate, *, plain: bool
) -> list[Listener]:
    for port in ports:
        with ExitStack() as stack:
            try:
                listeners = [stack.enter_context(closing(Listener(app, address, port)))] if plain else []
                listeners.append(Listener(app, address, port and port + 1, certificate=certificate))
            except (OSError, OverflowError):
                continue
            stack.pop_all()
            return listeners
    raise InputError(
        Text(
            "Cannot listen for tablets on {address}, ports {port} and {next_port}: one is in use, "
            "or the address is not this computer's. "
            "Close the program that uses it, or choose another with --tablets.",
            address=address,
            port=ports[0],
            next_port=ports[0] + 1,
        )
    )
