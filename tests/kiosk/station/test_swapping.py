from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kiosk.screen.seating import seating
from kiosk.station.swapping import after_swap, is_same_seating
from referee.games.moves import Buzzer
from referee.games.showdown import PlayError
from referee.rules import Rules
from referee.table.facts import Asked, Dealt, Undone
from referee.table.folding import after
from referee.table.questions import Question
from referee.table.state import Table
from tests.kiosk.journal.tables import flip

LEFT, RIGHT, TOP = (0.0, 0.5), (1.0, 0.5), (0.5, 0.0)


def played(*facts, **settings):
    table = Table.start(Rules(**settings))
    for fact in facts:
        table, _ = after(table, flip(fact) if isinstance(fact, str) else fact)
    return table


def swapped(table, one=1, other=2):
    return after(table, after_swap(table, one, other, 0))[0]


@pytest.mark.parametrize(
    ("seen", "really"),
    [
        ("7D JC", "JC 7D"),
        ("KS KH", "KH KS"),
        (flip("AS -", winners=(1,)), flip("- AS", winners=(2,))),
        ("9S 9H 2C", "9H 9S 2C"),
    ],
)
def test_after_one_flip_the_table_is_as_if_the_seats_had_been_right(seen, really):
    players = len(seen.split() if isinstance(seen, str) else seen.cards)
    assert swapped(played(seen, players=players)) == played(really, players=players)


def test_after_more_flips_the_counts_are_exchanged_and_a_war_goes_on():
    table = swapped(played("7D JC 2S", "4H 9C 3D", "KS KH 5C", players=3), 2, 3)
    assert (table.game.counts, table.game.at_war) == ((14, 14, 20), True)


def test_with_no_flip_standing_there_is_nothing_to_put_right():
    assert after_swap(played("7D JC", Undone()), 1, 2, 0) is None


@pytest.mark.parametrize(
    ("table", "seats", "reason"),
    [
        (played("7D JC", Asked(Question("lone-card", 1))), (1, 2), "Answer the question"),
        (played("7D JC", Buzzer(), Dealt(), best_of=3), (1, 2), "first game"),
        (played("7D JC", Buzzer()), (1, 2), "first game"),
        (played("7D JC"), (1, 1), "two of the players"),
        (played("7D JC"), (0, 3), "two of the players"),
        (played("7D JC 2S", "KS KH 5C", players=3, fighters="tied"), (2, 3), "Finish this war"),
    ],
)
def test_a_swap_that_cannot_be_put_right_is_refused_in_words(table, seats, reason):
    with pytest.raises(PlayError, match=reason):
        after_swap(table, *seats, 0)


def test_sides_that_drift_are_the_same_seating_and_swapped_ones_are_not():
    assert is_same_seating((LEFT, TOP, RIGHT), ((0.0, 0.7), (0.4, 0.0), RIGHT))
    assert not any(is_same_seating((LEFT, TOP, RIGHT), now) for now in [(LEFT, RIGHT, TOP), (LEFT, TOP), ()])
    assert not is_same_seating((), ())


@pytest.mark.parametrize(
    ("sides", "cells", "button"),
    [
        ((RIGHT, LEFT), [(2, 1), (0, 1)], (1, 1)),
        ((TOP, (0.5, 1.0)), [(1, 0), (1, 2)], (1, 1)),
        (((0.4, 1.0), (0.6, 1.0)), [(0, 2), (2, 2)], (1, 2)),
        (((0.39, 0.2), (0.61, 0.2)), [(0, 0), (2, 0)], (1, 0)),
    ],
)
def test_two_players_are_drawn_on_their_sides_with_the_button_between(sides, cells, button):
    drawn = seating(sides)
    assert (drawn.cells, [(swap.seats, swap.cell) for swap in drawn.swaps]) == (cells, [((1, 2), button)])


def test_four_who_flip_in_a_small_square_are_drawn_in_the_corners():
    square = (0.36, 0.22), (0.64, 0.22), (0.64, 0.72), (0.36, 0.72)
    assert seating(square).cells == [(0, 0), (2, 0), (2, 2), (0, 2)]


@pytest.mark.slow
@given(st.lists(st.tuples(st.floats(0, 1), st.floats(0, 1)), min_size=2, max_size=4))
def test_wherever_they_sit_nothing_overlaps_and_everyone_can_swap(sides):
    drawn, seats = seating(tuple(sides)), range(1, len(sides) + 1)
    cells = [*drawn.cells, *(swap.cell for swap in drawn.swaps)]
    pairs = {tuple(swap.seats) for swap in drawn.swaps}
    assert len(set(cells)) == len(cells)
    assert pairs <= set(combinations(seats, 2)) and {seat for pair in pairs for seat in pair} == set(seats)
