"""The board as a station's front panel: states come in, presses go out as commands."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from calibration.errors import CalibrationError
from calibration.profile import learn
from firmware_bridge import Board, Button, Sound
from kiosk.board.scoreboard import Scoreboard, sounds_of
from kiosk.buttons.counting import Counting
from kiosk.buttons.faces import faces
from kiosk.buttons.presses import DONE, NO, respond
from kiosk.buttons.rule_books import rule_books
from kiosk.buttons.view import FindPlaces, ForgetPlaces, Order, Page, View
from kiosk.errors import InputError
from kiosk.family import family_at
from kiosk.family.seating import last_game, once_more
from kiosk.station import Agree, Arrange, State, Station
from kiosk.storage.board_settings import BoardSettings, load_board_settings, save_board_settings
from languages import Text
from referee.rules import Rules

_POLL_INTERVAL = 0.01


class Panel:
    """Does its work in `poll` alone. The digits can only say no, so `explain` is told why."""

    def __init__(
        self,
        station: Station,
        board: Board,
        explain: Callable[[str], None],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._station, self._board, self._explain, self._clock = station, board, explain, clock
        self._scoreboard = Scoreboard(board, load_board_settings(station.folder))
        last = last_game(family_at(station.folder, station.journal), station.journal) or Agree(Rules())
        self._view = View(State(), last, self._scoreboard.settings, rule_books())
        self._page: Page | None = None
        self._pressed_at = 0.0
        self._states: deque[State] = deque()
        station.listen(self._states.append)

    def poll(self) -> None:
        """The digits are renewed only by the station's own states, so a hung station shows dashes."""
        self._catch_up()
        for button in self._board.presses():
            self._press(button)
            self._catch_up()

    @contextmanager
    def running(self) -> Iterator[None]:
        """Poll on a thread. If that fails, it stops the station and is raised here."""
        stop, failures = threading.Event(), list[Exception]()

        def work() -> None:
            try:
                while not stop.wait(_POLL_INTERVAL):
                    self.poll()
                self._catch_up()
            except Exception as error:
                failures.append(error)
                self._station.stop()

        thread = threading.Thread(target=work, name="panel", daemon=True)
        thread.start()
        try:
            yield
        finally:
            stop.set()
            thread.join()
        if failures:
            raise failures[0]

    def _catch_up(self) -> None:
        while self._states:
            state, before = self._states.popleft(), self._view
            agreed = state.agreed or before.agreed
            if state.table_number:  # a class's names go only where the teacher deals them
                agreed = Agree(agreed.rules)
            self._view = replace(before, state=state, agreed=agreed)
            # A page is about the table as it stood: a late second press must not undo a newer flip.
            moved_on = _subject(self._view) != _subject(before)
            resumed = isinstance(self._page, Counting) and state.in_play and not before.state.in_play
            if self._page and (moved_on or resumed or self._clock() - self._pressed_at > self._page.lasts):
                self._page = None
            self._show(sounds_of(state.snapshot) if state.snapshot and not state.muted else ())

    def _press(self, button: Button) -> None:
        if button is Button.MENU and self._page is None:
            self._view = replace(self._view, rule_books=rule_books())
        self._page, orders = respond(self._page, button, self._view)
        try:
            for order in orders:
                self._obey(order)
        except (InputError, CalibrationError) as error:
            self._page = NO
            self._explain(str(error))
        self._pressed_at = self._clock()
        if not self._states:
            self._show()

    def _obey(self, order: Order) -> None:
        if isinstance(order, BoardSettings):
            self._view, self._scoreboard.settings = replace(self._view, settings=order), order
            save_board_settings(order, self._station.folder)
        elif isinstance(order, FindPlaces):
            self._find_places()
            self._page = DONE
        elif isinstance(order, ForgetPlaces):
            self._station.do(Arrange(self._station.set_up.profile.with_places()))
            self._page = DONE
        elif isinstance(order, Agree):
            once_more(family_at(self._station.folder, self._station.journal), order).agree(self._station.do)
        else:
            self._station.do(order)

    def _find_places(self) -> None:
        picture, set_up = self._station.picture, self._station.set_up
        if picture is None:
            raise CalibrationError(Text("The camera gives no picture. Check its cable or its app."))
        size = picture.shape[1], picture.shape[0]
        found = learn(set_up.reader.read(picture), size, self._view.agreed.rules.players)
        placed = set_up.profile.with_places(found.zones)
        self._station.do(Arrange(placed.model_copy(update={"card_width": found.card_width})))

    def _show(self, sounds: Sequence[Sound] = ()) -> None:
        self._scoreboard.show(faces(self._page, self._view), sounds)


def _subject(view: View) -> object:
    table = view.table
    return (table.game, table.question) if table else view.state.lesson is not None
