"""The record of one card at rest in one place, and of all that has been read of it."""

import math
from dataclasses import dataclass, field
from functools import reduce
from operator import mul

from referee.inference.observations import Laid
from referee.inference.reading import Reading
from vision.reading.sighting import Sighting

WHOLE = 0.8  # with this much of it in view, nothing lies on a card


class Reads:
    """Looks that agree share their faults, so only the surest counts. Those that differ multiply."""

    def __init__(self) -> None:
        self.reading = Reading.of(None)
        self._surest: dict[tuple[int, int], Reading] = {}  # by rank or suit, and by which one
        self._read_whole = False

    def add(self, sighting: Sighting) -> Reading:
        reading, blank, whole = sighting.odds, Reading.of(None), sighting.visible >= WHOLE
        if self._read_whole and not whole:  # most of an 8 is a 3
            return self.reading
        keys = list(enumerate(odds.index(max(odds)) for odds in (reading.ranks, reading.suits)))
        if whole and reading.name and not self._read_whole:
            self._surest, self._read_whole = {k: one for k, one in self._surest.items() if k in keys}, True
        parts = Reading(reading.ranks, blank.suits, reading.other), Reading(blank.ranks, reading.suits, 1)
        for key, part in zip(keys, parts, strict=True):
            self._surest[key] = max(
                self._surest.get(key, part), part, key=lambda r: max(r.ranks) + max(r.suits)
            )
        self.reading = reduce(mul, self._surest.values())
        return self.reading


@dataclass(eq=False)
class Track:
    laid: Laid
    latest: Sighting
    fullest: Sighting
    """The one that shows best where it lies."""
    seen: float
    card: int = 0
    """The first track that was likely this same card."""
    reads: Reads = field(default_factory=Reads)
    told: Laid | None = None
    asked: float = -math.inf
    """When the arms were last searched for its bringer or taker."""
