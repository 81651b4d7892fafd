"""The room: its views, and each table in it."""

import asyncio
import json
from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import APIRouter, Body, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse

from kiosk.classroom.teacher.api.asking import Here, On, Sure, Table
from kiosk.classroom.teacher.counts import doubt_at_table
from kiosk.classroom.teacher.view import Json
from kiosk.classroom.wire import Counts, Plain
from kiosk.web.readers import Reply, reader

router = APIRouter()

# Seconds. A large room is looked at less often, or drawing it would starve its tables.
_LOOK_EVERY, _LOOK_PER_TABLE = 0.05, 0.0005
_BEAT_EVERY = 2.0


@router.get("/views")
async def views(request: Request) -> StreamingResponse:
    """Server-sent events. A slow page misses views, and the room does not wait for it."""

    async def stream() -> AsyncIterator[str]:
        sent, quiet = None, 0.0
        while request.scope["guard"].is_open:
            latest = await run_in_threadpool(request.app.state.viewer)
            if latest != sent or quiet >= _BEAT_EVERY:
                sent, quiet = latest, 0.0
                yield await run_in_threadpool(_event, latest)
            rest = _LOOK_EVERY + _LOOK_PER_TABLE * len(latest["tables"])
            quiet += rest
            await asyncio.sleep(rest)

    return StreamingResponse(stream(), media_type="text/event-stream")


def _event(view: Json) -> str:
    return f"data: {json.dumps(reader().say_all(view))}\n\n"


@router.post("/top-it")
def top_it(on: On, room: Here) -> None:
    room.change(lambda register: setattr(register, "top_it", on))


@router.post("/mute")
def mute(on: On, room: Here) -> None:
    with room.changing() as classes:
        classes.muted = on


@router.post("/joining")
def joining(on: On, room: Here) -> None:
    room.let_tables_join(on)


@router.post("/table/settle")
def settle(
    table: Table,
    matter: Annotated[str, Body()],
    room: Here,
    option: Annotated[Plain, Body()] = "",
    counts: Annotated[Counts, Body()] = (),
    sure: Sure = True,
) -> Reply:
    """`option` is an option's `key`, or its `text` as this reader was sent it."""
    report = room.line(table).report
    if counts and not sure and (doubt := doubt_at_table(counts, room.folder.register, report)):
        return {"doubt": doubt}
    offered = [one.text for one in report.matter.options] if report.matter else []
    keys = {reader().say(text): text for text in offered if option not in offered}
    room.settle(table, matter, keys.get(option, option), counts)
    return {"doubt": None}


@router.post("/table/remove")
def remove(table: Table, room: Here) -> None:
    room.remove(table)


@router.get("/table/photo.jpg")
def photo(table: int, room: Here) -> Response:
    jpeg = room.line(table).photo
    return Response(jpeg, 200 if jpeg else 204, media_type="image/jpeg")
