"""Fixtures for any test that needs a serial port or the emulated board."""

import os
from contextlib import ExitStack, closing

import pytest

from benchmarks.rigs.emulator import tools
from benchmarks.rigs.emulator.cable import Cable
from benchmarks.rigs.emulator.emulator import Emulator


def built(build, tmp_path_factory):
    try:
        return build(tmp_path_factory.mktemp(build.__name__))
    except tools.Missing as missing:
        pytest.skip(str(missing))


@pytest.fixture(scope="session")
def firmware(tmp_path_factory):
    """The sketch, freshly compiled. Its ELF file lies beside this image."""
    return built(tools.build_firmware, tmp_path_factory)


@pytest.fixture(scope="session")
def optiboot(tmp_path_factory):
    return built(tools.build_optiboot, tmp_path_factory)


@pytest.fixture(scope="session")
def harness(tmp_path_factory):
    return built(tools.build_harness, tmp_path_factory)


@pytest.fixture(autouse=True)
def usb_ports(monkeypatch):
    """What pyserial lists. It starts empty, so that no test ever touches a real device."""
    ports = []
    monkeypatch.setattr("firmware_bridge.usb.comports", lambda: ports)
    return ports


@pytest.fixture
def cable(tmp_path):
    """A serial port with nothing on the other end."""
    if not hasattr(os, "openpty"):
        pytest.skip("needs pseudo-terminals, which Windows lacks")
    cable = Cable(tmp_path / "ttyBOARD")
    yield cable
    cable.unplug()


@pytest.fixture
def chip(harness, cable):
    """Power up a chip that holds these images."""
    with ExitStack() as stack:
        yield lambda *images, **wiring: stack.enter_context(
            closing(Emulator(harness, images, cable, **wiring))
        )


@pytest.fixture
def emulator(chip, firmware):
    """The board with one module, booted and showing dashes, with its clock stopped."""
    return chip(firmware)
