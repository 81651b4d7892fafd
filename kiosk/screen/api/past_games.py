"""The journal: the history that settles an argument, past games, their exports and their deletion."""

from dataclasses import asdict, dataclass
from typing import Annotated, Literal

from fastapi import APIRouter, Body, Response

from kiosk.errors import InputError
from kiosk.journal import Moment, PastGame, as_record, as_report
from kiosk.screen.context import GROWN_UPS_ONLY, Context, Here
from kiosk.screen.models import Seat, Sent
from kiosk.screen.narrator import Narrator
from kiosk.screen.view import seats, title
from kiosk.station import Agree, Leave
from referee.cards import RANK_CODES
from referee.rulings import Counts
from referee.text.agreement import agreement, arguments

router = APIRouter()

_RANKS_ALONE = (*RANK_CODES.values(), "JOKER")
_NO_EVIDENCE = {
    "topic": "peeking",
    "question": "Did somebody peek, or swap a card?",
    "answer": "I can't tell. I see only the cards that land face up on the table. "
    "If one turns up that should not, I note it beside that flip.",
}


class Summary(Sent):
    number: int
    started: str
    title: str
    seats: list[Seat]
    counts: Counts
    """Of its last game."""
    is_match: bool
    over: bool
    winner: int | None
    result: str


@dataclass(frozen=True)
class Evidence(Moment):
    __pydantic_config__ = Sent.model_config

    unknown: tuple[str, ...] = ()


class Argument(Sent):
    topic: str
    question: str
    answer: str


class Past(Summary):
    moments: list[Evidence]
    leads: tuple[tuple[tuple[int, Counts], ...], ...]
    agreement: list[str]
    arguments: list[Argument]


@router.get("/games")
def games(here: Here) -> list[Summary]:
    return [_summary(game) for game in here.station.journal.games()]


@router.get("/games/{number}")
def history(number: int, here: Here) -> Past:
    past = here.station.journal.history(number)
    wording = Narrator(Agree(past.summary.rules, past.summary.names)).wording
    return Past(
        **dict(_summary(past.summary)),
        moments=list(map(evidence, past.moments)),
        leads=past.leads,
        agreement=agreement(wording),
        arguments=[Argument(**one) for one in (*(one._asdict() for one in arguments(wording)), _NO_EVIDENCE)],
    )


@router.get("/games/{number}/record")
def record(number: int, here: Here) -> Response:
    return _download(as_record(here.station.journal.history(number)), f"war-{number}.txt", "text/plain")


@router.get("/games/{number}/report")
def report(number: int, here: Here) -> Response:
    journal = here.station.journal
    return _download(as_report(journal.history(number), journal.photo), f"war-{number}.html", "text/html")


@router.get("/photos/{name}")
def photo(name: str, here: Here) -> Response:
    jpeg = here.station.journal.photo(name)
    return Response(jpeg, 200 if jpeg else 404, media_type="image/jpeg")


@router.post("/delete", dependencies=GROWN_UPS_ONLY)
def delete(what: Annotated[int | Literal["photos", "everything"], Body(embed=True)], here: Here) -> None:
    journal = here.station.journal
    if what == "photos":
        here.station.delete_photos()
        return
    if what in ("everything", here.station.state.game):
        _put_away_the_game(here)
    if what == "everything":
        journal.delete_everything()
    else:
        journal.delete(what)
    here.recall_last_game()


def _put_away_the_game(here: Context) -> None:
    state = here.station.state
    if state.stage == "game" and not state.over:
        raise InputError("That would delete the game in play. Finish it or leave it first.")
    here.station.do(Leave())


def _summary(game: PastGame) -> Summary:
    return Summary(
        number=game.game,
        started=game.started.isoformat(),
        title=title(game.rules),
        seats=seats(Agree(game.rules, game.names)),
        counts=game.counts,
        is_match=game.rules.best_of > 1,
        over=game.over,
        winner=game.winner,
        result=game.result,
    )


def evidence(moment: Moment) -> Evidence:
    return Evidence(**asdict(moment), unknown=tuple(_unknown(moment)))


def _unknown(moment: Moment) -> list[str]:
    """What the table has no evidence of."""
    if moment.kind != "flip":
        return []
    if not (moment.photo or moment.named or any(code not in (None, *_RANKS_ALONE) for code in moment.cards)):
        return ["There is no photo of this flip."]  # it was most likely tapped, so nothing is amiss
    unknown = (
        [] if moment.photo else ["I can't tell you what it looked like: there is no photo of this flip."]
    )
    read = [code for code in moment.cards if code]
    if len(read) < 2:
        why = "so I took your word for it" if moment.named else "but I saw enough to be sure of the ruling"
        unknown.append(f"I can't tell which cards these were, {why}.")
    if any(code in RANK_CODES.values() for code in read):
        unknown.append("I can't tell the suit of every card, but suits never count.")
    return unknown


def _download(text: str, name: str, media_type: str) -> Response:
    return Response(
        text, headers={"Content-Disposition": f'attachment; filename="{name}"'}, media_type=media_type
    )
