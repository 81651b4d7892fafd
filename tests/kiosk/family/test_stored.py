"""The family's file, and what it makes of the journals of earlier releases."""

import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from kiosk.classroom.table.membership import leave
from kiosk.classroom.table.outbox import Games, Played
from kiosk.family import Family, Learner, digests, store
from kiosk.family.members import read_members
from kiosk.journal import Archive
from referee.quizzing.levels import Level
from tests.kiosk.family.homes import store_old_games

GOLDEN = Path(__file__).parents[2] / "golden"


def restore(golden, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript((GOLDEN / golden).read_text(encoding="utf-8"))


def facts(home):
    with closing(sqlite3.connect(home / "journal/journal.sqlite")) as connection:
        return connection.execute("SELECT * FROM facts").fetchall()


def test_version_1_opens_whole_and_is_still_written(home, tmp_path):
    restore("family-v1.sql", home / store.FILE_NAME)
    schema = "SELECT sql FROM sqlite_master ORDER BY name"
    with store.transaction(home) as golden, store.transaction(tmp_path) as fresh:
        assert golden.execute(schema).fetchall() == fresh.execute(schema).fetchall()
        members = {one.name: one for one in read_members(golden)}
        assert {name: one.learner for name, one in members.items()} == {
            "Zoë": Learner(Level("missing", (3, 7)), "fr"),
            "Ben": Learner(),
        }
        answers = digests.read_answers(golden, members["Zoë"].id)
    day = date.fromtimestamp(1799060400)
    assert [(when, mark.question, mark.given, mark.verdict, mark.seconds) for when, mark in answers] == [
        (day, "3 + ? = 4", (1,), "right", 2.5),
        (day, "3 + ? = 4", (None,), "missed", 2.5),
    ]


@pytest.mark.parametrize("version", range(1, 6))
def test_the_names_of_every_earlier_journal_become_members_and_it_is_not_rewritten(home, version):
    restore(f"journal-v{version}.sql", home / "journal/journal.sqlite")
    before, family = facts(home), Family(home, Archive())
    family.digest()
    assert {member.name: member.games for member in family.members()} == {"Ann": 1, "Zoë": 1}
    assert facts(home) == before


def test_old_games_go_by_seat_to_one_member_and_not_to_a_later_namesake(home, open_table):
    store_old_games(home, ("mia", "Theo"), ("Fox", "Owl"), ("THEO", "Owl", "Mia"), ("Mia", "Theo"))
    table = open_table()
    assert {name: one["games"] for name, one in table.family.items()} == {"Mia": 3, "Theo": 3}
    table.change("Mia", name="Amelia")
    table.post("leave")
    table.play("Mia", "Theo")
    assert {name: one["games"] for name, one in table.family.items()} == {"Amelia": 3, "Mia": 1, "Theo": 4}
    assert "Theo" in table.get("games/3")["moments"][0]["text"]
    assert [seat["name"] for seat in table.get("games/3")["seats"]] == ["Theo", "Owl", "Amelia"]


def test_old_games_that_a_class_dealt_stay_out_when_the_table_leaves_it(home, open_table):
    store_old_games(home, ("Mia", "Theo"), ("Pupil", "Mia"), ("Pupil", "Mia"))
    Games(played=[Played(ticket="a" * 16, game=2)]).save(home / "joined/games.json")
    assert leave(home)
    table = open_table()
    table.post("leave")
    assert {name: one["games"] for name, one in table.family.items()} == {"Mia": 1, "Theo": 1}
    table.post("again").raise_for_status()
    assert set(table.family) == {"Mia", "Theo"} and "Pupil" not in table.station.state.agreed.names


@pytest.mark.parametrize(("fault", "refusal"), [("damaged", "Mend it"), ("newer", "Upgrade wartable")])
def test_a_file_that_cannot_be_used_is_left_alone_and_guests_still_play(home, open_table, fault, refusal):
    store_old_games(home, ("Mia", "Theo"))
    path = home / store.FILE_NAME
    if fault == "damaged":
        path.write_bytes(b"not a database" * 100)
    else:
        with closing(sqlite3.connect(path)) as connection:
            connection.execute(f"PRAGMA user_version = {store.VERSION + 1}")
    before, table = path.read_bytes(), open_table()
    table.post("leave")
    assert refusal in table.post("agree", names=["Mia", ""], settings={}).json()["error"]
    table.play("", "")
    assert (len(table.get("games")), table.get("choices")["family"], path.read_bytes()) == (2, [], before)
    table.post("delete", what="everything").raise_for_status()
    table.play("Mia", "")
