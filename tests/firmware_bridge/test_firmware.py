"""The shipped image, its watchdog, and flashing it."""

import shutil
import sys

import pytest

from benchmarks.rigs.emulator.tools import OLD_BOOTLOADER, output_of
from firmware_bridge import BoardError, BoardState, Sound
from firmware_bridge.flashing import IMAGE, flash
from tests.firmware_bridge.vectors import DASHES

SHIPPED_WITH = "5.4.0"
EVEN = BoardState.of("26    26")


@pytest.fixture
def same_compiler(firmware):
    if output_of("avr-gcc", "-dumpversion").strip() != SHIPPED_WITH:
        pytest.skip(f"needs avr-gcc {SHIPPED_WITH}, as in Debian 12, which built the shipped image")


def test_the_shipped_image_is_what_the_source_compiles_to(firmware, same_compiler):
    assert IMAGE.read_text() == firmware.read_text(), "run: make -C firmware_bridge/firmware/wartable ship"


def test_the_sketch_has_no_heap(firmware):
    symbols = output_of("avr-nm", firmware.with_suffix(".elf")).split()
    assert "main" in symbols
    assert not {"malloc", "calloc", "realloc"} & set(symbols)


def test_a_hang_in_mid_note_ends_in_silence_and_the_right_digits(emulator):
    board = emulator.connect()
    board.hold(EVEN, 0.1, Sound.TIME_UP)
    emulator.hang()
    board.hold(EVEN, 1.6)
    assert [reading.text for reading in emulator.history] == [DASHES, "26    26"] * 2
    assert emulator.sounds == [Sound.TIME_UP]
    assert emulator.active_buzzer.on_since is None


def test_the_watchdog_does_not_trap_the_old_bootloader(chip, firmware):
    emulator = chip(firmware, OLD_BOOTLOADER)
    emulator.run_until(lambda: emulator.digits == DASHES)
    emulator.display.history.clear()
    emulator.hang()
    emulator.run_until(lambda: emulator.digits == DASHES, within=0.6)


@pytest.mark.parametrize(("platform", "command"), [("linux", "apt install"), ("darwin", "brew install")])
def test_without_avrdude_the_message_says_how_to_get_it(monkeypatch, platform, command):
    monkeypatch.setattr(shutil, "which", lambda _: None)
    monkeypatch.setattr(sys, "platform", platform)
    with pytest.raises(BoardError, match=f"{command} avrdude"):
        flash("COM3", print)
