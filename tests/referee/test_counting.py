import pytest

from referee.arguments.counting import adds_up, expected_total, with_cards_laid
from referee.formats.typed_cards import read_cards
from referee.games.moves import Count, Flip
from referee.rules import Rules
from referee.table import folding
from referee.table.facts import Asked
from referee.table.questions import Question
from referee.table.state import Table

TIE, DOUBT = Flip(read_cards("8S 8H")), Asked(Question("count", 1))


def after(*facts, **settings):
    table = Table.start(Rules(**settings))
    for fact in facts:
        table, _ = folding.after(table, fact)
    return table


@pytest.mark.parametrize(
    ("facts", "counted", "entered"),
    [
        ([TIE], (25, 25), (25, 25)),
        ([TIE], (22, 22), (25, 25)),
        ([TIE], (23, 25), (25, 25)),
        ([TIE], (24, 20), (27, 23)),
        ([TIE], (26, 22), (27, 23)),
        ([TIE], (31, 21), (31, 21)),
        ([TIE, DOUBT], (21, 21), (25, 25)),
        ([TIE, DOUBT], (23, 19), (27, 23)),
        ([DOUBT], (27, 23), (28, 24)),
    ],
)
def test_cards_that_lie_on_the_table_are_not_lost(facts, counted, entered):
    table = after(*facts, face_down=3)
    assert adds_up(table, counted) and with_cards_laid(table, counted) == entered
    game = folding.after(table, Count(entered))[0].game
    assert (sum(game.counts) + game.pot, game.at_war) == (52, sum(entered) == 50)


@pytest.mark.parametrize(("facts", "counted"), [([], (25, 25)), ([TIE], (21, 21)), ([DOUBT], (30, 19))])
def test_cards_that_cannot_be_on_the_table_are_missed(facts, counted):
    assert not adds_up(after(*facts, face_down=3), counted)


@pytest.mark.parametrize(("counted", "expected"), [((22, 21), 44), ((27, 22), 50), ((30, 23), 50)])
def test_the_total_that_is_expected_allows_for_the_backs_that_were_laid(counted, expected):
    assert expected_total(after(TIE, face_down=3), counted) == expected


def test_a_score_against_the_owl_must_add_up_too():
    table = after(opponent="owl", won_cards="aside")
    assert [adds_up(table, counted) for counted in ((54, 50), (52, 9), (26, 26))] == [True, False, False]
    assert expected_total(table, (52, 9)) == 104
