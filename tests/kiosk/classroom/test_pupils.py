"""A pupil is a record: who they are through a new list, and the level that follows them to any seat."""

from dataclasses import replace
from datetime import date, timedelta

import pytest

from kiosk.classroom.teacher.matching import is_another_class, match
from kiosk.classroom.teacher.pupils import Pupil
from kiosk.station import TakeAnswers
from referee.formats.typed_cards import read_cards
from referee.games.moves import Flip
from referee.quizzing.levels import Level, Sum
from referee.rules import PRESETS
from referee.table.facts import Revealed, Tried

DAY = 24 * 60 * 60


def records(names):
    return [Pupil(name=name) for name in names]


@pytest.mark.parametrize(
    ("listed", "left", "typed", "expected"),
    [
        (["Zoë Clark", "Ben"], [], ["BEN", "Clark, Zoe", "Cleo"], ["Ben", "Zoë Clark", None]),
        (["Søren", "Soren"], [], ["Soren", "Søren"], ["Soren", "Søren"]),
        (["Sam", "Sam (2)"], [], ["Sam (2)", "Sam"], ["Sam (2)", "Sam"]),
        (["Sam", "Sam (2)"], [], ["Sam", "Sam"], [("namesakes", "Sam", "Sam (2)")] * 2),
        (["Sam", "Sam (2)"], [], ["Sam"], [("namesakes", "Sam", "Sam (2)")]),
        (["Sam"], [], ["Sam", "Sam"], [("namesakes", "Sam")] * 2),
        (["Sam (2)"], ["Sam"], ["Sam"], [("namesakes", "Sam (2)", "Sam")]),
        (["Sam"], ["Sam (2)"], ["sam"], ["Sam"]),
        (["Sam", "Sam (2)"], [], ["Sam Lee"], [("similar", "Sam", "Sam (2)")]),
        (["Zoe"], [], ["Zoe Clark"], [("similar", "Zoe")]),
        (["Zoe"], [], ["Zoe Clark", "Zoe"], [None, "Zoe"]),
        (["Zoe Clark"], [], ["Zoe Patel"], [("similar", "Zoe Clark")]),
        (["Mohamed"], [], ["Mohammed"], [("similar", "Mohamed")]),
        (["Ben"], ["Ada"], ["Ben", "ada"], ["Ben", ("returning", "Ada")]),
        ([], ["Ada Lee"], ["Ada", "Tom Lee"], [("similar", "Ada Lee"), None]),
    ],
)
def test_only_a_sure_match_goes_through(listed, left, typed, expected):
    rows = match(typed, records(listed), records(left))
    assert [
        (row.doubt, *(one.name for one in row.choices)) if row.doubt else row.pupil and row.pupil.name
        for row in rows
    ] == expected
    assert not any(row.pupil and row.doubt for row in rows)


@pytest.mark.parametrize(
    ("typed", "is_new"),
    [
        ("Ada,Flo,Gus,Hal", True),
        ("Ada,Ben,Gus,Hal", False),
        ("Ada Lee,Ben Ng,Cleo Roy", False),
        ("Ada", False),
    ],
)
def test_a_list_that_shares_few_names_is_another_class(typed, is_new):
    pupils = records(["Ada", "Ben", "Cleo", "Dev"])
    assert is_another_class(match(typed.split(","), pupils, []), pupils) == is_new


def ids(school):
    return {pupil["name"]: pupil["id"] for pupil in school.view["pupils"]}


def play_a_round(school):
    school.press("start")
    school.tables[0].flip("AS", "3H")
    school.press("end")
    school.wait(6, every=2)


def test_the_teacher_says_who_is_who_and_nobody_inherits_a_leavers_results(school, post, desk_api):
    school.seat(pupils=2, tables=1)
    play_a_round(school)
    before = ids(school)
    post("class/level", form="missing")
    post("class", names=["Ada"])
    preview = post("class/match", names=["Ada Lee", "Ben"])
    assert [
        (row["doubt"], row["choices"][0]["id"], row["choices"][0]["against"]) for row in preview["rows"]
    ] == [
        ("similar", before["Ada"], ["Ben"]),
        ("returning", before["Ben"], ["Ada"]),
    ]
    assert ids(school) == {"Ada": before["Ada"]}
    assert "cannot both be Ada" in post("class", names=["A", "B"], pupils=[before["Ada"]] * 2)["error"]
    for wrong in (["0" * 16, None], [None]):
        assert "Check it again" in post("class", names=["A", "B"], pupils=wrong)["error"]

    post("class", names=["Ada Lee", "Ben"], pupils=[before["Ada"], None])
    assert [(one["id"] in before.values(), one["level"]["form"]) for one in school.view["pupils"]] == [
        (True, "missing"),
        (False, None),
    ]
    assert {row["pupil"]: row["pupil_id"] for row in desk_api.get("results").json()} == {
        "Ada Lee": before["Ada"],
        "Ben (2)": before["Ben"],
    }
    assert ([row["pupil"] for row in school.view["standings"]], school.view["former"]) == (
        ["Ada Lee"],
        ["Ben (2)"],
    )


def test_with_names_alone_the_same_name_is_the_same_pupil(school, post):
    school.seat(pupils=2, tables=1)
    play_a_round(school)
    before = ids(school)
    post("class", names=["Ada"])
    post("class", names=["ADA", "Ben", "Ben"])
    after = ids(school)
    assert (after.pop("Ben (2)") in before.values(), after) == (
        False,
        {"ADA": before["Ada"], "Ben": before["Ben"]},
    )


