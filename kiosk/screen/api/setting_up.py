"""Set-up: the camera, the places, the deck, the mat and the stand."""

import threading
from typing import Annotated
from urllib.parse import urlsplit

from fastapi import APIRouter, Body, Query, Response
from pydantic import BaseModel

from calibration.advice import advise
from calibration.errors import CalibrationError
from calibration.mat import Paper, find_mat, mat_pdf
from calibration.places import Point, is_clear, stack_places, starting_zones
from calibration.profile import Profile, learn
from calibration.room import measure
from calibration.stand_sheets import stand_pdf
from kiosk.errors import InputError
from kiosk.screen.aiming import AIMING, ClearTable, clear_table, why_no_picture
from kiosk.screen.api.showing import as_jpeg
from kiosk.screen.context import GROWN_UPS_ONLY, Context, Here
from kiosk.screen.models import Line, Sent
from kiosk.screen.narrator import Json, line
from kiosk.screen.view import camera_view
from kiosk.station import Arrange, Camera, ForgetCards, Teach, UseCamera, cameras
from kiosk.web.readers import Said, reader
from languages import Text, verbatim, why
from referee.cards import Card
from referee.text.mascots import MASCOTS
from vision.language import Language
from vision.reading.sighting import Sighting
from vision.zones import Zone

router = APIRouter()

_Seats = Annotated[int, Query(ge=2, le=4)]
_PAGES = {"page": Text("The browser's camera"), "phone": Text("The phone")}
_STREAMS = ("http://", "https://", "rtsp://")
_ONE_CAMERA_AT_A_TIME = threading.Lock()  # two may not fit through one USB port
_ONE_SURVEY_AT_A_TIME = threading.Lock()  # reading at every scale is slow


class Places(BaseModel):
    zones: tuple[Zone, ...]
    stacks: tuple[Point, ...]
    card_width: float | None = None
    mat: bool = False


class OfferedCamera(Sent):
    name: str | None
    """None for the one in use."""
    label: Said


class Label(Sent):
    card: str | None
    at: Point


class Survey(Sent):
    suggested: Places
    advice: list[Said]
    spoken: Line | None = None
    """The first advice, for a screen that faces the table."""
    cards: tuple[Label, ...] = ()
    clear: ClearTable | None = None
    """None until a card lies face up to measure it by."""
    found: Places | None = None
    missing: Said | None = None
    """Why no places were found."""


@router.get("/cameras")
def list_cameras(here: Here) -> list[OfferedCamera]:
    if here.is_a_tablet:
        return [OfferedCamera(name=None, label=Text("This tablet"))]
    in_use = _camera_in_use(here)
    label = (
        _label(in_use) if in_use else _PAGES.get(camera_view(here.station.source).kind, Text("This camera"))
    )
    others = [
        OfferedCamera(name=name, label=_label(name)) for name in cameras.camera_names() if name != in_use
    ]
    return [OfferedCamera(name=None, label=label), *others]


@router.get("/cameras/{name}/picture")
def preview(name: str, here: Here) -> Response:
    with _ONE_CAMERA_AT_A_TIME:
        spare = name in cameras.camera_names() and name != _camera_in_use(here)
        return as_jpeg(cameras.preview(name) if spare else None, 480)


@router.post("/camera", dependencies=GROWN_UPS_ONLY)
def use_camera(name: Annotated[str, Body(embed=True, max_length=500)], here: Here) -> None:
    name = name.strip()
    if name not in cameras.camera_names() and not (name.startswith(_STREAMS) and name.isprintable()):
        raise InputError(Text("Type the whole address that the camera app shows, starting with http://"))
    with _ONE_CAMERA_AT_A_TIME:
        here.station.do(UseCamera(name))


