"""The taps of a game and of the lesson. Each may say what it is `about`, and then a late one does nothing."""

from typing import Annotated

from fastapi import APIRouter, Path, Response
from pydantic import Field

from kiosk.errors import InputError
from kiosk.screen.context import NO_TAP, AskGrownUp, Context, Here, Tap
from kiosk.screen.game_view import answer_key
from kiosk.screen.in_class import check_may_change
from kiosk.screen.models import Line, Sent
from kiosk.screen.narrator import Narrator, line
from kiosk.screen.remedies import Remedies, remedies
from kiosk.screen.screens import THIS_FLIP, THIS_GAME, THIS_SCREEN, Holds, Stale
from kiosk.screen.taps import flip_of_cards, flip_of_winners
from kiosk.station import (
    Back,
    Command,
    Consider,
    Done,
    Finish,
    Guess,
    Learn,
    Leave,
    NextGame,
    NextStep,
    Pause,
    Start,
    State,
    Swap,
)
from kiosk.station.commands import Change, Mend
from kiosk.station.swapping import Sides
from kiosk.web.readers import Said
from languages import Text, joined
from referee.arguments.counting import adds_up, expected_total, with_cards_laid
from referee.games.moves import Count, Surrender
from referee.rulings import Counts
from referee.table.facts import Answered, Corrected, Dealt, Undone
from referee.table.state import Table
from referee.text.wording import Wording

router = APIRouter()

_Seats = Annotated[tuple[Annotated[int, Field(ge=1, le=4)], ...], Field(min_length=1, max_length=4)]
_Code = Annotated[str, Field(max_length=20)]
_FLIPS_TO_NOTICE = 3
_FOR_ANYONE: dict[str, tuple[Command, Holds]] = {
    "start": (Start(), THIS_SCREEN),
    "pause": (Pause(), THIS_GAME),
    "argue": (Pause(argument=True), THIS_GAME),
    "back": (Back(), THIS_SCREEN),
    "done": (Done(), THIS_SCREEN),
    "deal": (Dealt(), THIS_SCREEN),
    "next-game": (NextGame(), THIS_SCREEN),
    "surrender": (Surrender(), THIS_FLIP),
    "learn": (Learn(), THIS_SCREEN),
    "next-step": (NextStep(), THIS_SCREEN),
}
_Name = Annotated[str, Path(json_schema_extra={"enum": list(_FOR_ANYONE)})]


class Considering(Tap):
    change: Change | Mend
    winners: _Seats | None = None


class Flipping(Tap):
    cards: Annotated[tuple[_Code | None, ...], Field(max_length=4)] | None = None
    winners: _Seats | None = None
    rank: _Code | None = None
    """On which the `winners` tied."""


class Guessing(Tap):
    seats: _Seats


class Swapping(Tap):
    seats: tuple[int, int]
    sides: Sides = Field(max_length=4)


class Answering(Tap):
    time: float
    key: str


class Counting(Tap):
    counts: tuple[Annotated[int, Field(ge=0, le=9999)], ...] = Field(max_length=4)
    sure: bool = True
    """If not, a count that does not add up is not taken, and the reply says why."""


class Counted(Sent):
    doubt: Said | None = None
    spoken: Line | None = None


class Undoing(Tap):
    flip: int


class Correcting(Undoing):
    winners: _Seats


@router.post("/do/{name}")
def do(name: _Name, here: Here, tap: Tap = NO_TAP) -> None:
    if name not in _FOR_ANYONE:
        raise InputError(f"There is no such command. Choose from: {', '.join(_FOR_ANYONE)}.")  # english
    command, holds = _FOR_ANYONE[name]
    with here.tapped(tap, holds):
        here.station.do(command)


@router.post("/consider")
def consider(tap: Considering, here: Here, grown_up: AskGrownUp) -> None:
    with here.tapped(tap, THIS_FLIP if tap.winners else THIS_SCREEN) as state:
        check_may_change(state)
        if tap.change == "give-back":  # it takes a flip back, and cards move before the score does
            grown_up()
        here.station.do(Consider(tap.change, tap.winners or ()))


@router.post("/flip")
def flip(tap: Flipping, here: Here) -> None:
    with here.tapped(tap, THIS_FLIP) as state:
        game = _ready_for_a_tap(state).game
        if tap.winners and tap.cards is None:
            here.station.do(flip_of_winners(game, tap.winners, tap.rank))
        elif tap.cards and tap.winners is None and tap.rank is None:
            here.station.do(flip_of_cards(game, tap.cards))
        else:
            raise InputError("Give either the cards or the winners.")  # english


@router.post("/guess")
def guess(tap: Guessing, here: Here) -> None:
    with here.tapped(tap, THIS_FLIP):
        here.station.do(Guess(tap.seats))


