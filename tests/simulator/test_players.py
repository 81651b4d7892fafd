from collections import Counter
from itertools import islice

import pytest

from referee.cards import JOKER
from referee.rules import Rules
from simulator.players import Players


def test_a_seed_fixes_the_game():
    first, again, other = (list(islice(Players(Rules(), seed), 60)) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("seed", range(5))
def test_buried_jokers_go_to_two_different_players(seed):
    stacks = Players(Rules(players=4, jokers="buried"), seed).stacks
    assert [stack.count(JOKER) for stack in stacks] == [1, 1, 0, 0]


def test_the_winner_ends_up_with_the_very_cards_that_were_dealt():
    rules = Rules(deck=32, jokers="shuffled", won_cards="pile")
    players = Players(rules, seed=3)
    *_, last = players
    held = [*players.stacks[players.winner - 1], *players.piles[players.winner - 1]]
    assert (Counter(held), last.taker) == (Counter(rules.cards), players.winner)


def test_a_habit_fixes_the_order_of_each_trick():
    for habit, order in (("seat", (0, 1)), ("winner", (1, 0))):
        turn = next(turn for turn in Players(Rules(), 1, habit) if turn.taker == 2 and len(turn.taken) == 2)
        assert turn.taken == tuple(turn.up[seat] for seat in order)
