"""What a release offered still works: the home that it stored, and its import paths."""

import csv
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from wartable_aliases.table import MODULES, NAMES

from kiosk.storage.saved_table import load_profile
from tests.first_imports import PACKAGES
from tests.namespace import ROOT


@pytest.fixture
def expected(release, home):
    """What the release printed. A copy of its home is now the test's own."""
    shutil.copytree(release / "home", home, copy_function=shutil.copyfile)
    for folder in (home, *filter(Path.is_dir, home.rglob("*"))):
        folder.chmod(0o700)  # the original may be read-only
    return release / "expected"


def with_old_keys(new_rows, old_rows):
    return [{key: new[key] for key in old} for new, old in zip(new_rows, old_rows, strict=True)]


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_the_past_games_are_listed_as_they_were(wartable, expected):
    old = [json.loads(line) for line in (expected / "games.jsonl").read_text("utf-8").splitlines()]
    result = wartable("games", "--json")
    assert (result.status, with_old_keys(result.lines, old)) == (0, old)


def test_each_game_is_exported_as_it_was(wartable, expected):
    old = {path.stem.removeprefix("game-"): path.read_text("utf-8") for path in expected.glob("game-*.txt")}
    assert old
    assert {game: wartable("games", "export", game).out for game in old} == old


def test_a_classrooms_results_are_exported_as_they_were(wartable, expected, tmp_path):
    old = rows_of(expected / "results.csv")
    assert wartable("classroom", "export", tmp_path / "results.csv").status == 0
    assert with_old_keys(rows_of(tmp_path / "results.csv"), old) == old


def test_the_profile_loads_whole(expected, home):
    old = json.loads((home / "profile.json").read_text("utf-8"))
    assert with_old_keys([load_profile().model_dump(mode="json")], [old]) == [old]


def failing(programs):
    command = [sys.executable, "-m", "tests.first_imports"]
    finished = subprocess.run(command, input=json.dumps(programs), cwd=ROOT, capture_output=True, text=True)
    assert finished.returncode == 0, finished.stderr
    return json.loads(finished.stdout)


@pytest.mark.slow
def test_each_old_path_gives_the_very_module_that_took_its_place():
    programs = []
    for old, new in MODULES.items():
        package, _, name = old.rpartition(".")
        programs.append(f"import {old}; assert {old} is sys.modules['{old}'] is sys.modules['{new}']")
        programs.append(f"from {package} import {name}; assert {name} is sys.modules['{new}']")
    assert failing(programs) == []


@pytest.mark.slow
def test_each_old_name_gives_the_very_thing_that_took_its_place():
    program = "from {} import {} as old; from {} import {} as new; assert old is new"
    assert failing([program.format(*old.split(":"), *new.split(":")) for old, new in NAMES.items()]) == []


def test_a_package_alone_loads_no_aliased_module():
    aliased = {*MODULES, *MODULES.values()}
    assert failing([f"import {name}; assert not sys.modules.keys() & {aliased}" for name in PACKAGES]) == []


@pytest.mark.slow
def test_any_module_can_be_the_first_to_be_imported():
    paths = [path.relative_to(ROOT) for package in PACKAGES for path in (ROOT / package).rglob("*.py")]
    names = [".".join(path.with_suffix("").parts).removesuffix(".__init__") for path in paths]
    assert failing([f"import_first('{name}')" for name in sorted(names)]) == []


def test_each_program_starts_afresh_and_a_failure_is_reported():
    programs = ["import referee.game", "assert 'referee' not in sys.modules", "import referee.nothing"]
    assert [failure.partition(":")[0] for failure in failing(programs)] == ["import referee.nothing"]
