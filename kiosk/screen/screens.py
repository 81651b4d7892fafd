"""Which screen is showing, and what a tap on it is about."""

from typing import Literal, cast

from kiosk.errors import InputError
from kiosk.screen.models import Shown
from kiosk.station import State
from kiosk.station.commands import Change
from kiosk.station.mending import is_a_mend
from languages import Text

ScreenName = (
    Literal[
        "home",
        "agreement",
        "lesson",
        "play",
        "question",
        "quiz",
        "warm-up",
        "moved",
        "argument",
        "complaint",
        "remedy",
        "result",
    ]
    | Change
)
Menu = Literal[
    "camera", "aim", "places", "deck", "choose", "games", "game", "grown-ups", "family", "judge", "flips"
]
"""One device may open one of these over the screen. Another device is not taken along."""

_ALWAYS: tuple[Menu, ...] = ("camera", "aim", "places", "deck", "games", "game", "grown-ups")
_OUTSIDE_A_GAME: dict[str, ScreenName] = {"idle": "home", "agreed": "agreement", "lesson": "lesson"}


def screen_of(state: State) -> ScreenName:
    table = state.table
    if state.stage != "game" or table is None:
        return _OUTSIDE_A_GAME[state.stage]
    if state.moved and not state.over:
        return "moved"
    if state.considering:
        change = state.considering.change
        return "remedy" if is_a_mend(change) else cast(Change, change)
    if state.remedy:
        return "remedy"
    if state.argument:
        return "complaint" if state.complaint else "argument"
    if table.outcome:
        return "result"
    if table.warm_up:
        return "warm-up"
    return "question" if table.question else "quiz" if table.quiz else "play"


def menus_of(state: State, *, has_a_family: bool) -> tuple[Menu, ...]:
    always: tuple[Menu, ...] = (*_ALWAYS, "family") if has_a_family else _ALWAYS
    if screen_of(state) == "argument":
        return (*always, "flips", *(("choose",) if state.over else ()))
    return always if state.stage == "game" and not state.over else (*always, "choose", "judge")


class About(Shown):
    """Each view has one, and each tap sends it back, so that a late or a repeated tap does nothing."""

    sitting: int
    screen: ScreenName
    deal: int
    flip: int
    question: str | None
    step: int | None
    """Of the lesson."""
    quiz: str | None = None
    """Names the flip that waits for answers. Children answer side by side, so no answer changes it."""

    @classmethod
    def of(cls, state: State) -> "About":
        table = state.table
        question, quiz = (table.question, table.quiz) if table else (None, None)
        return cls(
            sitting=state.sitting,
            screen=screen_of(state),
            deal=len(table.match.games) + 1 if table else 0,
            flip=table.game.flips if table else 0,
            question=f"{question.kind} {question.time}" if question else None,
            step=state.lesson.place if state.lesson else None,
            quiz=" ".join(map(str, (quiz.flip.time, *(() if quiz.doubt else quiz.flip.cards))))
            if quiz
            else None,
        )


# How much of an `About` must still hold. A tap on Pause is meant even if a card has just landed.
Holds = frozenset[str]
THIS_GAME = frozenset({"sitting"})
THIS_SCREEN = THIS_GAME | {"screen", "deal", "step"}
THIS_FLIP = THIS_SCREEN | {"flip", "question", "quiz"}


class Stale(InputError):
    """The page has moved on too, or is about to, so it shows no message."""


def check(about: About | None, state: State, holds: Holds) -> None:
    if about and about.model_dump(include=set(holds)) != About.of(state).model_dump(include=set(holds)):
        raise Stale(Text("The table has moved on since that tap. Look at the screen again."))
