"""Maths games in a class: who is stuck, what the answers come to, and where they never go."""

import json
from copy import deepcopy
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

import pytest

from kiosk.classroom.teacher.class_learning import class_learning
from kiosk.classroom.teacher.stuck import stuck
from kiosk.errors import InputError
from kiosk.station.commands import Complain, Done, Pause, TakeAnswers
from referee.formats.typed_cards import read_cards
from referee.games.moves import Flip
from referee.games.ties import chance_of_tie
from referee.rules import PRESETS
from referee.table.facts import Revealed, Tried, Undone
from tests.kiosk.classroom.tablets.trolley import files_with


def begin(school, *presets, **changes):
    for _ in presets:
        school.add_table(by_taps=True).station.do(TakeAnswers(True))
    school.seat(pupils=2 * len(presets), tables=0)
    for number, preset in enumerate(presets, 1):
        rules = replace(PRESETS[preset], **changes)
        school.change(lambda register, number=number, rules=rules: register.set_table_rules(number, rules))
    school.press("start")
    return school.tables


def flip(table, cards, *values):
    table.station.do(Flip(read_cards(cards)))
    for seat, value in enumerate(values, 1):
        table.station.do(Tried(seat, value))


def end(school):
    school.press("end")
    school.wait(6, every=2)


def report(school):
    return {
        child.name: [(fact.fact, fact.tally.right, fact.said) for fact in child.facts]
        for child in class_learning(school.register).learners
    }


def test_each_tables_answers_reach_the_teacher_under_the_right_names(school):
    sums, fractions = begin(school, "addition", "fraction")
    (ada, ben), (cleo, dev) = school.seats.values()
    flip(sums, "4+3 5+6", 7, 12)
    flip(fractions, "2+4 3+9", Fraction(1, 2), None)
    fractions.transport.cut = True
    end(school)
    assert set(report(school)) == {ada, ben}
    fractions.restart()
    school.restart_teacher()
    school.wait(8, every=2)
    assert report(school) == {
        ada: [("3 + 4 = 7", 1, ())],
        ben: [("5 + 6 = 11", 0, ("12",))],
        cleo: [("2/4 = 1/2", 1, ())],
        dev: [("3/9 = 1/3", 0, ("don't know",))],
    }


def test_answers_outlast_a_new_deal_and_follow_a_new_name_but_not_a_void_game(school):
    (table,) = begin(school, "addition")
    first, second = school.seats[1]
    flip(table, "4+3 5+6", 7, 11)
    school.change(lambda register: register.deal_again(1, school.time))
    school.wait(4, every=2)
    flip(table, "2+3 5+5", 5, 9)
    end(school)
    school.change(lambda register: register.rename(first, "Zed"))
    assert {name: len(facts) for name, facts in report(school).items()} == {"Zed": 2, second: 2}
    school.change(lambda register: register.round.games[0].make_void())
    assert report(school)["Zed"] == [("3 + 4 = 7", 1, ())]


def test_the_teacher_sees_who_is_stuck_and_the_projector_cannot(school):
    (table,) = begin(school, "multiplication")
    first, second = school.seats[1]
    for cards in ("6+7 2+3", "7+8 2+4", "6+9 2+5"):
        assert stuck(school.room) == []
        flip(table, cards, 1, 2 * int(cards[-1]))
        school.wait(0)
    assert stuck(school.room) == [(1, first, None, 3)]
    flip(table, "3+3 4+4", 9)
    school.wait(32, every=2)
    assert stuck(school.room) == [(1, first, None, 3), (1, second, 32, None)]
    table.station.do(Tried(2, 16))
    school.wait(0)
    assert stuck(school.room) == []
    end(school)
    shown = json.dumps(school.view, default=str)
    assert not any(word in shown for word in ("missed", "verdict", "thinking", "×"))


def test_a_pupil_can_be_stuck_in_a_warm_up(school):
    (table,) = begin(school, "addition")
    first, _ = school.seats[1]
    for cards in ("3+4 2+3", "2+6 A+4"):
        flip(table, cards, 1, 5)
    end(school)
    school.seat_next()
    school.press("start")
    school.wait(20, every=2)
    table.station.do(Tried(school.seats[1].index(first) + 1, 7))
    school.wait(20, every=2)
    assert stuck(school.room) == []
    school.wait(12, every=2)
    assert stuck(school.room) == [(1, first, 32, None)]


