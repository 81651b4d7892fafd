"""Several classes that share the tables."""

import pytest

from kiosk.classroom.teacher.classes import MOST_CLASSES, Classes
from kiosk.classroom.teacher.folder import read_register
from kiosk.classroom.teacher.results import scores
from kiosk.errors import InputError
from kiosk.station import Agree, Leave, Start
from referee.rules import Rules
from tests.kiosk.classroom.tablets.trolley import files_with


def play(school, post, table):
    post("round/seat")
    post("round/start")
    table.flip("AS", "3H")
    post("round/end")
    school.wait(6, every=2)


def test_each_class_has_its_own_pupils_rules_and_results(school, post, desk_api):
    (table,) = school.seat(pupils=2, tables=1)
    first = school.view["classId"]
    post("top-it", on=True)
    post("round/start")
    assert "End it first" in post("classes/add", name="4B")["error"]
    table.flip("AS", "3H")
    post("round/end")
    school.wait(6, every=2)
    post("round/seat")
    second = post("classes/add", name=" 4B ", names=["Ada", "Zed"])["id"]
    assert (table.state.agreed, school.view["standings"], school.view["round"]) == (None, [], None)
    post("top-it", on=False)
    post("round/seat")
    post("round/start")
    assert (set(table.state.agreed.names), table.state.snapshot.seconds_left) == ({"Ada", "Zed"}, 420)
    post("round/pause")
    assert "End it first" in post("classes/switch", id=first)["error"]
    stale = desk_api.post("class/delete-pupil", json={"name": "Ada"}, headers={"X-Class": first})
    assert (stale.status_code, len(school.register.pupils)) == (409, 2)
    post("round/end")
    school.wait(6, every=2)

    post("classes/switch", id=first)
    assert (set(table.state.agreed.names), table.state.top_it) == ({"Ada", "Ben"}, True)
    post("classes/rename", id=first, name="3A")
    school.restart_teacher()
    assert school.view["classes"] == [
        {"id": first, "name": "3A", "pupils": 2, "rounds": 2},
        {"id": second, "name": "4B", "pupils": 2, "rounds": 1},
    ]
    assert (school.view["classId"], len(school.view["standings"])) == (first, 2)


def test_the_next_class_does_not_find_a_finished_game_on_the_table(school, post):
    (table,) = school.seat(pupils=2, tables=1)
    play(school, post, table)
    first = school.register.id
    assert table.state.over
    post("classes/add", name="4B")
    assert (table.state.agreed, table.state.game) == (None, None)
    post("classes/switch", id=first)
    assert (sorted(one[2] for one in school.outcomes), school.view["toCheck"]) == (["lost", "won"], [])


def test_a_late_result_reaches_its_own_class(school, post, wartable, monkeypatch):
    (table,) = school.seat(pupils=2, tables=1)
    post("round/start")
    table.flip("AS", "3H")
    table.transport.cut = True
    school.wait(70, every=10)
    post("classes/add", name="4B", names=["Ada", "Ben"])
    table.transport.cut = False
    school.wait(6, every=2)
    assert school.outcomes == []
    assert [score.cards for score in scores(read_register(school.folder, "my class"))] == [27, 25]

    monkeypatch.setenv("WARTABLE_HOME", str(school.folder))
    export = "classroom", "export", school.folder / "out.csv"
    assert "0 results" in wartable(*export).out
    assert "2 results" in wartable(*export, "--class", "My class").out
    assert "Choose My class or 4B" in wartable(*export, "--class", "5C").err


@pytest.mark.parametrize("offline", [False, True])
def test_deleting_one_class_spares_the_other_and_its_namesake(school, post, offline):
    table = school.add_table(by_taps=True)
    for name in ("quillfeather", "Sam"):
        for command in (Leave(), Agree(Rules(), (name, "Kid")), Start()):
            table.station.do(command)
        table.flip("KS", "4H")
    post("class", names=["Sam", "Zoe Quillfeather"])
    first = school.view["classId"]
    play(school, post, table)
    post("classes/add", name="4B", names=["Sam", "Ben"])
    play(school, post, table)
    table.transport.cut = offline
    post("class/delete", id=first)
    school.restart_teacher()
    table.restart()
    school.wait(6, every=2)
    assert [set(game.names) for game in table.station.journal.games()] == [{"Sam", "Ben"}, {"Sam", "Kid"}]
    assert files_with("uillfeather", school.folder) == files_with(first, school.folder) == []
    assert ([one["name"] for one in school.view["classes"]], len(school.view["standings"])) == (["4B"], 2)

    post("class/delete")
    school.wait(4, every=2)
    assert (table.station.journal.games(), files_with('"4B"', school.folder)) == ([], [])


def test_deleting_a_pupil_spares_a_namesake_in_another_class(school, post):
    table = school.add_table(by_taps=True)
    post("class", names=["Sam", "Ada"])
    play(school, post, table)
    post("classes/add", name="4B", names=["Sam", "Ben"])
    play(school, post, table)
    post("class/delete-pupil", name="Sam")
    school.wait(4, every=2)
    assert [set(game.names) for game in table.station.journal.games()] == [{"Sam", "Ada"}]
    assert 'Ada is in "My class"' in post("class/delete-pupil", name="Ada")["error"]
    post("class/delete")
    assert {row["pupil"] for row in school.view["standings"]} == {"Sam", "Ada"}


def test_classes_have_names_of_their_own_and_a_limit():
    classes = Classes()
    for number in range(1, MOST_CLASSES):
        classes.add(f"Class {number}", 0)
    with pytest.raises(InputError, match="holds 20 classes"):
        classes.add("One more", 0)
    for name, refusal in (("class 1", "already"), (" ", "up to 60"), ("x" * 61, "up to 60")):
        with pytest.raises(InputError, match=refusal):
            classes.rename("Class 2", name)
