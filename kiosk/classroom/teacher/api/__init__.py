"""What the teacher's page asks for."""

from fastapi import APIRouter

from kiosk.classroom.teacher.api import (
    answers,
    classes,
    computer,
    levels,
    lists,
    progress,
    pupils,
    results,
    room,
    rounds,
)

router = APIRouter()
for part in (answers, classes, computer, levels, lists, progress, pupils, results, room, rounds):
    router.include_router(part.router)
