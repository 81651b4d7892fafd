"""Nothing but cards and buttons go in, and nothing but the chip's pins is looked at."""

import signal
import subprocess
import sys
import threading

import pytest

from benchmarks.rigs.still_table import StillTable
from firmware_bridge import Button, Sound
from tests.kiosk.buttons.rig import Rig
from tests.vision.cameras.phone import Phone

START, UNDO, MENU, DOWN, UP = Button.START, Button.UNDO, Button.MENU, Button.SEAT_1, Button.SEAT_2
NEVER = 120  # seconds; reached only when a test is failing


def test_a_timed_game_with_a_question_an_undo_and_a_restart(emulator, home):
    rig = Rig(home, emulator)
    assert rig.digits == "PLAY    "
    assert rig.press(MENU, UP) == "THREE-DO"
    assert rig.press(MENU, UP) == "CLOC   1"
    assert rig.press(START) == "PLAY   1"
    assert rig.press(START).startswith("26 ")
    began = emulator.now
    rig.wait(1)

    rig.flip("7D", "JC")
    assert emulator.history[-1].counts == (25, 27) and rig.digits.endswith(".")

    rig.lay("?", "QH")
    rig.clear()
    assert {"25 ?? 27", "UNREAD  "} <= {reading.text for reading in emulator.history}
    assert rig.press(Button.SEAT_1).startswith("26. ")

    rig.flip("AS", "2H")
    assert emulator.last_counts == (27, 25)
    assert rig.press(UNDO) == "UNDO   ?"
    rig.press(UNDO)
    assert emulator.last_counts == (26, 26)

    rig.lay("KS", "KH")
    assert "25=10=25" in {reading.text for reading in emulator.history}
    rig.lay("4D", "9C", row=1)
    rig.clear()
    assert emulator.last_counts == (21, 31)

    played, heard = emulator.now - began, emulator.sounds
    rig.switch_off()
    emulator.run(3.1)
    assert rig.digits == "--------"
    emulator.reset()
    rig.switch_on()
    assert (rig.digits, emulator.sounds) == ("21 PA 31", heard)
    rig.press(START)
    resumed = emulator.now
    rig.wait(1)
    assert rig.press(UNDO).startswith("NO FLIP")
    rig.press(UNDO)
    while emulator.now - resumed < 60 - played:
        rig.idle(2)
        rig.wait(0.1)  # with no frame for long, the computer has slept
    rig.wait(3.5, every=0.5)

    assert rig.digits == "21 P2 31."
    assert [sound.name for sound in emulator.sounds] == [
        *("TRICK", "QUESTION", "TRICK", "TRICK", "WAR", "TRICK"),
        *("QUESTION", "TIME_UP", "WIN"),
    ]
    (buzzer,) = (tone for tone in emulator.tones if tone.opens is Sound.TIME_UP)
    assert played + buzzer.start - resumed == pytest.approx(60, abs=0.3)
    assert rig.press(START) == "PLAY   1"
    assert rig.refusals == []
    rig.switch_off()


@pytest.mark.parametrize("screen", ["--no-screen", "--no-browser"])
def test_play_is_started_from_the_buttons_with_or_without_a_page(emulator, monkeypatch, screen):
    def press_start_and_look():
        emulator.hold(*[START] * (emulator.digits == "PLAY    " and emulator.now % 0.4 < 0.2))
        if emulator.digits.startswith("26 "):
            begun.set()

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    begun, cloth = threading.Event(), StillTable().picture() // 2
    phone = Phone(lambda: cloth + round(emulator.now * 30) % 3)  # a still picture would count as frozen
    command = [sys.executable, "-c", "from kiosk.cli import main; main()", "play", screen, "--port", "0"]
    command += ["--source", phone.url(), "--board", emulator.port]
    with emulator.free_running(press_start_and_look), subprocess.Popen(command) as table:
        try:
            assert begun.wait(NEVER), emulator.digits
        finally:
            table.send_signal(signal.SIGINT)
            try:
                table.wait(NEVER)
            finally:
                table.kill()
    phone.stop()
    assert table.returncode in (0, 130)  # the second, if the page was still being set up
