"""The register on the disk: earlier versions, kills, a full disk, damage, and what a tap writes."""

import json
import shutil
import sqlite3
from collections import Counter
from contextlib import closing, suppress
from dataclasses import replace
from datetime import date
from pathlib import Path
from random import Random

import pytest

from benchmarks.classroom.taps import result_of, trial
from kiosk.classroom.teacher import folder as folder_module
from kiosk.classroom.teacher.database import Database
from kiosk.classroom.teacher.folder import TeacherFolder, read_classes, read_register
from kiosk.classroom.teacher.games import DELETED
from kiosk.classroom.teacher.results import scores, standings
from kiosk.errors import InputError
from kiosk.progress import summary_of
from referee.quizzing.levels import Level
from referee.rules import PRESETS, Rules
from tests.kiosk.classroom.tablets.trolley import files_with

GOLDEN = Path(__file__).with_name("golden")
SUMS = replace(PRESETS["multiplication"], minutes=1)


def with_golden(home, name):
    (home / "classroom").mkdir(parents=True, exist_ok=True)
    return Path(shutil.copy(GOLDEN / name, home / "classroom" / f"register{Path(name).suffix}"))


def holds(new, old):
    """A later version may add keys, and parts to an answer."""
    if isinstance(old, dict):
        return all(holds(new[key], value) for key, value in old.items() if key != "early")
    if isinstance(old, list):
        is_answer = len(old) == 4 and old[3] in ("right", "second-try", "missed")
        return all(holds(*pair) for pair in zip(new, old, strict=not is_answer))
    return new == old


def as_one_file(classes):
    """As the earlier versions laid it out."""
    register = classes.current

    def game(one):
        names = {key: register.names(getattr(one, key)) for key in ("pupils", "absent")}
        return one.model_dump(mode="json") | names | {"answers": one.answers}

    rounds = [
        played.model_dump(mode="json")
        | {"games": [*map(game, played.games)], "replaced": [*map(game, played.replaced)]}
        | {"waiting": register.names(played.waiting)}
        for played in register.rounds
    ]
    renamed = {pupil.name: pupil.earlier for pupil in register.everyone}
    parts = {"rounds": rounds, "apart": [*map(register.names, register.apart)], "renamed": renamed}
    return classes.model_dump(mode="json") | register.model_dump(mode="json") | parts


@pytest.mark.parametrize("version", range(1, 6))
def test_an_earlier_register_moves_in_whole_and_leaves_no_copy(home, version):
    earlier = with_golden(home, f"register-{version}.json")
    stored = json.loads(earlier.read_text())
    del stored["version"]
    assert holds(as_one_file(read_classes(home)), stored)
    assert list(earlier.parent.iterdir()) == [earlier]
    with TeacherFolder(home) as folder:
        assert read_classes(home) == folder.classes
    assert holds(as_one_file(read_classes(home)), stored)
    assert json.loads(earlier.read_text()) == {"version": 6}
    assert [path.name for path in map(Path, files_with("Cleo", home))] == ["register.sqlite"]


def test_a_leaver_and_a_deleted_pupil_move_in_too(home):
    earlier = with_golden(home, "register-3.json")
    earlier.write_text(
        earlier.read_text()
        .replace('{"name":"Ada","present":true},{"name":"Ben","present":true},', "")
        .replace('"Ben"', f'"{DELETED}"')
    )
    with TeacherFolder(home) as folder:
        marks = folder.register.marks_by_pupil()
        assert [(one.name, len(marks[one.id])) for one in folder.register.leavers] == [("Ada", 2)]
        assert [score.pupil for score in scores(folder.register)] == ["Dev", "Ada", DELETED, "Cleo"]


