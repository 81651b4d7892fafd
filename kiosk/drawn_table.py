"""The demo's camera: frames of simulated children, in place of a real table."""

import time
from collections.abc import Iterator

from referee.match import Match
from referee.rules import Rules
from simulator.children import Children
from simulator.film import Film
from simulator.habits import TIDY
from vision.sources import Frame
from vision.zones import Zone


class DrawnTable:
    def __init__(self, rules: Rules, seed: int) -> None:
        self._children = Children(rules, seed, TIDY)
        self._film = Film(self._children.seating, seed)
        self.zones = tuple(Zone(*zone) for zone in self._children.seating.zones)
        self.card_width = 1 / self._children.seating.width

    @property
    def finished(self) -> bool:
        return self._children.match.over

    def frames(self, speed: float | None = 1.0, every: float = 0.1) -> Iterator[Frame]:
        """Stamped with the table's own time, which runs `speed` times as fast as ours. None is flat out."""
        start = time.monotonic()
        for scene in self._children.scenes(every):
            frame = Frame(scene.time, self._film.draw(scene))
            if speed:
                time.sleep(max(0.0, start + scene.time / speed - time.monotonic()))
            yield frame

    def agrees_with(self, standing: Match) -> bool:
        """Whether the referee scored every game as the children did, who held the cards."""
        ours, theirs = (
            [(g.winner, g.counts) for g in match.games] for match in (standing, self._children.match)
        )
        return ours == theirs
