"""What the teacher decides before a round: the seats, who is kept apart, and each table's rules."""

from dataclasses import replace
from random import Random

import pytest

from benchmarks.classroom.school import NAMES
from kiosk.classroom.teacher.register import Register
from kiosk.classroom.teacher.results import scores
from kiosk.errors import InputError
from referee.rules import PRESETS, Rules

NOW = 1_800_000_000.0


def seated(pupils, tables, apart=(), seed=0):
    register, tables = Register(), range(1, tables + 1)
    register.set_class(NAMES[:pupils], tables)
    for pair in apart:
        register.keep_apart(pair, True, tables)
    register.seat_round(tables, NOW, Random(seed))
    return register


def together(register, one, other):
    return any(
        {register.pupil(one).id, register.pupil(other).id} <= set(group)
        for group in register.round.plan.values()
    )


def test_swapped_pupils_are_named_at_their_new_tables_and_other_tables_are_left_alone(school):
    first, second, third = school.seat(pupils=6, tables=3)
    (one, stays), (other, remains), sitting = (
        first.state.agreed.names,
        second.state.agreed.names,
        third.state.sitting,
    )
    school.change(lambda register: register.swap(one, other))
    assert (first.state.agreed.names, second.state.agreed.names) == ((other, stays), (one, remains))
    assert third.state.sitting == sitting
    school.press("start")
    with pytest.raises(InputError, match="before a round starts"):
        school.change(lambda register: register.swap(one, other))


def test_a_waiting_pupil_can_be_swapped_in_and_the_trio_can_be_moved():
    register = seated(pupils=6, tables=2)
    waits, plays = register.round.waiting[0], register.round.plan[1][0]
    register.swap(waits, plays)
    assert (register.round.plan[1][0], plays in register.round.waiting) == (waits, True)

    register = seated(pupils=5, tables=2)
    pair, trio = register.round.plan.values()
    register.move(trio[0], 1)
    assert register.round.plan == {1: (*pair, trio[0]), 2: trio[1:]}
    with pytest.raises(InputError, match="one of a trio"):
        register.move(trio[1], 1)


def test_chosen_seats_can_be_had_again():
    register = seated(pupils=6, tables=3)
    chosen = register.round.plan
    register.start(NOW)
    register.seat_round([1, 2, 3], NOW + 500, Random(0))
    assert register.round.plan != chosen
    register.seat_as_before([1, 2, 3])
    assert register.round.plan == chosen


@pytest.mark.parametrize(("pupils", "tables"), [(4, 2), (5, 2), (7, 3), (4, 1)])
def test_two_who_are_kept_apart_never_meet_however_often_the_others_do(pupils, tables):
    register = seated(pupils, tables, apart=[("Ada", "Ben")])
    for number in range(1, 8):
        assert not together(register, "Ada", "Ben")
        register.start(now := NOW + 1000 * number)
        register.seat_round(range(1, tables + 1), now + 500, Random(number))


@pytest.mark.parametrize("seed", range(6))
def test_neither_absences_nor_a_late_choice_leave_them_together(seed):
    register = seated(pupils=7, tables=3, seed=seed)
    pair = register.round.plan[1][:2]
    register.keep_apart(pair, True, [1, 2, 3])
    assert not together(register, *pair)
    for name in [name for name in NAMES if name not in register.names(pair)][seed % 3 :][:3]:
        register.mark(name, False, [1, 2, 3])
        assert (together(register, *pair), register.round.waiting) == (False, [])


def test_the_teacher_cannot_put_them_together_by_mistake():
    register = seated(pupils=4, tables=2, apart=[("Ada", "Ben")])
    partner = next(name for name in NAMES[2:4] if together(register, "Ada", name))
    with pytest.raises(InputError, match="You keep Ada and Ben apart"):
        register.swap(partner, "Ben")
    register.keep_apart(("Ben", "Ada"), False, [1, 2])
    register.swap(partner, "Ben")
    assert together(register, "Ada", "Ben")


def test_the_teacher_is_told_when_they_cannot_be_kept_apart(school):
    school.seat(pupils=3, tables=1)
    school.change(lambda register: register.keep_apart(("Ada", "Ben"), True, [1]))
    assert school.view["tables"][0]["need"]["text"] == "I found no seats that keep Ada and Ben apart."


def test_each_table_plays_by_its_own_rules_to_the_one_clock(school):
    usual, own = school.seat()
    school.change(lambda register: register.set_table_rules(2, replace(PRESETS["peace"], deck=32, minutes=9)))
    assert (usual.state.agreed.rules, own.state.agreed.rules) == (
        Rules(minutes=1),
        Rules(order="low", deck=32, minutes=1),
    )
    school.press("start")
    school.change(lambda register: register.set_table_rules(1, PRESETS["peace"]))
    for table in school.tables:
        table.flip("AS", "9H")
    school.wait(65, every=5)
    assert school.outcomes == [(1, 1, "won", 27), (1, 1, "lost", 25), (1, 2, "lost", 15), (1, 2, "won", 17)]
    assert [score.rules for score in scores(school.register)][::2] == ["Classic", "House rules"]
    assert school.view["wars"]["totals"][-1] == (2, 0, pytest.approx(1 / 17 + 3 / 31))
    school.change(lambda register: register.set_table_rules(2, None))
    school.seat_next()
    assert [table.state.agreed.rules.order for table in school.tables] == ["low", "high"]


def test_a_table_with_its_own_rules_follows_a_change_of_the_minutes(school):
    (table,) = school.seat(pupils=2, tables=1)
    school.change(lambda register: register.set_table_rules(1, PRESETS["peace"]))
    school.change(lambda register: register.set_rules(Rules(minutes=3)))
    assert table.state.agreed.rules == Rules(order="low", minutes=3)
    with pytest.raises(InputError, match="one game of War"):
        school.change(lambda register: register.set_table_rules(1, PRESETS["casino"]))


def test_the_pupils_of_a_removed_table_are_seated_elsewhere(school):
    school.seat(pupils=4, tables=3)
    school.change(lambda register: register.set_table_rules(1, PRESETS["peace"]))
    school.room.remove(1)
    assert (sorted(school.register.round.plan), school.register.table_rules) == ([2, 3], {})