@pytest.mark.parametrize("step", range(3))
def test_a_kill_at_any_step_of_moving_in_loses_and_doubles_nothing(home, monkeypatch, step):
    with_golden(home, "register-5.json")
    expected, steps = [score[:-1] for score in scores(read_register(home))], iter(range(3))

    def killed_at_its_step(action):
        def act(*arguments):
            if next(steps) == step:
                raise KeyboardInterrupt
            action(*arguments)

        return act

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Database, "write", killed_at_its_step(Database.write))
        patch.setattr(folder_module, "save", killed_at_its_step(folder_module.save))
        TeacherFolder(home)
    with TeacherFolder(home) as folder:
        (register,) = folder.classes.all
    assert ([score[:-1] for score in scores(register)], folder.classes.imported) == (expected, None)


def test_an_earlier_file_beside_the_database_replaces_nothing(home):
    for name in ("register-5.json", "register-1.json"):
        with_golden(home, name)
        TeacherFolder(home).__exit__()
    assert [one.pupils[0].name for one in read_classes(home).all] == ["Addy", "Ada"]


def rows(path):
    with closing(sqlite3.connect(path)) as connection:
        return {
            table: [
                [json.loads(cell) if str(cell)[:1] in "{[" else cell for cell in row]
                for row in connection.execute(f"SELECT * FROM {table} ORDER BY 1, 2, 3")
            ]
            for table in ("register", "classes", "rounds", "games")
        }


def test_version_6_opens_whole_and_is_written_as_it_was(home):
    path = with_golden(home, "register-6.sqlite")
    classes = read_classes(home)
    first = classes.called("3A")
    assert [(one.name, one.level, one.language) for one in first.everyone] == [
        ("Addy", Level("missing", (3, 7)), "de"),
        ("Ben", Level(None, (3, 7)), None),
        ("Cleo", Level(None, (3, 7)), None),
    ]
    assert [len(marks) for marks in first.marks_by_pupil().values()] == [10, 10, 5]
    assert (classes.current.name, len(classes.pending), first.leavers[0].name) == ("4B", 1, "Cleo")
    with closing(Database(home / "copy.sqlite")) as copy:
        copy.write(None, classes)
    assert holds(rows(home / "copy.sqlite"), rows(path))


def test_a_backup_in_a_read_only_folder_is_read_without_a_write(home, monkeypatch):
    with_golden(home, "register-6.sqlite")
    TeacherFolder(home).__exit__()
    before = set((home / "classroom").iterdir())
    monkeypatch.setattr("os.access", lambda *_: False)  # no folder is read-only to root
    assert (read_register(home).name, set((home / "classroom").iterdir())) == ("4B", before)


def changed(statement):
    def spoil(path):
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.execute(statement)

    return spoil


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (changed("PRAGMA user_version = 7"), "version 7, from a newer wartable.*Upgrade"),
        (changed("DELETE FROM games WHERE rowid = (SELECT min(rowid) FROM games)"), "damaged.*move it away"),
        (changed("UPDATE classes SET content = replace(content, 'missing', 'mis')"), "damaged.*move it away"),
        (lambda path: path.write_bytes(path.read_bytes().replace(b'"right"', b'"ri ht"')), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:6000]), "damaged"),
        (lambda path: path.write_bytes(b"Ada\nBen\n" * 99), "no register"),
        (lambda path: path.write_bytes(b""), "damaged"),
    ],
)
def test_a_newer_or_damaged_register_is_refused_and_left_alone(home, spoil, words):
    path = with_golden(home, "register-6.sqlite")
    TeacherFolder(home).__exit__()
    spoil(path)
    content = path.read_bytes()
    for opened in (read_register, TeacherFolder):
        with pytest.raises(InputError, match=words) as refused:
            opened(home)
        assert (str(path) in str(refused.value), path.read_bytes()) == (True, content)
    path.unlink()
    with TeacherFolder(home) as folder:
        assert folder.register.pupils == ()


