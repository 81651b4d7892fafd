"""The pupils' answers in maths games. The projector asks for none of this."""

from dataclasses import asdict
from datetime import date

from fastapi import APIRouter, Response

from kiosk.classroom.teacher.api.asking import Here
from kiosk.classroom.teacher.class_learning import class_learning, days_with_answers
from kiosk.classroom.teacher.stuck import stuck
from kiosk.classroom.teacher.view import Json
from kiosk.storage.spreadsheets import Separator, facts_sheet, tallies_sheet
from kiosk.web.readers import Reply, reader

router = APIRouter()


@router.get("/answers")
def answers(room: Here, day: date | None = None) -> Reply:
    register = room.folder.register
    return asdict(class_learning(register, day)) | {"days": days_with_answers(register)}


@router.get("/answers/stuck")
def who_is_stuck(room: Here) -> list[Json]:
    return [one._asdict() for one in stuck(room)]


@router.get("/answers/pupils.csv")
def each_pupil(room: Here, day: date | None = None, separator: Separator = ",") -> Response:
    learnt = class_learning(room.folder.register, day)
    return _download(tallies_sheet(learnt, separator, reader()), "pupils", day)


@router.get("/answers/facts.csv")
def each_fact(room: Here, day: date | None = None, separator: Separator = ",") -> Response:
    learnt = class_learning(room.folder.register, day)
    return _download(facts_sheet(learnt, separator, reader()), "facts", day)


def _download(sheet: bytes, name: str, day: date | None) -> Response:
    saved_as = f"maths-{name}-{day}.csv" if day else f"maths-{name}.csv"
    headers = {"Content-Disposition": f'attachment; filename="{saved_as}"'}
    return Response(sheet, headers=headers, media_type="text/csv")
