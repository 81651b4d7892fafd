"""The journal: the history that settles an argument, past games, their exports and their deletion."""

from dataclasses import asdict, dataclass, fields, replace
from typing import Annotated, Literal

from fastapi import APIRouter, Body, Query, Request, Response

from kiosk.errors import InputError
from kiosk.family import Family, delete_the_family
from kiosk.journal import (
    History,
    Moment,
    PastGame,
    as_record,
    as_report,
    delete_tablets_games,
    delete_tablets_photos,
    learning_in,
)
from kiosk.journal.answers import answers_by_name
from kiosk.screen.context import GROWN_UPS_ONLY, Context, Here
from kiosk.screen.models import Seat, Sent
from kiosk.screen.narrator import Narrator
from kiosk.screen.titles import title
from kiosk.screen.view import seats
from kiosk.station import Agree, Leave
from kiosk.storage.answer_sheets import facts_sheet, game_sheets
from kiosk.storage.spreadsheets import Separator
from kiosk.web.downloads import csv_download, xlsx_download
from kiosk.web.readers import Said, reader
from languages import Text
from referee.cards import BLACK, RANK_CODES, RED
from referee.quizzing.learning import Learning
from referee.rulings import Counts
from referee.text.agreement import agreement, arguments

router = APIRouter()

_AS_TAPPED = {"JOKER", *(rank + colour for rank in RANK_CODES.values() for colour in ("", RED, BLACK))}
_NO_EVIDENCE = {
    "topic": "peeking",
    "question": Text("Did somebody peek, or swap a card?"),
    "answer": Text(
        "I can't tell. I see only the cards that land face up on the table. "
        "If one turns up that should not, I note it beside that flip."
    ),
}


class Summary(Sent):
    number: int
    started: str
    title: Said
    seats: list[Seat]
    counts: Counts
    """Of its last game."""
    is_match: bool
    over: bool
    winner: int | None
    result: Said


@dataclass(frozen=True)
class Evidence(Moment):
    __pydantic_config__ = Sent.model_config

    text: Said
    rules: tuple[Said, ...] = ()
    noticed: tuple[Said, ...] = ()
    unknown: tuple[Said, ...] = ()
    questions: tuple[Said, ...] = ()
    """What each of its `marks` was an answer to."""


class Argument(Sent):
    topic: str
    question: Said
    answer: Said


class Past(Summary):
    moments: list[Evidence]
    leads: tuple[tuple[tuple[int, Counts], ...], ...]
    agreement: list[Said]
    arguments: list[Argument]
    learning: Learning


@router.get("/games")
def games(
    here: Here, before: int | None = None, most: Annotated[int | None, Query(ge=1)] = None
) -> list[Summary]:
    """The latest `most`, of those whose numbers are `before` one."""
    numbers = [one for one in here.station.journal.numbers() if before is None or one < before][:most]
    return list(map(summary_of, here.station.journal.games(numbers, _names(here))))


@router.get("/games/{number}")
def history(number: int, request: Request, here: Here) -> Past:
    past = _with_allowed_photos(request, _history(here, number))
    wording = Narrator(Agree(past.summary.rules, past.summary.names)).wording
    return Past(
        **dict(summary_of(past.summary)),
        moments=list(map(evidence, past.moments)),
        leads=past.leads,
        agreement=agreement(wording),
        arguments=[Argument(**one) for one in (*(one._asdict() for one in arguments(wording)), _NO_EVIDENCE)],
        learning=reader().say_all(asdict(learning_in(past))),
    )


@router.get("/games/{number}/record")
def record(number: int, here: Here) -> Response:
    return _download(as_record(_history(here, number)), f"{number}.txt", "text/plain")


@router.get("/games/{number}/report")
def report(number: int, request: Request, here: Here) -> Response:
    past = _with_allowed_photos(request, _history(here, number))
    # The journal does not know a game's deck, so its cards are lettered as the page letters them.
    html = as_report(past, here.station.journal.photo, reader(), here.station.set_up.profile.language)
    return _download(html, f"{number}.html", "text/html")


