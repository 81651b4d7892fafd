"""What the routes share."""

from typing import Annotated

from fastapi import Body, Depends, Request

from kiosk.classroom.teacher.room import Room


async def _room(request: Request) -> Room:
    room: Room = request.app.state.room
    return room


Here = Annotated[Room, Depends(_room)]
On = Annotated[bool, Body(embed=True)]
Table = Annotated[int, Body(embed=True)]
Name = Annotated[str, Body(embed=True)]
Sure = Annotated[bool, Body()]
"""If not, a count that does not add up is refused, with a `doubt`."""