def test_on_a_full_disk_a_change_is_refused_whole(school, post):
    school.seat(pupils=2, tables=1)
    before, connection = school.view, school.room.folder.database.connection
    connection.execute("PRAGMA max_page_count = 1")
    names = [f"Pupil {number}" for number in range(300)]
    assert "disk not full" in post("class", names=names)["error"]
    assert (school.view, read_classes(school.folder)) == (before, school.room.folder.classes)
    connection.execute("PRAGMA max_page_count = 1000")
    post("class", names=names)
    assert len(read_register(school.folder).pupils) == 300


@pytest.mark.parametrize("then", ["a wait", "a kill"])
def test_a_deletion_that_a_reader_holds_up_is_finished_later(school, post, tmp_path_factory, then):
    post("class", names=["Quillfeather", "Ben"])
    school.room.folder.database.connection.execute("PRAGMA busy_timeout = 0")
    with closing(sqlite3.connect(school.folder / "classroom" / "register.sqlite")) as reader:
        reader.executescript("BEGIN")
        reader.execute("SELECT * FROM classes").fetchall()
        post("class/delete-pupil", name="Quillfeather")
        assert "Another program" in school.view["trouble"]
        assert files_with("Quillfeather", school.folder)
    if then == "a kill":
        left = tmp_path_factory.mktemp("killed")
        shutil.copytree(school.folder / "classroom", left / "classroom")
        with TeacherFolder(left):
            assert files_with("Quillfeather", left) == []
    else:
        school.wait(30, every=30)
        assert (school.view["trouble"], files_with("Quillfeather", school.folder)) == (None, [])


@pytest.mark.parametrize("seed", range(2))
def test_the_running_totals_equal_a_count_from_scratch_whatever_is_changed(home, seed):
    chance, now, tables = Random(seed), 1.8e9, [1, 2, 3]
    with TeacherFolder(home) as folder:
        for step in range(60):
            with suppress(InputError), folder.changing_classes() as classes:
                register, luck, now = classes.current, chance.random(), now + 20_000
                games = [game for played in register.rounds for game in played.dealt]
                if luck < 0.2 or not games:
                    register.set_class([f"P{number}" for number in chance.sample(range(9), 7)], tables)
                    register.set_rules(chance.choice([Rules(minutes=1), *[SUMS] * 2]))
                    register.seat_round(tables, now, chance)
                    register.start(now)
                elif luck < 0.85:
                    classes.keep(result_of(chance.choice(games), chance, answers=6))
                elif luck < 0.95:
                    register.begun(chance.choice(games).ticket)[1].make_void()
                else:
                    classes.delete_pupil(chance.choice(register.everyone).id, tables)
                standings(register)
                if step % 7 == 6:
                    raise InputError("Not saved.")
            register = folder.register
            assert read_classes(home) == folder.classes
            marks = register.marks_by_pupil()
            assert {one: register.totals.summary(one) for one in marks} == {
                one: summary_of(theirs) for one, theirs in marks.items()
            }
            assert +register.totals.tried == Counter[date](day for some in marks.values() for day, _ in some)
            won = Counter(
                one.pupil for one in scores(register) if (one.outcome, one.rules) == ("won", "Classic")
            )
            listed = Counter({pupil.name: won[pupil.name] for pupil in register.pupils})
            assert Counter({row.pupil: row.won for row in standings(register)}) == listed
        assert standings(register) and register.totals.tried.total()


def test_a_tap_writes_only_its_own_rows_and_tells_every_table(tmp_path):
    found = trial(tmp_path, class_size=6, stored=8, played=2)
    for name, costs in found.taps.items():
        rows, told = max(cost.rows for cost in costs), {cost.told for cost in costs}
        if name.startswith(("open", "check")):
            assert (rows, told) == (0, {0}), name
        elif name != "delete a pupil":  # which reaches into every round
            assert 0 < rows <= 9 < found.rewrite.rows, name
            assert told == {1 if "result" in name else 3}, name
    assert {"pause all", "open Answers", "delete a pupil"} < set(found.taps)
