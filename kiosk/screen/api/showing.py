"""What a page sees and hears: the stream of views, the camera's picture and the voice's clips."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial
from typing import Annotated

import cv2
from fastapi import APIRouter, Query, Request, Response
from sse_starlette import EventSourceResponse, ServerSentEvent

from kiosk.screen.context import Here
from kiosk.screen.models import Line
from kiosk.screen.narrator import own_line
from kiosk.screen.own_language import tables_language
from kiosk.screen.recordings import read_clip
from kiosk.screen.view import View, view
from kiosk.web.readers import reader, reading_in
from vision.arrays import Picture

router = APIRouter()

# Seconds.
_LOOK_EVERY = 1.0  # for what no station publishes, such as a board that is unplugged
_BEAT_EVERY = 2


@router.get("/views", response_model=View)
async def views(
    request: Request, here: Here, beats: bool = False, speaks: bool = False, follows: bool = False
) -> Response:
    """A server-sent event for each change. A slow page misses views, and the game does not wait for it.

    With `beats`, a `beat` event tells a page that the table is still there. While a caller `speaks`, a phone
    that is the camera does not. One that `follows` the children gets a game in the language that they share.
    """

    def as_json() -> str:
        published, own = here.news.latest, reader().code
        is_theirs = follows and here.overruled_in != published.state.sitting
        with reading_in(tables_language(published.state, own) if is_theirs else own):
            return view(here, published).model_dump_json(by_alias=True)

    async def stream() -> AsyncIterator[ServerSentEvent]:
        loop, changed = asyncio.get_running_loop(), asyncio.Event()

        def wake() -> None:
            with suppress(RuntimeError):  # the server has just stopped
                loop.call_soon_threadsafe(changed.set)

        with here.page_open(speaks), here.news.following(wake):
            sent = None
            while request.scope["guard"].is_open and here.is_open:
                changed.clear()
                if (latest := as_json()) != sent:
                    sent = latest
                    yield ServerSentEvent(latest, sep="\n")
                look_again = loop.call_later(_LOOK_EVERY, changed.set)
                await changed.wait()
                look_again.cancel()

    beat = partial(ServerSentEvent, "{}", event="beat", sep="\n") if beats else None
    return EventSourceResponse(stream(), ping=_BEAT_EVERY, ping_message_factory=beat, sep="\n")


@router.post("/locale/keep")
def keep_own_language(here: Here) -> None:
    """Until the next agreement, each device shows its own language, whichever the children share."""
    here.overruled_in = here.station.state.sitting


@router.get("/picture")
def picture(here: Here, width: Annotated[int, Query(ge=16, le=1920)] = 640) -> Response:
    return as_jpeg(here.station.picture, width)


@router.get("/line")
def spoken_line(text: Annotated[str, Query(max_length=300)]) -> Line:
    """For words that are in no view, such as a number that is being typed."""
    return Line(**own_line(text))


@router.get("/voice/{name}")
def clip(name: str) -> Response:
    found = read_clip(name)
    return Response(found, 200 if found else 404, {"Cache-Control": "max-age=86400"}, "audio/mpeg")


def as_jpeg(whole: Picture | None, width: int) -> Response:
    if whole is None:
        return Response(status_code=204)
    zoom = min(1.0, width / whole.shape[1])
    small = cv2.resize(whole, None, fx=zoom, fy=zoom)
    return Response(
        cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, 75])[1].tobytes(), media_type="image/jpeg"
    )
