"""What the digits read at a station: an open page, the score, or the game on offer."""

from dataclasses import replace

from firmware_bridge.layout import Faces, of_score, of_words
from kiosk.board.scoreboard import score_of
from kiosk.buttons.menu import rules_name, timer
from kiosk.buttons.view import Page, View
from kiosk.station import State
from referee.inference.observations import Blindness
from referee.table.questions import Kind, Question

BLIND: dict[Blindness, str] = {
    "dark": "NO LIGHT",
    "blurred": "FOCUS",
    "frozen": "NO PIC",
    "no-camera": "NO PIC",
    "bumped": "SHIFTED",
    "journal": "DISC",
    "hidden": "NO PIC",
    "offline": "NO PIC",
    "refused": "NO PIC",
    "busy": "BUSY",
}
QUESTIONS: dict[Kind, str] = {
    "unreadable": "UNREAD",
    "lone-card": "1 CARD",
    "extra-card": "2 CARDS",
    "whose-card": "WHOSE",
    "face-up": "FACE UP",
    "stray": "ODD CARD",
    "reread": "REREAD",
    "miscount": "BAD LINE",
    "unseen": "UNSEEN",
    "count": "COUNT",
}


def faces(page: Page | None, view: View) -> Faces:
    state, modules = view.state, view.settings.modules
    if page:
        return of_words(*page.words(view), modules)
    if view.table and state.shown:
        hint = _trouble(state) or _asking(view.table.question)
        return of_score(replace(score_of(state.shown), hint="" if view.table.outcome else hint), modules)
    if state.lesson:
        return of_words("LEARN", str(state.lesson.place + 1), _trouble(state), modules)
    return of_words("PLAY", timer(view.agreed.rules), _trouble(state) or rules_name(view), modules)


def _asking(question: Question | None) -> str:
    return QUESTIONS[question.kind] if question else ""


def _trouble(state: State) -> str:
    if state.snapshot and state.snapshot.blind:
        return BLIND[state.snapshot.blind]
    if state.sight != "watching" and state.sight != "hand":
        return BLIND[state.sight]
    return BLIND["bumped"] if state.moved else ""
