"""Seeded random choices, in the words that the scene makers use."""

import math
import random

import numpy as np

from simulator.paint import Colour


class Chance(random.Random):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.arrays = np.random.default_rng(seed)

    def odds(self, probability: float) -> bool:
        return self.random() < probability

    def spread(self, low: float, high: float) -> float:
        """Even on a log scale, as sizes and brightness are."""
        return math.exp(self.uniform(math.log(low), math.log(high)))

    def colour(self, low: int = 0, high: int = 255) -> Colour:
        return self.randint(low, high), self.randint(low, high), self.randint(low, high)

    def near(self, colour: Colour, by: int) -> Colour:
        blue, green, red = (min(255, max(0, part + self.randint(-by, by))) for part in colour)
        return blue, green, red
