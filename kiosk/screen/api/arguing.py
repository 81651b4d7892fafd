"""An argument in a game: its complaint, the evidence, and a trick that is in the wrong hands."""

from fastapi import APIRouter, Response

from kiosk.errors import InputError
from kiosk.journal.clips import Clip
from kiosk.screen.api.past_games import Evidence, evidence
from kiosk.screen.complaints import Way, finding
from kiosk.screen.context import AskGrownUp, Here, Tap
from kiosk.screen.in_class import check_may_change, teacher_decides
from kiosk.screen.models import Line, Sent
from kiosk.screen.narrator import Narrator, line
from kiosk.screen.screens import THIS_GAME, THIS_SCREEN, Stale
from kiosk.screen.words import FINDINGS
from kiosk.station import Complain
from kiosk.station.commands import Complaint
from languages import Text, joined
from referee.table.facts import HandedOver, LeftAsTheyLie

router = APIRouter()


class Complaining(Tap):
    complaint: Complaint


class Owed(Tap):
    flip: int
    handed_over: bool
    """Otherwise the cards are scored as they lie."""


class Found(Sent):
    said: list[Line]
    rule: Line
    flips: list[Evidence]
    ways: list[Way]


@router.post("/complain")
def complain(tap: Complaining, here: Here) -> None:
    with here.tapped(tap, THIS_SCREEN):
        here.station.do(Complain(tap.complaint))


@router.get("/finding")
def found(here: Here) -> Found:
    state = here.station.state
    if not (state.complaint and state.agreed and state.snapshot and state.game):
        raise InputError(Text("Nobody has a complaint. Tap Argument! first."))
    table, narrator = state.snapshot.table, Narrator(state.agreed)
    deal = len(table.match.games) + 1
    history = here.station.journal.history(state.game)
    flips = [one for one in history.flips if one.deal == deal and not one.taken_back]
    flips += [history.posed] if history.posed and table.quiz and not table.quiz.doubt else []
    shown = finding(state.complaint, table, flips, narrator.wording)
    return Found(
        said=[Line(**line(one)) for one in shown.said],
        rule=Line(**line(shown.rule, joined([FINDINGS["agreed"], shown.rule]))),
        flips=list(map(evidence, shown.flips)),
        ways=[] if teacher_decides(state) else list(shown.ways),
    )


@router.post("/owed")
def owed(tap: Owed, here: Here, grown_up: AskGrownUp) -> None:
    with here.tapped(tap, THIS_GAME) as state:
        if not (state.table and any(trick.flip == tap.flip for trick in state.table.owed)):
            raise Stale(Text("Those cards have been put right already."))
        check_may_change(state)
        if not tap.handed_over:  # otherwise a player could score by grabbing
            grown_up()
        here.station.do(HandedOver(tap.flip) if tap.handed_over else LeftAsTheyLie(tap.flip))


@router.get("/clips/{name}", response_model=Clip)
def clip(name: str, here: Here) -> Response:
    stored = here.station.clip(name)
    return Response(stored, 200 if stored else 204, media_type="application/json")
