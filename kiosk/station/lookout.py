"""Watches the table all the time, so that a game can begin knowing what already lies there."""

from collections.abc import Sequence
from dataclasses import replace

from kiosk.station.state import Sight
from referee.observations import Blind, Blindness, Gone, Landed, Observation, Reread, Sighted
from vision.eye import Eye
from vision.sighting import Sighting
from vision.watcher import Look, Watcher
from vision.zones import Zone

# Seconds for which a card is hidden.
_IN_THE_WAY = 0.8  # hands pass over cards all the time
_GIVEN_UP = 12.0


class Lookout:
    """If it is `waking`, the first cards that it sees were lying there before, and are no play."""

    def __init__(self, eye: Eye, zones: Sequence[Zone], *, waking: bool) -> None:
        self.eye = eye
        self._waking = waking
        self._watcher = Watcher(zones)
        self._blind: Blindness | None = None
        self._lying: dict[int, Landed] = {}
        self._faces: list[tuple[Sighting, float]] = []
        self._hand = False

    @property
    def sight(self) -> Sight:
        return self._blind or ("hand" if self._hand else "watching")

    def observe(self, look: Look) -> list[Observation]:
        if self._waking and not look.blind:
            # To the watcher, waking is what follows blindness.
            self._watcher.observe(Look(look.time, look.size, blind="no-camera"))
        observations = self._watcher.observe(look)
        if self._waking and not look.blind:
            observations.remove(Sighted())
        self._waking = False
        for seen in observations:
            match seen:
                case Blind():
                    self._blind = seen.why
                case Sighted():
                    self._blind = None
                case Landed():
                    self._lying[seen.track] = seen
                case Reread() if seen.track in self._lying:
                    self._lying[seen.track] = replace(self._lying[seen.track], card=seen.card)
                case Gone():
                    self._lying.pop(seen.track, None)
        self._look_for_a_hand(look)
        return observations

    def baseline(self) -> list[Observation]:
        """What a new game must be told first."""
        lying = [replace(landed, baseline=True) for landed in self._lying.values()]
        return [*lying, Blind(self._blind)] if self._blind else [*lying]

    def farewell(self) -> list[Observation]:
        """What a game must be told before another lookout takes over, and numbers its own tracks."""
        gone = [Gone(track) for track in self._lying]
        return [*gone, Sighted()] if self._blind else [*gone]

    def _look_for_a_hand(self, look: Look) -> None:
        """Where a face lay there is now neither a card nor bare table."""
        cards = [seen for seen in look.sightings if seen.card or seen.visible > 0.8]
        hidden = [
            (place, seen_at)
            for place, seen_at in self._faces
            if look.time - seen_at < _GIVEN_UP
            and not any(card.covers(place.centre) for card in cards)
            and not look.bare(place)
        ]
        self._hand = any(look.time - seen_at >= _IN_THE_WAY for _, seen_at in hidden)
        self._faces = hidden + [(seen, look.time) for seen in look.sightings if seen.card]
