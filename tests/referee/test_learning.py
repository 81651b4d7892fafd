from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from referee.formats.typed_cards import read_cards
from referee.games.maths import SUMS
from referee.quizzing.learning import Tally, learning, missed_in_a_row
from referee.quizzing.quiz import Mark
from referee.rules import PRESETS


def mark(game, cards, verdict="right", *given):
    rules = PRESETS[game]
    working = rules.kind.working(rules, read_cards(cards))
    return Mark(1, 1, 1, working, given or (working.value,), verdict)


def asked(kind, *terms, flip=1):
    return Mark(1, flip, 1, SUMS[kind].of(terms), (None,), "missed")


def slips(grid):
    return {
        (row.number, column): (cell.slips, cell.tried)
        for row in grid.rows
        for column, cell in zip(grid.columns, row.cells, strict=True)
        if cell
    }


def test_each_child_has_a_tally_and_the_facts_to_practise_with_what_they_said():
    ada = [
        mark("addition", "2H 2S"),
        mark("addition", "4H 3S", "second-try", 6, 7),
        mark("addition", "8H 7S", "missed", 14, 16),
        mark("addition", "7D 8C", "missed", None),
    ]
    report = learning([("Ada", ada), ("Ben", [mark("addition", "3D 4C")]), ("Cleo", [])])
    assert [(child.name, child.tally) for child in report.learners] == [
        ("Ada", Tally(4, 1, 1, 2, 3)),
        ("Ben", Tally(1, 1, 0, 0, 0)),
    ]
    assert [(fact.fact, fact.said) for fact in report.learners[0].facts] == [
        ("7 + 8 = 15", ("14 then 16", "don't know")),
        ("3 + 4 = 7", ("6 then 7",)),
        ("2 + 2 = 4", ()),
    ]
    (grid,) = report.grids
    assert slips(grid) == {("2", "2"): (0, 1), ("3", "4"): (1, 2), ("7", "8"): (2, 2)}
    assert [fact.fact for fact in grid.hardest] == ["7 + 8 = 15", "3 + 4 = 7"]


def test_a_wrong_missing_number_is_not_shown_as_a_wrong_total():
    slip = mark("addition", "3H 4S", "missed", 5)._replace(form="missing", gap=1)
    assert learning([("Ada", [slip])]).facts[0].said == ("5 for the missing number",)


def test_each_game_has_a_grid_of_its_own_form():
    marks = [
        mark("compare", "9H", "missed", 6),
        mark("addition", "5H 2S 5D", "missed", 11),
        mark("addition", "2H AS 3D"),
        mark("subtraction", "2H 9S"),
        mark("fraction", "4H 2S", "missed", Fraction(1, 4)),
        mark("integer", "3S 7H", "missed", 4),
        asked("bonds", 3, 20),
        asked("division", 42, 7, flip=0),
        asked("decimal", 8, 2),
        asked("closest", 7, 4),
        asked("two-digit", 9, 7, 7, 2),
    ]
    assert {grid.title: slips(grid) for grid in learning([("Ada", marks)]).grids} == {
        "Addition, three cards": {("", "1"): (0, 1), ("", "2"): (1, 2), ("", "3"): (0, 1), ("", "5"): (1, 1)},
        "Number bonds": {("20", "3"): (1, 1)},
        "Division": {("7", "6"): (1, 1)},
        SUMS["decimal"].title: {("2", "8"): (1, 1)},
        SUMS["closest"].title: {("4", "7"): (1, 1)},
        "Two-digit sums": {("", "2"): (1, 1), ("", "7"): (1, 1), ("", "9"): (1, 1)},
        "Compare": {("", "9"): (1, 1)},
        "Fractions": {("2", "4"): (1, 1)},
        "Integers": {("−7", "3"): (1, 1)},
        "Subtraction": {("9", "2"): (0, 1)},
    }


MARKS = st.lists(
    st.builds(
        mark,
        st.sampled_from(["addition", "fraction", "integer"]),
        st.sampled_from(["2H 3S", "3H 2S", "9D 9C"]),
        st.sampled_from(["right", "second-try", "missed", "unmarked"]),
    )
)


@given(MARKS, MARKS)
def test_every_answer_is_counted_once_and_an_unmarked_one_changes_nothing(ada, ben):
    sure = [[one for one in marks if one.verdict != "unmarked"] for marks in (ada, ben)]
    report, without = (learning(zip("AB", marks, strict=True)) for marks in ((ada, ben), sure))
    assert (report.learners, report.facts, report.grids) == (without.learners, without.facts, without.grids)
    assert missed_in_a_row(ada) == missed_in_a_row(sure[0])
    in_grids = sum(tried for grid in report.grids for _, tried in slips(grid).values())
    for parts in (report.learners, report.facts):
        assert sum(part.tally.tried for part in parts) == in_grids == len(ada + ben) - report.unmarked


def test_a_run_of_misses_ends_with_an_answer_that_is_right_in_the_end():
    verdicts = ["missed", "second-try", "missed", "missed"]
    assert missed_in_a_row(mark("addition", "2H 3S", verdict) for verdict in verdicts) == 2
    assert missed_in_a_row([asked("addition", 2, 3, flip=0), asked("addition", 2, 4)]) == 1
