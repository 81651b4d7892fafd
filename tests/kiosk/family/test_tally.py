from kiosk.station import Finish, Leave, NextGame
from referee.games.moves import Count
from referee.table.facts import Undone


def rivals(table):
    return {tuple(one["names"]): (*one["wins"], one["draws"]) for one in table.get("tally")["rivals"]}


def longest(table):
    war = table.get("tally")["longest_war"]
    return war and (war["game"]["number"], war["ties"])


def test_wins_draws_corrections_and_deletions(table):
    table.play("Mia", "Theo")
    table.play("Theo", "Mia")
    table.play("Mia", "Theo", flips=("9H 3S", "2H 4S"))
    table.play("Mia", "")
    table.start("Mia", "Theo")
    table.flip("9H", "3S")
    table.station.do(Leave())
    assert rivals(table) == {("Mia", "Theo"): (1, 1, 1)}
    table.play("Mia", "Theo")
    assert rivals(table) == {("Mia", "Theo"): (2, 1, 1)}
    table.station.do(Count((20, 32)))
    assert rivals(table) == {("Theo", "Mia"): (2, 1, 1)}
    table.post("delete", what=1).raise_for_status()
    assert rivals(table) == {("Theo", "Mia"): (2, 0, 1)}


def test_a_match_counts_once_and_only_when_it_is_over(table):
    table.play("Mia", "Theo", best_of=3)
    assert rivals(table) == {}
    table.station.do(NextGame())
    table.flip("9H", "3S")
    table.station.do(Finish())
    assert rivals(table) == {("Mia", "Theo"): (1, 0, 0)}


def test_of_three_the_winner_beats_both_and_only_the_leaders_draw(table):
    table.play("Mia", "Theo", "Ada", players=3, flips=("2H 9S 3D",))
    table.play("Mia", "Theo", "Ada", players=3, flips=("9H 2S 3D", "4H 5S KD"))
    assert rivals(table) == {
        ("Theo", "Mia"): (1, 0, 0),
        ("Theo", "Ada"): (1, 0, 0),
        ("Mia", "Ada"): (0, 0, 1),
    }


def test_the_longest_war_is_the_first_of_the_most_ties_that_stand(table):
    assert longest(table) is None
    table.play("", "", flips=("KH KS", "9H 3S", "QH QS", "8H 4S"))
    table.start("Mia", "Theo")
    table.flip("KH", "KS")
    table.flip("QH", "QS")
    assert longest(table) == (2, 2)
    table.station.do(Undone())
    table.flip("QH", "JS")
    assert longest(table) == (1, 1)
    table.post("delete", what=1).raise_for_status()
    assert longest(table) == (2, 1)


def test_past_games_come_a_few_at_a_time(table):
    for _ in range(3):
        table.play("Mia", "Theo")
    asked = ({}, {"most": 2}, {"most": 2, "before": 2})
    assert [[one["number"] for one in table.get("games", **query)] for query in asked] == [
        [3, 2, 1],
        [3, 2],
        [1],
    ]
