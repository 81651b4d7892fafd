"""The examples that teachers would check. `test_properties` holds every game to the simulator's own sums."""

from fractions import Fraction
from pathlib import Path

import pytest

from referee.formats.events import as_event
from referee.formats.record import Record, RecordError, read_record, write_record
from referee.formats.settings import preset, with_settings
from referee.formats.typed_cards import read_cards
from referee.games.kinds import KINDS
from referee.games.moves import Flip
from referee.games.playing import new_game
from referee.judge import judge
from referee.rules import KEYS, PRESETS, RulesError
from referee.text.agreement import agreement, arguments
from referee.text.wording import Wording

GOLDEN = Path(__file__).parents[2] / "golden" / "record-v2.txt"


def rules_of(text):
    name, *settings = text.split()
    return with_settings(preset(name), settings)


def judged(rules, text):
    record = read_record(text, rules=rules_of(rules))
    return [news for _, news in judge(record.rules, record.moves)]


@pytest.mark.parametrize(
    ("rules", "cards", "value", "written"),
    [
        ("compare", "AH", 1, "1"),
        ("addition", "3H+4S", 7, "3 + 4 = 7"),
        ("addition turn_up=3", "AH+10S+2C", 13, "1 + 10 + 2 = 13"),
        ("addition courts=ten", "KH+JS", 20, "10 + 10 = 20"),
        ("addition courts=numbered jokers=yes", "QH+JOKER", 12, "12 + 0 = 12"),
        ("subtraction", "2H+9S", 7, "9 − 2 = 7"),
        ("multiplication", "6H+7S", 42, "6 × 7 = 42"),
        ("place-value", "2H+8S", 82, "2 and 8 make 82"),
        ("place-value turn_up=3 jokers=yes", "JOKER+AS+9D", 910, "0, 1 and 9 make 910"),
        ("fraction", "4H+2S", Fraction(1, 2), "2/4 = 1/2"),
        ("fraction fractions=improper", "2H+7S", Fraction(7, 2), "7/2"),
        ("integer", "7H+3S", -4, "−7 + 3 = −4"),
        ("integer", "black 2 + red ace", 1, "2 + (−1) = 1"),
    ],
)
def test_a_seats_value_and_its_working(rules, cards, value, written):
    rules = rules_of(rules)
    working = rules.kind.working(rules, read_cards(cards))
    assert (working.value, str(working)) == (value, written)


@pytest.mark.parametrize(
    ("rules", "cards"),
    [("compare", 40), ("place-value", 36), ("addition highest=5", 20), ("integer courts=10 jokers=yes", 54)],
)
def test_the_deck(rules, cards):
    assert len(rules_of(rules).cards) == cards


def test_an_event_has_each_seats_cards_and_value():
    trick, _ = judged("addition", "3H+4S 5D+6C")
    assert as_event(trick) == {
        "event": "trick",
        "cards": ["3H+4S", "5D+6C"],
        "values": [7, 11],
        "winner": 2,
        "taken": 4,
        "counts": [18, 22],
        "flip": 1,
        "rule": "order=high",
    }
    assert Wording(PRESETS["addition"], ["Ann", "Ben"]).say(trick) == (
        "3 plus 4 is 7. 5 plus 6 is 11. 11 is more than 7. Ben takes four cards."
    )


def test_equal_fractions_are_fought_with_two_more_cards_each():
    war, trick, _ = judged("fraction order=low", "2H+4S 6D+3C\n1+9 1+8")
    assert (as_event(war)["values"], war.at_stake, trick.winner, trick.taken) == (["1/2", "1/2"], 8, 1, 8)
    assert "2/4 equals 3/6. A tie: war! Two more cards up." in Wording(PRESETS["fraction"]).say(war)


