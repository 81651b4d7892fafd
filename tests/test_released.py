"""Every home that a release stored opens whole: it gives what that release made of it."""

import csv
import json
import shutil
from pathlib import Path

import pytest

from kiosk.classroom.teacher.spreadsheet import is_replaceable
from kiosk.journal import Journal
from kiosk.storage.saved_table import load_profile

FIRST, FAMILY, MATHS = HOMES = "f79cca7", "6c2fc20-family", "6c2fc20-maths"


@pytest.fixture
def expected(shared, release, home):
    """What the release printed. A copy of its home is now the test's own."""
    shutil.copytree(shared / "released" / release / "home", home, copy_function=shutil.copyfile)
    for folder in (home, *filter(Path.is_dir, home.rglob("*"))):
        folder.chmod(0o700)  # the original may be read-only
    return shared / "released" / release / "expected"


def with_old_keys(new_rows, old_rows):
    return [{key: new[key] for key in old} for new, old in zip(new_rows, old_rows, strict=True)]


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("release", HOMES)
@pytest.mark.parametrize("migrated", [False, True], ids=["as stored", "once a table has opened it"])
def test_the_past_games_are_listed_and_exported_as_they_were(wartable, expected, migrated):
    if migrated:
        with Journal.open() as journal:
            assert not journal.notices
    listed = [json.loads(line) for line in (expected / "games.jsonl").read_text("utf-8").splitlines()]
    assert with_old_keys(wartable("games", "--json").lines, listed) == listed
    records = {path.stem.removeprefix("game-"): path.read_text("utf-8") for path in expected.glob("game-*")}
    assert len(records) == len(listed) > 0
    assert {game: wartable("games", "export", game).out for game in records} == records


@pytest.mark.parametrize(("release", "name"), [(FIRST, "results"), (MATHS, "results"), (MATHS, "answers")])
def test_a_class_is_exported_as_it_was(wartable, expected, name, tmp_path):
    old, new, answers = expected / f"{name}.csv", tmp_path / "new.csv", name == "answers"
    assert wartable("classroom", "export", new, *["--answers"] * answers).status == 0
    rows = [
        {
            key: cell.removeprefix("'") if key in ("Fact", "Given instead") else cell
            for key, cell in row.items()
        }
        for row in rows_of(old)
    ]
    assert with_old_keys(rows_of(new), rows) == rows != []
    assert is_replaceable(old, answers=answers)


@pytest.mark.parametrize("release", [FIRST])
def test_the_profile_loads_whole(expected, home):
    old = json.loads((home / "profile.json").read_text("utf-8"))
    assert with_old_keys([load_profile().model_dump(mode="json")], [old]) == [old]
