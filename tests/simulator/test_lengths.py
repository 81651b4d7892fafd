from statistics import mean

import pytest

from benchmarks.game_lengths import PUBLISHED, lengths, share_that_loop
from referee.rules import Rules
from simulator.lengths import Length, play_out
from simulator.spread import Bar, Spread


@pytest.mark.slow
def test_a_small_sample_is_near_the_published_mean():
    assert abs(mean(lengths(32, games=200)) / PUBLISHED[32][0] - 1) < 0.15


@pytest.mark.slow
def test_most_deals_loop_when_tricks_are_picked_up_in_seat_order():
    assert 0.5 <= share_that_loop(10) <= 1


def test_a_timer_ends_even_a_game_that_would_loop():
    seed = next(seed for seed in range(10) if play_out(Rules(), seed, "seat").ending == "loops")
    assert play_out(Rules(minutes=10), seed, "seat").rounds == 150


def test_the_spread_leaves_loops_out_of_the_lengths_but_not_out_of_the_shares():
    spread = Spread(
        [*(Length(rounds, "won") for rounds in (1, 2, 2, 9)), Length(99, "loops")], round_seconds=60
    )
    assert (spread.mean, spread.percentile(50), spread.share_within(2)) == (3.5, 2, 0.6)
    assert spread.histogram()[:3] == [Bar(0, 1, 1), Bar(1, 2, 2), Bar(2, 3, 0)]
    assert sum(bar.games for bar in spread.histogram()) == 4