@router.get("/survey")
def survey(seats: _Seats, here: Here) -> Survey:
    """What the reader makes of the table now, and the places that would follow from it."""
    suggested = _with_stacks(Profile(zones=starting_zones(seats)))
    with _ONE_SURVEY_AT_A_TIME:
        picture = here.station.picture
        if picture is None:
            return Survey(suggested=suggested, advice=[why_no_picture(here.station.state)])
        sightings = here.station.set_up.reader.read(picture)
    size, found, missing = (picture.shape[1], picture.shape[0]), None, None
    try:
        found = _with_stacks(find_mat(picture, seats) or learn(sightings, size, seats))
    except CalibrationError as error:
        missing = why(error)
    faces = [seen for seen in sightings if not seen.back]
    room = measure(picture, sightings, seats)
    advice = [item.value for item in advise(picture, sightings, room)]
    said = advice[0] if advice else AIMING["fine" if room else "empty"]
    return Survey(
        suggested=suggested,
        advice=advice,
        spoken=Line(**line(said)),
        cards=tuple(Label(card=seen.card and str(seen.card), at=_foot(seen, size)) for seen in faces),
        clear=clear_table(room, seats, size) if room else None,
        found=found,
        missing=missing,
    )


@router.post("/places", dependencies=GROWN_UPS_ONLY)
def save_places(places: Places, here: Here) -> None:
    if not len(places.zones) == len(places.stacks) >= 2:
        raise InputError(Text("Give each of two to four players a zone, and a place for their stack."))
    if not all(is_clear(stack, places.zones) for stack in places.stacks):
        raise InputError(
            Text("A stack lies inside a zone, where its cards would count. Drag it out, or to the edge.")
        )
    _arrange(here, places.model_dump(exclude_unset=True) | {"surroundings": None})
    if here.again and here.again.rules.players != len(places.zones):
        here.news.last_played = None  # somebody has joined or left, so it cannot be the same again


@router.post("/forget-places", dependencies=GROWN_UPS_ONLY)
def forget_places(here: Here) -> None:
    here.station.do(Arrange(here.station.set_up.profile.with_places()))


@router.post("/language", dependencies=GROWN_UPS_ONLY)
def choose_language(language: Annotated[Language, Body(embed=True)], here: Here) -> None:
    _arrange(here, {"language": language})


@router.post("/teach", dependencies=GROWN_UPS_ONLY)
def teach(card: Annotated[str, Body(embed=True, max_length=5)], here: Here) -> None:
    try:
        named = Card.from_code(card)
    except ValueError as error:
        raise InputError(f"{error}.") from error
    here.station.do(Teach(named))


@router.post("/forget-cards", dependencies=GROWN_UPS_ONLY)
def forget_cards(here: Here) -> None:
    here.station.do(ForgetCards())


@router.get("/mat.pdf")
def mat(seats: _Seats, paper: Paper) -> Response:
    return _to_print(mat_pdf(MASCOTS[:seats], paper, reader()), f"war-mat-{seats}-{paper}")


@router.get("/stand.pdf")
def stand(paper: Paper) -> Response:
    return _to_print(stand_pdf(paper, reader()), f"war-stand-{paper}")


def _to_print(pdf: bytes, name: str) -> Response:
    saved_as = {"Content-Disposition": f'attachment; filename="{name}.pdf"'}
    return Response(pdf, headers=saved_as, media_type="application/pdf")


def _arrange(here: Context, changes: Json) -> None:
    here.station.do(Arrange(Profile.model_validate(here.station.set_up.profile.model_dump() | changes)))


def _with_stacks(profile: Profile) -> Places:
    stacks = stack_places(profile.zones)
    return Places(zones=profile.zones, stacks=stacks, card_width=profile.card_width, mat=profile.mat)


def _foot(seen: Sighting, size: tuple[int, int]) -> Point:
    """Where a label hides little of the card."""
    return seen.centre[0] / size[0], min(float(seen.outline[:, 1].max()) / size[1], 0.85)


def _camera_in_use(here: Context) -> str | None:
    source = here.station.source
    return source.name if isinstance(source, Camera) else None


def _label(name: str) -> Text:
    """A stream's address may hold a password."""
    if "://" in name:
        return Text("Phone at {address}", address=urlsplit(name).hostname)
    if name.isdecimal():
        return Text("Camera {number}", number=int(name) + 1)
    return verbatim(name.removeprefix("camera:"))
