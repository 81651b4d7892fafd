"""What the routes share."""

from typing import Annotated

from fastapi import Body, Depends, Request

from kiosk.classroom.teacher.room import Room
from kiosk.errors import InputError
from languages import Text


async def _room(request: Request) -> Room:
    room: Room = request.app.state.room
    return room


async def _room_as_shown(request: Request) -> Room:
    """A page says which class it shows, since the teacher's phone may have chosen another."""
    room = await _room(request)
    if request.method == "POST" and request.headers.get("x-class") not in (None, room.folder.register.id):
        raise InputError(Text("Another class has been chosen since. Nothing was changed."))
    return room


Here = Annotated[Room, Depends(_room_as_shown)]
InAnyClass = Annotated[Room, Depends(_room)]
On = Annotated[bool, Body(embed=True)]
Table = Annotated[int, Body(embed=True)]
Name = Annotated[str, Body(embed=True)]
Sure = Annotated[bool, Body()]
"""If not, a count that does not add up is refused, with a `doubt`."""
