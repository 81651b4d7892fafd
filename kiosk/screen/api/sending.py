"""A page as the camera: pairing a phone, and taking the pictures that a page sends."""

import io
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Body, Query, Request
from fastapi.responses import FileResponse
from PIL import Image
from pydantic import BaseModel, Field
from starlette.requests import ClientDisconnect

from kiosk.errors import InputError
from kiosk.screen.api.grown_ups import Joining, joining
from kiosk.screen.context import GROWN_UPS_ONLY, NO_TAP, Here, Tap, context_of
from kiosk.screen.models import Sent
from kiosk.screen.screens import THIS_GAME
from kiosk.station import PageCamera, SetCameraAside, TakeCameraBack, UsePage, UseTaps
from kiosk.station.page_camera import Absence, Replaced
from languages import Text

router = APIRouter()

_SIDES = range(160, 1921)  # pixels
_LAST_PART, _END = b"\xff\xda", b"\xff\xd9"  # the markers that begin a JPEG's picture, and end it
_Sender = Annotated[str, Field(pattern=r"^[A-Za-z0-9-]{8,64}$")]
_Time = Annotated[float, Field(allow_inf_nan=False)]


class From(BaseModel):
    sender: _Sender
    """A name that the page has made up for itself."""


class Captured(From):
    time: _Time
    """On the table's clock, which every reply gives."""


class Unchanged(Captured):
    same_as: _Time


class Absent(From):
    why: Absence


class Taken(Sent):
    taken: bool
    """If not, it came too late, or the table lacks the picture that it refers to."""
    now: float
    pace: float
    """The seconds to leave between pictures, which grow when the computer cannot keep up."""


@router.post("/camera/pair", dependencies=GROWN_UPS_ONLY)
def pair(request: Request, here: Here, address: Annotated[str | None, Body(embed=True)] = None) -> Joining:
    here.paired.let_in(request.app, address)
    return joining(here.paired, "#be-the-camera")


@router.post("/camera/page", dependencies=GROWN_UPS_ONLY)
def use_page(page: From, request: Request, here: Here) -> None:
    here.station.do(UsePage(page.sender, _is_remote(request)))


@router.post("/camera/none", dependencies=GROWN_UPS_ONLY)
def use_taps(here: Here) -> None:
    here.station.do(UseTaps())


@router.post("/camera/aside", dependencies=GROWN_UPS_ONLY)
def set_aside(here: Here, tap: Tap = NO_TAP) -> None:
    with here.tapped(tap, THIS_GAME):
        here.station.do(SetCameraAside())


@router.post("/camera/back")
def take_back(here: Here, tap: Tap = NO_TAP) -> None:
    with here.tapped(tap, THIS_GAME):
        here.station.do(TakeCameraBack())


@router.post("/camera/frame")
async def frame(captured: Annotated[Captured, Query()], request: Request) -> Taken:
    """The body is a JPEG."""
    camera = _camera(request, captured.sender)
    try:
        jpeg = _checked(await request.body())
    except ClientDisconnect:
        return _reply(request, camera, taken=False)
    return _reply(request, camera, taken=camera.put(captured.time, jpeg))


@router.post("/camera/still")
async def still(unchanged: Unchanged, request: Request) -> Taken:
    camera = _camera(request, unchanged.sender)
    return _reply(request, camera, taken=camera.repeat(unchanged.time, unchanged.same_as))


@router.post("/camera/absent")
async def absent(page: Absent, request: Request) -> None:
    _camera(request, page.sender).suspend(page.why)


@router.get("/awake.mp4")
async def film_to_stay_awake() -> FileResponse:
    """Not among the page's files, which are sent whole: Safari plays only what it can fetch in ranges."""
    return FileResponse(Path(__file__).parents[1] / "awake.mp4", media_type="video/mp4")


def _camera(request: Request, sender: str) -> PageCamera:
    # Not `Here`, which has every page drawn again after each POST.
    context = context_of(request)
    if not isinstance(camera := context.station.source, PageCamera):
        raise Replaced(Text("The table is not using a page as its camera. Choose one under Set-up."))
    camera.admit(sender, remote=_is_remote(request))
    context.frame_rate.count()
    return camera


def _is_remote(request: Request) -> bool:
    return bool(request.scope["guard"].is_for_phones) or context_of(request).is_a_tablet


def _reply(request: Request, camera: PageCamera, *, taken: bool) -> Taken:
    return Taken(taken=taken, now=camera.now(), pace=context_of(request).pace())


def _checked(jpeg: bytes) -> bytes:
    """Without decoding it, since a small file may hold a huge picture."""
    try:
        size = Image.open(io.BytesIO(jpeg), formats=["JPEG"]).size
    except (OSError, ValueError, Image.DecompressionBombError):
        size = (0, 0)
    if all(side in _SIDES for side in size) and jpeg.rfind(_END) > jpeg.rfind(_LAST_PART):
        return jpeg
    raise InputError(
        Text(
            "A frame is a whole JPEG, of {least} to {most} pixels each way.", least=_SIDES[0], most=_SIDES[-1]
        )
    )
