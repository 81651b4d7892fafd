"""A serial port that never waits long, and whose every failure is a BoardError."""

import errno
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import serial

from firmware_bridge.board import BoardError
from firmware_bridge.protocol import BAUD_RATE
from firmware_bridge.usb import where_to_look

if sys.platform == "win32":
    _FAILURES = (OSError,)
else:
    import termios

    _FAILURES = (OSError, termios.error)  # pyserial lets the second through unwrapped

# Not zero: with that, pyserial 3.5 spins for ever on a port whose buffer is full.
_WRITE_TIMEOUT = 0.05
_READ_SIZE = 4096


class Port:
    def __init__(self, name: str) -> None:
        self.name = name
        try:
            self._serial = serial.Serial(
                name, BAUD_RATE, timeout=0, write_timeout=_WRITE_TIMEOUT, exclusive=True
            )
        except (*_FAILURES, ValueError) as error:
            raise BoardError(_explain(name, error)) from error

    def read(self) -> bytes:
        with self._unless_unplugged():
            return self._serial.read(_READ_SIZE)

    def write(self, data: bytes) -> None:
        """Bytes that the port will not take are dropped; the link notices that no answer comes."""
        with self._unless_unplugged(), suppress(serial.SerialTimeoutException):
            self._serial.write(data)

    def close(self) -> None:
        with suppress(*_FAILURES):
            self._serial.reset_output_buffer()  # or the system waits for a stuck board to drain it
        with suppress(*_FAILURES):
            self._serial.close()

    @contextmanager
    def _unless_unplugged(self) -> Iterator[None]:
        try:
            yield
        except _FAILURES as error:
            raise BoardError(
                f"The board on {self.name} was unplugged. The game goes on; plug it back in at any time."
            ) from error


def _explain(name: str, error: Exception) -> str:
    # On Windows pyserial keeps no errno, only the repr of the cause, and a busy port is "denied".
    code, text = getattr(error, "errno", None), str(error)
    if code == errno.ENOENT or "FileNotFoundError" in text:
        return f"There is no serial port {name}. {where_to_look()}"
    if code in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in text:
        return (
            f"The serial port {name} is busy. Close the program that has it open, "
            "such as the Arduino IDE's serial monitor or another wartable (`sudo systemctl stop wartable`)."
        )
    if code == errno.EACCES:
        return (
            f"Permission denied for the serial port {name}. "
            f"Run `sudo usermod -aG {_group_of(name)} $USER`, then log out and in again."
        )
    if code == errno.EISDIR or "Could not configure port" in text:
        return f"{name} is not a serial port. {where_to_look()}"
    return f"Cannot open the serial port {name} ({error}). Unplug the board and plug it in again."


def _group_of(name: str) -> str:
    """Debian gives serial ports to dialout, Arch to uucp. Joining root is never the fix."""
    if sys.platform != "win32":
        with suppress(OSError, KeyError):
            if (group := Path(name).group()) != "root":
                return group
    return "dialout"
