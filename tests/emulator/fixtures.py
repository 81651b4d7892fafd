"""Fixtures for any test that needs a serial port or the emulated board."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

import firmware_bridge
from tests.emulator.cable import Cable
from tests.emulator.emulator import Emulator

SKETCH = Path(firmware_bridge.__file__).parent / "firmware" / "wartable"
HARNESS = Path(__file__).with_name("harness.c")


def output_of(*command):
    # Under `make test`, the outer make's variables would override the sketch's own.
    environment = {name: value for name, value in os.environ.items() if name != "MAKEFLAGS"}
    result = subprocess.run(command, capture_output=True, text=True, env=environment)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="session")
def firmware(tmp_path_factory):
    """The sketch, compiled to an ELF file."""
    if not (all(map(shutil.which, ["make", "avr-g++"])) and Path("/usr/share/arduino/Arduino.mk").exists()):
        pytest.skip("needs the packages make, gcc-avr, avr-libc, arduino-core-avr and arduino-mk")
    build = tmp_path_factory.mktemp("firmware")
    output_of("make", "-C", SKETCH, f"OBJDIR={build}")
    return build / "wartable.elf"


@pytest.fixture(scope="session")
def harness(tmp_path_factory):
    has_tools = all(map(shutil.which, ["cc", "pkg-config"]))
    if not has_tools or subprocess.run(["pkg-config", "--exists", "simavr"]).returncode:
        pytest.skip("needs the packages gcc, pkg-config, libsimavr-dev and libelf-dev")
    program = tmp_path_factory.mktemp("harness") / "harness"
    flags = shlex.split(output_of("pkg-config", "--cflags", "--libs", "simavr"))
    output_of("cc", "-O2", "-Wall", "-o", program, HARNESS, *flags)
    return program


@pytest.fixture
def cable(tmp_path):
    """A serial port with nothing on the other end."""
    if not hasattr(os, "openpty"):
        pytest.skip("needs pseudo-terminals, which Windows lacks")
    cable = Cable(tmp_path / "ttyBOARD")
    yield cable
    cable.unplug()


@pytest.fixture
def emulator(harness, firmware, cable):
    """The board, booted and showing dashes, with its clock stopped."""
    emulator = Emulator(harness, firmware, cable)
    yield emulator
    emulator.close()
