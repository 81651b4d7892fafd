"""The children's own answers to a maths flip, before it is ruled."""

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
from referee.table.facts import Revealed, Tried

router = APIRouter()

_MOST_DIGITS = 4
_VALUE = re.compile(rf"\s*([-−]?)([0-9]{{1,{_MOST_DIGITS}}})(?:/([0-9]{{1,{_MOST_DIGITS}}}))?\s*")


def _read(typed: object) -> int | str:
    """A fraction is not reduced, so that a report quotes what the child typed."""
    found = _VALUE.fullmatch(str(typed))
    if not found:
        raise ValueError(
            plural(
                "An answer is a number of up to {n} digit, such as 7, -4 or 2/4.",
                "An answer is a number of up to {n} digits, such as 7, -4 or 2/4.",
                n=_MOST_DIGITS,
            )
        )
    minus, over, under = found.groups()
    if under and not int(under):
        raise ValueError(Text("A fraction cannot have 0 under its bar. Rub it out and try again."))
    whole = -int(over) if minus else int(over)
    return f"{whole}/{int(under)}" if under else whole


def _checked(typed: object) -> object:
    if typed is not None:
        _read(typed)
    return typed


class Trying(Tap):
    seat: Annotated[int, Field(ge=1, le=4)]
    value: Annotated[str | int | None, BeforeValidator(_checked)]
    """None is "I don't know"."""
    tries: int | None = None
    """That this seat has had, so that a repeated tap does not use up a second try."""


class Revealing(Tap):
    disputed: bool = False


@router.post("/try")
def try_an_answer(tap: Trying, here: Here) -> None:
    with here.tapped(tap, THIS_FLIP) as state:
        quiz = _open_quiz(state)
        if tap.tries not in (None, len(quiz.given.get(tap.seat, ()))):
            raise Stale(Text("That answer is in already."))
        here.station.do(Tried(tap.seat, None if tap.value is None else _read(tap.value)))


@router.post("/reveal")
def reveal(tap: Revealing, here: Here) -> None:
    """If a card is `disputed`, the flip goes on waiting, and the players are shown how to put it right."""
    with here.tapped(tap, THIS_FLIP) as state:
        if not (_open_quiz(state).may_skip or tap.disputed):
            raise InputError(Text("Under these rules everyone answers. Tap I don't know, if you don't."))
        here.station.do(Complain("card") if tap.disputed else Revealed())


def _open_quiz(state: State) -> Quiz:
    if not (state.table and state.table.quiz):
        raise InputError(Text("No flip is waiting for answers."))
    if state.teacher.hold:
        raise InputError(Text("Your teacher has paused the game. Answer when it starts again."))
    if not state.in_play:
        raise InputError(Text("The game is paused. Tap Play on first."))
    return state.table.quiz
