from pathlib import Path

import pytest

from kiosk.storage.house_rules import load_rules, save_rules
from referee.cards import Card
from referee.formats.record import RecordError, read_record, write_record
from referee.formats.settings import preset, with_settings
from referee.games.playing import new_game
from referee.judge import judge
from referee.rules import Rules, RulesError
from referee.text.agreement import agreement
from referee.text.wording import Wording

GOLDEN = Path(__file__).parents[1] / "golden"


def first_ruling(flip, **settings):
    record = read_record(flip, rules=Rules(deck=40, **settings))
    return next(judge(record.rules, record.moves))[1]


def test_the_pack_is_ace_to_seven_and_three_courts():
    assert [str(card) for card in Rules(deck=40).cards if card.suit == "D"] == [f"{r}D" for r in "234567JQKA"]
    assert Rules(deck=40).copies(Card(7)) == 4
    with pytest.raises(RecordError, match="10D is not in the deck under deck=40"):
        first_ruling("10 de oros, sota de copas")


def test_the_two_is_its_lowest_card_and_a_court_is_a_picture():
    assert [first_ruling(flip, order="lowest-beats-ace").winner for flip in ("2 A", "5 A")] == [1, 2]
    assert first_ruling("dos sotas", face_down="rank").face_down == (10, 10)


@pytest.mark.parametrize(
    ("settings", "counts", "deal"),
    [
        ({}, (20, 20), "Shuffle the 40 cards, and deal 20 to each of two players, face down."),
        ({"players": 3}, (13, 13, 13), "deal 13 to each of three players, face down. Set one card aside"),
        ({"players": 4, "jokers": "buried"}, (10,) * 4, "Add two jokers. Deal 10 to each of four players"),
        ({"opponent": "owl", "won_cards": "aside"}, (40, 40), "Shuffle your 40 cards"),
    ],
)
def test_the_agreement_says_what_to_take_out_and_deal(settings, counts, deal):
    rules = Rules(deck=40, **settings)
    said = agreement(Wording(rules))[0]
    assert (new_game(rules).counts, deal in said) == (counts, True)
    assert "Take the eights, nines and tens out" in said
    assert "With no camera, you can use a Spanish" in said


@pytest.mark.parametrize(("name", "reason"), [("casino", "against a dealer"), ("addition", "set by highest")])
def test_a_game_with_a_deck_of_its_own_refuses_it(name, reason):
    with pytest.raises(RulesError, match=reason):
        with_settings(preset(name), ["deck=40"])


def test_it_is_stored_as_version_three():
    record, rules = GOLDEN / "record-v3.txt", GOLDEN / "house-rules-v3.toml"
    assert read_record(record.read_text()).rules == load_rules(rules) == Rules(deck=40)
    assert write_record(read_record(record.read_text())) == record.read_text()
    assert save_rules("abuela", Rules(deck=40)).read_text() == rules.read_text()