def test_only_an_absent_pupils_own_answers_are_left_out(school):
    (table,) = begin(school, "addition")
    first, second = school.seats[1]
    flip(table, "3+4 2+3", 7, 5)
    school.change(lambda register: register.mark(first, False, [1], school.time))
    assert "the answers at that seat will not count" in school.view["tables"][0]["need"]["text"]
    end(school)
    assert {name for name, facts in report(school).items() if facts} == {second}


def test_a_pupil_who_is_always_skipped_is_stuck(school):
    (table,) = begin(school, "addition")
    _, second = school.seats[1]
    for cards in ("3+4 2+3", "2+5 2+4", "6+A 9+5"):
        assert stuck(school.room) == []
        flip(table, cards, 7)
        table.station.do(Revealed())
        school.wait(0)
    assert stuck(school.room) == [(1, second, None, 3)]
    flip(table, "3+3 4+4", 6, 8)
    school.wait(0)
    assert stuck(school.room) == []


def test_the_teacher_gets_each_first_answer_as_it_was_typed_whatever_is_undone(school):
    (table,) = begin(school, "fraction")
    first, second = school.seats[1]
    flip(table, "8+4 3+9", "8/4", "3/9")
    table.station.do(Undone())
    table.station.do(Done())
    flip(table, "8+4 3+9")
    with pytest.raises(InputError, match="No flip is waiting"):
        table.station.do(Tried(1, "4/8"))
    end(school)
    assert report(school) == {first: [("4/8 = 1/2", 0, ("8/4",))], second: [("3/9 = 1/3", 1, ())]}


def test_a_deleted_pupils_answers_go_from_the_laptop_and_the_table(school):
    (table,) = begin(school, "addition")
    first, second = school.seats[1]
    flip(table, "4+3 5+6", 4321, 11)
    end(school)
    assert len(files_with("4321", school.folder)) >= 2
    with school.changing() as classes:
        classes.delete_pupil(first, [])
    school.wait(6, every=2)
    assert list(report(school)) == [second]
    assert files_with('"4321"', school.folder) == files_with(f'"{first}"', school.folder) == []
    assert table.station.journal.games() == []


def test_a_round_is_not_against_the_owl(school):
    with pytest.raises(InputError, match="not the Owl"):
        school.change(lambda register: register.set_rules(PRESETS["owl"]))


@pytest.mark.parametrize("preset", ["compare", "subtraction", "fraction", "integer"])
def test_the_chance_of_a_tie_is_that_of_every_deal(preset):
    rules = replace(PRESETS[preset], highest=5)
    hands = [(set(one), rules.kind.value(rules, one)) for one in combinations(rules.cards, rules.cards_each)]
    ties = [mine == theirs for (one, mine), (other, theirs) in combinations(hands, 2) if not one & other]
    assert chance_of_tie(rules) == pytest.approx(sum(ties) / len(ties))


def test_a_fact_is_tallied_once_whatever_the_rules_it_came_under(school):
    for table in begin(school, "addition", "addition"):
        flip(table, "4+3 2+2", 7, 8)
    school.change(lambda register: register.set_rules(replace(PRESETS["addition"], minutes=3)))
    end(school)
    assert [(fact.fact, fact.tally.tried) for fact in class_learning(school.register).facts] == [
        ("2 + 2 = 4", 2),
        ("3 + 4 = 7", 2),
    ]
    assert deepcopy(PRESETS["addition"]).kind is PRESETS["addition"].kind


def test_the_teacher_sees_what_was_typed_and_a_new_winner_leaves_the_answers_standing(school):
    (table,) = begin(school, "addition", wrong_answer="trick")
    first, second = school.seats[1]
    flip(table, "4+3 5+6", 7, 1)
    table.station.do(Pause(argument=True))
    school.wait(0)
    matter = school.room.line(1).report.matter
    assert matter.text.endswith(f"{first} said 7. {second} said 1.")
    school.room.settle(1, matter.name, f"{second} won it")
    school.wait(0)
    end(school)
    assert report(school) == {first: [("3 + 4 = 7", 1, ())], second: [("5 + 6 = 11", 0, ("1",))]}


def test_the_teacher_is_shown_a_disputed_flip_and_lets_it_go_on_waiting(school):
    (table,) = begin(school, "addition")
    first, second = school.seats[1]
    flip(table, "4+3 5+6", 8)
    table.station.do(Complain("card"))
    school.wait(0)
    matter = school.room.line(1).report.matter
    assert matter.text.endswith(f"{second} played the five and the six. {first} said 8.")
    school.room.settle(1, matter.name, "That is right: play on")
    school.wait(0)
    table.station.do(Tried(2, 11))
    end(school)
    assert report(school) == {first: [("3 + 4 = 7", 0, ("8",))], second: [("5 + 6 = 11", 1, ())]}
