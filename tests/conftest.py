import gc
import os
import signal
from dataclasses import dataclass
from json import loads
from pathlib import Path
from random import Random

import cv2
import pytest
from hypothesis import settings

from kiosk.cli import main

pytest_plugins = ["tests.board_fixtures", "tests.browser_fixtures", "tests.languages.pseudo"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A run started in the background ignores Ctrl-C, and so would the programs that the tests stop with it.
signal.signal(signal.SIGINT, signal.default_int_handler)

# The tests already fill the cores, so a library's own threads would only spin. Child processes inherit these.
os.environ |= {"OMP_NUM_THREADS": "1", "OPENCV_FOR_THREADS_NUM": "1", "OPENCV_FFMPEG_THREADS": "1"}
cv2.setNumThreads(1)

SHARED = Path(__file__).resolve().parents[2] / "shared"

MARKED_BY_FIXTURE = {
    "browser": {"chromium", "engine"},
    "emulator": {"harness", "firmware", "optiboot"},
    "film": {"shared"},
}


def pytest_collection_finish():
    """Every library is loaded by now, and the garbage collector need not search them again and again."""
    gc.freeze()


def pytest_itemcollected(item):
    """A test gets these markers from the fixtures that it needs, directly or not, so none is forgotten."""
    for marker, fixtures in MARKED_BY_FIXTURE.items():
        if fixtures.intersection(item.fixturenames):
            item.add_marker(marker)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI has every tool, so a skip there is a test that silently did not run."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Skipped in CI: {report.longrepr[2]}"
    return report


@pytest.fixture(scope="session")
def shared():
    if not (SHARED / "games").is_dir():
        pytest.skip("needs the measuring photos and films in ../shared")
    return SHARED


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keep every test away from the user's own saved settings."""
    monkeypatch.setenv("WARTABLE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return [loads(line) for line in self.out.splitlines()]


@pytest.fixture(autouse=True)
def the_same_owl(monkeypatch):
    """In plain War its first card is a queen."""
    monkeypatch.setattr("kiosk.station.loop.SystemRandom", lambda: Random(10))


@pytest.fixture
def wartable(capsys):
    """Run the command line in this process."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stopped:
            main([str(argument) for argument in arguments])
        return Result(stopped.value.code, *capsys.readouterr())

    return run
