"""A stroke alphabet for card indices, so that the simulator needs no font."""

from dataclasses import dataclass

import numpy as np

from simulator.paint import Picture, Points, stroke, trim

# Strokes are split by "|", on a 10 x 10 grid with y down. "~" rounds a bend; "+" starts a serif.
# Where a letter has several forms, real decks use all of them.
_RING = "5,0 10,0~ 10,10~ 0,10~ 0,0~ 5,0"
_LETTERS = {
    "0": [_RING],
    "1": ["5,0 5,10", "2,2 5,0 5,10 |+ 2,10 8,10", "5,0 5,10 |+ 2,0 8,0 |+ 2,10 8,10"],
    "2": ["0,3 0,0~ 10,0~ 10,4.5~ 0,7.5~ 0,10 10,10 |+ 10,10 10,8.5", "0,2.5 0,0~ 10,0~ 10,4~ 0,10 10,10"],
    "3": [
        "0,0 10,0 4,4 10,4~ 10,10~ 0,10~ 0,8 |+ 0,0 0,1.5",
        "0,2 0,0~ 9.5,0~ 9.5,4.7~ 4,4.7 10,4.7~ 10,10~ 0,10~ 0,8",
    ],
    "4": [*["7.5,10 7.5,0 0,7 10,7 |+ 5,10 10,10"] * 3, "3,0 0,7 10,7 | 7.5,2.5 7.5,10"],
    "5": ["9.5,0 1,0 0.5,4.6 3,3.7~ 10,3.7~ 10,10~ 0,10~ 0,8", "9,0 0,0 0,4 10,4~ 10,10~ 0,10~ 0,8.3"],
    "6": ["9.5,1.6 9,0~ 0,0~ 0,10~ 10,10~ 10,4~ 0,4~ 0,7", "7.5,0 0,0.5~ 0,10~ 10,10~ 10,3.8~ 0,3.8~ 0,7"],
    "7": ["0,0 10,0 4,6~ 3.5,10 |+ 0,0 0,1.8", "0,0 10,0 3,10 |+ 0,0 0,1.8"],
    "8": ["5,4.5 0.7,4.5~ 0.7,0~ 9.3,0~ 9.3,4.5~ 5,4.5 0,4.5~ 0,10~ 10,10~ 10,4.5~ 5,4.5"],
    "9": ["0.5,8.4 1,10~ 10,10~ 10,0~ 0,0~ 0,6~ 10,6~ 10,3", "2.5,10 10,9.5~ 10,0~ 0,0~ 0,6.2~ 10,6.2~ 10,3"],
    "A": ["1,10 5,0 9,10 | 2.2,7.2 7.8,7.2 |+ -0.5,10 3,10 |+ 7,10 10.5,10"],
    "J": ["8,0 8,10~ 0,10~ 0,7 |+ 5,0 11,0"],
    "Q": [
        _RING + " | 5,7 8,10.5~ 11.5,10.5",
        _RING + " | -1,7 5,6.3~ 8,10.3~ 12,10.3",
        _RING + " | 5,10 6,11.5~ 10,11.5",
        _RING + " | 6,7.5 11,10.5",
    ],
    "K": ["1,0 1,10 | 9,0 1,6 | 4,4 9,10 |+ -1,0 3,0 |+ -1,10 3,10 |+ 6.5,0 11,0 |+ 6.5,10 11,10"],
    "R": ["1,10 1,0 9.5,0~ 9.5,5~ 1,5 | 5,5 9.5,10 |+ -1,0 1,0 |+ -1,10 3,10 |+ 9,10 11,10"],
    "D": ["1,0 10,0~ 10,10~ 1,10 1,0 |+ -1,0 1,0 |+ -1,10 1,10"],
    "V": ["1,0 5,10 9,0 |+ -0.5,0 3,0 |+ 7,0 10.5,0"],
    "B": ["1,4.7 9,4.7~ 9,0~ 1,0 1,10 10,10~ 10,4.7~ 1,4.7 |+ -1,0 1,0 |+ -1,10 1,10"],
    "H": ["1,0 1,10 | 9,0 9,10 | 1,5 9,5 |+ -1,0 3,0 |+ -1,10 3,10 |+ 7,0 11,0 |+ 7,10 11,10"],
    "Т": ["0,0 10,0 | 5,0 5,10 |+ 0,0 0,2 |+ 10,0 10,2 |+ 3,10 7,10"],
    "Д": ["0,10.5 0,8.7 10,8.7 10,10.5 | 1,8.7 3,6~ 3,0 8.3,0 8.3,8.7"],
    "O": [_RING],
    "E": ["9,0 1,0 1,10 9,10 | 1,5 7,5 |+ 9,0 9,2 |+ 9,10 9,8"],
}
_HEIGHT = 80


@dataclass(frozen=True)
class Pen:
    """One style of the alphabet. Lengths are in letter heights."""

    width: float = 0.52
    weight: float = 0.14
    roundness: float = 0.28
    serifs: bool = True
    form: int = 0

    def write(self, text: str) -> Picture:
        """The mask of one letter, or of "10" with its narrow one."""
        mask = np.zeros((2 * _HEIGHT, 3 * _HEIGHT), np.uint8)
        parts = [(text, 0.0, 1.0)]
        if text == "10":
            parts = [("1", 0.0, 0.6), ("0", 0.45 * self.width + 1.5 * self.weight, 0.85)]
        for letter, left, squeeze in parts:
            forms = _LETTERS[letter]
            for path in forms[self.form % len(forms)].split("|"):
                if self.serifs or not path.startswith("+"):
                    points = self._follow(path.lstrip("+").split(), squeeze) + np.array([left + 0.4, 0.3])
                    stroke(mask, points * _HEIGHT, (255, 255, 255), self.weight * _HEIGHT)
        return trim(mask)

    def _follow(self, steps: list[str], squeeze: float) -> Points:
        grid = np.array([step.rstrip("~").split(",") for step in steps], float)
        corners = grid * (self.width * squeeze / 10, 0.1)
        t = np.linspace(0, 1, 9)[:, None]
        points = []
        for i, corner in enumerate(corners):
            if not steps[i].endswith("~"):
                points.append(corner)
                continue
            ends = []
            for j in (i - 1, i + 1):
                leg = corners[j] - corner
                room = 0.5 if steps[j].endswith("~") else 1.0
                ends.append(corner + leg * min(room, self.roundness / float(np.hypot(*leg))))
            points.extend((1 - t) ** 2 * ends[0] + 2 * t * (1 - t) * corner + t**2 * ends[1])
        return np.array(points)
