import pytest
from hypothesis import given

from referee.formats.typed_cards import read_cards
from referee.rules import PRESETS, Rules
from referee.text.agreement import agreement, arguments
from referee.text.wording import Wording
from tests.referee.playing import play, start
from tests.strategies import any_rules


@pytest.mark.parametrize(
    ("settings", "flip", "text"),
    [
        ({}, "7D JC", "Jack beats seven. Seat 2 takes two cards."),
        ({}, "KS KH", "Two kings: war! One down, one up. Six cards at stake."),
        ({"order": "low"}, "7D JC", "Seven is lower than jack, so it wins. Seat 1 takes two cards."),
        ({"players": 3}, "7 A Q", "Ace beats queen. Seat 2 takes three cards."),
        ({"players": 3, "face_down": 0}, "6 6 6", "Three sixes: war! One more card up. Six cards at stake."),
        (
            {"counts": (49, 3), "face_down": 3, "out_of_cards": "last-card"},
            "7 7",
            "Two sevens: war! Three down, one up. Seat 2 lays one down and the last card up. "
            "Eight cards at stake.",
        ),
        ({"game": "casino"}, "7 J", "Jack beats seven. The dealer gains two points."),
    ],
)
def test_a_ruling_explains_itself(settings, flip, text):
    game, rulings = play(start(**settings), flip)
    assert Wording(game.rules).say(rulings[0]) == text


def test_a_persons_word_is_not_backed_by_cards_that_contradict_it():
    _, (trick,) = start().decide([1], read_cards("2 K"))
    assert Wording(Rules()).say(trick) == "Seat 1 takes two cards."


def test_names_stay_text():
    _, (trick,) = play(start(), "7D JC")
    assert Wording(Rules(), ["Ann", "{who}"]).say(trick) == "Jack beats seven. {who} takes two cards."


@given(any_rules)
def test_any_rules_can_be_read_aloud_and_argued_about(rules):
    wording = Wording(rules)
    assert wording.rule(rules.setting("minutes")) in agreement(wording)
    assert all(argument.answer.endswith(".") for argument in arguments(wording))


def test_answers_follow_the_chosen_rules():
    def answer(rules):
        return {argument.topic: argument.answer for argument in arguments(Wording(rules))}["two"]

    assert answer(Rules()).startswith("No.")
    assert answer(PRESETS["peace"]).startswith("Yes.")
    assert "the seven beats the ace" in answer(Rules(deck=32, order="lowest-beats-ace"))
