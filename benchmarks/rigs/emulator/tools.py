"""Builds what the emulator needs. Each raises `Missing` on a computer that lacks the packages."""

import os
import shlex
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.rigs.emulator.cable import Cable
from benchmarks.rigs.emulator.emulator import Emulator
from firmware_bridge.flashing import IMAGE

SKETCH = IMAGE.with_name("wartable")
_BOOTLOADERS = Path("/usr/share/arduino/hardware/arduino/avr/bootloaders")
OLD_BOOTLOADER = _BOOTLOADERS / "atmega" / "ATmegaBOOT_168_atmega328.hex"


class Missing(Exception):
    pass


def output_of(*command: str | Path) -> str:
    # Under `make test`, the outer make's variables would override the sketch's own.
    environment = {name: value for name, value in os.environ.items() if name != "MAKEFLAGS"}
    result = subprocess.run(command, capture_output=True, text=True, env=environment)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def build_firmware(folder: Path) -> Path:
    _need_the_avr_tools()
    output_of("make", "-C", SKETCH, f"OBJDIR={folder}")
    return folder / "wartable.hex"


def build_optiboot(folder: Path) -> Path:
    """Debian's own image overruns the boot section. Without the LED's greeting it fits."""
    _need_the_avr_tools()
    flags = "-Os -fno-inline-small-functions -fno-split-wide-types -mmcu=atmega328p -nostartfiles -nostdlib"
    flags += " -DF_CPU=16000000L -DBAUD_RATE=115200 -DLED_START_FLASHES=0"
    flags += " -Wl,--section-start=.text=0x7e00,--section-start=.version=0x7ffe,--relax,--gc-sections"
    program, image = folder / "optiboot.elf", folder / "optiboot.hex"
    output_of("avr-gcc", *flags.split(), "-o", program, _BOOTLOADERS / "optiboot" / "optiboot.c")
    output_of("avr-objcopy", "-j", ".text", "-O", "ihex", program, image)
    return image


def build_harness(folder: Path) -> Path:
    has_tools = all(map(shutil.which, ["cc", "pkg-config"]))
    if not has_tools or subprocess.run(["pkg-config", "--exists", "simavr"]).returncode:
        raise Missing("needs the packages gcc, pkg-config, libsimavr-dev and libelf-dev")
    flags = shlex.split(output_of("pkg-config", "--cflags", "--libs", "simavr"))
    output_of("cc", "-O2", "-Wall", "-o", folder / "harness", Path(__file__).with_name("harness.c"), *flags)
    return folder / "harness"


@contextmanager
def shipped_board() -> Iterator[Emulator]:
    """For a benchmark: the very image that `wartable flash` uploads."""
    with TemporaryDirectory() as folder:
        try:
            harness = build_harness(Path(folder))
        except Missing as error:
            raise SystemExit(f"This benchmark {error}.") from None
        with closing(Emulator(harness, [IMAGE], Cable(Path(folder) / "ttyUSB0"))) as emulator:
            yield emulator


def _need_the_avr_tools() -> None:
    if not (all(map(shutil.which, ["make", "avr-g++"])) and Path("/usr/share/arduino/Arduino.mk").exists()):
        raise Missing("needs the packages make, gcc-avr, avr-libc, arduino-core-avr and arduino-mk")
