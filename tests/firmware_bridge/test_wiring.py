"""The manual, the diagram and the doctor's advice name the firmware's own pins."""

import re
from pathlib import Path
from xml.etree import ElementTree

from benchmarks.rigs.emulator.tools import SKETCH
from kiosk.doctor.self_test import BUTTONS

GUIDES = Path(__file__).parents[2] / "docs" / "guides"
PINS = {
    name.replace("_", " ").capitalize(): pin if pin.startswith("A") else f"D{pin}"
    for name, pin in re.findall(r"(\w+)_PIN = (\w+);", (SKETCH / "pins.h").read_text())
} | {"Data": "D11", "Clock": "D13"}  # fixed by the chip's SPI


def test_the_pin_table():
    rows = re.findall(
        r"^\| ([AD]\d+) \| ([^|]+) \|", (GUIDES / "building.md").read_text("utf-8"), re.MULTILINE
    )
    assert {name: pin for pin, name in rows} == PINS


def test_in_the_diagram_each_part_is_level_with_its_pin():
    labels = ElementTree.parse(GUIDES / "wiring.svg").iterfind("{*}text")
    heights = {label.text.removesuffix(" (optional)"): int(label.get("y")) for label in labels}
    drawn_as = {"Load": "CS", "Data": "DIN", "Clock": "CLK", "Passive buzzer": "Passive piezo"}
    for name, pin in PINS.items():
        above_its_switch = 25 * (pin in [pin for _, pin in BUTTONS.values()])
        assert heights[drawn_as.get(name, name)] + above_its_switch == heights[pin], name


def test_the_doctors_advice():
    assert all(
        PINS[button.name.replace("_", " ").capitalize()] == pin for button, (_, pin) in BUTTONS.items()
    )
