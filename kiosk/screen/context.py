"""What every request is answered from."""

import threading
import time
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated, Any, Protocol

from fastapi import Depends, Header, Request
from pydantic import BaseModel

from kiosk.family import Family, family_at
from kiosk.family.seating import last_game
from kiosk.screen.latest import LatestNews
from kiosk.screen.leeway import Leeway
from kiosk.screen.pin import PinLock
from kiosk.screen.preferences import Preferences, load_preferences, save_preferences
from kiosk.screen.screens import About, Holds, check
from kiosk.station import Agree, LetThemGuess, State, Station
from kiosk.station.commands import TakeAnswers
from kiosk.station.page_camera import FULL_PACE
from kiosk.web.certificates import Certificate
from kiosk.web.pairing import PairedPhones
from kiosk.web.phones import Phones
from kiosk.web.rate import Rate

MOST_FRAMES = 30  # a second, of which a page sends ten
_RELOAD = 3.0  # seconds for which a page that has gone may be on its way back


class Tap(BaseModel):
    about: About | None = None
    """From the view that the page was showing. A program that leaves it out is always obeyed."""


NO_TAP = Tap()


class ClassroomOnRequest(Protocol):
    """The classroom is built on the screen, so whoever starts the screen supplies this."""

    @property
    def is_open(self) -> bool: ...

    def open(self) -> str:
        """The address of the teacher's page."""


class Context:
    """A tablet's table runs on somebody else's computer, which gives the `pace` of its pictures."""

    def __init__(
        self,
        station: Station,
        phones: Phones,
        *,
        board: Callable[[], bool],
        certificate: Certificate | None = None,
        classroom: ClassroomOnRequest | None = None,
        is_a_tablet: bool = False,
        pace: Callable[[], float] = lambda: FULL_PACE,
    ) -> None:
        self.is_a_tablet, self.pace, self.is_open = is_a_tablet, pace, True
        self.paired = PairedPhones(phones.usual_address, station.folder, certificate)
        self.frame_rate = Rate(MOST_FRAMES)
        self.station, self.phones, self.board, self.classroom = station, phones, board, classroom
        self.preferences = load_preferences(station.folder)
        self.pin_lock = PinLock()
        self.leeway = Leeway()
        self.news = LatestNews()
        self._lock = threading.Lock()
        self._pages, self._page_left_at = 0, float("-inf")
        self.voices = 0
        self.overruled_in: int | None = None
        """The sitting in which somebody chose a language with the globe, over the children's."""
        self._has_been_asked = False
        station.do(LetThemGuess(self.preferences.guess_first))
        station.listen(self.news)
        self.recall_last_game()

    @property
    def again(self) -> Agree | None:
        """What "Same again" would play."""
        last = None if self.station.state.table_number else self.news.last_played
        return None if last and last.rules.kind.for_adults and not self.preferences.casino else last

    @property
    def family(self) -> Family | None:
        in_class = self.is_a_tablet or self.station.state.table_number
        return None if in_class else family_at(self.station.folder, self.station.journal)

    @property
    def is_watched(self) -> bool:
        return self._pages > 0 or time.monotonic() - self._page_left_at < _RELOAD

    @contextmanager
    def tapped(self, tap: Tap, holds: Holds) -> Iterator[State]:
        """Raises `Stale`. Nothing comes between the check and the commands inside, which pages see as one."""
        with self.station.standing_still() as state, self.news.held():
            check(tap.about, state, holds)
            yield state

    @contextmanager
    def page_open(self, speaks: bool = False) -> Iterator[None]:
        with self._lock:
            self._pages += 1
            self.voices += speaks
        try:
            yield
        finally:
            with self._lock:
                self._pages, self._page_left_at = self._pages - 1, time.monotonic()
                self.voices -= speaks

    def note_request(self) -> None:
        """A table with no screen serves a page too, so no flip waits for answers until somebody comes."""
        if not self._has_been_asked:
            self.station.do(TakeAnswers())
            self._has_been_asked = True

    def recall_last_game(self) -> None:
        self.news.last_played = last_game(self.family, self.station.journal)

    def prefer(self, changes: Mapping[str, Any]) -> None:
        with self._lock:
            preferences = Preferences.model_validate(self.preferences.model_dump() | dict(changes))
            save_preferences(preferences, self.station.folder)
            self.preferences = preferences
        self.station.do(LetThemGuess(preferences.guess_first))


class GrownUp:
    """Call it before anything that the PIN guards."""

    def __init__(self, request: Request, x_pin: Annotated[str | None, Header(max_length=32)] = None) -> None:
        self._context = context_of(request)
        self._typed = x_pin

    def __call__(self) -> None:
        self._context.pin_lock.check(self._context.preferences.pin, self._typed)


def context_of(request: Request) -> Context:
    """An app that serves many tables has put the caller's own in the request."""
    context: Context = request.scope.get("context") or request.app.state.context
    context.note_request()
    return context


async def _context(request: Request) -> AsyncIterator[Context]:
    yield (context := context_of(request))
    if request.method == "POST":  # it may have changed what no station publishes, such as a preference
        context.news.nudge()


def _insist(grown_up: Annotated[GrownUp, Depends()]) -> None:
    grown_up()


Here = Annotated[Context, Depends(_context)]
AskGrownUp = Annotated[GrownUp, Depends()]
GROWN_UPS_ONLY = [Depends(_insist)]
