"""The pupils' levels and languages. With no `pupils`, each route is for the whole class."""

from dataclasses import replace

from fastapi import APIRouter
from pydantic import BaseModel, TypeAdapter

from kiosk.classroom.teacher.api.asking import Here
from kiosk.storage.levels import CheckedLanguage, CheckedLevel
from referee.quizzing.levels import Form, Level

router = APIRouter()

_LEVEL: TypeAdapter[Level] = TypeAdapter(CheckedLevel)


class _Some(BaseModel, extra="forbid"):
    pupils: list[str] | None = None


class NewLevel(_Some):
    form: Form | None = None
    tables: tuple[int, ...] = ()


class _Language(_Some):
    language: CheckedLanguage


@router.post("/class/level")
def set_level(asked: NewLevel, room: Here) -> None:
    """What is left out stays as it is, so that this week's table changes nobody's form."""
    checked = _LEVEL.validate_python(Level(asked.form, asked.tables))
    parts = {key: getattr(checked, key) for key in asked.model_fields_set - {"pupils"}}
    room.change(lambda register: register.set_levels(asked.pupils, lambda one: replace(one.level, **parts)))


@router.post("/class/language")
def set_language(asked: _Language, room: Here) -> None:
    room.change(lambda register: register.set_language(asked.pupils, asked.language))


@router.post("/class/accept")
def accept_suggestions(asked: _Some, room: Here) -> None:
    room.change(lambda register: register.accept_suggestions(asked.pupils))
