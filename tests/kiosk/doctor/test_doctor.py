import shutil
import sys
from itertools import count
from types import SimpleNamespace

import numpy as np
import pytest

from benchmarks.rigs.still_table import StillTable
from kiosk.doctor.camera import check_camera, check_light
from kiosk.doctor.computer import check_audio, check_speed
from tests.firmware_bridge.test_usb import usb
from tests.vision.cameras.phone import Phone
from vision.cameras import Frame, Mode
from vision.reading.reader import Reader

BLIND_READER = SimpleNamespace(read=lambda *_: [])


def camera_finding(rate, size=(1280, 720), format="MJPG"):
    picture = size and np.full((size[1], size[0], 3), 120, np.uint8)
    frames = (Frame(number / rate, picture) for number in count())
    verdict, _, text = next(check_camera(frames, Mode(0, 0, format), BLIND_READER))
    return f"{verdict} {text}"


def test_the_camera_is_judged_by_what_it_delivers():
    assert camera_finding(30) == "ok 1280x720 MJPG at 30 frames a second."
    assert "FAIL 1280x720 YUYV at 7 frames a second. Too slow, because it refused MJPG" in camera_finding(
        7, format="YUYV"
    )
    assert "Add light" in camera_finding(7)
    assert "Too coarse" in camera_finding(30, size=(640, 480))
    assert "gives no pictures" in camera_finding(1, size=None)


def test_the_light_is_judged_by_a_card():
    (stage := StillTable()).put("7D")
    reader, picture = Reader(), stage.picture()
    assert list(check_light(picture, reader)) == [("ok", "light", "Bright and sharp enough to read 7D.")]
    ((verdict, _, text),) = check_light(picture // 8, reader)
    assert (verdict, "Switch on a lamp" in text) == ("FAIL", True)


@pytest.mark.slow
@pytest.mark.parametrize(("seconds", "verdict"), [(0.02, "ok"), (0.2, "FAIL")])
def test_the_reader_must_keep_up_with_play(seconds, verdict):
    finding = check_speed(BLIND_READER, count(0, seconds).__next__)
    assert (finding.verdict, f"takes {1000 * seconds:.0f} ms" in finding.text) == (verdict, True)


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in player is a shell script")
def test_audio_is_tried_with_whatever_player_there_is(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "apt install alsa-utils" in check_audio().text
    for player, script, verdict in [("pw-play", "exit 1", "FAIL"), ("aplay", 'test -s "$1"', "ok")]:
        (tmp_path / player).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / player).chmod(0o755)
        assert check_audio().verdict == verdict


def test_a_disk_that_is_full_or_unusable_fails(wartable, home, monkeypatch):
    home.write_text("a file in the folder's place")
    assert "FAIL  disk     Cannot save" in wartable("doctor", "disk").out
    home.unlink()
    for free, status in [(10**9, 0), (10**7, 1)]:
        monkeypatch.setattr(shutil, "disk_usage", lambda _, free=free: SimpleNamespace(free=free))
        assert wartable("doctor", "disk").status == status
    assert list(home.iterdir()) == []


def test_each_failure_is_printed_with_its_fix_and_stops_no_other_check(wartable, tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    (phone := Phone(None)).stop()
    result = wartable(
        "doctor", "camera", "board", "disk", "--source", phone.url(), "--board", tmp_path / "tty"
    )
    camera, board, disk = result.out.splitlines()
    assert "FAIL  camera" in camera and "camera app is running" in camera
    assert "FAIL  board" in board and "no serial port" in board
    assert "disk" in disk
    assert result.status == 1


def test_a_port_that_may_not_be_opened_gets_the_command_that_allows_it(wartable, usb_ports, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr("serial.Serial", refuse)
    usb_ports.append(usb("ttyUSB0"))
    assert "sudo usermod -aG dialout $USER" in wartable("doctor", "board").out
