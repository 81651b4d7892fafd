"""Watches the table all the time, so that a game can begin knowing what already lies there."""

import math
from collections.abc import Sequence
from dataclasses import replace

from kiosk.station.loop import Observed
from kiosk.station.state import Sight
from referee.inference.observations import A_MOMENT, Blind, Blindness, Laid, Observation, Sighted
from vision.sources import Frame
from vision.tracking.eye import Eye
from vision.tracking.stillness import Stillness
from vision.tracking.tracker import Look, Tracker
from vision.tracking.turning import UPRIGHT
from vision.zones import Zone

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
        self._lying: dict[int, Laid] = {}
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
            self._awake_at = look.time + A_MOMENT if self._awake_at is None else self._awake_at
        observations, lying = list[Observation](), list[Laid]()
        for seen in self._tracker.observe(look):
            self._remember(seen)
            if isinstance(seen, Laid) and seen.since < (self._awake_at or 0.0):
                lying.append(replace(seen, baseline=True))
            else:
                observations.append(seen)
        self._hand = bool(look.arms) and self._hides_a_face(look)
        return Observed(
            look.time, observations, look.picture, lying, self._tracker.on_the_table(look), look.warp
        )

    def baseline(self, time: float) -> Observed:
        """What a new game must be told first."""
        lying = [replace(laid, baseline=True) for laid in self._lying.values()]
        return Observed(time, [Blind(self._blind)] if self._blind else [], lying=lying)

    def farewell(self, time: float, *, turned: bool) -> Observed:
        """What a game must be told before tracking starts afresh, and numbers its tracks anew."""
        gone = [replace(laid, hidden=min(laid.hidden, time), gone=time) for laid in self._lying.values()]
        return Observed(time, [*gone, Sighted(turned=turned)] if self._blind or turned else gone)

    def _remember(self, seen: Observation) -> None:
        match seen:
            case Blind():
                self._blind = seen.why
            case Sighted():
                self._blind = None
            case Laid(gone=math.inf):
                self._lying[seen.track] = seen
            case Laid():
                self._lying.pop(seen.track, None)

    def _hides_a_face(self, look: Look) -> bool:
        faces = [laid for laid in self._lying.values() if not laid.back]
        shown = [laid.place for laid in faces if laid.hidden == math.inf]
        hidden = (laid.place for laid in faces if look.time - laid.hidden >= _IN_THE_WAY)
        places = [place for place in hidden if all(place.gap(other.at) > 1 / 2 for other in shown)]
        return any(place.gap(arm.tip) < _NEAR for place in places for arm in look.arms)
