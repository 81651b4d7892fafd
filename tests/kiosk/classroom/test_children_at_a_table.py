"""A table follows each pupil's level and warm-up, and deletes by their ids."""

import pytest

from kiosk.station import Leave, Start
from referee.quizzing.levels import Sum
from referee.table.facts import Tried
from tests.kiosk.classroom.test_filling_the_clock import begin, flip
from tests.workbooks import read_back


def end(school, post):
    post("round/end")
    school.wait(6, every=2)


def games_at(table):
    return [game.game for game in table.station.journal.games()]


def test_a_new_level_reaches_the_next_question_of_the_same_game(school, post):
    table = begin(school, post)
    game = table.state.game
    flip(table, "5+4 A+2", 9)
    post("class/level", pupils=[school.register.round.games[0].pupils[1]], form="choices")
    table.station.do(Tried(2, 3))
    flip(table, "5+3 A+3")
    assert [problem.form for problem in table.state.table.quiz.problems.values()] == ["keypad", "choices"]
    table.station.do(Tried(1, 8))
    table.station.do(Tried(2, 4))
    end(school, post)
    forms = [answer.form for answer in school.register.round.games[0].answers]
    assert (games_at(table), forms) == ([game], ["keypad"] * 3 + ["choices"])


def test_a_late_result_sets_the_warm_up_and_a_moved_game_has_no_second_one(school, post, desk_api):
    first = begin(school, post, tables=2)
    flip(first, "5+4 A+2", 8, 2)
    post("round/end")
    first.transport.cut = True
    school.wait(10, every=2)
    post("round/seat")
    first.transport.cut = False
    school.wait(4, every=2)
    post("round/start")
    (table,) = (one for one in school.tables if one.state.game)
    (spare,) = (one for one in school.tables if one is not table)
    assert table is not first
    problems = table.state.table.warm_up.problems
    assert {Sum.of(one.working).terms for one in problems.values()} == {(4, 5), (1, 2)}
    table.station.do(Tried(1, problems[1].answer))
    post("table/move", table=table.state.table_number, to=spare.state.table_number)
    assert (spare.state.in_play, spare.state.table.warm_up) == (True, None)
    end(school, post)
    book = read_back(desk_api.get("results.xlsx").content)
    assert list(book) == ["Results", "Pupils", "Weeks", "Facts", "Answers"]
    assert sorted((row[6], row[8] or "") for row in book["Answers"][1:]) == [
        *[("Missed", "")] * 2,
        ("Right first time", "yes"),
    ]


@pytest.mark.parametrize("ids", [True, False], ids=["with ids", "as an earlier release dealt it"])
@pytest.mark.parametrize("what", ["class", "pupil"])
def test_deleting_spares_another_class_of_the_same_names(school, post, monkeypatch, what, ids):
    if not ids:
        monkeypatch.setattr("kiosk.classroom.table.follower.children_in", lambda _: ())
    table = begin(school, post)
    end(school, post)
    stays = games_at(table)
    post("classes/add", name="Owls", names=["Ada", "Ben"])
    for step in ("seat", "start"):
        post(f"round/{step}")
    end(school, post)
    if ids:  # they play again by themselves
        for command in (Leave(), table.state.agreed, Start()):
            table.station.do(command)
    assert len(games_at(table)) == 2 + ids
    post("class/delete") if what == "class" else post("class/delete-pupil", name="Ada")
    school.wait(6, every=2)
    assert (games_at(table), school.view["yetToDelete"]) == (stays, [])
