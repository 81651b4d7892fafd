"""A child is a record: found by name at New game, with a level and a history that survive a rename."""

import pytest

from kiosk.classroom.table.membership import leave
from kiosk.family import family_at
from kiosk.family.seating import once_more
from kiosk.station import Agree, Leave, Start
from referee.quizzing.levels import Child, Level, Sum
from referee.rules import Rules
from referee.table.facts import Tried
from tests.kiosk.classroom.tablets.trolley import files_with
from tests.workbooks import read_back

COUNTING = {"level": {"form": "counting", "tables": []}, "language": "fr"}
SEVENS = {"level": {"form": "missing", "tables": [7]}, "language": None}


def test_a_typed_name_is_one_member_in_any_seat_and_case_and_animals_are_guests(table):
    table.play("Mia", "")
    table.play("owl", " MIA ")
    assert table.station.state.agreed.names == ("owl", "Mia")
    table.start("Theo", "Grandma", opponent="owl", won_cards="aside")
    assert {name: one["games"] for name, one in table.family.items()} == {"Mia": 2, "Theo": 1}
    assert [one["name"] for one in table.get("choices")["family"]] == ["Theo", "Mia"]


def test_a_mistyped_or_refused_name_leaves_nobody_behind(table):
    table.post("agree", names=["Mai", "Theo"], settings={})
    table.start("Mia", "Theo")
    assert table.post("agree", names=["Ada", "Ben"], settings={}).status_code == 409
    assert set(table.family) == {"Mia", "Theo"}


def test_levels_follow_a_member_to_any_seat_and_stay_with_a_guests_seat_for_the_next_game(table, open_table):
    table.post("agree", names=["Mia", ""], settings=table.addition, levels=[COUNTING, SEVENS])
    table.station.do(Start())
    table.station.do(Leave())
    table.close()
    table = open_table()
    mia = Child(table.family["Mia"]["id"], Level("counting"), "fr")
    table.post("again").raise_for_status()
    assert table.station.state.agreed.children == (mia, Child("", Level("missing", (7,))))
    assert table.get("choices")["guests"][1]["level"] == SEVENS["level"]
    table.station.do(Leave())
    table.start("Theo", "Mia", **table.addition)
    assert table.station.state.agreed.children[1] == mia
    table.change("Mia", learner=SEVENS).raise_for_status()
    assert table.station.state.table.child(2).level == Level("missing", (7,))


def test_only_a_change_of_level_needs_the_pin(table):
    table.post("family/add", name="Mia", **COUNTING)
    table.play("Mia", "Theo")
    table.http.post("api/pin", json={"pin": "1234"}).raise_for_status()
    mia = table.family["Mia"]["id"]
    assert table.post("agree", names=["Ada", "Mia"], settings={}, levels=[None, COUNTING]).status_code == 200
    for path, body in (
        ("agree", {"names": ["Mia", ""], "settings": {}, "levels": [SEVENS]}),
        ("agree", {"names": ["Mia", ""], "settings": {}, "levels": [None, SEVENS]}),
        ("family/add", {"name": "Ben"}),
        ("family/change", {"id": mia, "name": "Ben"}),
        ("family/delete", {"id": mia}),
    ):
        assert table.post(path, **body).status_code == 401, path
    assert table.family["Mia"]["level"] == COUNTING["level"]


def test_a_name_must_be_their_own(table):
    for one in ("Mia", "Theo"):
        table.post("family/add", name=one)
    for name, refusal in {
        "mia": "same name",
        "Fox": "guests",
        " ": "Type a name",
        "x" * 25: "at most",
    }.items():
        assert refusal in table.post("family/add", name=name).json()["error"]
        assert refusal in table.change("Theo", name=name).json()["error"]


def test_a_rename_keeps_the_history_and_every_telling_has_the_present_name(table, wartable):
    table.add_up("Zebedee", "Theo")
    table.play("Zebedee", "Theo", flips=("KH KS", "9H 3S"))
    table.change("Zebedee", name="Zed").raise_for_status()
    assert table.progress("Zed") == (1, 1)
    paths = (
        "games",
        "games/1",
        "games/2",
        "games/2/record",
        "games/2/report",
        "games/1/answers",
        "tally",
        "choices",
    )
    for told in (*(table.http.get(f"api/{path}").text for path in paths), wartable("games").out):
        assert "Zed" in told and "Zebedee" not in told
    table.post("again").raise_for_status()
    assert table.station.state.agreed.names == ("Zed", "Theo")
    table.station.do(Leave())
    table.add_up("Zebedee", "Theo", answers=(8, 11))
    assert (table.progress("Zed"), table.progress("Zebedee")) == ((1, 1), (1, 0))


