import pytest

from referee.games.match import Match
from referee.games.showdown import PlayError
from referee.rules import Rules
from referee.rulings import End, leader


def match_of(best_of, *scores):
    match = Match(Rules(best_of=best_of, players=len(scores[0])))
    for counts in scores:
        match = match.after(End("time", leader(counts), counts, "minutes=10"))
    return match


def test_two_games_to_one():
    match = match_of(3, (31, 21), (24, 28), (33, 19))
    assert (match.winner, match.wins, [game.margin for game in match.games]) == (1, (2, 1), [10, 4, 14])


def test_a_match_stops_once_decided():
    match = match_of(5, (21, 31), (26, 26), (26, 26), (24, 28))
    assert match.winner == 2
    with pytest.raises(PlayError, match="already over"):
        match.next_game()


def test_a_match_that_can_still_be_levelled_goes_on_from_an_even_deal():
    match = match_of(3, (31, 21), (26, 26))
    assert (match.over, match.winner, match.next_game().counts) == (False, None, (26, 26))


def test_equal_wins_go_to_the_higher_total():
    assert match_of(3, (27, 25), (26, 26), (20, 32)).winner == 2
    assert match_of(3, (27, 25), (26, 26), (25, 27)).winner is None


def test_a_total_without_the_wins_counts_for_nothing():
    assert match_of(3, (26, 0, 25), (0, 27, 24), (17, 17, 17)).winner == 2
