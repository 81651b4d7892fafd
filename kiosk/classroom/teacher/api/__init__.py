"""What the teacher's page asks for."""

from fastapi import APIRouter

from kiosk.classroom.teacher.api import answers, pupils, results, room, rounds

router = APIRouter()
for part in (answers, pupils, results, room, rounds):
    router.include_router(part.router)
