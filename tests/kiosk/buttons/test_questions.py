"""Every kind of question, answered from the buttons alone."""

from dataclasses import replace
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware_bridge import BoardState, Button
from kiosk.buttons.faces import BLIND, QUESTIONS, faces
from kiosk.buttons.presses import respond
from kiosk.buttons.view import View
from kiosk.station import Agree, State
from kiosk.station.commands import Word
from kiosk.station.loop import Snapshot
from kiosk.storage.board_settings import BoardSettings
from referee.cards import Card
from referee.games.moves import Flip
from referee.games.showdown import PlayError
from referee.inference.observations import Blindness
from referee.rules import PRESETS, Rules
from referee.table.facts import Asked
from referee.table.folding import after
from referee.table.questions import Kind, Question
from referee.table.state import Table

START, UNDO, MENU = Button.START, Button.UNDO, Button.MENU


def cards(codes):
    return tuple(None if code == "-" else Card.from_code(code) for code in codes.split())


ASKED = {
    question.kind: question
    for question in [
        Question("unreadable", 1, cards("- 3H"), (1,)),
        Question("lone-card", 1, cards("9S -"), (2,)),
        Question("extra-card", 1, cards("- 3H"), (1,), (cards("9S 3H"), cards("10S 3H"))),
        Question("whose-card", 1, cards("- -"), (1, 2), (cards("9S 3H"), cards("3H 9S"))),
        Question("face-up", 1, cards("- 3H"), (1,), (cards("9S 3H"),)),
        Question("stray", 1, cards("JOKER 3H"), (1,), (cards("JOKER 3H"),)),
        Question("reread", 1, cards("7D JC"), (1,), (cards("AD JC"),)),
        Question("miscount", 1, cards("7D JC"), (1,)),
        Question("unseen", 1, cards("- -")),
        Question("count", 1),
    ]
}


class Asking:
    """One trick has been played, and then a question asked."""

    def __init__(self, question, first="7D JC"):
        table, _ = after(Table.start(Rules(players=len(first.split()))), Flip(cards(first)))
        self.table, _ = after(table, Asked(question))
        self.page = None

    @property
    def view(self):
        agreed, snapshot = Agree(self.table.game.rules), Snapshot(0, self.table, None, False, None, (), False)
        return View(State("game", agreed=agreed, snapshot=snapshot), agreed, BoardSettings(), {})

    def press(self, *buttons):
        for button in buttons:
            self.page, orders = respond(self.page, button, self.view)
            for order in orders:
                if isinstance(order, Word):
                    self.table, _ = after(self.table, order)
        return faces(self.page, self.view).front


def test_every_question_and_every_blindness_has_its_word():
    assert set(ASKED) == set(QUESTIONS) == set(get_args(Kind))
    assert set(BLIND) == set(get_args(Blindness))


@pytest.mark.parametrize("kind", ASKED)
def test_every_answer_is_in_the_menu_and_a_count_follows_them(kind):
    answers = [answer for answer in Asking(ASKED[kind]).table.answers if answer.kind != "dont-know"]
    labels = []
    for place in range(len(answers) + 1):
        asking = Asking(ASKED[kind])
        labels.append(asking.press(*[MENU] * (place + 1)))
        asking.press(*[START] * (1 if place < len(answers) else 3))
        assert asking.table.question != ASKED[kind]
    assert len(set(labels)) == len(labels) and labels[-1] == "COUNT  ?"


@pytest.mark.parametrize(
    ("kind", "seat", "digits"),
    [
        ("unreadable", 1, "26.    26"),
        ("lone-card", 2, "24    28."),
        ("whose-card", 1, "26.    26"),
        ("whose-card", 2, "24    28."),
        ("reread", 1, "27.    25"),
        ("extra-card", 1, "26.    26"),
        ("face-up", 2, "9S 3H  ?"),
        ("count", 2, "P1 =  25"),
    ],
)
def test_a_seats_button_says_that_it_won_or_else_opens_the_answers(kind, seat, digits):
    assert Asking(ASKED[kind]).press(Button(seat)) == digits


def test_undo_has_the_flip_played_again():
    assert Asking(ASKED["unreadable"]).press(UNDO, UNDO) == "25    27."


def test_after_a_blind_spell_undo_says_that_nobody_flipped():
    asking = Asking(ASKED["unseen"])
    assert faces(None, asking.view).back.startswith("UNSEEN")
    assert (asking.press(UNDO).strip(" ?"), asking.press(UNDO)) == ("NO FLIP", "25    27.")


def test_two_of_four_seats_can_be_said_to_tie():
    asking = Asking(Question("unreadable", 1, cards("- 3H - 2S"), (1, 3)), first="7D JC 4S 5S")
    assert "TIE 13 ?" in (asking.press(MENU) for _ in range(20))
    asking.press(START)
    assert asking.table.game.war.tied == (1, 3)


@pytest.mark.slow
@given(
    st.sampled_from(list(ASKED.values())), st.lists(st.sampled_from(Button), max_size=40), st.integers(1, 2)
)
def test_no_run_of_presses_gives_digits_that_cannot_be_shown(question, buttons, modules):
    asking = Asking(question)
    for button in buttons:
        try:
            asking.press(button)
        except PlayError:
            asking.page = None
        view = replace(asking.view, settings=BoardSettings(modules=modules))
        assert len(BoardState.of(*faces(asking.page, view)).back) == 8 * modules


def test_two_rows_of_four_cards_fit_the_digits_by_their_ranks():
    readings = cards("9S 7H 4D 2C 3S 5H 6D 8C"), cards("9S 7H 4D 2C 3S 5H 6D AC")
    asking = Asking(ASKED["count"])
    asking.table, _ = after(
        Table.start(PRESETS["two-digit"]), Asked(Question("extra-card", 1, (None,) * 8, (2,), readings))
    )
    assert {asking.press(MENU), asking.press(MENU)} == {"97423568", "9742356A"}
