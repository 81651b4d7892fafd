"""The parts on the chip's pins, modelled from their data sheets and the build guide, not from the sketch."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from firmware_bridge import Button, Sound

# The segments run clockwise from a at the top; g is the middle.
GLYPHS = {
    "abcdef": "0", "bc": "1", "abdeg": "2", "abcdg": "3", "bcfg": "4",
    "acdfg": "5", "acdefg": "6", "abc": "7", "abcdefg": "8", "abcdfg": "9",
    "": " ", "g": "-", "dg": "=", "abeg": "?", "d": "_",
    "abcefg": "A", "cdefg": "B", "adef": "C", "bcdeg": "D", "adefg": "E", "aefg": "F", "acdef": "G",
    "bcefg": "H", "ef": "I", "bcde": "J", "acefg": "K", "def": "L", "abcef": "M", "ceg": "N", "cdeg": "O",
    "abefg": "P", "abcfg": "Q", "eg": "R", "defg": "T", "bcdef": "U", "cde": "V", "bdf": "W", "bcdfg": "Y",
}  # fmt: skip

DIGIT_REGISTERS = range(8, 0, -1)  # from left to right
DECODE_MODE, INTENSITY, SCAN_LIMIT, SHUTDOWN, DISPLAY_TEST = 0x9, 0xA, 0xB, 0xC, 0xF
LIT = {DECODE_MODE: 0, SCAN_LIMIT: 7, SHUTDOWN: 1, DISPLAY_TEST: 0}

BUTTON_PINS = {
    Button.START: 2,
    Button.UNDO: 3,
    Button.MENU: 4,
    Button.SEAT_1: 5,
    Button.SEAT_2: 6,
    Button.SEAT_3: 7,
    Button.SEAT_4: 8,
}

# No other note of any tune has one of these pitches.
OPENING_PITCHES = {
    Sound.TRICK: 1976,
    Sound.WAR: 784,
    Sound.QUESTION: 1175,
    Sound.WIN: 1319,
    Sound.TIME_UP: 2349,
}


class Reading(NamedTuple):
    time: float
    segments: bytes

    @property
    def text(self) -> str:
        return "".join(map(_read, self.segments))

    @property
    def counts(self) -> tuple[int, int] | None:
        """The two seats' counts, if that is what the digits show."""
        cells = self.text.replace(".", "")
        left, right = (re.fullmatch(r"[ =]*(\d+)[ =]*", part) for part in (cells[:3], cells[5:8]))
        return (int(left[1]), int(right[1])) if left and right else None


class Max7219:
    def __init__(self) -> None:
        self.registers = dict.fromkeys(range(16), 0)
        self.redrawn: set[int] = set()

    @property
    def whole(self) -> bool:
        """A half-written display lasts a millisecond, which nobody sees."""
        return self.redrawn.issuperset(DIGIT_REGISTERS) and LIT.items() <= self.registers.items()

    def latch(self, word: int) -> None:
        address = word >> 8 & 0xF
        self.registers[address] = word & 0xFF
        self.redrawn.add(address)


class Display:
    """Chained modules: each holds the 16 bits that the one before it has shifted out."""

    def __init__(self, modules: int) -> None:
        self.history: list[Reading] = []
        self.modules = [Max7219() for _ in range(modules)]

    def latch(self, time: float, bits: int) -> None:
        for place, module in enumerate(self.modules):
            module.latch(bits >> 16 * place & 0xFFFF)
        if all(module.whole for module in self.modules):
            segments = bytes(module.registers[digit] for module in self.modules for digit in DIGIT_REGISTERS)
            self.interrupt()
            if not self.history or segments != self.history[-1].segments:
                self.history.append(Reading(time, segments))

    def interrupt(self) -> None:
        """Whatever is drawn next is a new picture."""
        for module in self.modules:
            module.redrawn.clear()

    def lose_power(self) -> None:
        self.modules = [Max7219() for _ in self.modules]


def _read(bits: int) -> str:
    lit = "".join(segment for place, segment in enumerate("abcdefg") if bits & 0x40 >> place)
    return GLYPHS.get(lit, "#") + ("." if bits & 0x80 else "")


@dataclass
class Tone:
    start: float
    length: float = 0.0
    half_waves: int = 0

    @property
    def pitch(self) -> float:
        return self.half_waves / self.length / 2

    @property
    def opens(self) -> Sound | None:
        """The sound that begins with this note, if one does."""
        near = (sound for sound, pitch in OPENING_PITCHES.items() if abs(self.pitch / pitch - 1) < 0.02)
        return next(near, None)


class Piezo:
    """Groups the pin's edges into tones of steady pitch."""

    def __init__(self) -> None:
        self._runs: list[Tone] = []

    @property
    def tones(self) -> list[Tone]:
        return [run for run in self._runs if run.half_waves >= 4]  # fewer is the click between two tones

    def edge(self, time: float) -> None:
        if self._runs and self._continues(run := self._runs[-1], time):
            run.length = time - run.start
            run.half_waves += 1
        else:
            self._runs.append(Tone(time))

    @staticmethod
    def _continues(run: Tone, time: float) -> bool:
        interval = time - (run.start + run.length)
        if run.half_waves == 0:
            return interval < 0.005
        return abs(interval * 2 * run.pitch - 1) < 0.1


class ActiveBuzzer:
    """It sounds for as long as its pin is high."""

    def __init__(self) -> None:
        self.beeps: list[float] = []
        self.on_since: float | None = None

    def drive(self, time: float, high: bool) -> None:
        if not high and self.on_since is not None:
            self.beeps.append(time - self.on_since)
        self.on_since = time if high else None