@pytest.mark.parametrize(
    "typed",
    [
        "AH+4S 5D+6C",
        "1H + 4S vs 5D + 6C",
        "A♥+4♠,5♦+6♣",
        "ace of hearts + 4s; 5d + six of clubs",
        "1. AH+4S\t5D+6C",
    ],
)
def test_a_flip_reads_the_same_however_it_is_typed(typed):
    assert read_record(typed, rules=PRESETS["addition"]).moves == (Flip(read_cards("AH 4S 5D 6C")),)


def test_a_score_sheet_has_a_column_for_each_seat():
    record = read_record("rules: addition\nFlip,Ann,Ben,Score\n1,1+4,5+6,18\n2,2+2,3+3,16")
    assert (record.names, record.moves[0]) == (("Ann", "Ben"), Flip(read_cards("A 4 5 6")))


@pytest.mark.parametrize(
    ("rules", "typed", "words"),
    [
        ("addition", "3H 4S 5D 6C", "Join them with +"),
        ("addition", "3H+4S+2D 5D", "turns up 2 cards"),
        ("two-digit", "9+7 4+2", "as in 3H+4S+2D+9C 5D+6C+AS+7H"),
        ("addition", "3H+4S 5D+", "between two cards"),
        ("addition", "KH+4S 5D+6C", "KH is not in the deck under courts=none"),
        ("addition highest=5", "3H+4S 5D+6C", "6C is not in the deck under highest=5"),
        ("addition", "3+4 5+6 2+2", "set players=3"),
        ("addition", "3+4 5+6 missed by 2", "only under wrong_answer=trick"),
        ("integer", "3+4 5+6", "Colours count"),
        ("bicycle", "3H+4S 5D+6C", "turns up one card"),
    ],
)
def test_a_slip_is_explained(rules, typed, words):
    with pytest.raises(RecordError, match=words.replace("+", r"\+")):
        judged(rules, typed)


def test_a_record_is_read_back_as_it_was_written():
    rules = rules_of("integer players=3 fighters=tied wrong_answer=trick")
    moves = (
        Flip(read_cards("3H 4B 5D 6C 2S 2D"), missed=(1, 3)),
        Flip(read_cards("- 4S - - 7R 8R"), (1,)),
        Flip(read_cards("AH AS - - 9D 9C")),
    )
    assert write_record(Record(rules, moves=moves)) == GOLDEN.read_text()
    assert read_record(GOLDEN.read_text()) == Record(rules, moves=moves)


def test_a_title_of_the_first_release_is_still_a_title():
    record = read_record("Addition\nAnswers from 3B\n7D JC")
    assert record == Record(moves=(Flip(read_cards("7D JC")),))


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ("subtraction turn_up=3", "addition, multiplication, place-value, integer"),
        ("place-value highest=10", "one digit"),
        ("fraction jokers=yes", "divided by 0"),
        ("addition deck=32", "set by highest"),
        ("addition face_down=rank", "give a number"),
        ("bicycle opponent=owl", "won_cards=aside"),
        ("addition stake=4", "belongs to Casino War"),
    ],
)
def test_a_senseless_change_is_refused_with_the_reason(rules, words):
    with pytest.raises(RulesError, match=words):
        rules_of(rules)


def test_the_agreement_says_which_cards_to_take_out():
    wording = Wording(rules_of("place-value"))
    assert agreement(wording)[0].startswith(
        "Take out the tens, jacks, queens, kings and jokers. Shuffle the 36"
    )
    assert "No. The ace is 1." in [argument.answer for argument in arguments(wording)]


def test_an_odd_card_that_makes_no_flip_is_set_aside():
    game = new_game(rules_of("addition players=3"))
    while not game.outcome:
        game, _ = game.flip(read_cards("9+9 2+2 3+3"))
    assert (game.flips, game.counts, game.set_aside) == (6, (36, 0, 0), 4)


def test_every_kind_has_its_preset_and_every_setting_a_kind():
    assert all(PRESETS[kind.preset].kind is kind for kind in KINDS.values())
    owned = {key for kind in KINDS.values() for key in kind.settings}
    assert set(KEYS) - owned == {"game", "minutes", "best_of"}
