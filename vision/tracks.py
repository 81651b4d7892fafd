"""One physical card's history, and which sighting continues it."""

from collections.abc import Sequence

from referee.cards import Card
from vision.sighting import Sighting

# Distances are in card widths, and turns in radians.
_STILL = 0.05
_SAME_SPOT = 0.08, 0.07
_ABOUT_THERE = 0.35, 0.3  # the outline of a partly covered card wanders this much
_DRAGGED_UNSEEN = 1.0  # seconds for which a card may travel under a hand and keep its track
_UNDISTURBED = 0.85


class Track:
    def __init__(self, number: int, sighting: Sighting, time: float, apart: bool) -> None:
        self.number = number
        self.place = self._anchor = sighting
        self.born = self.seen = self.rested = self.read_since = self.disturbed = time
        self.apart = apart  # it turned up away from every known face, so it is not a part of one
        self.reading = sighting.card  # the latest name, however briefly seen
        self.reads = 1
        self.card: Card | None = None  # the name that the referee was told
        self.seat: int | None = None
        self.landed = self.covered = self.glimpsed = self.bared = False

    def follow(self, sighting: Sighting, time: float, last_look: float) -> None:
        if self.seen < last_look or sighting.visible < _UNDISTURBED:
            self.disturbed = time
        if not _still(self._anchor, sighting):
            self._anchor, self.rested = sighting, time
        elif sighting.card and not self._anchor.card:
            self._anchor = sighting
        if sighting.card and sighting.card != self.reading:
            self.reading, self.read_since, self.reads = sighting.card, time, 0
        if sighting.card:
            self.reads += 1
        elif self.reading != self.card:
            self.reading = self.card
        # A rough outline must not walk a known card away from where it was last read.
        if sighting.card or not self.card or sighting.visible >= _UNDISTURBED:
            self.place = sighting
        self.seen, self.bared = time, False

    def sleep(self, seconds: float) -> None:
        """Time spent blind is no evidence that a card is gone."""
        self.seen += seconds - 1e-3


def match(
    tracks: Sequence[Track], sightings: Sequence[Sighting], time: float, last_look: float
) -> tuple[dict[Track, Sighting], list[Sighting]]:
    """The sighting that continues each track, and those that continue none."""
    offers = [
        (cost, s, t)
        for s, sighting in enumerate(sightings)
        for t, track in enumerate(tracks)
        if track.place.back == sighting.back and (cost := _cost(track, sighting, time, last_look)) is not None
    ]
    pairs: dict[Track, Sighting] = {}
    strangers = dict(enumerate(sightings))
    for _, s, t in sorted(offers):
        if s in strangers and tracks[t] not in pairs:
            pairs[tracks[t]] = strangers.pop(s)
    return pairs, list(strangers.values())


def _cost(track: Track, sighting: Sighting, time: float, last_look: float) -> float | None:
    """A name counts for most, then an unchanged place. None if the sighting cannot be this card."""
    place, name = track.place, track.card or track.reading
    distance = place.distance_to(sighting)
    if sighting.card and sighting.card in (name, track.reading):
        if time - track.seen <= _DRAGGED_UNSEEN or track.seen == last_look:
            return distance / 100
        return 1.0 if not track.bared and (_within(place, sighting, _ABOUT_THERE)) else None
    if distance > _ABOUT_THERE[0] or track.bared or not _within(place, sighting, _ABOUT_THERE):
        return None
    followed = track.seen == last_look
    if sighting.card is None:
        return 3 + distance + (not followed)
    if not track.landed:
        return 2 + distance if followed else None
    # Another name where a landed card lay: a new card on top of it, unless nothing has stirred.
    if not _within(place, sighting, _SAME_SPOT):
        return None
    undisturbed = followed and track.disturbed < last_look - 0.3
    near_miss = name is None or name.rank == sighting.card.rank or name.suit == sighting.card.suit
    return 2 + distance if undisturbed or (near_miss and _still(place, sighting)) else None


def _within(one: Sighting, other: Sighting, limits: tuple[float, float]) -> bool:
    return one.distance_to(other) <= limits[0] and one.turn_from(other) <= limits[1]


def _still(one: Sighting, other: Sighting) -> bool:
    """By the indices where both have them: they stay put while a hand changes the outline."""
    if one is other:
        return True
    if one.marks and other.marks:
        reach = (_STILL * one.width) ** 2
        return any((x - u) ** 2 + (y - v) ** 2 <= reach for x, y in one.marks for u, v in other.marks)
    return _within(one, other, _SAME_SPOT)
