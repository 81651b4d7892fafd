"""What each button does while the digits show the score. Nothing here touches the station."""

from dataclasses import dataclass
from typing import ClassVar

from firmware_bridge import Button
from kiosk.buttons.counting import Counting
from kiosk.buttons.menu import Menu
from kiosk.buttons.view import Order, Page, Reply, View, Words
from kiosk.buttons.winners import Winners
from kiosk.station import Guess, Leave, NextGame, NextStep, Pause, Start
from languages import in_context
from referee.table.facts import Answered, Corrected, Undone
from referee.table.questions import Answer
from referee.table.state import Table


@dataclass(frozen=True, slots=True)
class Notice:
    lasts: ClassVar[float] = 1.5

    label: str

    def words(self, view: View) -> Words:
        return Words(self.label)

    def press(self, button: Button, view: View) -> Reply:
        return respond(None, button, view)


@dataclass(frozen=True, slots=True)
class Sure:
    """Children lean on buttons, so whatever changes a ruling takes a second press."""

    lasts: ClassVar[float] = 4.0

    label: str
    button: Button
    order: Order

    def words(self, view: View) -> Words:
        return Words(self.label, "?")

    def press(self, button: Button, view: View) -> Reply:
        return Reply(None, (self.order,) if button is self.button else ())


DONE = Notice(in_context("digits, 8 letters", "DONE"))
NO = Notice(in_context("digits, 8 letters", "NO"))


def respond(page: Page | None, button: Button, view: View) -> Reply:
    if page:
        return page.press(button, view)
    if view.state.stage == "lesson":
        return _in_a_lesson(button, view)
    if button is Button.MENU:
        return Reply(Menu())
    if button is Button.START:
        return Reply(None, _start(view))
    if view.state.snapshot is None:
        return Reply()
    table = view.state.snapshot.table  # the last game of a match can be mended until the next has a flip
    return _undo(table) if button.seat is None else _seat(button, button.seat, table, view)


def _in_a_lesson(button: Button, view: View) -> Reply:
    if button is Button.UNDO:
        return Reply(Sure(in_context("digits, 7 letters", "QUIT"), button, Leave()))
    if button is Button.START:
        return Reply(None, (NextStep() if view.state.in_play else Start(),))
    return Reply()


def _start(view: View) -> tuple[Order, ...]:
    if view.state.over:
        return (view.agreed,)
    if view.table is None:
        return (Start(),) if view.state.agreed else (view.agreed, Start())
    if view.table.outcome:
        return (NextGame(),)
    return (Pause() if view.state.in_play else Start(),)


def _undo(table: Table) -> Reply:
    if Answer("replay") in table.answers:
        label = (
            in_context("digits, 7 letters", "NO FLIP")
            if table.question and table.question.kind == "unseen"
            else in_context("digits, 7 letters", "REPLAY")
        )
        return Reply(Sure(label, Button.UNDO, Answered(Answer("replay"))))
    return Reply(Sure(in_context("digits, 7 letters", "UNDO"), Button.UNDO, Undone()) if table.latest else NO)


def _seat(button: Button, seat: int, table: Table, view: View) -> Reply:
    if seat not in table.game.rules.seats:
        return Reply(NO)
    if view.state.riddle:
        return Reply(None, (Guess((seat,)),))
    if (
        view.state.by_taps
        and view.state.in_play
        and view.table
        and view.table.game.due
        and not table.question
    ):
        return Reply(Winners((seat,)))
    if table.question is None:
        won = in_context("digits, 7 letters", "P{seat} WON", seat=seat)
        return Reply(Sure(won, button, Corrected(winners=(seat,))) if table.latest else NO)
    if table.question.kind == "count":
        return Counting.begin(view)
    fitting = [answer for answer in table.answers if table.winners_by(answer) == (seat,)]
    # Of several, it does not say which cards were played, so it is taken for no more than it says.
    fitting = [answer for answer in fitting if len(fitting) == 1 or answer.kind == "winner"]
    return Reply(None, (Answered(fitting[0]),)) if fitting else Reply(Menu())