@router.get("/games/{number}/answers")
def answers(number: int, here: Here, separator: Separator = ",") -> Response:
    sheet = facts_sheet(learning_in(_history(here, number)))
    return csv_download(_saved_as(f"{number}-answers"), sheet, separator)


@router.get("/games/{number}/answers.xlsx")
def answers_for_excel(number: int, here: Here) -> Response:
    return xlsx_download(_saved_as(f"{number}-answers"), game_sheets(answers_by_name(_history(here, number))))


@router.get("/photos/{name}")
def photo(name: str, here: Here) -> Response:
    jpeg = here.station.journal.photo(name)
    return Response(jpeg, 200 if jpeg else 404, media_type="image/jpeg")


@router.post("/delete", dependencies=GROWN_UPS_ONLY)
def delete(what: Annotated[int | Literal["photos", "everything"], Body(embed=True)], here: Here) -> None:
    journal = here.station.journal
    if what == "photos":
        here.station.delete_photos()
        delete_tablets_photos(here.station.folder)
        return
    if what in ("everything", here.station.state.game):
        put_away_the_game(here)
    if what == "everything":
        journal.delete_everything()
        here.recall_last_game()
        delete_the_family(here.station.folder)
        delete_tablets_games(here.station.folder)
    else:
        journal.delete(what)
        here.recall_last_game()
        Family(here.station.folder, journal).forget_deleted_games()


def _names(here: Context) -> dict[int, dict[int, str]]:
    return here.family.names() if here.family else {}


def _history(here: Context, number: int) -> History:
    """In a classroom, the answers of an earlier game are other pupils', and only the teacher's to see."""
    past, state = here.station.journal.history(number, _names(here).get(number)), here.station.state
    if state.table_number is None or number == state.game:
        return past
    return replace(past, moments=tuple(replace(moment, marks=()) for moment in past.moments))


def _with_allowed_photos(request: Request, past: History) -> History:
    """The server of a classroom's tablets says who may see pictures. Elsewhere, all who get in may."""
    if request.scope.get("may_see_pictures", lambda: True)():
        return past
    return replace(past, moments=tuple(replace(moment, photo=None, clip=None) for moment in past.moments))


def put_away_the_game(here: Context) -> None:
    state = here.station.state
    if state.stage == "game" and not state.over:
        raise InputError(Text("That would delete the game in play. Finish it or leave it first."))
    here.station.do(Leave())


def summary_of(game: PastGame) -> Summary:
    return Summary(
        number=game.game,
        started=game.started.isoformat(),
        title=title(game.rules),
        seats=seats(Agree(game.rules, game.names)),
        counts=game.counts,
        is_match=game.rules.is_match,
        over=game.over,
        winner=game.winner,
        result=game.result,
    )


def evidence(moment: Moment) -> Evidence:
    told = {field.name: getattr(moment, field.name) for field in fields(moment)}
    questions = tuple(mark.question for mark in moment.marks)
    return Evidence(**told, unknown=tuple(_unknown(moment)), questions=questions)


def _unknown(moment: Moment) -> list[Text]:
    """What the table has no evidence of."""
    if moment.kind != "flip":
        return []
    codes = [code for hand in moment.cards if hand for code in hand.split("+")]
    if not (moment.photo or moment.named or any(code not in _AS_TAPPED for code in codes)):
        return [Text("There is no photo of this flip.")]  # it was most likely tapped, so nothing is amiss
    unknown = (
        []
        if moment.photo
        else [Text("I can't tell you what it looked like: there is no photo of this flip.")]
    )
    if sum(map(bool, moment.cards)) < 2 or "?" in codes:
        unknown.append(
            Text("I can't tell which cards these were, so I took your word for it.")
            if moment.named
            else Text("I can't tell which cards these were, but I saw enough to be sure of the ruling.")
        )
    if any(code in RANK_CODES.values() for code in codes):
        unknown.append(Text("I can't tell the suit of every card, but suits never count."))
    return unknown


def _saved_as(ending: str) -> str:
    return f"{'game' if reader().top_it else 'war'}-{ending}"


def _download(text: str | bytes, ending: str, media_type: str) -> Response:
    name = _saved_as(ending)
    return Response(
        text, headers={"Content-Disposition": f'attachment; filename="{name}"'}, media_type=media_type
    )
