"""The class, and each pupil in it."""

from typing import Annotated

from fastapi import APIRouter, Body

from kiosk.classroom.teacher.api.asking import Here, Name
from kiosk.classroom.teacher.class_list import checked_names
from kiosk.classroom.teacher.register import Register
from kiosk.classroom.teacher.view import Json
from kiosk.errors import InputError
from languages import Text

router = APIRouter()


@router.post("/class")
def set_class(names: Annotated[list[str], Body(embed=True)], room: Here) -> Json:
    """The reply has the names as they were kept: a second Sam is numbered."""
    kept = checked_names(names)
    room.change(lambda register: register.set_class(kept, room.connected))
    return {"names": kept}


@router.post("/class/mark")
def mark(name: Name, present: Annotated[bool, Body()], room: Here) -> None:
    room.change(lambda register: register.mark(name, present, room.connected, room.clock()))


@router.post("/class/rename")
def rename(name: Name, to: Name, room: Here) -> None:
    if not (new := checked_names([to])):
        raise InputError(Text("Type the new name."))
    room.change(lambda register: register.rename(name, new[0]))


@router.post("/class/apart")
def keep_apart(names: Annotated[tuple[str, str], Body()], on: Annotated[bool, Body()], room: Here) -> None:
    room.change(lambda register: register.keep_apart(names, on, room.connected))


@router.post("/class/delete-pupil")
def delete_pupil(name: Name, room: Here) -> None:
    """Also one whose name only the tables still have."""
    if not name.strip():
        raise InputError(Text("Type the pupil's name."))
    room.change(lambda register: register.delete_pupil(name, room.connected))


@router.post("/class/delete")
def delete_class(room: Here) -> None:
    room.change(Register.delete_class)
