"""The teacher's several classes."""

from typing import Annotated

from fastapi import APIRouter, Body

from kiosk.classroom.teacher.api.asking import InAnyClass, Name
from kiosk.classroom.teacher.class_list import checked_names
from kiosk.classroom.teacher.view import Json

router = APIRouter()

_Id = Annotated[str, Body(embed=True)]


@router.post("/classes/add")
def add(name: Name, room: InAnyClass, names: Annotated[tuple[str, ...], Body()] = ()) -> Json:
    kept = checked_names(names)
    with room.changing() as classes:
        added = classes.add(name, room.clock())
        added.set_class(kept, room.connected)
    return {"id": added.id}


@router.post("/classes/rename")
def rename(id: _Id, name: Name, room: InAnyClass) -> None:
    with room.changing() as classes:
        classes.rename(id, name)


@router.post("/classes/switch")
def switch(id: _Id, room: InAnyClass) -> None:
    with room.changing() as classes:
        classes.switch(id, room.connected, room.clock())
