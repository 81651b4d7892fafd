"""The benchmarks that time whole processes, run as their user runs them, at a small count."""

import re
import subprocess
import sys

import pytest

from benchmarks.many_games import costs, store_games
from kiosk.family import Family
from kiosk.journal import Archive
from tests.namespace import ROOT


def printed_by(name, *arguments):
    command = [sys.executable, "-m", f"benchmarks.{name}", *map(str, arguments)]
    finished = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert finished.returncode == 0, finished.stderr
    return finished.stdout


@pytest.mark.slow
def test_the_benchmark_measures_decoding_the_home_screen_and_a_game():
    printed = printed_by("waiting", "--seconds", 0.3, "--rounds", 1)
    shares = [float(share) for share in re.findall(r"([\d.]+)% of a core", printed)]
    assert len(shares) == 3 and min(shares) > 0


def test_the_benchmark_opens_each_screen_of_a_family_with_old_games(tmp_path):
    store_games(tmp_path, 10)
    found = list(costs(tmp_path))
    family = Family(tmp_path, Archive(tmp_path / "journal"))
    assert len(found) == 7 and all(first > 0 for _, first, _ in found)
    assert sum(member.games for member in family.members()) == 8
    assert len(family.answers(next(one.id for one in family.members() if one.name == "Mia"))) >= 10


def test_the_benchmark_follows_rulings_to_the_page(chromium):
    printed = printed_by("classroom", 3, "--seconds", 4, "--pace", 0.8)
    names, cells = (line.strip("| ").split(" | ") for line in printed.splitlines())
    found = dict(zip(names, cells, strict=True))
    assert found["Results"] == "6 of 6"
    assert int(found["Rulings"]) >= 3
