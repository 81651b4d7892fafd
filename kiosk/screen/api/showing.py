"""What a page sees and hears: the stream of views, the camera's picture and the voice's clips."""

import asyncio
import json
from collections.abc import AsyncIterator
from typing import Annotated

import cv2
from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import StreamingResponse

from kiosk.screen.context import Here
from kiosk.screen.speech import read_clip
from kiosk.screen.view import view
from vision.layout import Picture

router = APIRouter()

_LOOK_EVERY = 0.05  # seconds
_LOOKS_BETWEEN_BEATS = 40


@router.get("/views")
async def views(request: Request, here: Here) -> StreamingResponse:
    """Server-sent events. A slow page misses views and a dead one is dropped; the game waits for neither."""

    async def stream() -> AsyncIterator[str]:
        with here.page_open():
            yield "retry: 1000\n\n"
            sent, quiet = "", 0
            while request.scope["door"].is_open:
                latest, quiet = json.dumps(view(here)), quiet + 1
                if latest != sent or quiet >= _LOOKS_BETWEEN_BEATS:
                    sent, quiet = latest, 0
                    yield f"data: {latest}\n\n"
                await asyncio.sleep(_LOOK_EVERY)

    return StreamingResponse(stream(), media_type="text/event-stream")


@router.get("/picture")
def picture(here: Here, width: Annotated[int, Query(ge=16, le=1920)] = 640) -> Response:
    return as_jpeg(here.station.picture, width)


@router.get("/voice/{name}")
def clip(name: str) -> Response:
    found = read_clip(name)
    return Response(found, 200 if found else 404, {"Cache-Control": "max-age=86400"}, "audio/ogg")


def as_jpeg(whole: Picture | None, width: int) -> Response:
    if whole is None:
        return Response(status_code=204)
    zoom = min(1.0, width / whole.shape[1])
    small = cv2.resize(whole, None, fx=zoom, fy=zoom)
    return Response(
        cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, 75])[1].tobytes(), media_type="image/jpeg"
    )
