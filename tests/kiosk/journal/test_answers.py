import csv
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kiosk.journal import Journal, as_report, learning_in, marks_of
from kiosk.station.swapping import after_swap
from referee.games.showdown import PlayError
from referee.quizzing.levels import Child, Level, Sum
from referee.rules import CHOICES, PRESETS
from referee.table.facts import Corrected, Revealed, Seated, Tried, Undone
from tests.kiosk.journal.tables import Sitting, flip
from tests.kiosk.journal.test_games_command import Page
from tests.workbooks import read_back

MIXED = (
    Child("a" * 16, Level("counting")),
    Child("b" * 16, Level("missing"), None, (Sum("addition", (6, 9)),)),
)
MOVES = [
    *([cards] for cards in ("3 4 5 6", "3 4 6 6", "5 6 3 4", "2 2 A 3")),
    *([Tried(1, first), Tried(2, second)] for first in (7, 20) for second in (11, 12)),
    [Tried(2, 1)],
    [Revealed()],
    [Seated((MIXED[0], Child("b" * 16)))],
    [Undone()],
    [Undone(), "3 4 5 6"],
    [Corrected(winners=(1,))],
    [Corrected(flip("3 4 6 6").cards)],
]


def sit(journal, game, names=("Ada", "Ben"), children=(), **settings):
    table = Sitting(journal.start(replace(PRESETS[game], **settings), names, children=children))
    table.loop.quizzing = True
    return table


def said(journal, table):
    """The journal and the live table must agree."""
    history = journal.history(table.game)
    assert marks_of(history) == table.last.table.marks
    return {
        child.name: {fact.fact: fact.said for fact in child.facts} for child in learning_in(history).learners
    }


def test_an_answer_to_unsure_cards_does_not_count(journal):
    table = sit(journal, "addition")
    table.say(replace(flip("3H 4S 5D 6C"), unsure=(2,)), Tried(1, 8), Tried(2, 12))
    assert said(journal, table) == {"Ada": {"3 + 4 = 7": ("8",)}}
    assert learning_in(journal.history(table.game)).unmarked == 1


@given(
    st.lists(st.sampled_from(MOVES), max_size=30),
    st.sampled_from(CHOICES["wrong_answer"]),
    st.sampled_from([(), MIXED]),
)
def test_the_report_agrees_with_the_table_whatever_is_taken_back(
    tmp_path_factory, moves, wrong_answer, children
):
    with Journal.open(tmp_path_factory.mktemp("journal")) as journal:
        table = sit(journal, "addition", children=children, wrong_answer=wrong_answer)
        table.say(*([Tried(2, 5)] if children else []), "9 9 8 8")
        for move in moves:
            with suppress(PlayError):
                table.say(*move)
        said(journal, table)
        if resumed := journal.resume():
            assert resumed.table.marks == table.last.table.marks


@pytest.mark.parametrize(("levelled", "seats"), [(False, [2, 1, 2]), (True, [2, 2, 1])])
def test_a_swap_moves_no_answer_of_the_warm_up_or_of_children_at_different_levels(journal, levelled, seats):
    table = sit(journal, "addition", children=MIXED)
    table.say(Tried(2, 9), "3 4 5 6", Tried(1, 7), Tried(2, 1), "2 2 9 9", Revealed())
    if levelled:
        table.say(Seated(tuple(replace(child, level=Level()) for child in MIXED)))
    table.say(after_swap(table.last.table, 1, 2, 0))
    said(journal, table)
    assert [mark.seat for mark in table.last.table.marks] == seats


def test_the_report_gives_each_childs_own_question(journal):
    table = sit(journal, "addition", children=MIXED)
    table.say(Tried(2, 8), "3 4 3 7", Tried(1, 7), Tried(2, 4))
    history = journal.history(table.game)
    assert [moment.kind for moment in history.moments] == ["warm-up", "flip"]
    for line in (
        "6 + ? = 15</strong> Ben said 8.",
        "3 + 4</strong> Ada said 7.",
        "3 + ? = 7</strong> Ben said 4.",
    ):
        assert line in as_report(history)


def test_answers_change_seats_with_the_score_even_after_a_restart(journal):
    table = sit(journal, "addition")
    table.say("3H 4S 5D 6C", Tried(1, 8), Tried(2, 11), "2H 2S 9D 9C", Tried(1, 4), Revealed())
    table.say(after_swap(table.last.table, 1, 2, 0))
    table.say("AH AS 7D 7C", Tried(1, 3), Tried(2, 14))
    expected = {
        "Ada": {"5 + 6 = 11": (), "1 + 1 = 2": ("3",)},
        "Ben": {"3 + 4 = 7": ("8",), "2 + 2 = 4": (), "7 + 7 = 14": ()},
    }
    assert said(journal, table) == said(journal, Sitting(journal.resume())) == expected


def test_the_report_has_the_answers_and_draws_each_card(journal):
    table = sit(journal, "integer", names=("<b>Zoë</b>", "Ben"))
    table.say("7R 3B 2D 10C", Tried(1, 4), Tried(2, 8))
    page = Page(as_report(journal.history(table.game)))
    cards = [span["class"] for span in page.find("span") if span["class"].startswith("card")]
    assert cards == ["card red", "card", "card red best", "card best"]
    assert "−7 + 3 = −4 said 4" in page.text
    assert ("7R" in page.text, page.find("b")) == (False, [])


@pytest.mark.parametrize(
    ("game", "cards", "answer", "row"),
    [
        ("fraction", "2H 4S 5D 6C", Fraction(1, 4), ["Fractions", "2/4 = 1/2", "1", "0", "0", "1", "1/4"]),
        ("integer", "7H 3S 5D 6C", -10, ["Integers", "−7 + 3 = −4", "1", "0", "0", "1", "−10"]),
    ],
)
def test_the_answers_are_exported_for_programs_and_for_excel(
    journal, wartable, tmp_path, game, cards, answer, row
):
    table = sit(journal, game, names=("=Ada", "Ben"))
    assert "has no answers" in wartable("games", "export", table.game, "--answers").err
    table.say(cards, Tried(1, answer), Tried(2, None))
    assert (
        wartable("games", "export", table.game, tmp_path / "a.csv", "--answers", "--semicolons").status == 0
    )
    rows = list(csv.reader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines(), delimiter=";"))
    assert [cells[0] for cells in rows] == ["Name", "(everyone)", "(everyone)", "'=Ada", "Ben"]
    assert (rows[3][1:], rows[4][-1]) == (row, "don't know")
    assert wartable("games", "export", table.game, tmp_path / "a.xlsx").status == 0
    book = read_back((tmp_path / "a.xlsx").read_bytes())
    assert book["Facts"][3] == ["=Ada", *row[:2], 1, 0, 0, 0, 1, row[-1]]
    assert book["Answers"][1][1:7] == ["=Ada", *row[:2], "Keypad", row[-1], "Missed"]
