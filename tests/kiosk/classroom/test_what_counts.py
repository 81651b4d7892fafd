"""Which games score, and the teacher's last word on each."""

import pytest

from kiosk.classroom.teacher.results import scores
from kiosk.errors import InputError
from kiosk.station import Finish, Leave, Pause, Start
from referee.games.moves import Count
from referee.table.facts import Corrected

FIRST_WINS = [(1, 1, "won", 27), (1, 1, "lost", 25)]
SECOND_WINS = [(1, 1, "lost", 25), (1, 1, "won", 27)]


@pytest.fixture
def table(school):
    """Its first pupil has won one trick, and the clock runs."""
    (table,) = school.seat(pupils=2, tables=1)
    school.press("start")
    table.flip("AS", "3H")
    school.wait(0)
    return table


def end(school):
    school.press("end")
    school.wait(6, every=2)


def ticket(school):
    return school.register.round.games[0].ticket


def need(school):
    return school.view["tables"][0]["need"]


def outcomes(school):
    return [outcome for _, _, outcome, _ in school.outcomes]


def without_a_teacher(school, table, *commands):
    """Only then does a table let its pupils end a game, or change its result."""
    table.transport.cut = True
    school.wait(8, every=2)
    for command in commands:
        table.station.do(command)
    table.transport.cut = False
    school.wait(6, every=2)


def test_a_game_with_no_flips_scores_for_nobody_unless_it_was_counted(school, post):
    _, counted = school.seat()
    school.press("start")
    counted.station.do(Count((30, 22)))
    end(school)
    post("results/decide", ticket=school.view["toCheck"][0]["ticket"], decision="accept")
    assert outcomes(school) == ["not played", "not played", "won", "lost"]
    assert [row["pupil"] for row in school.view["standings"]] == list(counted.state.agreed.names)


def test_a_game_with_an_absent_pupil_scores_for_nobody_and_the_teacher_is_told(school, table, post):
    post("class/mark", name="Ben", present=False)
    assert need(school)["text"] == "Ben is absent, so this game will not count."
    end(school)
    post("class/mark", name="Ben", present=True)
    assert (outcomes(school), school.view["standings"]) == (["absent"] * 2, [])
    post("results/decide", ticket=ticket(school), decision="accept")
    assert school.outcomes == FIRST_WINS


def test_an_absence_that_is_taken_back_or_comes_after_the_round_costs_nothing(school, table, post):
    for present in (False, True):
        post("class/mark", name="Ben", present=present)
    table.transport.cut = True
    school.wait(70, every=5)
    post("class/mark", name="Ada", present=False)
    table.transport.cut = False
    school.wait(6, every=2)
    assert school.outcomes == FIRST_WINS


def test_a_waiting_pupil_takes_the_seat_of_an_absent_one(school, post):
    (table,) = school.seat(pupils=4, tables=1)
    school.press("start")
    (gone, stays), waits = table.state.agreed.names, school.view["round"]["waiting"][0]
    post("class/mark", name=gone, present=False)
    post("table/deal-again", table=1)
    assert (table.state.agreed.names, table.state.in_play, need(school)) == ((stays, waits), True, None)


def test_a_result_is_voided_corrected_and_given_back(school, table, post):
    end(school)
    post("results/decide", ticket=ticket(school), decision="void")
    assert (outcomes(school), school.view["standings"], school.view["wars"]["totals"]) == (
        ["void"] * 2,
        [],
        [],
    )
    post("results/correct", ticket=ticket(school), counts=[25, 27], sure=False)
    table.restart()
    school.restart_teacher()
    school.wait(6, every=2)
    assert (school.outcomes, next(scores(school.register)).corrected) == (SECOND_WINS, True)
    post("results/decide", ticket=ticket(school), decision="accept")
    assert school.outcomes == FIRST_WINS
    assert "each of the 2" in post("results/correct", ticket=ticket(school), counts=[52])["error"]
    assert "no longer" in post("results/decide", ticket="gone", decision="void")["error"]


