"""Joining tables, and moving a pair to a spare one when theirs dies."""

from dataclasses import replace

import pytest

from kiosk.errors import InputError
from referee.formats.typed_cards import read_cards
from referee.games.moves import Count, Flip
from referee.rules import PRESETS


def dies(school, table):
    school.wait(0)
    table.transport.cut = True
    school.wait(8, every=2)


def end(school):
    school.press("end")
    school.wait(6, every=2)


def counts(table):
    return table.state.table.game.counts


@pytest.fixture
def tables(school):
    """The first has a pair, of whom the first leads by 27 to 25."""
    dead, spare = school.seat(pupils=2, tables=2)
    school.press("start")
    dead.flip("AS", "3H")
    return dead, spare


@pytest.mark.parametrize("comes_back", ["in the round", "after it"])
def test_a_pair_plays_on_at_a_spare_table_and_has_one_result(school, post, tables, comes_back):
    dead, spare = tables
    names = dead.state.agreed.names
    dead.flip("7S", "7H")  # the cards of this war are taken back
    dies(school, dead)
    assert post("table/move", table=1, to=2) == {"doubt": None}
    assert (spare.state.agreed.names, counts(spare), spare.state.in_play) == (names, (27, 25), True)
    assert spare.state.snapshot.seconds_left == 52
    dead.station.do(Count((0, 52)))
    dead.transport.cut = comes_back == "after it"
    spare.flip("KS", "4H")
    spare.restart()
    school.restart_teacher()
    school.wait(4, every=2)
    end(school)
    spare.says_nobody_flipped()
    dead.transport.cut = False
    dead.restart()
    school.wait(6, every=2)
    assert (school.outcomes, school.view["toCheck"]) == ([(1, 2, "won", 28), (1, 2, "lost", 24)], [])
    assert [table["need"] for table in school.view["tables"]] == [None, None]


def test_a_score_that_was_never_heard_is_counted(school, post, tables):
    dead, spare = tables
    dies(school, dead)
    school.restart_teacher()
    school.press("pause")
    school.wait(4, every=2)
    assert "Count each pupil's cards" in post("table/move", table=1, to=2)["error"]
    assert "Table 1 is offline" in post("table/move", table=1, to=1, counts=[30, 22])["error"]
    assert "between 1 and 52" in post("table/move", table=1, to=2, counts=[50, 22])["error"]
    assert "should be 52" in post("table/move", table=1, to=2, counts=[3, 22], sure=False)["doubt"]
    post("table/move", table=1, to=2, counts=[30, 22])
    school.press("start")
    end(school)
    assert (counts(spare), school.outcomes) == ((30, 22), [(1, 2, "won", 30), (1, 2, "lost", 22)])


def test_a_move_does_not_hide_what_the_pupils_had_changed(school, post, tables):
    dead, _ = tables
    dead.station.do(Count((2, 50)))
    dies(school, dead)
    post("table/move", table=1, to=2)
    end(school)
    assert school.view["standings"] == []
    assert school.view["toCheck"][0]["changes"] == [
        "After flip 1, the pupils recounted: 27–25 became 2–50.",
        "You moved the game to this table at 2–50.",
    ]


def test_won_piles_are_carried_apart_from_the_stacks(school, post):
    dead, spare = school.seat(pupils=2, tables=2)
    school.change(lambda register: register.set_table_rules(1, replace(PRESETS["addition"], answers="none")))
    school.press("start")
    dead.station.do(Flip(read_cards("4+3 5+6")))
    dies(school, dead)
    post("table/move", table=1, to=2)
    game = spare.state.table.game
    assert (game.stacks, game.scores) == ((18, 18), (0, 4))
    end(school)
    assert school.outcomes == [(1, 2, "lost", 0), (1, 2, "won", 4)]


def test_a_game_of_one_pass_that_went_on_unheard_is_counted_at_its_end(school, post):
    dead, spare = school.seat(pupils=2, tables=2, won_cards="aside")
    school.press("start")
    dead.flip("AS", "3H")
    dies(school, dead)
    post("table/move", table=1, to=2, counts=[29, 23])
    end(school)
    assert (spare.state.table.question.kind, school.view["standings"]) == ("count", [])


def test_before_the_start_a_pair_moves_with_its_rules_and_never_onto_another(school, post):
    dead, other, spare = school.seat(pupils=4, tables=3)
    post("table/rules", table=1, settings={"order": "low"})
    agreed = dead.state.agreed
    dies(school, dead)
    assert "pupils of its own" in post("table/move", table=1, to=2)["error"]
    post("table/move", table=1, to=3)
    assert (spare.state.agreed, other.state.agreed.rules.order) == (agreed, "high")


def test_new_tables_may_join_until_a_round_starts_and_again_when_the_teacher_says(school, post, tmp_path):
    school.seat(pupils=2, tables=1)
    post("round/start")
    school.restart_teacher()
    with pytest.raises(InputError, match="New tables may join"):
        school.join(tmp_path / "stranger")
    post("joining", on=True)
    post("round/pause")
    post("round/start")
    post("table/remove", table=1)
    assert school.join(tmp_path / "spare") == 2  # as table 1 it would begin that game again
