"""What a tablet asks for beyond a table's own routes, and which of those it may not have."""

import hmac
from dataclasses import dataclass, field
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Body, Depends, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse

from kiosk.classroom.keys import RoomKey, plain_letters
from kiosk.classroom.tablets.tablet import Tablet
from kiosk.classroom.tablets.tablets import Tablets
from kiosk.errors import InputError
from kiosk.screen.models import Shown
from kiosk.web.guard import PAIRED_FOR
from kiosk.web.rate import Rate
from kiosk.web.readers import reader
from languages import Text

router = APIRouter()

# These reach the computer that all the tables share, or would let one pupil lock or wipe a table.
WITHHELD = (
    "/camera",
    "/camera/pair",
    "/cameras/{name}/picture",
    "/classroom",
    "/delete",
    "/phones/addresses",
    "/phones/let-in",
    "/phones/shut-out",
    "/pin",
    "/quit",
)
_WITHHOLDING = Text("A tablet in a classroom cannot do that. Ask the teacher.")
_MOST_TRIES = 30  # a second, at which guessing a code would take a year


@dataclass
class Entrance:
    tablets: Tablets
    key: RoomKey
    warns: bool
    secure_url: str = ""
    tries: Rate = field(default_factory=lambda: Rate(_MOST_TRIES))

    @property
    def cookie(self) -> str:
        """A browser keeps one cookie of a name for all of a computer's ports, and so all its classrooms."""
        return f"wartable-tablet-{self.key.name}"

    def tablet_of(self, request: Request) -> Tablet | None:
        return self.tablets.find(request.cookies.get(self.cookie, ""))


class Known(Shown):
    joined: bool
    number: int | None
    """None until the teacher has answered."""
    secure: str
    """Where this same table is served to a browser that is to give its camera."""
    warns: bool
    """The certificate there is the computer's own, so the browser will warn about it."""
    unclaimed: list[int]
    """The tables that are waiting for their tablets to come back."""
    top_it: bool


async def _entrance(request: Request) -> Entrance:
    entrance: Entrance = request.app.state.entrance
    return entrance


Here = Annotated[Entrance, Depends(_entrance)]


@router.get("/tablet")
async def known(request: Request, here: Here) -> Known:
    tablet = here.tablet_of(request)
    return Known(
        joined=tablet is not None,
        number=tablet.number if tablet else None,
        secure=here.secure_url,
        warns=here.warns,
        unclaimed=here.tablets.unclaimed,
        top_it=reader().top_it,
    )


@router.post("/tablet")
async def join(
    code: Annotated[str, Body(max_length=40)],
    request: Request,
    response: Response,
    here: Here,
    table: Annotated[int | None, Body()] = None,
) -> None:
    """As a new table, or as an unclaimed `table`. One that has joined already stays the table that it is."""
    if here.tablet_of(request):
        return
    here.tries.count()
    if not hmac.compare_digest(plain_letters(code).encode(), here.key.for_tablets.encode()):
        raise InputError(
            Text("That is not this classroom's code. Copy the six letters after the / on the board.")
        )
    secret = await run_in_threadpool(
        here.tablets.add if table is None else partial(here.tablets.claim, table)
    )
    # Not `secure`, since a tablet is the same table with its camera, over HTTPS, and without.
    # So it may be overheard, and opens no picture: see pictures.py.
    response.set_cookie(here.cookie, secret, PAIRED_FOR, httponly=True, samesite="lax")


def refusals() -> APIRouter:
    """To be tried before a table's own routes."""

    async def refuse() -> Response:
        return JSONResponse({"error": reader().say(_WITHHOLDING)}, 403)

    refusing = APIRouter()
    for path in WITHHELD:
        refusing.add_api_route(path, refuse, methods=["GET", "POST"])
    return refusing
