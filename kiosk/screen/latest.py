"""The station's output for the screen. It only keeps the latest news: pages fetch it at their own pace."""

import math
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import fields
from itertools import count
from operator import attrgetter
from typing import NamedTuple

from kiosk.screen.words import CUES
from kiosk.station import Agree, State
from kiosk.station.loop import Snapshot
from languages import Text
from referee.inference.observations import Sighted
from referee.ledger.ledger import Doubt
from referee.quizzing.quiz import Quiz, TryAgain
from referee.rulings import War
from referee.table.questions import Question
from referee.table.state import Held, TakenBack
from referee.text.table_talk import Told

_KEPT = 12
_APART_FROM_THE_SNAPSHOT = attrgetter(*(one.name for one in fields(State) if one.name != "snapshot"))
_APART_FROM_TIME = attrgetter(
    *(one.name for one in fields(Snapshot) if one.name not in ("time", "seconds_left"))
)


class Buzzer:
    """The timer has run out. The ruling on it may follow a moment later."""


class Item(NamedTuple):
    number: int
    """The same for all that happened at one moment."""
    news: Told | Buzzer | Text


class Published(NamedTuple):
    state: State
    items: tuple[Item, ...]


class LatestNews:
    def __init__(self) -> None:
        self.last_played: Agree | None = None
        self._newest = Published(State(), ())  # replaced whole, so that any thread may read it
        self._held: Published | None = None
        self._items: deque[Item] = deque(maxlen=_KEPT)
        self._numbers = count(1)
        self._shown: object = None
        self._followers: set[Callable[[], object]] = set()

    @property
    def latest(self) -> Published:
        return self._held or self._newest

    @contextmanager
    def held(self) -> Iterator[None]:
        """Pages do not see the states in between, which would flash past."""
        self._held = self._newest
        try:
            yield
        finally:
            self._held = None
            self.nudge()

    @contextmanager
    def following(self, wake: Callable[[], object]) -> Iterator[None]:
        """`wake` is called, from any thread, when there may be something new to draw. It must not block."""
        self._followers.add(wake)
        try:
            yield
        finally:
            self._followers.discard(wake)

    def nudge(self) -> None:
        for wake in tuple(self._followers):
            wake()

    def __call__(self, state: State) -> None:
        before = self._newest.state
        if _part(state) != _part(before):
            self._items.clear()
        if state.table_number:
            self.last_played = None  # a class's names go only where the teacher deals them
        elif state.stage == "game" and before.stage != "game":
            self.last_played = state.agreed
        if _waits(state) != _waits(before):
            self._items = deque((one for one in self._items if _still_holds(one, state)), _KEPT)
        if news := list(_news(before, state)):
            if any(isinstance(one, TakenBack) for one in news):
                self._items.clear()  # a ruling that was never heard would give away the sums of the flip
            number = next(self._numbers)
            self._items.extend(Item(number, one) for one in news)
        self._newest = Published(state, tuple(self._items))
        shown, self._shown = self._shown, _visible(state)
        if news or shown != self._shown:
            self.nudge()


def _visible(state: State) -> object:
    """All of a state but the passing of less than a second."""
    snapshot, rest = state.snapshot, _APART_FROM_THE_SNAPSHOT(state)
    if snapshot is None:
        return rest
    return rest, _APART_FROM_TIME(snapshot), snapshot.seconds_left and math.ceil(snapshot.seconds_left)


def _news(before: State, state: State) -> Iterator[Told | Buzzer | Text]:
    if state.snapshot is None:
        return
    if state.stage == "game" and state.in_play and _part(state) != _part(before) and _has_not_begun(state):
        yield CUES["ready"]
    if state.guessed_right is not None:
        yield CUES["right" if state.guessed_right else "wrong"]
    if state.snapshot.buzzer:
        yield Buzzer()
    for news in state.snapshot.news:
        if state.by_taps and isinstance(news, Sighted):
            yield CUES["ready"]  # play goes on, though nothing can be seen
        else:
            yield CUES["again"] if state.lesson and isinstance(news, Question) else news
        if isinstance(news, Doubt) and news.kind == "wrong-seat" and not state.snapshot.table.question:
            yield CUES["put-right"]
        if isinstance(news, War) and _spells_war(news):
            yield CUES["spell"]
    if _warms_up(before) and state.in_play and _part(state) == _part(before) and _has_not_begun(state):
        yield CUES["ready"]
    if state.riddle and state.riddle != before.riddle:
        yield CUES["riddle"]
    if state.moved and not before.moved:
        yield CUES["moved"]
    if state.lesson and (not before.lesson or state.lesson.place != before.lesson.place):
        yield state.lesson.step.text


def _spells_war(war: War) -> bool:
    """One card goes down for each letter."""
    return {war.face_down[seat - 1] for seat in war.due} == {3}


def _question(state: State) -> Question | None:
    return state.snapshot.table.question if state.snapshot else None


def _quiz(state: State) -> Quiz | None:
    return state.snapshot.table.quiz if state.snapshot else None


def _warms_up(state: State) -> bool:
    return bool(state.snapshot and state.snapshot.table.warm_up)


def _waits(state: State) -> object:
    return _question(state), _quiz(state), state.moved


def _still_holds(item: Item, state: State) -> bool:
    """An answer may bring no news to take its question's place."""
    if isinstance(item.news, Question | Held):
        return _question(state) is not None
    if isinstance(item.news, TryAgain):
        quiz = _quiz(state)
        return quiz is not None and item.news.seat in quiz.waiting and item.news.seat in quiz.given
    return item.news is not CUES["moved"] or state.moved


def _part(state: State) -> object:
    """A game of a match, or a step of the lesson. What was said in one is not shown in the next."""
    deal = len(state.snapshot.table.match.games) + state.moving_on if state.snapshot else None
    return state.sitting, state.stage, deal, state.lesson and state.lesson.place


def _has_not_begun(state: State) -> bool:
    table = state.table
    return table is not None and not (
        table.game.flips or table.question or table.quiz or table.warm_up or table.outcome or state.riddle
    )
