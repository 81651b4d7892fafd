"""The real link and port, in stepped time: against the compiled sketch, or a port with none."""

import os
from contextlib import closing

import pytest

from benchmarks.rigs.emulator.cable import Cable
from firmware_bridge import BoardState, Sound
from firmware_bridge.connection import REOPEN_SILENT, Connection
from firmware_bridge.link import FRESH_FOR, PATIENCE
from firmware_bridge.port import Port
from firmware_bridge.protocol import DASHES_AFTER, VERSION, Hello, Identity, MessageReader, encode
from tests.firmware_bridge.clock import Clock
from tests.firmware_bridge.test_usb import usb
from tests.firmware_bridge.vectors import DASHES

AHEAD, BEHIND = BoardState.of("27    25"), BoardState.of("24    28")


def test_time_up_in_mid_war_sounds_on_time_and_in_full(emulator):
    board = emulator.connect()
    board.hold(BoardState.of("24=01=24"), 0.2, Sound.WAR)
    rang_at = emulator.now
    board.show(BoardState.of("24=00=24"), Sound.TIME_UP)
    board.show(BoardState.of("29. 00 23"), Sound.TRICK)
    board.hold(BoardState.of("29. P1 23"), 3, Sound.WIN)

    assert emulator.sounds == [Sound.WAR, Sound.TIME_UP, Sound.WIN]
    (time_up,) = (tone for tone in emulator.tones if tone.opens is Sound.TIME_UP)
    assert (time_up.start, time_up.length) == pytest.approx((rang_at, 1.2), abs=0.02)
    assert emulator.digits == "29. P1 23"


def test_a_game_far_faster_than_real_time_leaves_its_last_state_on_the_digits(emulator):
    board = emulator.connect()
    for trick in range(5000):
        board.show(BoardState.of(f"{trick % 53:2}    {52 - trick % 53:2}"), Sound.TRICK)
        if trick % 100 == 0:
            emulator.run(0.005)
    board.show(BEHIND)
    board.close()
    assert emulator.digits == "24    28"
    assert all(sum(reading.counts) == 52 for reading in emulator.history[1:])


def test_the_digits_hold_while_the_game_runs_and_go_to_dashes_when_it_hangs(emulator):
    board = emulator.connect()
    board.hold(AHEAD, 2 * DASHES_AFTER)
    assert [reading.text for reading in emulator.history] == [DASHES, "27    25"]
    emulator.run(FRESH_FOR + DASHES_AFTER)
    assert (emulator.digits, emulator.last_counts, board.reports) == (DASHES, (27, 25), [])


def test_the_board_is_found_past_a_stranger_and_a_modem_hears_nothing(emulator, usb_ports, tmp_path):
    printer, modem = Cable(tmp_path / "ttyA"), Cable(tmp_path / "ttyACM0")
    usb_ports += [usb(printer.port), usb(modem.port, vid=0x12D1), usb(emulator.port)]
    board = emulator.connect(named=False)
    board.hold(AHEAD, PATIENCE + 0.5)

    assert emulator.digits == "27    25"
    assert board.reports[-1] == (True, f"The board on {emulator.port} is working.")
    assert set(MessageReader().feed(os.read(printer.device, 4096))) == {Hello()}
    with pytest.raises(BlockingIOError):
        os.read(modem.device, 1)
    printer.unplug()
    modem.unplug()


def test_a_named_board_is_followed_to_its_new_name(emulator, usb_ports):
    board = emulator.connect()
    board.hold(AHEAD, 0.1)
    emulator.unplug()
    emulator.plug_in("ttyUSB7")
    usb_ports.append(usb(emulator.port))
    board.hold(BEHIND, 1.2)
    assert emulator.digits == "24    28"


def test_a_port_held_by_a_modem_manager_is_taken_once_it_is_free(emulator, usb_ports):
    usb_ports.append(usb(emulator.port))
    board = emulator.connect(named=False)
    with closing(Port(emulator.port)) as manager:
        manager.write(b"AT\r\nAT+GCAP\r\n")
        board.hold(AHEAD, 2.5)
    board.hold(AHEAD, 1)
    busy, found = board.reports
    assert ("busy" in busy.text, found.working, emulator.digits) == (True, True, "27    25")


def test_unplugging_is_reported_once_and_replugging_restores_the_digits(emulator):
    board = emulator.connect()
    board.hold(AHEAD, 0.5, Sound.TRICK)
    emulator.unplug()
    board.hold(BEHIND, 5, Sound.WAR)
    emulator.plug_in()
    board.hold(BEHIND, 1.5)

    lost, back = board.reports
    assert (lost.working, back.working) == (False, True)
    assert f"{emulator.port} was unplugged" in lost.text
    assert (emulator.digits, emulator.sounds) == ("24    28", [Sound.TRICK])


def test_a_silent_port_is_reported_once_and_reopened_until_it_answers(cable, monkeypatch):
    clock, reports, openings = Clock(), [], []
    monkeypatch.setattr(
        "firmware_bridge.connection.Port", lambda name: openings.append(clock()) or Port(name)
    )
    with closing(Connection(cable.port, reports.append, clock)) as connection:
        while clock.now < 2 * REOPEN_SILENT + PATIENCE + 1:
            connection.show(AHEAD)
            connection.poll()
            clock.now += 0.5
        assert openings == [0, REOPEN_SILENT, 2 * REOPEN_SILENT]
        assert not connection.settled
        os.write(cable.device, encode(Identity(VERSION)))
        connection.poll()
    silent, back = reports
    assert (silent.working, back.working) == (False, True)
    assert f"{cable.port} does not answer" in silent.text


def test_the_wrong_version_is_reported_with_both_numbers_and_not_waited_for(cable):
    reports = []
    with closing(Connection(cable.port, reports.append, Clock())) as connection:
        connection.show(AHEAD)
        os.write(cable.device, encode(Identity(77)))
        connection.poll()
        assert connection.settled
    (report,) = reports
    assert f"{cable.port} speaks protocol version 77, not {VERSION}" in report.text
