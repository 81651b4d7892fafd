from random import Random

import pytest

from firmware_bridge import VirtualBoard
from kiosk.buttons import Panel
from kiosk.classroom.teacher.database import Database
from kiosk.errors import InputError
from kiosk.station import Agree, Leave, Pause, Start
from referee.rules import Rules
from referee.table.facts import Undone

ONE_TRICK = [(1, 1, "won", 27), (1, 1, "lost", 25)]


def need(school, table=1):
    return school.view["tables"][table - 1]["need"]


@pytest.mark.slow
def test_every_buzzer_sounds_together_whatever_a_table_is_doing(school):
    plain, paused, laggard = school.seat(pupils=6, tables=3)
    laggard.transport.lag = 3.0
    school.press("start")
    started = school.time
    school.wait(10)
    laggard.transport.lag = 0.0
    paused.station.do(Pause(argument=True))
    school.wait(55)
    assert plain.buzzers == paused.buzzers == laggard.buzzers == [started + 60]
    assert [table["doing"] for table in school.view["tables"]] == ["Finished"] * 3


def test_a_war_in_hand_is_finished_after_the_end(school):
    at_war, quiet = school.seat(minutes=None)
    school.press("start")
    at_war.flip("KS", "KH")
    school.press("end")
    school.wait(6)
    assert at_war.buzzers == quiet.buzzers != []
    assert [table["doing"] for table in school.view["tables"]] == ["Finishing", "Finished"]
    at_war.flip("9C", "4D")
    school.wait(0)
    assert school.outcomes == [(1, 1, "won", 29), (1, 1, "lost", 23), *[(1, 2, "not played", None)] * 2]
    assert school.view["wars"]["totals"] == [(2, 1, pytest.approx(2 / 17))]


@pytest.mark.slow
def test_a_pause_holds_every_table_and_the_clock(school):
    table, _ = school.seat()
    school.press("start")
    school.wait(20)
    school.press("pause")
    table.station.do(Start())
    school.wait(50)
    assert (table.state.snapshot.paused, table.state.snapshot.seconds_left) == (True, 40)
    school.press("start")
    resumed = school.time
    school.wait(41)
    assert table.buzzers == [resumed + 40]


def test_a_table_that_jumps_the_gun_is_held_but_one_with_no_teacher_is_not(school):
    eager, alone = school.seat()
    alone.transport.cut = True
    school.wait(8)
    for table in school.tables:
        table.station.do(Start())
    school.wait(1)
    assert (eager.state.in_play, alone.state.in_play) == (False, True)


def test_a_cut_off_table_plays_on_and_its_result_arrives_once(school):
    (table,) = school.seat(pupils=2, tables=1)
    school.press("start")
    started, table.transport.cut = school.time, True
    table.flip("AS", "3H")
    school.wait(70)
    assert (table.buzzers, need(school)["kind"]) == ([started + 60], "offline")
    table.station.do(Agree(Rules()))
    table.restart()
    school.restart_teacher()
    school.wait(3)
    assert school.outcomes == ONE_TRICK
    table.restart()
    school.wait(3)
    assert (school.outcomes, school.room.line(1).report.results, table.state.stage) == (ONE_TRICK, (), "idle")


def test_a_restarted_table_and_teacher_take_up_the_round_where_it_now_is(school):
    (table,) = school.seat(pupils=2, tables=1)
    school.press("start")
    started = school.time
    table.flip("AS", "3H")
    school.time += 30
    table.restart()
    school.restart_teacher()
    school.wait(35)
    assert school.view["tables"][0]["need"]["text"].startswith("I wasn't keeping score.")
    table.says_nobody_flipped()
    school.wait(0)
    assert (table.buzzers, school.outcomes) == ([started + 60], ONE_TRICK)


