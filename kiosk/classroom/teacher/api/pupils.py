"""The class, and each pupil in it. Wherever a pupil is named, their id will do."""

from collections import defaultdict
from datetime import date
from typing import Annotated

from fastapi import APIRouter, Body

from kiosk.classroom.teacher.api.asking import Here, Name
from kiosk.classroom.teacher.class_list import checked_names
from kiosk.classroom.teacher.games import Game
from kiosk.classroom.teacher.matching import is_another_class, match
from kiosk.classroom.teacher.pupils import Pupil
from kiosk.classroom.teacher.register import Register
from kiosk.classroom.teacher.view import Json, level_view
from kiosk.errors import InputError
from kiosk.web.readers import Reply
from languages import Text

router = APIRouter()

_Names = Annotated[list[str], Body(embed=True)]


@router.post("/class/match")
def match_class(names: _Names, room: Here) -> Reply:
    """Which pupil each name is, and what the teacher must be asked. It keeps nothing."""
    register = room.folder.register
    rows = match(names, register.pupils, register.leavers)
    staying, seats = {row.pupil.id for row in rows if row.pupil}, _seats(register)
    return {
        "rows": [
            {
                "name": row.name,
                "pupil": row.pupil and row.pupil.id,
                "doubt": row.doubt,
                "choices": [_choice(register, pupil, seats[pupil.id]) for pupil in row.choices],
            }
            for row in rows
        ],
        "leaving": [{"id": one.id, "name": one.name} for one in register.pupils if one.id not in staying],
        "newClass": is_another_class(rows, register.pupils),
    }


@router.post("/class")
def set_class(names: _Names, room: Here, pupils: Annotated[list[str | None] | None, Body()] = None) -> Json:
    """The reply has the names as they were kept: a second Sam is numbered."""
    kept = checked_names(names)
    room.change(lambda register: register.set_class(kept, room.connected, pupils))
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
    with room.changing() as classes:
        classes.delete_pupil(name, room.connected)


@router.post("/class/delete")
def delete_class(room: Here, id: Annotated[str | None, Body(embed=True)] = None) -> None:
    with room.changing() as classes:
        classes.delete_class(id, room.connected)


def _seats(register: Register) -> dict[str, list[tuple[date, Game]]]:
    seats = defaultdict(list)
    for played in register.rounds:
        for game in played.games if played.phase != "ready" else ():
            for pupil in game.pupils:
                seats[pupil].append((played.date, game))
    return seats


def _choice(register: Register, pupil: Pupil, seats: list[tuple[date, Game]]) -> Json:
    """With whatever may tell them from a namesake."""
    last, table = (seats[-1][0], seats[-1][1].pupils) if seats else (None, ())
    return {
        "id": pupil.id,
        "name": pupil.name,
        "left": pupil in register.leavers,
        "level": level_view(pupil.level),
        "rounds": len(seats),
        "last": last,
        "against": register.names(other for other in table if other != pupil.id),
    }
