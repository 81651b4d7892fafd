"""What the digits read at a station: an open page, the score, or the game on offer."""

from dataclasses import replace

from firmware_bridge.layout import Faces, of_score, of_words
from kiosk.board.scoreboard import score_of
from kiosk.board.words import on_digits
from kiosk.buttons.menu import rules_name, timer
from kiosk.buttons.view import Page, View, Words
from kiosk.station import State
from languages import Text, in_context
from referee.inference.observations import Blindness
from referee.table.questions import Kind, Question

BLIND: dict[Blindness, Text] = {
    "dark": in_context("digits, 8 letters", "NO LIGHT"),
    "blurred": in_context("digits, 8 letters", "FOCUS"),
    "frozen": in_context("digits, 8 letters", "NO PIC"),
    "no-camera": in_context("digits, 8 letters", "NO PIC"),
    "bumped": in_context("digits, 8 letters", "SHIFTED"),
    "journal": in_context("digits, 8 letters", "DISC"),
    "hidden": in_context("digits, 8 letters", "NO PIC"),
    "offline": in_context("digits, 8 letters", "NO PIC"),
    "refused": in_context("digits, 8 letters", "NO PIC"),
    "busy": in_context("digits, 8 letters", "BUSY"),
}
QUESTIONS: dict[Kind, Text] = {
    "unreadable": in_context("digits, 8 letters", "UNREAD"),
    "lone-card": in_context("digits, 8 letters", "1 CARD"),
    "extra-card": in_context("digits, 8 letters", "2 CARDS"),
    "whose-card": in_context("digits, 8 letters", "WHOSE"),
    "face-up": in_context("digits, 8 letters", "FACE UP"),
    "stray": in_context("digits, 8 letters", "ODD CARD"),
    "reread": in_context("digits, 8 letters", "REREAD"),
    "miscount": in_context("digits, 8 letters", "BAD LINE"),
    "unseen": in_context("digits, 8 letters", "UNSEEN"),
    "count": in_context("digits, 7 letters", "COUNT"),
}


def faces(page: Page | None, view: View) -> Faces:
    state, modules = view.state, view.settings.modules
    if page:
        return _reading(page.words(view), modules)
    if view.table and state.shown:
        hint = on_digits(_trouble(state) or _asking(view.table.question))
        return of_score(replace(score_of(state.shown), hint="" if view.table.outcome else hint), modules)
    if state.lesson:
        return _reading(
            Words(in_context("digits, 6 letters", "LEARN"), str(state.lesson.place + 1), _trouble(state)),
            modules,
        )
    return _reading(
        Words(
            in_context("digits, 5 letters", "PLAY"),
            timer(view.agreed.rules),
            _trouble(state) or rules_name(view),
        ),
        modules,
    )


def _reading(words: Words, modules: int) -> Faces:
    return of_words(on_digits(words.label), on_digits(words.value), on_digits(words.detail), modules)


def _asking(question: Question | None) -> str:
    return QUESTIONS[question.kind] if question else ""


def _trouble(state: State) -> str:
    if state.snapshot and state.snapshot.blind:
        return BLIND[state.snapshot.blind]
    if state.sight != "watching" and state.sight != "hand":
        return BLIND[state.sight]
    return BLIND["bumped"] if state.moved else ""