@router.post("/swap")
def swap(tap: Swapping, here: Here, grown_up: AskGrownUp) -> None:
    """Later on, a swap would be a way to take the lead."""
    with here.tapped(tap, THIS_SCREEN) as state:
        if _table(state).game.flips > _FLIPS_TO_NOTICE:
            grown_up()
        here.station.do(Swap(tap.seats, tap.sides))


@router.post("/answer")
def answer(tap: Answering, here: Here, grown_up: AskGrownUp) -> None:
    with here.tapped(tap, THIS_FLIP) as state:
        table = _table(state)
        chosen = next((one for one in table.answers if answer_key(one) == tap.key), None)
        if not (chosen and table.question and table.question.time == tap.time):
            raise InputError(Text("That question has been settled already."))
        if table.question.kind == "unseen" and chosen.kind == "winner":
            here.leeway.spend(state, table.game.decide(chosen.seats)[0].counts, grown_up)
        here.station.do(Answered(chosen))


@router.get("/question.jpg")
def question_photo(time: float, here: Here) -> Response:
    photo = here.station.photo(time) if abs(time) < 1e12 else None
    return Response(photo, 200 if photo else 204, media_type="image/jpeg")


@router.post("/count")
def count(tap: Counting, here: Here, grown_up: AskGrownUp) -> Counted:
    with here.tapped(tap, THIS_FLIP) as state:
        check_may_change(state)
        table = state.table or _table(state)
        if not (tap.sure or adds_up(table, tap.counts)):
            doubt = _doubt(table, tap.counts)
            return Counted(doubt=doubt, spoken=Line(**line(doubt)))
        if table.question and table.question.kind == "count":
            here.leeway.spend(state, with_cards_laid(table, tap.counts), grown_up)
        else:
            grown_up()
        here.station.do(Count(tap.counts))
    return Counted()


@router.get("/remedies")
def offer_remedies(here: Here) -> Remedies:
    state = here.station.state
    table = _table(state)
    assert state.agreed and state.snapshot
    return remedies(table, Narrator(state.agreed).wording, lies_there=state.snapshot.trick_lies_there)


@router.post("/undo")
def undo(tap: Undoing, here: Here, grown_up: AskGrownUp) -> None:
    _mend(here, tap, grown_up, Undone())


@router.post("/correct")
def correct(tap: Correcting, here: Here, grown_up: AskGrownUp) -> None:
    _mend(here, tap, grown_up, Corrected(winners=tap.winners))


@router.post("/finish")
def finish(here: Here, grown_up: AskGrownUp, tap: Tap = NO_TAP) -> None:
    """A war in hand is still to be fought, and so is a match's next game."""
    with here.tapped(tap, THIS_SCREEN):
        grown_up()
        if not here.station.do(Finish()).moved:
            here.station.do(Start())


@router.post("/leave")
def leave(here: Here, grown_up: AskGrownUp, tap: Tap = NO_TAP) -> None:
    with here.tapped(tap, THIS_SCREEN) as state:
        if state.stage == "game" and not state.over:
            grown_up()
        here.station.do(Leave())


def _table(state: State) -> Table:
    if not state.snapshot:
        raise InputError(Text("No game is being played."))
    return state.snapshot.table


def _ready_for_a_tap(state: State) -> Table:
    table = state.table or _table(state)
    if not state.by_taps:
        raise InputError(Text("The camera is the referee. Lay your cards where it can see them."))
    if state.riddle:  # its flip is not counted in `about` yet, so this may be the same tap again
        raise Stale(Text("The table is waiting for a guess. Say who wins first."))
    if table.outcome:
        raise InputError(Text("This game is over."))
    if not state.in_play:
        raise InputError(Text("The game is paused. Tap Play on first."))
    if table.question:
        raise InputError(Text("Answer the question first."))
    if table.quiz:
        raise InputError(Text("The last flip is waiting for its answers. Give them, or tap Skip."))
    return table


def _mend(here: Context, tap: Undoing, grown_up: AskGrownUp, fact: Undone | Corrected) -> None:
    with here.tapped(tap, THIS_FLIP) as state:
        check_may_change(state)
        grown_up()
        if _table(state).game.flips != tap.flip:
            raise InputError(Text("The game has moved on since then. Look at the latest flip again."))
        here.station.do(fact)


def _doubt(table: Table, counts: Counts) -> Text:
    game, wording = table.game, Wording(table.game.rules)
    doubt = wording.sentence("counting.doubt", total=sum(counts), expected=expected_total(table, counts))
    return joined([doubt, wording.sentence("counting.doubt.war")]) if game.at_war else doubt
