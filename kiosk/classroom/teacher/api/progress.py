"""Progress over the weeks, of the class and of each pupil. The projector asks for none of this."""

from dataclasses import asdict

from fastapi import APIRouter

from kiosk.classroom.teacher.api.asking import Here
from kiosk.classroom.teacher.pupils import Pupil
from kiosk.classroom.teacher.room import Room
from kiosk.classroom.teacher.view import Json
from kiosk.progress import Summary, latest_week, progress_of
from kiosk.progress.take_home import TakeHome, take_home
from kiosk.web.readers import Reply, reader
from languages.catalogue import catalogue

router = APIRouter()


@router.get("/progress")
def progress(room: Here, child: str | None = None) -> Reply:
    pupils = _summed_up(room, child)
    together = progress_of(*(summary for _, summary in pupils))
    return asdict(together) | {"pupils": [_row(*one) for one in pupils]}


@router.get("/take-home")
def pages_to_take_home(room: Here, child: str | None = None) -> list[TakeHome]:
    def page(pupil: Pupil, summary: Summary) -> TakeHome:
        language = catalogue(pupil.language, top_it=reader().top_it) if pupil.language else reader()
        return take_home(pupil.name, summary, language, pupil.level.tables)

    return [page(*one) for one in _summed_up(room, child)]


def _summed_up(room: Room, child: str | None) -> list[tuple[Pupil, Summary]]:
    """One pupil, or all who are on the list."""
    with room.lock:
        register = room.folder.register
        pupils = register.pupils if child is None else [register.pupil(child)]
        totals = register.totals
        return [(pupil, totals.summary(pupil.id)) for pupil in pupils]


def _row(pupil: Pupil, summary: Summary) -> Json:
    week = latest_week(summary)
    figures = {"week": week and asdict(week), "known": summary.known, "coming_back": len(summary.coming_back)}
    return {"id": pupil.id, "name": pupil.name, **figures}
