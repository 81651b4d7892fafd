"""`play` with no camera, a second time, and until the page quits it."""

import threading

import httpx
import pytest

from benchmarks.classroom.processes import WARTABLE, Process, free_port, view_when
from benchmarks.rigs.still_table import StillTable
from kiosk.station import NoCamera, Station
from kiosk.station.cameras import looking_for
from vision.sources import SourceError


@pytest.mark.slow
def test_with_no_camera_the_page_opens_a_second_start_finds_it_and_it_can_quit(wartable, home):
    options = [
        "--source",
        f"http://127.0.0.1:{free_port()}/video",
        "--board",
        "none",
        "--no-browser",
        "--port",
        0,
    ]
    with Process([*WARTABLE, "play", *options], home) as table:
        url = table.says("The table is at ").split()[0]
        view = view_when(url, bool)
        assert (view["camera"]["kind"], len(view["notices"])) == ("none", 1)
        second = wartable("play", "--no-browser")
        assert (second.status, url in second.out, second.err) == (0, True, "")
        assert wartable("play", "--no-browser", "--source", home / "none.mp4").status == 1
        httpx.post(f"{url}api/quit", json={}, trust_env=False, timeout=60).raise_for_status()
        assert table.child.wait() == 0
    assert not (home / "page-address.txt").exists()


def test_a_camera_that_comes_up_late_is_taken(home, monkeypatch):
    tries, taken = [], threading.Event()

    class Late(StillTable):
        def __init__(self, name):
            tries.append(name)
            if len(tries) < 3:
                raise SourceError("Not yet.")
            super().__init__()

    monkeypatch.setattr("kiosk.station.adjusting.Camera", Late)
    with Station(NoCamera(), home) as station:
        station.listen(lambda _: isinstance(station.source, Late) and taken.set())
        with looking_for("0", station, every=0):
            assert taken.wait(60)
    assert tries == ["0"] * 3


def test_a_key_without_its_certificate_is_refused(wartable):
    result = wartable("play", "--key", "key.pem")
    assert (result.status, "--cert" in result.err) == (2, True)
