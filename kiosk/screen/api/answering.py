"""The children's own answers to a maths flip, before it is ruled, and in the warm-up."""

import re
from typing import Annotated

from fastapi import APIRouter
from pydantic import BeforeValidator, Field

from kiosk.errors import InputError
from kiosk.screen.context import Here, Tap
from kiosk.screen.screens import THIS_FLIP, Stale
from kiosk.station import Complain, State
from languages import Text, plural
from referee.quizzing.quiz import Quiz
from referee.quizzing.warm_up import WarmUp
from referee.table.facts import Revealed, Tried, WentOn

router = APIRouter()

_MOST_DIGITS = 4
_DIGITS = f"([0-9]{{1,{_MOST_DIGITS}}})"
_VALUE = re.compile(
    rf"\s*([-−]?){_DIGITS}(?:/{_DIGITS}|[.,]([0-9]{{1,2}}))?\s*"
)  # so 1,000 is not taken for 1
_NO_FLIP = Text("No flip is waiting for answers.")


def _read(typed: object) -> int | str:
    """A fraction is not reduced, so that a report quotes what the child typed."""
    found = _VALUE.fullmatch(str(typed))
    if not found:
        raise ValueError(
            plural(
                "An answer is a number of up to {n} digit, such as 7, -4, 8.2 or 2/4.",
                "An answer is a number of up to {n} digits, such as 7, -4, 8.2 or 2/4.",
                n=_MOST_DIGITS,
            )
        )
    minus, over, under, decimals = found.groups()
    if decimals:
        return f"{'-' * bool(minus)}{int(over)}.{decimals}"
    if under and not int(under):
        raise ValueError(Text("A fraction cannot have 0 under its bar. Rub it out and try again."))
    whole = -int(over) if minus else int(over)
    return f"{whole}/{int(under)}" if under else whole


def _checked(typed: object) -> object:
    if typed is not None:
        _read(typed)
    return typed


class AtADesk(Tap):
    seat: Annotated[int, Field(ge=1, le=4)]
    tries: int | None = None
    """As the view has them, so that a repeated tap does not use up a second try, or the next question."""


class Trying(AtADesk):
    value: Annotated[str | int | float | None, BeforeValidator(_checked)]
    """None is "I don't know"."""


class Revealing(Tap):
    disputed: bool = False


@router.post("/try")
def try_an_answer(tap: Trying, here: Here) -> None:
    with here.tapped(tap, THIS_FLIP) as state:
        _check_turn(tap, _waiting(state), is_corrected=False)
        here.station.do(Tried(tap.seat, None if tap.value is None else _read(tap.value)))


@router.post("/go-on")
def go_on(tap: AtADesk, here: Here) -> None:
    """From the right answer, after a miss in the warm-up."""
    with here.tapped(tap, THIS_FLIP) as state:
        _check_turn(tap, _waiting(state), is_corrected=True)
        here.station.do(WentOn(tap.seat))


@router.post("/reveal")
def reveal(tap: Revealing, here: Here) -> None:
    """If a card is `disputed`, the flip goes on waiting, and the players are shown how to put it right."""
    with here.tapped(tap, THIS_FLIP) as state:
        waiting = _waiting(state)
        if isinstance(waiting, WarmUp) and tap.disputed:
            raise InputError(_NO_FLIP)
        if isinstance(waiting, Quiz) and not (waiting.may_skip or tap.disputed):
            raise InputError(Text("Under these rules everyone answers. Tap I don't know, if you don't."))
        here.station.do(Complain("card") if tap.disputed else Revealed())


def _check_turn(tap: AtADesk, waiting: Quiz | WarmUp, *, is_corrected: bool) -> None:
    if isinstance(waiting, WarmUp):
        turn = waiting.place(tap.seat), tap.seat in waiting.missed
    else:
        turn = len(waiting.given.get(tap.seat, ())), False
    if tap.tries is not None and turn != (tap.tries, is_corrected):
        raise Stale(Text("That answer is in already."))


def _waiting(state: State) -> Quiz | WarmUp:
    if not (waiting := state.table and (state.table.warm_up or state.table.quiz)):
        raise InputError(_NO_FLIP)
    if state.teacher.hold:
        raise InputError(Text("Your teacher has paused the game. Answer when it starts again."))
    if not state.in_play:
        raise InputError(Text("The game is paused. Tap Play on first."))
    return waiting