def test_a_result_is_not_acknowledged_until_it_is_on_the_disk(school, monkeypatch):
    (table,) = school.seat(pupils=2, tables=1)
    school.press("start")
    table.flip("AS", "3H")
    school.press("end")

    def full(*_):
        raise InputError("The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(Database, "write", full)
        school.wait(8)
        assert "The disk is full." in school.view["trouble"]
    school.restart_teacher()
    school.wait(3)
    assert school.outcomes == ONE_TRICK


def test_a_result_that_is_mended_afterwards_takes_the_place_of_the_first(school):
    (table,) = school.seat(pupils=2, tables=1)
    school.press("start")
    table.flip("AS", "3H")
    school.press("end")
    school.wait(6)
    table.station.do(Undone())
    table.flip("3H", "AS")
    school.wait(0)
    school.change(lambda register: register.round.games[0].accept())
    assert school.outcomes == [(1, 1, "lost", 25), (1, 1, "won", 27)]


def test_an_abandoned_game_is_unfinished_and_can_be_dealt_again(school):
    (table,) = school.seat(pupils=2, tables=1)
    school.press("start")
    table.station.do(Leave())
    school.wait(3)
    assert (school.outcomes[0][2], table.state.stage) == ("unfinished", "idle")
    school.change(lambda register: register.deal_again(1, school.time))
    assert (school.outcomes[0][2], table.state.in_play) == ("no result", True)


def test_the_teacher_answers_a_question_and_hears_why_a_count_is_refused(school):
    (table,) = school.seat(pupils=2, tables=1, deck=36)
    school.press("start")
    table.flip("3S", "KH")
    school.wait(0)
    asked = need(school)
    school.room.settle(1, asked["name"], counts=(50, 50))
    school.wait(0)
    assert need(school)["refusal"]
    school.room.settle(1, asked["name"], asked["options"][0]["text"])
    school.wait(0)
    assert (need(school), table.state.snapshot.table.game.counts) == (None, (17, 19))
    with pytest.raises(InputError, match="settled already"):
        school.room.settle(1, asked["name"], asked["options"][0]["text"])


def test_the_teacher_settles_an_argument_and_the_cards_are_moved_before_play_goes_on(school):
    (table,) = school.seat(pupils=2, tables=1)
    school.press("start")
    table.flip("AS", "3H")
    table.station.do(Pause(argument=True))
    school.wait(0)
    school.room.settle(1, need(school)["name"], "Take the flip back")
    school.wait(3)
    assert (table.state.snapshot.table.game.counts, table.state.in_play) == ((26, 26), False)
    school.room.settle(1, need(school)["name"], "That is right: play on")
    school.wait(0)
    assert (need(school), table.state.in_play) == (None, True)


def test_mute_silences_the_board(school):
    (table,) = school.seat(pupils=2, tables=1)
    board, sounds = VirtualBoard(), []
    board.show = lambda state, sound=None: sound and sounds.append(sound)
    panel = Panel(table.station, board, print)
    school.press("start")
    for muted, flip, heard in ((True, ("AS", "3H"), 0), (False, ("KS", "4H"), 1)):
        with school.changing() as classes:
            classes.muted = muted
        table.flip(*flip)
        panel.poll()
        assert len(sounds) == heard


def test_the_lesson_starts_everywhere_and_gives_way_to_the_round(school):
    tables = school.seat()
    school.change(lambda register: register.set_lesson(True, school.time))
    assert [table["doing"] for table in school.view["tables"]] == ["Lesson, step 1 of 7"] * 2
    school.press("start")
    assert [(table.state.stage, table.state.in_play) for table in tables] == [("game", True)] * 2
    with pytest.raises(InputError, match="End it first"):
        school.change(lambda register: register.set_lesson(True, school.time))


def test_absent_and_late_pupils(school):
    school.seat(pupils=5, tables=2, order="lowest-beats-ace")
    pair, trio = sorted((table.state.agreed.names for table in school.tables), key=len)
    for name in pair:
        school.change(lambda register, name=name: register.mark(name, False, school.room.connected))
    school.press("start")
    assert [set(table.state.agreed.names) for table in school.tables if table.state.agreed] == [set(trio)]
    for name in pair:
        school.change(lambda register, name=name: register.mark(name, True, school.room.connected))
    school.wait(20)
    school.change(lambda register: register.seat_waiting(school.room.connected, school.time, Random(1)))
    assert [table.state.snapshot.seconds_left for table in school.tables] == [40, 40]


def test_deleting_the_class_reaches_a_table_that_was_away_and_spares_its_own_games(school):
    table = school.add_table()
    table.station.do(Agree(Rules(), ("Mum", "Kid")))
    table.station.do(Start())
    school.seat(pupils=2, tables=0)
    school.press("start")
    table.flip("AS", "3H")
    table.transport.cut = True
    school.delete_class()
    table.restart()
    school.wait(3)
    assert [game.names for game in table.station.journal.games()] == [("Mum", "Kid")]
    assert [
        path for path in school.folder.rglob("*") if path.is_file() and b'"Ada"' in path.read_bytes()
    ] == []


def test_nothing_is_told_of_a_game_that_the_teacher_did_not_deal(school):
    table = school.add_table()
    table.station.do(Agree(Rules(), ("Mum", "Kid")))
    table.station.do(Start())
    table.flip("AS", "3H")
    table.station.do(Pause(argument=True))
    school.wait(0)
    told = school.room.line(1).report.model_dump(exclude_defaults=True)
    assert told == {"activity": "own-game"}
