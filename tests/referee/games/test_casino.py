import pytest

from benchmarks.casino_edges import edges
from referee.games.showdown import PlayError
from referee.text.agreement import agreement
from referee.text.wording import Wording
from tests.referee.playing import kinds, play, start


@pytest.mark.parametrize(
    ("settings", "flips", "net"),
    [
        ({}, ["K 9"], 1),
        ({}, ["9 K"], -1),
        ({}, ["KH KH", "9 4"], 1),
        ({}, ["K K", "4 9"], -2),
        ({}, ["K K", "4 4"], 1),
        ({"bonus": "yes"}, ["K K", "4 4"], 2),
        ({"tie": "surrender"}, ["K K"], -0.5),
        ({"tie_bet": "yes"}, ["K 9"], 0),
        ({"tie_bet": "yes"}, ["K K", "4 9"], 8),
    ],
)
def test_settlement(settings, flips, net):
    game, rulings = play(start(game="casino", decks=6, **settings), *flips)
    assert (game.net, rulings[-1].stakes, game.at_war) == (net, net, False)


@pytest.mark.parametrize(
    ("settings", "flips", "counts", "said"),
    [
        ({}, ["K 9"], (6, 0), "The player gains six points."),
        ({}, ["K K", "4 9"], (0, 12), "The dealer gains twelve points."),
        ({"tie": "surrender"}, ["K K"], (0, 3), "The dealer gains three points."),
        ({"tie_bet": "yes"}, ["K K", "9 4"], (66, 0), "The player gains 66 points."),
    ],
)
def test_the_agreed_stake_is_what_is_won_and_said(settings, flips, counts, said):
    game, rulings = play(start(game="casino", stake=6, **settings), *flips)
    wording = Wording(game.rules)
    assert (game.counts, game.net) == (counts, rulings[-1].stakes)
    assert wording.say(rulings[-1]).endswith(said)
    assert "The higher card wins: six points at stake." in agreement(wording)


def test_the_player_may_surrender_only_at_a_tie():
    game, _ = play(start(game="casino"), "K K")
    assert game.face_down == (0, 3)
    game, _ = game.surrender()
    assert (game.counts, game.shoe) == ((0, 1), 50)
    with pytest.raises(PlayError, match="after a tie"):
        game.surrender()


def test_the_game_ends_with_the_shoe():
    game, rulings = play(start(game="casino"), *["K 9"] * 25, "4 4")
    assert (kinds(rulings), game.outcome.cause, game.counts) == (["War", "Trick", "End"], "shoe", (50, 1))


def test_a_named_winner_and_a_recount_work_as_in_war():
    game, _ = start(game="casino").decide([2])
    assert (game.counts, game.recount([4, 2])[0].net) == ((0, 2), 1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("decks", "published"),
    [(1, [2.06, 2.42, 2.94, 35.29]), (6, [2.33, 2.88, 3.70, 18.65]), (8, [2.34, 2.90, 3.73, 17.83])],
)
def test_the_house_edge_is_the_published_one(decks, published):
    assert [round(float(100 * edge), 2) for edge in edges(decks).values()] == published
