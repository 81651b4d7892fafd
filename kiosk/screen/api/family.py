"""The family: its members, their levels and progress, and its tally."""

from dataclasses import asdict, replace
from datetime import date
from typing import Annotated

from fastapi import APIRouter, Body, Depends, Response
from pydantic import BaseModel

from kiosk.errors import InputError
from kiosk.family import Family, Member, belongings, delete_member, tally
from kiosk.progress import Progress, progress_of, suggestion
from kiosk.progress.take_home import TakeHome, take_home
from kiosk.screen.api.past_games import Summary, put_away_the_game, summary_of
from kiosk.screen.context import GROWN_UPS_ONLY, Here
from kiosk.screen.models import Sent
from kiosk.screen.players import Chosen, Name, Player
from kiosk.storage.answer_sheets import answers_sheet, class_sheets
from kiosk.storage.spreadsheets import Separator
from kiosk.web.downloads import csv_download, xlsx_download
from kiosk.web.readers import reader
from languages import Text
from languages.catalogue import catalogue
from referee.quizzing.levels import Level
from referee.quizzing.quiz import Mark
from referee.table.facts import Seated

router = APIRouter()

Id = Annotated[str, Body(embed=True, max_length=16)]


def _family(here: Here) -> Family:
    if not (family := here.family):
        raise InputError(Text("A table in a classroom has no family. The teacher keeps the pupils' records."))
    return family


AtHome = Annotated[Family, Depends(_family)]


class Relative(Player):
    games: int
    suggestion: Level | None
    """The next level, if they are ready for it."""


class ToBeDeleted(Sent):
    shared: int
    """Of their games, those with other members, who are the `partners`."""
    partners: list[str]
    videos: int


class Record(Relative):
    progress: Progress
    to_be_deleted: ToBeDeleted


class Newcomer(Chosen):
    name: Name


class Changed(BaseModel):
    id: Id
    name: Name | None = None
    learner: Chosen | None = None


class Rivalry(Sent):
    names: tuple[str, str]
    wins: tuple[int, int]
    draws: int


class WarRecord(Sent):
    ties: int
    game: Summary


class FamilyTally(Sent):
    rivals: list[Rivalry]
    longest_war: WarRecord | None


@router.get("/family")
def members(family: AtHome, here: Here, seated: bool = False) -> list[Relative]:
    """All of them, or those at the table."""
    agreed = here.station.state.agreed
    ids = {child.id for child in agreed.children} if agreed else ()
    return [_relative(family, one) for one in family.members() if one.id in ids or not seated]


@router.get("/family/answers")
def answers(family: AtHome, child: str | None = None, separator: Separator = ",") -> Response:
    return csv_download("family-answers", answers_sheet(_answers(family, child)), separator)


@router.get("/family/answers.xlsx")
def answers_for_excel(family: AtHome, child: str | None = None) -> Response:
    return xlsx_download("family-answers", class_sheets(_answers(family, child)))


@router.get("/family/members/{id}")
def record(id: str, family: AtHome) -> Record:
    member, theirs = family.member(id), belongings(family, id)
    return Record(
        **dict(_relative(family, member)),
        progress=reader().say_all(asdict(progress_of(family.answers(id)))),
        to_be_deleted=ToBeDeleted(shared=theirs.shared, partners=theirs.partners, videos=len(theirs.videos)),
    )


@router.get("/take-home")
def page_to_print(child: str, family: AtHome) -> list[TakeHome]:
    member = family.member(child)
    code = member.learner.language
    return [take_home(member.name, family.answers(child), catalogue(code) if code else reader())]


@router.get("/tally")
def family_tally(here: Here) -> FamilyTally:
    if not (family := here.family):
        return FamilyTally(rivals=[], longest_war=None)
    rivals, longest = tally(family)
    wars = [
        WarRecord(ties=war.ties, game=summary_of(game))
        for war in filter(None, [longest])
        for game in family.journal.games([war.game], family.names())
    ]
    return FamilyTally(
        rivals=[Rivalry(**one._asdict()) for one in rivals], longest_war=next(iter(wars), None)
    )


@router.post("/family/add", dependencies=GROWN_UPS_ONLY)
def add(newcomer: Newcomer, family: AtHome) -> Player:
    return Player.of(family.add(newcomer.name, newcomer.learner))


@router.post("/family/change", dependencies=GROWN_UPS_ONLY)
def change(changed: Changed, family: AtHome, here: Here) -> None:
    """A level holds from the next question, and a name from the next game."""
    member = family.change(changed.id, changed.name, changed.learner.learner if changed.learner else None)
    with here.station.standing_still() as state:
        children = state.agreed.children if state.agreed and not state.over else ()
        if any(child.id == member.id for child in children):
            level, language = member.learner
            theirs = (
                replace(one, level=level, language=language) if one.id == member.id else one
                for one in children
            )
            here.station.do(Seated(tuple(theirs)))
        here.recall_last_game()


@router.post("/family/delete", dependencies=GROWN_UPS_ONLY)
def delete(id: Id, family: AtHome, here: Here) -> None:
    with here.station.standing_still() as state:
        is_agreed = state.agreed and any(child.id == id for child in state.agreed.children)
        if is_agreed or state.game in belongings(family, id).games:
            put_away_the_game(here)
        here.news.last_played = None  # or Same again could begin a game that outlives them
    try:
        delete_member(family, here.station.journal, id)
    finally:
        here.recall_last_game()


def _answers(family: Family, child: str | None) -> list[tuple[str, list[tuple[date, Mark]]]]:
    """One member's, or those of everybody who has any."""
    wanted = [family.member(child)] if child else family.members()
    return [(one.name, given) for one in wanted if (given := family.answers(one.id)) or child]


def _relative(family: Family, member: Member) -> Relative:
    ready = suggestion(member.learner.level, family.answers(member.id))
    return Relative(**dict(Player.of(member)), games=member.games, suggestion=ready)
