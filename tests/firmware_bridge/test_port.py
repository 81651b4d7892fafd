import errno
import os
from contextlib import closing
from types import SimpleNamespace

import pytest
import serial

from firmware_bridge import BoardError
from firmware_bridge.port import Port


def refusal(name):
    with pytest.raises(BoardError) as raised:
        Port(str(name))
    assert str(name) in str(raised.value)
    return str(raised.value)


def test_a_missing_port_points_to_the_cable_or_to_the_usb_ports_there_are(tmp_path, usb_ports):
    assert "no serial port" in refusal(tmp_path / "ttyNONE")
    assert "plug the board in" in refusal(tmp_path / "ttyNONE")
    usb_ports.append(SimpleNamespace(device="/dev/ttyUSB1", vid=0x067B, pid=0x2303))
    assert refusal(tmp_path / "ttyNONE").endswith("Try --board /dev/ttyUSB1.")


@pytest.mark.skipif(os.name == "nt", reason="Windows gives other errors for these")
def test_a_file_or_folder_is_not_a_serial_port_and_is_left_alone(tmp_path):
    (notes := tmp_path / "notes.txt").write_text("mine")
    assert "not a serial port" in refusal(notes)
    assert "not a serial port" in refusal(tmp_path)
    assert notes.read_text() == "mine"


def test_a_port_is_busy_until_its_holder_lets_go(cable):
    with closing(Port(cable.port)):
        assert "busy" in refusal(cable.port)
    Port(cable.port).close()


@pytest.mark.parametrize(
    ("error", "advice"),
    [
        (serial.SerialException(errno.EACCES, "could not open port"), "sudo usermod -aG dialout $USER"),
        (serial.SerialException(errno.EIO, "could not open port"), "plug it in again"),
        # As pyserial words them on Windows.
        (serial.SerialException("could not open port 'COM9': FileNotFoundError(2, '')"), "no serial port"),
        (serial.SerialException("could not open port 'COM9': PermissionError(13, '')"), "busy"),
    ],
)
def test_refusals_that_cannot_be_staged_here_still_name_the_fix(monkeypatch, error, advice):
    def refuse(*arguments, **options):
        raise error

    monkeypatch.setattr(serial, "Serial", refuse)
    assert advice in refusal("COM9")


def test_writing_to_a_board_that_has_stopped_reading_gives_up(cable):
    with closing(Port(cable.port)) as port:
        port.write(b"x" * 1_000_000)
        port.write(b"y")
        assert os.read(cable.device, 1) == b"x"


def test_an_unplugged_port_says_so_and_closes_quietly(cable):
    with closing(Port(cable.port)) as port:
        cable.unplug()
        with pytest.raises(BoardError, match="unplugged"):
            port.read()
        with pytest.raises(BoardError, match="unplugged"):
            port.write(b"x")