def test_a_missed_fact_comes_back_for_that_child_alone(table):
    table.add_up("Mia", "Theo", answers=(7, 12))
    table.post("again").raise_for_status()
    assert [one.warm_up for one in table.station.state.agreed.children] == [(), (Sum("addition", (5, 6)),)]
    table.stage.wait(0.2)
    table.station.do(Tried(2, 11))
    table.station.do(Leave())
    table.post("again").raise_for_status()
    assert [one.warm_up for one in table.station.state.agreed.children] == [(), ()]
    assert (table.progress("Mia"), table.progress("Theo")) == ((1, 1), (2, 1))


def test_a_members_answers_are_exported_and_printed_in_their_language(table):
    table.post("family/add", name="=Mia", language="fr")
    table.add_up("=Mia", "Theo", answers=(8, 11))
    child = {"child": table.family["=Mia"]["id"]}
    rows = table.http.get("api/family/answers", params=child).text.splitlines()
    assert len(rows) == 2 and "'=Mia" in rows[1] and "3 + 4" in rows[1]
    book = read_back(table.http.get("api/family/answers.xlsx").content)
    assert {"=Mia", "Theo"} <= {cell for rows in book.values() for row in rows for cell in row}
    assert [(one["name"], one["language"]) for one in table.get("take-home", **child)] == [("=Mia", "fr")]


def test_deleting_a_child_deletes_all_of_theirs_and_keeps_a_siblings_answers(table, home, tmp_path):
    table.add_up("Zebedee", "Theo", answers=(7, 12))
    table.play("Theo", "Ada")
    table.play("Zebedee", "Theo")
    table.change("Zebedee", name="Zacharias")
    id, last = table.family["Zacharias"]["id"], table.station.state.agreed
    family, video = family_at(home, table.station.journal), tmp_path / "war-2030.mp4"
    for file in (video, video.with_suffix(".json")):
        file.touch()
    family.note_video(video, [id])
    assert table.get(f"family/members/{id}")["to_be_deleted"] == {
        "shared": 2,
        "partners": ["Theo"],
        "videos": 1,
    }
    table.post("family/delete", id=id).raise_for_status()
    assert [files_with(trace, home) for trace in ("Zebedee", "Zacharias", id)] == [[], [], []]
    assert list(tmp_path.glob("war-*")) == []
    assert (table.get("choices")["names"], table.progress("Theo")) == (["Theo", "Ada"], (1, 0))
    once_more(family, last).agree(table.station.do)  # as the board's Start button remembers it
    assert table.station.state.agreed.names == ("Fox", "Theo")
    table.start("Zebedee", "Theo", **table.addition)
    assert table.progress("Zebedee") == (0, 0)
    assert table.station.state.agreed.children[1].warm_up == (Sum("addition", (5, 6)),)
    assert "game in play" in table.post("family/delete", id=table.family["Theo"]["id"]).json()["error"]


def test_a_game_that_a_program_began_with_names_alone_is_theirs_too(table, home):
    table.play("Zebedee", "Theo")
    for command in (Leave(), Agree(Rules(), ("zebedee", "Ada")), Start(), Leave()):
        table.station.do(command)
    assert {name: one["games"] for name, one in table.family.items()} == {"Zebedee": 2, "Theo": 1, "Ada": 1}
    table.post("family/delete", id=table.family["Zebedee"]["id"]).raise_for_status()
    assert files_with("ebedee", home) == []


@pytest.mark.parametrize("by", ["page", "command"])
def test_deleting_games_leaves_no_name_behind(open_table, wartable, home, by):
    def delete(what, *arguments):
        if by == "page":
            (table := open_table()).post("delete", what=what).raise_for_status()
            table.close()
        else:
            assert wartable("games", "delete", *arguments).err == ""

    table = open_table()
    table.post("family/add", name="Yolanda")
    table.add_up("Zebedee", "Yolanda")
    table.play("Theo", "Yolanda")
    assert table.progress("Yolanda") == (1, 1)
    table.close()
    delete(1, "1")
    assert files_with("Zebedee", home) == files_with('"addition"', home) == []
    assert files_with("Yolanda", home)
    delete("everything", "--all", "--yes")
    assert files_with("Yolanda", home) == files_with("Theo", home) == []


def test_a_table_in_a_class_has_no_family_and_the_classs_games_never_join_it(table, home):
    table.play("Mia", "Theo")
    (membership := home / "joined/membership.json").parent.mkdir()
    membership.touch()
    table.play("Zebedee", "Mia")
    assert "no family" in table.http.get("api/family").json()["error"]
    assert table.get("choices")["family"] is None and "family" not in table.view()["menus"]
    assert "teacher" in table.post("agree", names=["", ""], settings={}, levels=[SEVENS]).json()["error"]
    table.station.do(Agree(Rules(), ("Mia", "Ben"), (Child("a" * 16), Child("b" * 16))))
    table.station.do(Start())
    table.flip("KH", "KS")
    table.station.do(Leave())
    assert leave(home)
    assert {name: one["games"] for name, one in table.family.items()} == {"Mia": 1, "Theo": 1}
    assert table.get("tally")["longest_war"] is None
