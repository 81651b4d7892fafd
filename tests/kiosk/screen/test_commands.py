"""`wartable play` and `wartable demo`, as they start and stop."""

import re
from contextlib import contextmanager

import cv2
import httpx
import pytest

from benchmarks.rigs.still_table import StillTable
from kiosk.station import Station, UseCamera, cameras
from kiosk.storage.saved_table import load_profile
from kiosk.web import desktop
from vision.sources import SourceError


@pytest.fixture
def film(tmp_path):
    stage, path = StillTable(), tmp_path / "flip.avi"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 10, (960, 540))
    for frame in range(15):
        if frame == 5:
            stage.put("7D", "JC")
        writer.write(stage.picture())
    writer.release()
    return path


@pytest.mark.slow
def test_the_demo_needs_no_tap_and_ends_by_itself(wartable, home):
    result = wartable("demo", "--seed", 1, "--set", "minutes=0.2", "--speed", 100, "--port", 0)
    assert result.status == 0 and re.search(r"The table is at http://127\.0\.0\.1:\d+/", result.out)
    assert re.search("(Fox|Owl) takes", result.out) and "The referee agrees" in result.out
    assert not home.exists()


@pytest.mark.slow
def test_play_opens_the_page_on_the_given_rules_and_keeps_the_computer_awake(wartable, film, monkeypatch):
    happened, run = [], Station.run

    @contextmanager
    def presenting(**_):
        happened.append("awake")
        yield
        happened.append("asleep")

    def start(url):
        with httpx.Client(base_url=url, trust_env=False, timeout=60) as page:
            happened.append(page.get("api/choices").json()["settings"]["order"])
            page.post("api/do/start", json={}).raise_for_status()

    def run_until_ctrl_c(station, until):
        run(station, lambda _: station.source.ended)
        raise KeyboardInterrupt

    monkeypatch.setattr(desktop, "has_display", lambda: True)
    monkeypatch.setattr(desktop.keep, "presenting", presenting)
    monkeypatch.setattr(desktop, "open_page", start)
    monkeypatch.setattr(Station, "run", run_until_ctrl_c)
    result = wartable("play", "--source", film, "--rules", "peace", "--port", 0, "--board", "none")
    assert (result.status, happened) == (0, ["awake", "low", "asleep"])
    assert "Seven is lower than jack" in result.out


@pytest.mark.slow
def test_with_no_screen_a_film_is_played_at_once_to_its_end(wartable, film):
    result = wartable("play", "--source", film, "--no-screen")
    assert result.status == 0 and "Jack beats seven" in result.out and "http" not in result.out


@pytest.mark.slow
def test_a_missing_film_or_board_or_a_second_copy_is_one_message(wartable, film, kiosk, tmp_path):
    for arguments, named in [
        ([tmp_path / "none.mp4"], "none.mp4"),
        ([film, "--board", tmp_path / "no-port"], "no-port"),
        ([film, "--board", "none"], "Another copy"),
    ]:
        result = wartable("play", "--port", 0, "--source", *arguments)
        assert (result.status, result.out, result.err.count("\n")) == (1, "", 1) and named in result.err


def test_the_other_cameras_are_tried_before_giving_up(wartable, monkeypatch):
    def camera(name):
        if name != "working":
            raise SourceError(f"Cannot open camera {name}.")
        return name

    monkeypatch.setattr(cameras, "Camera", camera)
    monkeypatch.setattr(cameras, "camera_names", lambda: ["broken", "working"])
    assert cameras.first_camera("unplugged") == "working"
    monkeypatch.setattr(cameras, "camera_names", lambda: ["broken"])
    result = wartable("play", "--json")
    assert (result.status, result.err) == (1, "wartable: Cannot open camera 0.\n")


@pytest.mark.parametrize("way", ["--source", "typed again"])
def test_a_phone_camera_is_remembered_but_the_flags_beside_it_are_not(wartable, home, monkeypatch, way):
    phone = "http://127.0.0.1:9/video"

    class Phone(StillTable):
        def __init__(self, name):
            super().__init__()
            self.name = name

    for module in ("kiosk.commands.play", "kiosk.station.adjusting"):
        monkeypatch.setattr(f"{module}.Camera", Phone)
    if way == "--source":
        monkeypatch.setattr(Station, "run", lambda *_, **__: None)
        assert (
            wartable("play", "--source", phone, "--language", "fr", "--port", 0, "--board", "none").status
            == 0
        )
    else:
        with Station(Phone(phone), home) as station:
            station.do(UseCamera(phone))
    assert (load_profile(home).camera, load_profile(home).language) == (phone, "en")
