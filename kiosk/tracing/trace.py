"""Runs the eye and the tracker over a whole film, with no referee."""

from bisect import bisect
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from referee.inference.observations import Edge
from vision.happenings import Happenings
from vision.reading.reader import Reader
from vision.sources import Frame, SourceError
from vision.tracking.eye import Eye
from vision.tracking.tracker import Look, Tracker
from vision.tracking.turning import Way
from vision.tracking.weights import fitted_scorer


class Event(NamedTuple):
    event: str
    time: float
    card: str | None
    x: float
    y: float
    """In fractions of the frame."""
    edge: Edge | None


class Traced(NamedTuple):
    """A look without its picture, which was of this `size` once it had been turned this `way`."""

    look: Look
    size: tuple[int, int]
    way: Way

    def place(self, pixel: complex) -> tuple[float, float]:
        """In fractions of the picture."""
        assert self.look.warp is not None
        x, y = (self.look.warp @ (pixel.real, pixel.imag, 1) / self.size).tolist()
        return x, y


@dataclass(frozen=True)
class Trace:
    looks: list[Traced]
    events: list[Event]
    damage: SourceError | None
    """What stopped the film early."""

    def at(self, time: float) -> Traced:
        return self.looks[max(0, bisect(self.looks, time, key=lambda one: one.look.time) - 1)]


def trace(frames: Iterable[Frame], reader: Reader) -> Trace:
    eye, tracker, happenings = Eye(reader, ()), Tracker(()), Happenings(fitted_scorer())
    looks, damage = list[Traced](), None
    try:
        for look in filter(None, map(eye.look, frames)):
            happenings.hear(look.time, tracker.observe(look))
            if look.picture is not None:
                height, width = look.picture.shape[:2]
                looks.append(Traced(replace(look, picture=None), (width, height), eye.way))
    except SourceError as error:
        damage = error
    found = Trace(looks, [], damage)
    for time, event, card, at, edge in happenings.in_order():
        x, y = (min(1.0, max(0.0, share)) for share in found.at(time).place(at))
        found.events.append(Event(event, time, card, x, y, edge))
    return found
