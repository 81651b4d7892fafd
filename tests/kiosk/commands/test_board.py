"""`wartable board`, `flash` and the board's part of `doctor`, against the emulated chip."""

import shutil
import sys
from functools import partial
from pathlib import Path

import pytest

from benchmarks.rigs.emulator.tools import OLD_BOOTLOADER
from firmware_bridge import Button, Sound
from kiosk.doctor.self_test import SelfTest
from kiosk.storage.board_settings import BoardSettings, load_board_settings
from tests.firmware_bridge.test_usb import usb

GOLDEN = Path(__file__).parents[2] / "golden" / "board-v1.json"
NAMED = {"5TART": Button.START, "UNDO": Button.UNDO, "MENU": Button.MENU} | {
    f"P{n}": Button(n) for n in range(1, 5)
}
EVERY_SEGMENT = {bytes([1 << bit]) * 8 for bit in range(8)}


class Maker:
    """Does as the digits say, and answers by what the pins did. `wiring` has any crossed buttons."""

    def __init__(self, emulator, wiring=None, attentive=True):
        self._emulator, self._wiring, self._attentive = emulator, wiring or {}, attentive
        self._prompt, self._since = "", 0.0

    def look(self):
        """One press for each prompt, however slowly the host moves on."""
        if self._emulator.digits != self._prompt:
            self._prompt, self._since = self._emulator.digits, self._emulator.now
        button = self._wanted() if 0.04 < self._emulator.now - self._since < 0.16 else None
        self._emulator.hold(*filter(None, [self._wiring.get(button, button)]))

    def wait(self, seconds):
        self.look()
        self._emulator.run(seconds)

    def _wanted(self):
        board = self._emulator
        if board.digits == "12345678":
            return self._says(EVERY_SEGMENT.issubset(reading.segments for reading in board.history))
        if board.digits == "HEARD  ?":
            return self._says(board.sounds == list(Sound))
        return NAMED.get(board.digits.rstrip(" ?"))

    def _says(self, true):
        return Button.START if true or not self._attentive else Button.UNDO


def self_test(emulator, **maker):
    board = emulator.connect()
    emulator.run_until(lambda: board.working)
    return list(SelfTest(board, BoardSettings(), Maker(emulator, **maker).wait, print).run())


@pytest.fixture
def avrdude():
    if not (shutil.which("avrdude") and sys.platform == "linux"):
        pytest.skip("needs avrdude, and Linux to see the port being opened")


@pytest.mark.parametrize("bootloader", ["usual", "old"])
def test_a_blank_chip_is_flashed_through_its_bootloader_and_passes_the_self_test(
    wartable, chip, optiboot, avrdude, usb_ports, bootloader
):
    emulator = chip(optiboot if bootloader == "usual" else OLD_BOOTLOADER)
    usb_ports.append(usb(emulator.port))
    assert emulator.history == []
    with emulator.free_running():
        result = wartable("flash")
    assert result.status == 0, result.err
    assert f"{bootloader} bootloader" in result.out.splitlines()[-2]
    assert [finding.verdict for finding in self_test(emulator)] == ["ok"] * 9


def test_the_self_test_names_the_pin_of_a_miswired_button_and_the_fix_for_silence(emulator, monkeypatch):
    monkeypatch.setattr(type(emulator), "sounds", [])
    wiring = {Button.MENU: Button.START, Button.SEAT_1: Button.SEAT_2, Button.SEAT_4: Button.START}
    troubles = [
        f"{verdict} {text}" for verdict, _, text in self_test(emulator, wiring=wiring) if verdict != "ok"
    ]
    menu, seat_1, seat_4, sounds = troubles
    assert menu.startswith("FAIL MENU was not pressed. Wire it from D4 to GND")
    assert seat_1 == "FAIL P1 is on D6. Move its wire to D5."
    assert seat_4.startswith("skip P4 is not fitted")
    assert sounds.startswith("FAIL") and "D9" in sounds


def test_the_doctor_runs_the_self_test_on_the_real_link(wartable, emulator, monkeypatch):
    brief = partial(SelfTest, each_segment=0.05, sounds={Sound.TRICK: 0.05})
    monkeypatch.setattr("kiosk.commands.doctor.SelfTest", brief)
    with emulator.free_running(Maker(emulator, attentive=False).look):
        result = wartable("doctor", "board", "--board", emulator.port)
    assert (result.status, result.out.count("\nok ")) == (0, 9), result.out


def test_flash_never_guesses_between_devices(wartable, usb_ports):
    result = wartable("flash")
    assert (result.status, "plug the board in" in result.err) == (1, True)
    usb_ports += [usb("COM3"), usb("COM4")]
    result = wartable("flash")
    assert (result.status, "--board COM3 or COM4" in result.err) == (2, True)


@pytest.mark.parametrize(
    ("complaint", "advice"),
    [
        ("error: expected signature for ATmega328P is 1E 95 0F", "no ATmega328P"),
        ("error: not in sync", "D0, D1"),
    ],
)
def test_what_avrdude_refuses_is_explained(wartable, cable, tmp_path, monkeypatch, complaint, advice):
    (tmp_path / "avrdude").write_text(f"#!/bin/sh\necho 'avrdude {complaint}' >&2\nexit 1\n")
    (tmp_path / "avrdude").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    result = wartable("flash", "--board", cable.port)
    assert (result.status, advice in result.err) == (1, True)


def test_settings_are_changed_one_at_a_time_and_stored_as_in_the_golden_file(wartable, home):
    assert wartable("board").out == "Modules: 1\nBrightness: 8 of 15\nBuzzer: on\n"
    assert not home.exists()
    wartable("board", "--modules", 2, "--mute")
    wartable("board", "--brightness", 3)
    assert (home / "board.json").read_text() == GOLDEN.read_text()
    assert load_board_settings(home) == BoardSettings(modules=2, brightness=3, mute=True)


@pytest.mark.parametrize(
    ("text", "cause"), [("{", "JSON"), ('{"version": 2}', "newer"), ('{"modules": 3}', "modules")]
)
def test_bad_settings_are_named_and_left_as_they_are(wartable, home, text, cause):
    home.mkdir()
    (home / "board.json").write_text(text)
    result = wartable("board", "--mute")
    assert (result.status, cause in result.err, (home / "board.json").read_text()) == (1, True, text)