def children(school):
    return {
        name: child
        for table in school.tables
        for name, child in zip(table.state.agreed.names, table.state.agreed.children, strict=True)
    }


def test_a_level_and_a_language_follow_a_pupil_to_any_seat(school, post):
    school.seat()
    ada = ids(school)["Ada"]
    post("class/level", pupils=[ada], form="division")
    post("class/language", pupils=[ada], language="de")
    post("class/level", tables=[7, 3, 7])
    post("class/rename", name=ada, to="Addy")
    elsewhere = next(names[0] for names in school.seats.values() if "Addy" not in names)
    post("seats/swap", names=[ada, elsewhere])
    seated = children(school)
    assert (seated["Addy"].id, seated["Addy"].level, seated["Addy"].language) == (
        ada,
        Level("division", (3, 7)),
        "de",
    )
    assert (seated["Ben"].level, seated["Ben"].language) == (Level(None, (3, 7)), None)
    school.press("start")
    post("class/level", pupils=[ada], form=None)
    assert children(school)["Addy"].level == Level(None, (3, 7))

    assert "from 2 to 12" in post("class/level", tables=[13])["error"]
    assert "these languages" in post("class/language", language="xx")["error"]
    assert "no longer" in post("class/level", pupils=[ada, "Nobody"], tables=[2])["error"]
    assert {one["level"]["tables"] for one in school.view["pupils"]} == {(3, 7)}


@pytest.fixture
def table(school):
    """Seated for sums."""
    table = school.add_table(by_taps=True)
    table.station.do(TakeAnswers(True))
    school.seat(pupils=2, tables=0)
    school.change(lambda register: register.set_rules(replace(PRESETS["addition"], minutes=5)))
    return table


def answer(school, cards, **values):
    (table,) = school.tables
    table.station.do(Flip(read_cards(cards)))
    for seat, name in enumerate(table.state.agreed.names, 1):
        table.station.do(Tried(seat, values[name]))
    school.wait(0)


def end(school):
    school.press("end")
    school.wait(6, every=2)


def test_a_missed_fact_comes_back_even_from_a_late_result_and_then_stands_still(school, table):
    school.press("start")
    first, second = school.seats[1]
    answer(school, "4+3 5+6", **{first: 8, second: 11})
    table.transport.cut = True
    school.press("end")
    school.time += 300
    school.change(lambda register: register.seat_round([1], school.time, school.room.chance))
    assert school.register.round.games[0].warm_ups == ((), ())
    table.transport.cut = False
    school.time += 3 * DAY
    school.wait(6, every=2)
    school.press("start")
    expected = {first: (Sum("addition", (3, 4)),), second: ()}
    assert {name: child.warm_up for name, child in children(school).items()} == expected
    assert school.register.rounds[1].date - school.register.rounds[0].date == timedelta(3)
    school.change(lambda register: register.begun(register.rounds[0].games[0].ticket)[1].make_void())
    school.restart_teacher()
    deal = school.register.deal(school.register.round.games[0])
    assert {name: child.warm_up for name, child in zip(deal.names, deal.children, strict=True)} == expected


def test_a_suggestion_changes_nothing_until_it_is_accepted(school, table, post):
    post("class/level", form="keypad")
    for _ in range(2):
        school.press("start")
        if table.state.table.warm_up:
            table.station.do(Revealed())
        for one, other in ((6, 7), (8, 9), (10, 6), (7, 8), (9, 10)) * 2:  # the whole deck
            hands = {"Ada": f"{one}+{other}", "Ben": f"{one - 5}+{other - 5}"}
            answer(school, " ".join(map(hands.get, school.seats[1])), Ada=one + other, Ben=0)
        school.time += DAY
        school.wait(4, every=2)
        school.seat_next()
    assert [(one["level"]["form"], one["suggestion"]) for one in school.view["pupils"]] == [
        ("keypad", {"form": "missing", "tables": ()}),
        ("keypad", None),
    ]
    post("class/accept")
    assert {name: child.level.form for name, child in children(school).items()} == {
        "Ada": "missing",
        "Ben": "keypad",
    }


def test_the_projector_has_the_joint_work_as_it_is_done_and_maths_ranks_nobody(school, table):
    def together():
        shown = school.view["together"]
        return *shown["today"].values(), *shown["all"].values(), shown["known"]

    def flip():
        answer(school, "4+3 5+6" if school.seats[1][0] == "Ada" else "5+6 4+3", Ada=7, Ben=12)

    school.press("start")
    flip()
    assert together() == (2, 1, 2, 1, 0)
    end(school)
    assert (together(), school.view["maths"], school.view["standings"]) == ((2, 1, 2, 1, 0), True, [])
    assert sorted(outcome for _, _, outcome, _ in school.outcomes) == ["lost", "won"]
    school.time += DAY
    school.wait(4, every=2)
    assert together() == (0, 0, 2, 1, 0)
    school.seat_next()
    school.press("start")
    table.station.do(Revealed())
    flip()
    assert together() == (2, 1, 4, 2, 0)
    end(school)
    assert together() == (2, 1, 4, 2, 1)
    assert school.register.round.date == date.fromtimestamp(school.time)
    school.change(lambda register: register.round.games[0].make_void())
    assert together() == (0, 0, 2, 1, 0)
