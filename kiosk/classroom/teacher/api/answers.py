"""The pupils' answers in maths games. The projector asks for none of this."""

from dataclasses import asdict
from datetime import date
from typing import Annotated

from fastapi import APIRouter, Query, Response

from kiosk.classroom.teacher.api.asking import Here
from kiosk.classroom.teacher.class_learning import answers_page, class_learning
from kiosk.classroom.teacher.stuck import stuck
from kiosk.classroom.teacher.view import Json
from kiosk.storage.answer_sheets import facts_sheet, pupils_sheet
from kiosk.storage.spreadsheets import Separator
from kiosk.web.downloads import csv_download, xlsx_download
from kiosk.web.readers import Reply

router = APIRouter()


@router.get("/answers")
def answers(room: Here, day: date | None = None) -> Reply:
    return asdict(class_learning(room.folder.register, day)) | {"days": days(room)}


@router.get("/answers/days")
def days(room: Here) -> list[date]:
    with room.lock:
        return room.folder.register.totals.days_with_answers()


@router.get("/answers/page")
def one_page(room: Here, day: date, page: Annotated[int, Query(ge=0)] = 0) -> Reply:
    with room.lock:
        return asdict(answers_page(room.folder.register, day, page))


@router.get("/answers/stuck")
def who_is_stuck(room: Here) -> list[Json]:
    return [one._asdict() for one in stuck(room)]


@router.get("/answers/pupils.csv")
def each_pupil(room: Here, day: date | None = None, separator: Separator = ",") -> Response:
    sheet = pupils_sheet(class_learning(room.folder.register, day))
    return csv_download(_saved_as("pupils", day), sheet, separator)


@router.get("/answers/facts.csv")
def each_fact(room: Here, day: date | None = None, separator: Separator = ",") -> Response:
    sheet = facts_sheet(class_learning(room.folder.register, day))
    return csv_download(_saved_as("facts", day), sheet, separator)


@router.get("/answers/pupils.xlsx")
def each_pupil_for_excel(room: Here, day: date | None = None) -> Response:
    return xlsx_download(_saved_as("pupils", day), [pupils_sheet(class_learning(room.folder.register, day))])


@router.get("/answers/facts.xlsx")
def each_fact_for_excel(room: Here, day: date | None = None) -> Response:
    return xlsx_download(_saved_as("facts", day), [facts_sheet(class_learning(room.folder.register, day))])


def _saved_as(name: str, day: date | None) -> str:
    return f"maths-{name}-{day}" if day else f"maths-{name}"
