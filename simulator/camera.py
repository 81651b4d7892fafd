"""How a camera moves and loses its focus. Lengths are in card widths, and times in seconds."""

import math
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from simulator.seating import Point

MOST_SHIFT = 0.5
_HUNT = 0.8
_JOLT, _JOLT_REACH = 0.25, 0.15
_CREEP_PERIODS = (310, 470)


@dataclass(frozen=True)
class Camera:
    """The default stands still and stays sharp."""

    seed: int = 0
    hunts_every: float = 0.0
    jolts_every: float = 0.0
    shake: float = 0.0
    creep: float = 0.0
    wander: float = 0.0
    """Somebody holds it."""
    tilt: float = 0.0
    """In radians from straight down."""
    exposure: float = 0.0
    """How far its exposure and its white balance answer to what is in view."""
    lamp_every: float = 0.0
    """A lamp is switched on or off."""

    @staticmethod
    def of(seed: int) -> "Camera":
        random = Random(f"camera {seed}")
        hunts, jolts, loose = (random.random() < 0.3 for _ in range(3))
        return Camera(
            seed,
            random.uniform(10, 30) if hunts else 0.0,
            random.uniform(30, 90) if jolts else 0.0,
            random.uniform(0.01, 0.025) if loose else 0.0,
            random.uniform(0.1, 0.25) if loose else 0.0,
            random.uniform(0.1, 0.4) * (random.random() < 0.1),
            random.uniform(0.2, 0.7) * (random.random() < 0.12),
            random.uniform(0.3, 1) * (random.random() < 0.4),
            random.uniform(15, 40) * (random.random() < 0.15),
        )

    @property
    def moves(self) -> bool:
        return bool(self.jolts_every or self.shake or self.creep or self.wander)

    @property
    def style(self) -> list[str]:
        ways = {"hunting": self.hunts_every, "jolted": self.jolts_every, "shaking": self.shake}
        ways |= {"handheld": self.wander, "tilted": self.tilt, "lamp": self.lamp_every}
        return [way for way, has in ways.items() if has]

    def haze(self, time: float) -> float:
        """From 0 when sharp, to 1 in the depth of a hunt for focus."""
        hunt, jolt = self._into(time, self.hunts_every, _HUNT), self._into(time, self.jolts_every, _JOLT)
        return max(math.sin(math.pi * hunt) * (hunt < 1), 0.5 * (0 < jolt < 1))

    def drift(self, time: float) -> Point:
        """How far creep and jolts have moved the table in the picture."""
        x, y = (self.creep * math.sin(math.tau * time / period) for period in _CREEP_PERIODS)
        if not self.jolts_every:
            return x, y
        spell, part = int(time // self.jolts_every), self._into(time, self.jolts_every, _JOLT)
        old, new = (_spell(self.seed, self.jolts_every, one) for one in (spell - 1, spell))
        return x + old[1] + (new[1] - old[1]) * part, y + old[2] + (new[2] - old[2]) * part

    def shift(self, time: float) -> Point:
        """The drift, and the shake."""
        x, y = self.drift(time)
        across = 0.6 * math.sin(8.3 * time) + 0.4 * math.sin(21.1 * time)
        down = 0.6 * math.sin(6.7 * time + 1) + 0.4 * math.sin(17.9 * time)
        return x + self.shake * across, y + self.shake * down

    def sway(self, time: float) -> tuple[float, float, float]:
        """A hand's slow wandering: across, down, and a turn in radians."""
        x, y, turn = (
            self.wander * (math.sin(time * slow + self.seed) + 0.25 * math.sin(time * quick))
            for slow, quick in ((0.37, 2.3), (0.51, 1.9), (0.29, 1.3))
        )
        return x, y, turn / 8

    def _into(self, time: float, every: float, lasts: float) -> float:
        """Each spell of `every` seconds has one event: 0 before it, and 1 after it."""
        if not every:
            return 0.0
        spell, since = divmod(time, every)
        start = _spell(self.seed, every, int(spell))[0] * (every - lasts)
        return min(1.0, max(0.0, (since - start) / lasts))


STEADY = Camera()


@lru_cache(maxsize=16)
def _spell(seed: int, every: float, number: int) -> tuple[float, float, float]:
    """How far into a spell its event comes, and where a jolt then leaves the picture."""
    random = Random(f"spell {seed} {every} {number}")
    return (
        random.random(),
        random.uniform(-_JOLT_REACH, _JOLT_REACH),
        random.uniform(-_JOLT_REACH, _JOLT_REACH),
    )
