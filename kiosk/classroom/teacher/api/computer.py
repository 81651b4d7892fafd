"""The teacher's computer: its address, its tablets, her own phone, and stopping the classroom."""

from typing import Annotated

from fastapi import APIRouter, Body, Depends, Request

from kiosk.classroom.teacher import class_list
from kiosk.classroom.teacher.api.asking import Table
from kiosk.classroom.teacher.ways_in import WaysIn
from kiosk.errors import InputError
from kiosk.screen.api.grown_ups import Joining, addresses_for_phones, joining, qr_code
from languages import Text

router = APIRouter()
router.add_api_route("/phones/addresses", addresses_for_phones)

MOST_BYTES = 2 * class_list.MOST_BYTES  # a class list is sent as base64


async def _ways_in(request: Request) -> WaysIn:
    ways_in: WaysIn = request.app.state.ways_in
    return ways_in


Ways = Annotated[WaysIn, Depends(_ways_in)]


@router.get("/tablets")
def offer_to_tablets(ways: Ways) -> dict[str, str | None]:
    """Each is null if no tablets are served."""
    link = ways.tablet_link
    return {"link": link, "address": link and link.removeprefix("http://"), "code": link and qr_code(link)}


@router.post("/address")
def choose_address(address: Annotated[str, Body(embed=True)], ways: Ways) -> None:
    ways.choose(address)


@router.post("/table/free")
def free(table: Table, ways: Ways) -> None:
    if not ways.served:
        raise InputError(Text("This computer serves no tablets."))
    ways.served.tablets.free(table)


@router.post("/phones/let-in")
def let_a_phone_in(
    request: Request, ways: Ways, address: Annotated[str | None, Body(embed=True)] = None
) -> Joining:
    ways.phones.let_in(request.app, address, MOST_BYTES)
    return joining(ways.phones)


@router.post("/phones/shut-out")
def shut_phones_out(ways: Ways) -> None:
    ways.phones.shut_out()


@router.post("/notices/read")
def dismiss_notices(ways: Ways) -> None:
    ways.notices.clear()


@router.post("/stop")
def stop(request: Request) -> None:
    if request.scope["guard"].is_for_phones:
        raise InputError(Text("Stop the classroom on the computer, since a phone could not start it again."))
    request.app.state.stopping.set()
