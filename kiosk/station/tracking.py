"""Watches the table all the time, so that a game can begin knowing what already lies there."""

from collections.abc import Sequence
from dataclasses import replace

from kiosk.station.loop import Observed
from kiosk.station.state import Sight
from referee.inference.observations import (
    Blind,
    Blindness,
    Covered,
    Gone,
    Landed,
    Moved,
    Observation,
    Reread,
    Sighted,
    Uncovered,
    Weighed,
)
from vision.sources import Frame
from vision.tracking.eye import Eye
from vision.tracking.steady import UPRIGHT
from vision.tracking.stillness import Stillness
from vision.tracking.tracker import Look, Tracker
from vision.zones import Zone

_WAKING = 0.35  # seconds
_IN_THE_WAY = 0.8  # seconds for which a face is hidden: hands pass over cards all the time
_NEAR = 2.5  # card widths from a fingertip


class Tracking:
    """If it is `live`, the first cards that it sees were lying there before, and are no play."""

    def __init__(self, eye: Eye, zones: Sequence[Zone], *, live: bool) -> None:
        self._eye, self._stillness = eye, Stillness() if live else None
        self.way = UPRIGHT
        """How the eye turns the camera's picture, to keep it the way up that it first was."""
        self.has_moved = False
        """Whether the latest look is the first since the camera was bumped, or its picture turned."""
        self._tracker = Tracker(zones)
        self._awake_at = None if live else float("-inf")
        self._blind: Blindness | None = None
        self._lying: dict[int, Landed] = {}
        self._covered_at: dict[int, float] = {}
        self._hand = self._view_lost = False

    @property
    def sight(self) -> Sight:
        return self._blind or ("hand" if self._hand else "watching")

    def look(self, frame: Frame) -> Look | None:
        return None if self._stillness and self._stillness.skips(frame) else self._eye.look(frame)

    def observe(self, look: Look) -> Observed:
        self.has_moved = not look.blind and (self._view_lost or self._eye.way != self.way)
        # Somebody who leans over the table looks like a bump too, until the old view comes back.
        self._view_lost |= look.blind == "bumped" and not self._eye.has_a_view
        if not look.blind:
            self.way, self._view_lost = self._eye.way, False
            self._awake_at = look.time + _WAKING if self._awake_at is None else self._awake_at
        observations, lying = list[Observation](), list[Landed]()
        for seen in self._tracker.observe(look):
            self._remember(seen, look.time)
            if isinstance(seen, Landed) and seen.since < (self._awake_at or 0.0):
                lying.append(replace(seen, baseline=True))
            else:
                observations.append(seen)
        self._hand = bool(look.hands) and self._hides_a_face(look)
        return Observed(
            look.time, observations, look.picture, lying, self._tracker.on_the_table(look), look.warp
        )

    def baseline(self, time: float) -> Observed:
        """What a new game must be told first."""
        lying = [replace(landed, baseline=True) for landed in self._lying.values()]
        covered = [Covered(track) for track in self._covered_at]
        return Observed(time, [*covered, Blind(self._blind)] if self._blind else covered, lying=lying)

    def farewell(self, time: float, *, turned: bool) -> Observed:
        """What a game must be told before tracking starts afresh, and numbers its tracks anew."""
        gone = [Gone(track) for track in self._lying]
        return Observed(time, [*gone, Sighted(turned=turned)] if self._blind or turned else gone)

    def _remember(self, seen: Observation, time: float) -> None:
        lying = self._lying
        match seen:
            case Blind():
                self._blind = seen.why
            case Sighted():
                self._blind = None
            case Landed():
                lying[seen.track] = seen
            case Reread():
                lying[seen.track] = replace(lying[seen.track], card=seen.card)
            case Weighed():
                lying[seen.track] = replace(lying[seen.track], reading=seen.reading)
            case Moved():
                lying[seen.track] = replace(lying[seen.track], seat=seen.seat, place=seen.place)
                self._covered_at.pop(seen.track, None)
            case Covered():
                self._covered_at.setdefault(seen.track, time)
            case Uncovered():
                self._covered_at.pop(seen.track, None)
            case Gone():
                lying.pop(seen.track, None)
                self._covered_at.pop(seen.track, None)

    def _hides_a_face(self, look: Look) -> bool:
        hidden = (
            self._lying[track] for track, at in self._covered_at.items() if look.time - at >= _IN_THE_WAY
        )
        places = [landed.place for landed in hidden if landed.place and not landed.back]
        return any(place.gap(complex(*hand.tip)) < _NEAR for place in places for hand in look.hands)
