from itertools import islice
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.cards import JOKER, Card
from referee.formats.events import codes
from referee.formats.record import Record, RecordError, read_record, write_record
from referee.formats.typed_cards import read_cards
from referee.games.moves import Buzzer, Count, Flip, Surrender
from referee.rules import PRESETS, Rules
from simulator.deal import deal
from tests.strategies import any_rules, seeds

GOLDEN = Path(__file__).parents[2] / "golden" / "record-v1.txt"


@pytest.mark.parametrize(
    "typed",
    [
        "7D 10C",
        "7d,tc",
        "7♦ 10♣",
        "7♦\ufe0f; T♣\ufe0f",
        "7♦10♣",
        "♦7 ♣10",
        "7 ♢ vs. 10 ♧",
        "7 D\t10 C",
        "Seven of Diamonds VS the ten of clubs",
        "7 diamonds v 10 of ♣",
        '"7D","10C",,',
        "７Ｄ\u00a0１０Ｃ",
        "🃇🃚",
        "12. 7D 10C  # close!",
        "Flip 3: 7D / 10C",
        "War: 7D 10C",
    ],
)
def test_a_flip_reads_the_same_however_it_is_typed(typed):
    assert read_record(typed).moves == (Flip((Card(7, "D"), Card(10, "C"))),)


def test_ranks_jokers_plurals_and_empty_seats():
    assert codes(read_cards("k – ace T joker 🃏")) == ["K", None, "A", "10", "JOKER", "JOKER"]
    assert codes(read_cards("two sixes, two, king")) == ["6", "6", "2", "K"]


def test_a_header_is_read_loosely():
    record = read_record("# Sunday\nRules = Three Down\nwon cards: pile\nPlayers: Zoë vs Ben  # again\n\n2 3")
    assert (record.rules, record.names) == (Rules(face_down=3, won_cards="pile"), ("Zoë", "Ben"))


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("7D JC\r\n\r\n7X JC", 3, "'7X' is not a card"),
        ("1D JC", 1, "'1D' is not a card"),
        ("seven of JC", 1, "'of' must be followed"),
        ("? 7D", 1, "say who won"),
        ("? 7D won by 1 2", 1, "Name one seat"),
        ("count lots", 1, "seat order"),
        ("version: 5", 1, "reads 4"),
        ("\nrules: nope", 2, "no rules called 'nope'"),
        ("players: 9\nface_down: 3", 1, "2, 3 or 4"),
        ("colour: red", 1, "no setting called 'colour'"),
        ("7D JC\nrules: peace", 2, "above the first flip"),
        ("7D JC " * 200, 1, "at most 1000"),
    ],
)
def test_a_mistake_is_reported_with_its_line_and_cause(text, line, cause):
    with pytest.raises(RecordError, match=f"^line {line}: .*{cause}"):
        read_record(text)


def test_version_1_is_read_and_written_as_it_always_was():
    record = read_record(GOLDEN.read_text())
    assert (record.rules, record.names) == (
        Rules(out_of_cards="last-card", minutes=10),
        ("Ann", 'Ben, "the Bold"'),
    )
    assert record.moves[4:8] == (
        Flip((None, Card(5, "C")), (1,)),
        Count((30, 22)),
        Flip((Card(6, "S"), None), (1, 2)),
        Buzzer(),
    )
    assert write_record(record) == GOLDEN.read_text()


names = st.lists(
    st.text(st.characters(exclude_categories=["C", "Zl", "Zp"]), min_size=1, max_size=12), max_size=4
)
other_moves = st.sampled_from([Buzzer(), Buzzer(True), Count((1, 51)), Surrender()])


@pytest.mark.slow
@given(any_rules, seeds, names, st.lists(other_moves, max_size=3))
def test_a_record_survives_writing_and_reading(rules, seed, names, others):
    flips = [Flip(turn.up) for turn in islice(deal(rules, seed), 60)]
    each = len(flips[0].cards) // rules.players
    half_seen = Flip((None,) * each + (JOKER,) * each * (rules.players - 1), (2,))
    record = Record(rules, tuple(names), (*flips, *others, half_seen))
    assert read_record(write_record(record)) == record


def test_rules_given_from_outside_replace_a_header_that_is_unknown_here():
    assert read_record("rules: grans\n2 3", rules=PRESETS["peace"]).rules == PRESETS["peace"]
