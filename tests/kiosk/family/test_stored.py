"""The family's file, and what it makes of the journals of earlier releases."""

import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import date
from pathlib import Path
from random import Random

import pytest

from kiosk.classroom.table.membership import leave
from kiosk.classroom.table.outbox import Games, Played
from kiosk.family import Family, Learner, delete_member, delete_namesakes, digests, store
from kiosk.family.members import read_members
from kiosk.journal import Archive, Journal
from referee.quizzing.levels import Level
from tests.kiosk.classroom.tablets.trolley import files_with
from tests.kiosk.family.homes import Home, store_old_games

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


def progress_of_all(table):
    return {name: (one["games"], *table.progress(name)) for name, one in table.family.items()}


def test_the_journal_alone_gives_the_family_back_through_renames(home, open_table):
    store_old_games(home, ("Mia", "Theo"))
    table = open_table()
    table.post("leave")
    table.change("Mia", learner={"language": "fr"})
    table.add_up("Mia", "Theo", answers=(7, 12))
    table.change("Mia", name="Amelia")
    table.play("Amelia", "Ben")
    table.change("Ben", name="Benny")
    table.add_up("Mia", "Ben", answers=(8, 11))
    (home / store.FILE_NAME).unlink()
    assert progress_of_all(table) == {
        "Amelia": (3, 1, 1),
        "Theo": (2, 1, 0),
        "Mia": (1, 1, 0),
        "Ben": (1, 1, 1),
        "Ben (2)": (1, 0, 0),
    }
    assert table.family["Amelia"]["language"] == "fr"


def test_another_computers_journal_goes_by_name_and_not_by_its_game_numbers(home, open_table, tmp_path):
    with closing(Home(tmp_path / "other", arranged=False)) as other:
        other.add_up("Ada", "Mia", answers=(7, 12))
    table = open_table()
    table.post("family/add", name="Mia", language="fr")
    table.add_up("Mia", "Theo")
    assert table.progress("Mia") == (1, 1)
    table.close()
    shutil.rmtree(home / "journal")
    shutil.copytree(tmp_path / "other/journal", home / "journal")
    table = open_table()
    assert progress_of_all(table) == {"Ada": (1, 1, 1), "Mia": (1, 1, 0)}
    assert table.family["Mia"]["language"] == "fr"


def test_a_backup_from_before_a_deletion_counts_no_answer_twice(home, open_table, tmp_path):
    table = open_table()
    table.add_up("Mia", "Theo")
    table.close()
    shutil.copytree(home / "journal", tmp_path / "backup")
    table = open_table()
    table.post("family/delete", id=table.family["Mia"]["id"]).raise_for_status()
    table.close()
    shutil.rmtree(home / "journal")
    shutil.copytree(tmp_path / "backup", home / "journal")
    assert progress_of_all(open_table()) == {"Mia": (1, 1, 1), "Theo": (1, 1, 1)}


@pytest.mark.parametrize(
    "spoiling", ["members SET tables = '['", "answers SET mark = '[1,1,1,\"add\",[],[]]'"]
)
def test_damage_within_a_row_is_explained(home, table, spoiling):
    table.add_up("Mia", "Theo")
    assert table.progress("Mia") == (1, 1)
    with store.transaction(home) as connection:
        connection.execute(f"UPDATE {spoiling}")
    assert "damaged. Mend it" in table.http.get("api/family").json()["error"]


def test_a_deletion_leaves_no_copy_in_a_gap_of_either_file(home, table):
    """SQLite leaves about one row in a hundred there, so the test puts one there itself."""
    table.add_up("Zebedee", "Theo")
    table.add_up("Ada", "Theo")
    id = table.family["Zebedee"]["id"]
    table.close()
    for path in (home / store.FILE_NAME, home / "journal/journal.sqlite"):
        with path.open("r+b") as file:
            file.seek(4096 + 2000)  # in the second page, which has only a few short rows at its end
            file.write(b"Zebedee")
    with Journal.open() as journal:
        delete_member(Family(home, journal), journal, id)
        assert files_with("Zebedee", home) == []


def test_a_rebuild_that_was_cut_short_is_done_when_the_family_is_next_used(home, table, monkeypatch):
    def no_room(_):
        raise sqlite3.OperationalError("database or disk is full")

    family = Family(home, table.station.journal)
    gone, stays = (family.add(name, Learner()) for name in ("Zebedee", "Ada"))
    with (file := home / store.FILE_NAME).open("r+b") as stored:
        stored.seek(4096 + 2000)  # a gap in the second page
        stored.write(b"Zebedee")
    with monkeypatch.context() as full_disk:
        full_disk.setattr(store, "rebuild_if_owed", no_room)
        with pytest.raises(store.FamilyError):
            delete_member(family, table.station.journal, gone.id)
        assert family.members() == [stays] and b"Zebedee" in file.read_bytes()
    assert family.members() == [stays] and b"Zebedee" not in file.read_bytes()


@pytest.mark.slow
def test_whatever_bit_is_spoilt_a_deletion_takes_the_name_or_says_why_not(home, table):
    member = Family(home, table.station.journal).add("Zebedee", Learner())
    whole, chance = (file := home / store.FILE_NAME).read_bytes(), Random(1)
    in_the_index, in_the_schema = whole.rindex(member.id.encode()), whole.index(b"CREATE INDEX") + 2
    used = [place for place, byte in enumerate(whole) if byte]
    spots = [
        (in_the_index, 0),
        (in_the_schema, 7),
        *((at, chance.randrange(8)) for at in chance.sample(used, 300)),
    ]
    for place, bit in spots:
        file.write_bytes(whole[:place] + bytes([whole[place] ^ 1 << bit]) + whole[place + 1 :])
        with suppress(store.FamilyError):
            delete_namesakes(home, table.station.journal, lambda name: name == "Zebedee")
            assert b"Zebedee" not in file.read_bytes(), (place, bit)


def test_a_teachers_deletion_reaches_a_member_whose_games_it_took(home, table):
    table.post("family/add", name="Zebedee")
    table.add_up("Zebedee", "Yolanda")
    table.add_up("Ada", "Theo")
    assert table.progress("Zebedee") == (1, 1)
    table.station.journal.delete_any([1, 99])
    delete_namesakes(home, table.station.journal, lambda name: name == "Zebedee")
    assert (files_with("Zebedee", home), files_with("Yolanda", home)) == ([], [])
    assert set(table.family) == {"Ada", "Theo"}
