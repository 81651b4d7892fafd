"""Puts the page and its API together, and serves them on this computer."""

import mimetypes
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Self

from fastapi import APIRouter, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import ValidationError
from starlette.types import Scope

from kiosk.errors import InputError
from kiosk.screen import page_files
from kiosk.screen.api import (
    agreeing,
    answering,
    arguing,
    family,
    grown_ups,
    judging,
    past_games,
    playing,
    sending,
    setting_up,
    showing,
)
from kiosk.screen.context import ClassroomOnRequest, Context
from kiosk.screen.pin import Locked
from kiosk.screen.screens import Stale
from kiosk.station import Camera, PageCamera, State, Station
from kiosk.station.page_camera import Replaced
from kiosk.web.certificates import Certificate
from kiosk.web.guard import MOST_BYTES
from kiosk.web.listener import LOOPBACK, Listener
from kiosk.web.phones import Phones
from kiosk.web.rate import TooOften
from kiosk.web.readers import Readers, reader
from languages import why

DEFAULT_PORT = 8052
_STATUSES: dict[type, int] = {Locked: 401, Replaced: 410, TooOften: 429}
ROUTERS = tuple(
    part.router
    for part in (
        sending,
        showing,
        agreeing,
        playing,
        answering,
        setting_up,
        past_games,
        family,
        grown_ups,
        arguing,
        judging,
    )
)


class Screen:
    """With no `port` it takes the default or a free one. While a `board` works, the page does not buzz."""

    def __init__(
        self,
        station: Station,
        port: int | None = None,
        *,
        board: Callable[[], bool] = lambda: False,
        phones: Phones | None = None,
        certificate: Certificate | None = None,
        classroom: ClassroomOnRequest | None = None,
    ) -> None:
        phones = phones or Phones(folder=station.folder, certificate=certificate)
        self._context = Context(station, phones, board=board, certificate=certificate, classroom=classroom)
        app = _app(self._context)
        self._listener = listen(app, port, DEFAULT_PORT)
        self.url = self._listener.url
        station.listen(self._rest_the_camera)
        if _may_need_a_phone(station):
            try:
                self._context.paired.resume(app)
            except InputError as error:
                station.journal.notices.append(why(error))

    @property
    def is_watched(self) -> bool:
        """Whether a page is open."""
        return self._context.is_watched

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._context.phones.shut_out()
        self._context.paired.shut_out()
        self._listener.close()

    def _rest_the_camera(self, state: State) -> None:
        """A laptop that only runs a class should not film its teacher, and its tablets need the core."""
        here = self._context
        if isinstance(camera := here.station.source, Camera):
            is_in_use = state.stage != "idle" or here.is_watched or here.board()
            camera.feed.is_resting = bool(here.classroom and here.classroom.is_open) and not is_in_use


def _may_need_a_phone(station: Station) -> bool:
    """As its camera, or to tap the rest of a game."""
    is_the_camera = isinstance(station.source, PageCamera) and station.source.remote
    return is_the_camera or (station.state.by_taps and station.state.resumed)


def listen(app: FastAPI, port: int | None, usual: int, most_bytes: int = MOST_BYTES) -> Listener:
    try:
        return Listener(app, LOOPBACK, usual if port is None else port, most_bytes=most_bytes)
    except OSError as error:
        if port is None:
            return listen(app, 0, usual, most_bytes)
        raise InputError(  # english
            f"Cannot serve the page on port {port}: it is in use or not allowed. Choose another with --port."
        ) from error


def _app(context: Context) -> FastAPI:
    app = page_app(ROUTERS, top_it=lambda _: context.station.state.top_it)
    app.state.context = context
    return app


def page_app(
    routers: Iterable[APIRouter],
    own_files: Path | None = None,
    top_it: Callable[[Scope], bool] = lambda _: False,
) -> FastAPI:
    """A page with `own_files` is served the screen's styles and parts beneath them."""
    app = FastAPI(openapi_url=None)
    app.add_middleware(Readers, top_it=top_it)
    app.include_router(page_files.router)
    for router in routers:
        app.include_router(router, prefix="/api")
    for kind in (InputError, Locked, RequestValidationError, ValidationError):
        app.add_exception_handler(kind, _explain)
    # Windows takes these from a registry that other programs get wrong, and a browser would refuse the page.
    for suffix, media_type in ((".js", "text/javascript"), (".css", "text/css"), (".svg", "image/svg+xml")):
        mimetypes.add_type(media_type, suffix)
    app.mount("/", page_files.PageFiles(directory=own_files, packages=[("kiosk.screen", "page")], html=True))
    return app


async def _explain(_: Request, error: Exception) -> JSONResponse:
    if isinstance(error, RequestValidationError | ValidationError):
        first = error.errors()[0]
        place = ".".join(str(part) for part in first["loc"] if part != "body")
        is_ours = first["type"] == "value_error"
        return _refused(str(first["ctx"]["error"]) if is_ours else f"{place}: {first['msg']}.", 400)
    if isinstance(error, Stale):
        return JSONResponse({"error": reader().say(str(error)), "stale": True}, 409)
    return _refused(str(error), _STATUSES.get(type(error), 409))


def _refused(message: str, status: int) -> JSONResponse:
    # What was sent may hold half a character, which cannot be sent back.
    return JSONResponse({"error": reader().say(message).encode(errors="replace").decode()}, status)
