"""The command as a process: Ctrl-C while it loads, and an output that nobody reads."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from benchmarks.classroom.processes import view_when
from tests.namespace import ROOT
from tests.privacy.day import film_of_a_flip

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and pipes")

WARTABLE = [sys.executable, "-m", "kiosk"]


def test_ctrl_c_while_loading_says_nothing(tmp_path):
    (tmp_path / "typer.py").write_text("import signal; signal.raise_signal(signal.SIGINT)")
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    stopped = subprocess.run([*WARTABLE, "rules"], cwd=ROOT, env=environment, capture_output=True)
    assert (stopped.returncode, stopped.stderr) == (-signal.SIGINT, b"")


@pytest.mark.slow
@pytest.mark.parametrize(("first", "status"), [("signal.raise_signal(signal.SIGINT)", 130), ("1 / 0", 1)])
def test_a_library_that_fails_to_load_is_reported_unless_ctrl_c_did_it(tmp_path, first, status):
    (tmp_path / "cv2.py").write_text(f"import signal\ntry: {first}\nfinally: raise RuntimeError('No schema')")
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    stopped = subprocess.run([*WARTABLE, "read", "a.jpg"], cwd=ROOT, env=environment, capture_output=True)
    assert (stopped.returncode, b"No schema" in stopped.stderr) == (status, status == 1)


@pytest.mark.slow
def test_a_ctrl_c_that_python_drops_while_it_tidies_up_is_not_lost(tmp_path):
    (tmp_path / "cv2.py").write_text(
        "import signal, threading, weakref\n"
        "dropped = weakref.ref(set(), lambda _: signal.raise_signal(signal.SIGINT))\n"
        "for _ in range(600): threading.Event().wait(0.1)"
    )
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    stopped = subprocess.run([*WARTABLE, "read", "a.jpg"], cwd=ROOT, env=environment, capture_output=True)
    assert (stopped.returncode, stopped.stderr) == (130, b"")


@pytest.mark.slow
def test_a_game_on_the_page_outlives_the_reader_of_its_output(tmp_path):
    film = film_of_a_flip(tmp_path / "a.avi")
    options = ["--source", film, "--board", "none", "--no-browser", "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*WARTABLE, "play", *options], cwd=ROOT, text=True, **pipes) as table:
        try:
            url = table.stdout.readline().split()[4]
            table.stdout.close()
            for step, body in (("agree", {"names": [], "settings": {}}), ("do/start", {})):
                httpx.post(f"{url}api/{step}", json=body, trust_env=False, timeout=60).raise_for_status()
            assert view_when(url, lambda view: view["game"]["flips"])["game"]["counts"] == [27, 25]
        finally:
            table.send_signal(signal.SIGINT)
        assert (table.stderr.read(), table.wait()) == ("", 0)


@pytest.mark.slow
def test_an_output_that_was_never_open():
    shell = ["sh", "-c", 'exec "$@" >&-', "sh"]
    finished = subprocess.run([*shell, *WARTABLE, "judge", "7D", "JC"], cwd=ROOT, capture_output=True)
    assert (finished.returncode, finished.stderr) == (0, b"")


@pytest.mark.slow
@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_an_output_on_a_full_disk_is_named():
    with Path("/dev/full").open("w") as full:
        finished = subprocess.run(
            [*WARTABLE, "judge", "7D", "JC"], cwd=ROOT, stdout=full, stderr=subprocess.PIPE, text=True
        )
    assert (finished.returncode, finished.stderr.count("\n")) == (1, 1)
    assert "The disk is full" in finished.stderr
