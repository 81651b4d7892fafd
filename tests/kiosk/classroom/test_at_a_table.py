"""What pupils see, and may do, at a table in a class."""

import httpx
import pytest
from playwright.sync_api import expect

from firmware_bridge import Button, VirtualBoard
from kiosk.buttons import Panel
from kiosk.errors import InputError
from kiosk.station import Agree, Back, Complain, Consider, Finish, Learn, Pause, Start
from referee.games.moves import Count
from referee.rules import Rules
from vision.sources import Frame

PUPILS = ["Philippa Quist", "Xavier Ngata"]
PAGES = ["choices", "games", "games/1", "games/2", "games/1/report", "games/2/record"]


@pytest.fixture
def table(school):
    table = school.add_table()
    school.change(lambda register: register.set_class(PUPILS, []))
    school.seat_next()
    return table


def need(school):
    return school.view["tables"][0]["need"]


def settle(school, option="", counts=()):
    school.room.settle(1, need(school)["name"], option, counts)
    school.wait(0)


def play_a_round(school, table):
    school.press("start")
    table.flip("AS", "3H")
    school.press("end")
    school.wait(6, every=2)


def test_the_table_says_what_the_teacher_is_doing_and_shows_each_verdict(school, table, visit):
    (first, second), pupils = table.state.agreed.names, visit(table.serve())
    pupils.inspect("class-ready", "Wait for your teacher to start")
    pupils.sees("The timer runs for seven minutes")
    expect(pupils.control("Start")).to_have_count(0)
    school.press("start")
    table.flip("AS", "3H")
    school.press("pause")
    pupils.inspect("class-paused", "Paused by your teacher")
    for name in ("Play", "Finish"):
        expect(pupils.control(name)).to_have_count(0)
    school.press("start")

    pupils.tap("Argument!")
    pupils.inspect("class-argument", "Your teacher has been told.")
    pupils.tap("I won that one")
    pupils.is_on("complaint")
    school.wait(0)
    assert need(school)["text"].startswith('"I won that one." The latest flip')
    settle(school, f"{second} won it")
    pupils.sees(f"{first} hands the two cards of that trick to {second}.")
    assert need(school)["text"] == f"{first} hands the two cards of that trick to {second}."
    for step in ("pause", "start"):
        school.press(step)
    pupils.tap("Done")
    pupils.sees_counts(25, 27)

    table.station.do(Pause(argument=True))
    school.wait(0)
    settle(school, counts=(30, 22))
    pupils.sees_counts(30, 22)
    assert (need(school), table.state.in_play) == (None, True)

    for _ in range(10):
        school.wait(0.5)
        table.station.see(Frame(table.now(), None))
    pupils.inspect("class-blind", "The round's clock is still running.")
    pupils.does_not_see("The clock has stopped")


def test_after_the_buzzer_only_the_teacher_changes_the_result(school, table, visit):
    (_, second), url = table.state.agreed.names, table.serve()
    pupils = visit(url)
    play_a_round(school, table)
    pupils.tap("Argument!")
    pupils.tap("I won that one")
    pupils.inspect("class-after-the-buzzer", "You agreed")
    pupils.sees("Your teacher will decide.")
    pupils.does_not_see("Was I wrong?")
    changes = {
        "consider": {"change": "undo"},
        "undo": {"flip": 1},
        "correct": {"flip": 1, "winners": [2]},
        "count": {"counts": [20, 32]},
    }
    for path, body in changes.items():
        assert (
            "Only your teacher" in httpx.post(f"{url}api/{path}", json=body, trust_env=False).json()["error"]
        )
    school.wait(0)
    settle(school, counts=(20, 32))
    pupils.sees(f"{second} wins!")
    assert ([outcome for _, _, outcome, _ in school.outcomes], school.view["toCheck"]) == (
        ["lost", "won"],
        [],
    )


def test_no_home_and_no_page_has_a_name_once_the_class_is_deleted(school, table, visit):
    url = table.serve()
    pupils, desk = visit(url), visit(f"{school.serve()}#class")
    play_a_round(school, table)
    pupils.is_on("result")
    pupils.does_not_see("Same again")
    with httpx.Client(base_url=f"{url}api/", trust_env=False, timeout=60) as page:
        assert (page.post("again", json={}).status_code, page.get("choices").json()["names"]) == (409, [])
        # As a table that was switched on before the teacher's laptop might.
        for command in (table.state.agreed, Start()):
            table.station.do(command)
        table.flip("KS", "4H")
        pupils.sees_counts(27, 25)
        pupils.page.goto(f"{url}#games")
        pupils.sees(PUPILS[0])

        school.delete_class()
        pupils.sees("No games yet")
        pupils.tap("Back")
        pupils.is_on("home")
        desk.sees("No class yet")
        shown = [one.page.content() for one in (pupils, desk)] + [page.get(path).text for path in PAGES]
    shown += [desk.page.get_by_label("Names, one a line").input_value()]
    shown += [path.read_bytes().decode("latin-1") for path in school.folder.rglob("*") if path.is_file()]
    assert [name for name in PUPILS for text in shown if name in text] == []


def test_the_board_does_not_start_another_game_under_the_pupils_names(school, table):
    board = VirtualBoard()
    panel = Panel(table.station, board, print)
    play_a_round(school, table)
    panel.poll()
    board.press(Button.START)
    panel.poll()
    assert (table.state.stage, table.state.agreed.names) == ("agreed", ())


def test_pupils_cannot_call_time_on_the_teachers_game(school, table):
    school.press("start")
    table.flip("AS", "3H")
    for command in (Consider("finish"), Finish()):
        with pytest.raises(InputError, match="Your teacher ends this game"):
            table.station.do(command)
    assert table.state.in_play


@pytest.mark.parametrize(
    "commands",
    [
        [Start()],
        [Complain("won"), Start()],
        [Consider("count"), Back()],
        [Consider("count"), Count((30, 22))],
    ],
)
def test_nothing_at_the_table_gets_round_a_pause_even_for_a_moment(school, table, commands):
    school.press("start")
    for command in commands[:-1]:
        table.station.do(command)
    school.press("pause")
    state = table.station.do(commands[-1])
    assert (state.in_play, state.argument, state.considering) == (False, False, None)
    school.press("start")
    assert table.state.in_play


def test_pause_all_stops_a_game_of_the_pupils_own(school, table):
    spare = school.add_table()
    school.press("start")
    for command in (Agree(Rules()), Start()):
        spare.station.do(command)
    school.press("pause")
    assert (spare.state.in_play, spare.station.do(Start()).in_play) == (False, False)
    school.press("start")
    assert spare.station.do(Start()).in_play


def test_time_cannot_be_called_on_the_lesson(school):
    station = school.add_table().station
    station.do(Learn())
    with pytest.raises(InputError, match="not scored"):
        station.do(Finish())