def test_a_count_that_does_not_add_up_is_questioned_once(school, table, post):
    table.station.do(Pause(argument=True))
    school.wait(0)
    count = {"table": 1, "matter": need(school)["name"], "counts": [30, 2]}
    doubt = "That adds up to 32, and there should be 52. Count again, or keep it."
    assert (post("table/settle", **count, sure=False), table.state.table.game.counts) == (
        {"doubt": doubt},
        (27, 25),
    )
    post("table/settle", **count)
    assert table.state.table.game.counts == (30, 2)
    end(school)
    assert (
        "should be 32" in post("results/correct", ticket=ticket(school), counts=[3, 2], sure=False)["doubt"]
    )
    assert post("results/correct", ticket=ticket(school), counts=[30, 22], sure=False) == {"doubt": None}


def test_an_argument_after_the_buzzer_reaches_the_teacher_whose_verdict_needs_no_check(school, table):
    end(school)
    table.station.do(Pause(argument=True))
    school.wait(0)
    school.room.settle(1, need(school)["name"], "Ben won it")
    school.wait(0)
    assert (school.outcomes, school.view["toCheck"]) == (SECOND_WINS, [])


def test_a_result_that_the_pupils_reverse_is_shown_to_the_teacher_who_can_go_back(school, table, post):
    end(school)
    without_a_teacher(school, table, Corrected(winners=(2,)))
    school.restart_teacher()
    assert [(game["earlier"], game["counts"]) for game in school.view["toCheck"]] == [((27, 25), (25, 27))]
    post("results/decide", ticket=ticket(school), decision="go-back")
    assert (school.outcomes, school.view["toCheck"]) == (FIRST_WINS, [])


def test_a_game_that_its_pupils_end_before_the_buzzer_waits_for_the_teacher(school, post):
    (table,) = school.seat(pupils=2, tables=1, minutes=None)
    school.press("start")
    table.flip("AS", "3H")
    without_a_teacher(school, table, Finish())
    assert (outcomes(school), len(school.view["toCheck"])) == (["ended early"] * 2, 1)
    post("results/decide", ticket=ticket(school), decision="accept")
    assert (school.outcomes, school.view["toCheck"]) == (FIRST_WINS, [])


def test_after_a_correction_the_teacher_is_shown_the_cards_to_move_and_not_the_reverse(school, table):
    table.station.do(Pause(argument=True))
    school.wait(0)
    school.room.settle(1, need(school)["name"], "Ben won it")
    school.wait(3)
    moving = need(school)
    assert (moving["text"], len(moving["options"])) == ("Ada hands the two cards of that trick to Ben.", 1)
    school.room.settle(1, moving["name"], moving["options"][0]["text"])
    school.wait(0)
    assert (need(school), table.state.in_play, table.state.table.game.counts) == (None, True, (25, 27))


@pytest.mark.parametrize("put_away_by", ["the lesson", "the pupils"])
def test_a_table_that_was_started_too_soon_is_started_with_the_rest(school, put_away_by):
    eager, _ = school.seat()
    without_a_teacher(school, eager, Start(), *[Leave()] * (put_away_by == "the pupils"))
    if put_away_by == "the lesson":
        school.change(lambda register: register.set_lesson(True, school.time))
    school.press("start")
    assert [table["doing"] for table in school.view["tables"]] == ["Playing"] * 2
    assert outcomes(school) == ["no result"] * 4


def test_the_teacher_is_told_of_a_game_that_its_pupils_have_left(school, table):
    without_a_teacher(school, table, Leave())
    assert [game["changes"] for game in school.view["toCheck"]] == [
        ["After flip 1, the pupils put the game away."]
    ]


def test_a_renamed_pupil_keeps_results_and_partners_and_takes_nobody_elses(school, table, post):
    post("class/apart", names=["Ada", "Ben"], on=True)
    post("class/rename", name="Ada", to=" Ada  L. ")
    end(school)
    assert [(row["pupil"], row["won"]) for row in school.view["standings"]] == [("Ada L.", 1), ("Ben", 0)]
    assert school.view["apart"] == [("Ada L.", "Ben")]
    school.seat_next()
    post("class/rename", name="Ada L.", to="Addy")
    assert set(table.state.agreed.names) == {"Addy", "Ben"}
    assert "Type the new name" in post("class/rename", name="Addy", to=" ")["error"]
    for listed in (["Addy", "Ben"], ["Addy"]):
        post("class", names=listed)
        with pytest.raises(InputError, match="another pupil's"):
            school.change(lambda register: register.rename("Addy", "ben"))
