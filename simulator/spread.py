"""The spread of many games' lengths."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from math import ceil
from statistics import fmean
from typing import NamedTuple

from simulator.lengths import Length

_BARS = 12
_ROUND_WIDTHS = (0.25, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300)


class Bar(NamedTuple):
    """Games longer than `above` minutes and at most `up_to`, which is None for the last, open bar."""

    above: float
    up_to: float | None
    games: int


class Spread:
    """Shares are of all games. The other figures are of those that ended, and need at least one."""

    def __init__(self, lengths: Iterable[Length], round_seconds: float) -> None:
        played = list(lengths)
        self.games = len(played)
        self.endings = Counter(length.ending for length in played)
        self.rounds = sorted(length.rounds for length in played if length.ending in ("won", "drawn"))
        self._round_seconds = round_seconds

    @property
    def mean(self) -> float:
        return fmean(self.rounds)

    def percentile(self, percent: int) -> int:
        return self.rounds[max(ceil(len(self.rounds) * percent / 100) - 1, 0)]

    def minutes(self, rounds: float) -> float:
        return rounds * self._round_seconds / 60

    def share_within(self, minutes: float) -> float:
        return self._ended_by(minutes) / self.games

    def histogram(self) -> list[Bar]:
        """Bars of a round width that cover 95% of the games, and one for the long tail."""
        span = self.minutes(self.percentile(95))
        width = next((width for width in _ROUND_WIDTHS if width * _BARS >= span), ceil(span / _BARS))
        edges = [width * step for step in range(ceil(span / width) + 1)]
        bars = [Bar(a, b, self._ended_by(b) - self._ended_by(a)) for a, b in pairwise(edges)]
        tail = len(self.rounds) - self._ended_by(edges[-1])
        return [*bars, Bar(edges[-1], None, tail)] if tail else bars

    def _ended_by(self, minutes: float) -> int:
        return bisect_right(self.rounds, minutes, key=self.minutes)
