"""The parts on the chip's pins, modelled from their data sheets and not from the sketch."""

from dataclasses import dataclass
from typing import NamedTuple

from firmware_bridge import Sound

# The segments run clockwise from a at the top; g is the middle.
GLYPHS = {
    "abcdef": "0", "bc": "1", "abdeg": "2", "abcdg": "3", "bcfg": "4",
    "acdfg": "5", "acdefg": "6", "abc": "7", "abcdefg": "8", "abcdfg": "9",
    "": " ", "g": "-", "dg": "=", "abeg": "?",
    "abcefg": "A", "bcefg": "H", "ef": "I", "def": "L", "cdeg": "O", "abefg": "P",
}  # fmt: skip

DIGIT_REGISTERS = range(8, 0, -1)  # from left to right
DECODE_MODE, INTENSITY, SCAN_LIMIT, SHUTDOWN, DISPLAY_TEST = 0x9, 0xA, 0xB, 0xC, 0xF
LIT = {DECODE_MODE: 0, SCAN_LIMIT: 7, SHUTDOWN: 1, DISPLAY_TEST: 0}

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
    text: str

    @property
    def counts(self):
        """The two seats' counts, or None for dashes."""
        cells = self.text.replace(".", "")
        return None if cells == "-" * 8 else (int(cells[:3].strip("=")), int(cells[5:].strip("=")))


class Max7219:
    def __init__(self):
        self.history = []
        self.registers = dict.fromkeys(range(16), 0)
        self._redrawn = set()

    def latch(self, time, word):
        address = word >> 8 & 0xF
        self.registers[address] = word & 0xFF
        self._redrawn.add(address)
        # A half-written display lasts a millisecond, which nobody sees.
        if self._redrawn.issuperset(DIGIT_REGISTERS) and LIT.items() <= self.registers.items():
            self._redrawn.clear()
            text = "".join(_read(self.registers[address]) for address in DIGIT_REGISTERS)
            if not self.history or text != self.history[-1].text:
                self.history.append(Reading(time, text))

    def lose_power(self):
        self.registers = dict.fromkeys(range(16), 0)


def _read(bits):
    lit = "".join(segment for place, segment in enumerate("abcdefg") if bits & 0x40 >> place)
    return GLYPHS[lit] + ("." if bits & 0x80 else "")


@dataclass
class Tone:
    start: float
    length: float = 0.0
    half_waves: int = 0

    @property
    def pitch(self):
        return self.half_waves / self.length / 2

    @property
    def opens(self):
        """The sound that begins with this note, if one does."""
        near = (sound for sound, pitch in OPENING_PITCHES.items() if abs(self.pitch / pitch - 1) < 0.02)
        return next(near, None)


class Piezo:
    """Groups the pin's edges into tones of steady pitch."""

    def __init__(self):
        self._runs = []

    @property
    def tones(self):
        return [run for run in self._runs if run.half_waves >= 4]  # fewer is the click between two tones

    def edge(self, time):
        if self._runs and self._continues(run := self._runs[-1], time):
            run.length = time - run.start
            run.half_waves += 1
        else:
            self._runs.append(Tone(time))

    @staticmethod
    def _continues(run, time):
        interval = time - (run.start + run.length)
        if run.half_waves == 0:
            return interval < 0.005
        return abs(interval * 2 * run.pitch - 1) < 0.1
