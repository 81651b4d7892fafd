"""Uploads the shipped firmware through an Arduino's bootloader, with avrdude."""

import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from firmware_bridge.board import BoardError
from firmware_bridge.port import Port

IMAGE = Path(__file__).parent / "firmware" / "wartable.hex"

# Both speak STK500, and only their speed tells them apart.
BOOTLOADERS = {"the usual bootloader": 115_200, "the Nano's old bootloader": 57_600}

_LONGEST = 120  # seconds
_INSTALL = {"darwin": "brew install avrdude", "win32": "winget install avrdude"}


def flash(port: str, say: Callable[[str], None]) -> None:
    """Write and verify the image. The bootloader is never written, so a failure can always be retried."""
    avrdude = shutil.which("avrdude")
    if avrdude is None:
        install = _INSTALL.get(sys.platform, "sudo apt install avrdude")
        raise BoardError(f"Flashing needs avrdude, which is not installed. Run: {install}")
    Port(port).close()  # for our own words on a missing or busy port, which avrdude would not even lock
    for name, baud_rate in BOOTLOADERS.items():
        say(f"Trying {name} on {port}...")
        if not (complaints := _upload(avrdude, port, baud_rate)):
            return
        if any("expected signature" in line.lower() for line in complaints):
            raise BoardError(f"The board on {port} is no ATmega328P. Use an Uno R3 or a classic Nano.")
    raise BoardError(
        f"Could not flash the board on {port} ({complaints[0]}). Check that it is an Uno or a Nano with "
        "nothing wired to D0, D1 or RESET, then plug it in again and retry."
    )


def _upload(avrdude: str, port: str, baud_rate: int) -> list[str]:
    """What avrdude had to say if it failed, and otherwise nothing."""
    command = [avrdude, "-qq", "-p", "atmega328p", "-c", "arduino", "-x", "attempts=2", "-D"]
    command += ["-P", port, "-b", str(baud_rate), "-U", f"flash:w:{IMAGE}:i"]
    try:
        result = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_LONGEST,
        )
    except subprocess.TimeoutExpired:
        return ["avrdude did not finish"]
    return (result.stderr.strip().splitlines() or ["avrdude failed"]) if result.returncode else []
