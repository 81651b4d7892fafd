"""The results: reading them, exporting them, and the teacher's last word on each."""

from typing import Annotated, Literal

from fastapi import APIRouter, Body, Response

from kiosk.classroom.teacher.api.asking import Here, Sure
from kiosk.classroom.teacher.counts import doubt_about
from kiosk.classroom.teacher.games import Game
from kiosk.classroom.teacher.results import scores
from kiosk.classroom.teacher.spreadsheet import results_sheet, workbook_of
from kiosk.classroom.teacher.view import games
from kiosk.classroom.wire import Counts
from kiosk.storage.spreadsheets import Separator
from kiosk.web.downloads import csv_download, xlsx_download
from kiosk.web.readers import Reply

router = APIRouter()

_Ticket = Annotated[str, Body()]
_DECISIONS = {"void": Game.make_void, "accept": Game.accept, "go-back": Game.go_back}


@router.get("/results")
def results(room: Here) -> list[Reply]:
    return [score._asdict() for score in scores(room.folder.register)]


@router.get("/results.csv")
def spreadsheet(room: Here, separator: Separator = ",") -> Response:
    return csv_download("war-results", results_sheet(scores(room.folder.register)), separator)


@router.get("/results.xlsx")
def workbook(room: Here) -> Response:
    return xlsx_download("class-results", workbook_of(room.folder.register))


@router.get("/results/games")
def every_game(room: Here, round: int | None = None) -> list[Reply]:
    return games(room.folder.register, round)


@router.post("/results/decide")
def decide(
    ticket: _Ticket, decision: Annotated[Literal["void", "accept", "go-back"], Body()], room: Here
) -> None:
    room.change(lambda register: _DECISIONS[decision](register.begun(ticket)[1]))


@router.post("/results/correct")
def correct(ticket: _Ticket, counts: Annotated[Counts, Body()], room: Here, sure: Sure = True) -> Reply:
    played, game = room.folder.register.draft().begun(ticket)
    reported = [sum(game.result.counts)] if game.result else []
    if not sure and (doubt := doubt_about(counts, played.rules_of(game), reported)):
        return {"doubt": doubt}
    room.change(lambda register: register.begun(ticket)[1].correct(counts))
    return {"doubt": None}
