"""Preferences, the PIN, letting a phone join, opening the classroom, and quitting."""

import re
from typing import Annotated

import segno
from fastapi import APIRouter, Body, Request

from kiosk.errors import InputError
from kiosk.screen.context import GROWN_UPS_ONLY, AskGrownUp, Here
from kiosk.screen.models import Sent
from kiosk.screen.pin import hash_pin
from kiosk.web.network import private_addresses
from kiosk.web.phones import Phones
from languages import Text

router = APIRouter()

_FOR_ANYONE = {"volume", "voice", "count_in", "guess_first"}


class Joining(Sent):
    link: str
    code: str
    address: str | None
    addresses: list[str]
    warns: bool
    """The certificate is the table's own, so the phone's browser will warn about it."""


class Opened(Sent):
    url: str
    """Of the teacher's page."""


@router.post("/preferences")
def prefer(changes: dict[str, bool | int | str], here: Here, grown_up: AskGrownUp) -> None:
    if not changes.keys() <= {*_FOR_ANYONE, "casino"}:
        raise InputError(f"The preferences are casino, {', '.join(sorted(_FOR_ANYONE))}.")  # english
    if "casino" in changes:
        if here.is_a_tablet:
            raise InputError(Text("Casino War is not played in a classroom."))
        grown_up()
    here.prefer(changes)


@router.post("/pin", dependencies=GROWN_UPS_ONLY)
def set_pin(here: Here, pin: Annotated[str | None, Body(embed=True)] = None) -> None:
    if pin is not None and not re.fullmatch("[0-9]{4,8}", pin):
        raise InputError(Text("A PIN is four to eight digits."))
    here.prefer({"pin": pin and hash_pin(pin)})


@router.post("/phones/let-in", dependencies=GROWN_UPS_ONLY)
def let_phones_in(
    request: Request, here: Here, address: Annotated[str | None, Body(embed=True)] = None
) -> Joining:
    here.phones.let_in(request.app, address)
    return joining(here.phones)


@router.get("/phones/addresses")
def addresses_for_phones() -> list[str]:
    """A page that shows a code asks again and again, to know when the code is out of date."""
    return private_addresses()


def joining(phones: Phones, fragment: str = "") -> Joining:
    link = f"{phones.link}{fragment}"
    return Joining(
        link=link,
        code=qr_code(link),
        address=phones.address,
        addresses=private_addresses(),
        warns=not phones.certificate,
    )


def qr_code(link: str) -> str:
    """For an image's `src`."""
    return segno.make_qr(link, error="m").svg_data_uri(light="white", omitsize=True)


@router.post("/phones/shut-out", dependencies=GROWN_UPS_ONLY)
def shut_phones_out(here: Here) -> None:
    here.phones.shut_out()
    here.paired.forget()


@router.post("/classroom", dependencies=GROWN_UPS_ONLY)
def open_the_classroom(request: Request, here: Here) -> Opened:
    """If it is open already, however it was started, this only says where."""
    if not here.classroom or request.scope["guard"].is_for_phones:
        raise InputError(Text("Open the classroom from the start page, on the computer itself."))
    return Opened(url=here.classroom.open())


@router.post("/quit", dependencies=GROWN_UPS_ONLY)
def quit_the_program(here: Here) -> None:
    here.station.stop()


@router.post("/notices/read")
def dismiss_notices(here: Here) -> None:
    here.station.journal.notices.clear()
