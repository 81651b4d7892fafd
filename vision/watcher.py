"""Follows physical cards from look to look. It knows nothing of the game, and has no clock of its own."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from referee.observations import (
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
)
from vision.sighting import Sighting
from vision.tracks import Track, match
from vision.zones import Zone, seats_at

# Seconds.
_REST = 0.06  # a readable card lies still for this long, and so for two looks, before it has landed
_UNREAD_REST = 0.4
_SECOND_THOUGHTS = 0.3  # a new reading lasts this long before it replaces the old one
_OUT_OF_SIGHT = 0.25
_LOST = 0.7  # unseen for this long, with bare table where it lay, a card is gone
_FORGOTTEN = 15.0  # a place that never looks bare again, under no other card
_WAKING = 0.35  # what is first seen this soon after blindness was already there

_IN_FULL_VIEW = 0.8
_MOST_TRACKS = 80


@dataclass(frozen=True, slots=True)
class Look:
    """All the cards in view at one moment. `bare` says whether only table shows where a card once lay."""

    time: float
    size: tuple[int, int]
    sightings: Sequence[Sighting] = ()
    bare: Callable[[Sighting], bool] = lambda _: False
    blind: Blindness | None = None


class Watcher:
    def __init__(self, zones: Sequence[Zone]) -> None:
        self._zones = zones
        self._tracks: list[Track] = []
        self._numbers = count(1)
        self._blind: Blindness | None = None
        self._woke = float("-inf")
        self._last_look = float("-inf")

    def observe(self, look: Look) -> list[Observation]:
        if look.blind:
            changed, self._blind = look.blind != self._blind, look.blind
            return [Blind(look.blind)] if changed else []
        observations: list[Observation] = []
        if self._blind:
            self._blind, self._woke = None, look.time
            observations.append(Sighted())
            for track in self._tracks:
                track.sleep(look.time - self._last_look)
        pairs, strangers = match(self._tracks, look.sightings, look.time, self._last_look)
        for track, sighting in pairs.items():
            track.follow(sighting, look.time, self._last_look)
        for sighting in strangers:
            apart = not any(t.card and t.place.distance_to(sighting) < 1 for t in self._tracks)
            self._tracks.append(Track(next(self._numbers), sighting, look.time, apart))
        for track in list(self._tracks):
            observations += (
                self._in_view(track, look) if track.seen == look.time else self._unseen(track, look)
            )
        self._last_look = look.time
        return observations

    def _in_view(self, track: Track, look: Look) -> Iterator[Observation]:
        if track.landed:
            yield from self._cover(track, track.place.back and track.place.visible < _IN_FULL_VIEW)
        if look.time - track.rested < _REST:
            return
        seats = seats_at(self._zones, track.place.centre, track.place.width, look.size)
        seat = seats[0] if len(seats) == 1 else None
        if not seats:
            if track.landed:
                yield from self._end(track)
        elif not track.landed:
            track.seat = seat
            yield from self._land(track, look)
        else:
            if seat != track.seat:
                track.seat = seat
                yield Moved(track.number, seat)
            needed = _SECOND_THOUGHTS if track.card else _REST
            if track.reading and track.reading != track.card and look.time - track.read_since >= needed:
                track.card = track.reading
                yield Reread(track.number, track.card)

    def _land(self, track: Track, look: Look) -> Iterator[Observation]:
        place = track.place
        if place.back:
            yield self._landing(track)
            yield from self._cover(track, place.visible < _IN_FULL_VIEW)
        elif track.reading:
            if track.reads > 1 and look.time - track.read_since >= _REST:
                track.card = track.reading
                yield self._landing(track)
        elif look.time - track.rested >= _UNREAD_REST:
            track.glimpsed |= track.apart and place.visible > 0.45
            if place.visible >= _IN_FULL_VIEW and look.time - track.disturbed >= _UNREAD_REST:
                yield self._landing(track)

    def _landing(self, track: Track) -> Landed:
        track.landed = True
        twin = any(
            other is not track
            and other.seen == track.seen
            and other.place.card
            and other.place.card == track.card
            for other in self._tracks
        )
        baseline = track.born - self._woke < _WAKING
        return Landed(track.number, track.seat, track.card, track.rested, track.place.back, twin, baseline)

    def _unseen(self, track: Track, look: Look) -> Iterator[Observation]:
        away = look.time - track.seen
        if track.landed and away >= _OUT_OF_SIGHT:
            yield from self._cover(track, True)
        if not (track.landed or track.glimpsed):
            if away >= _OUT_OF_SIGHT:
                self._tracks.remove(track)
            return
        buried = any(sighting.covers(track.place.centre) for sighting in look.sightings)
        track.bared = track.bared or (not buried and look.bare(track.place))
        crowded_out = len(self._tracks) > _MOST_TRACKS and track is self._tracks[0]
        if (track.bared and away >= _LOST) or (away >= _FORGOTTEN and not buried) or crowded_out:
            if not track.landed:
                yield self._landing(track)
            yield from self._end(track)

    def _cover(self, track: Track, covered: bool) -> Iterator[Observation]:
        if covered != track.covered:
            track.covered = covered
            yield Covered(track.number) if covered else Uncovered(track.number)

    def _end(self, track: Track) -> Iterator[Observation]:
        self._tracks.remove(track)
        yield Gone(track.number)
