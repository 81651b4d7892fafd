"""The record of one physical card, the phases that it goes through, and which sighting continues it."""

import math
from collections.abc import Sequence
from enum import Enum, auto
from functools import reduce
from operator import mul

from referee.cards import Card
from referee.inference.observations import Covered, Gone, Landed, Moved, Uncovered, View
from referee.inference.reading import Reading
from vision.reading.sighting import Sighting

WHOLE = 0.8  # with this much of it in view, nothing lies on a card
_A_LOOK = 0.2  # seconds, at most
_NEXT_CARD = 0.35  # seconds in which no other card can have been laid on the same spot

# Distances are in card widths, and turns in radians.
_STILL = 0.05
_SAME_SPOT = 0.08, 0.08
_ROUGHLY_STILL = 0.15, 0.2  # the outline of a partly covered card trembles this much
_ABOUT_THERE = 0.35, 0.35  # ... and wanders this much
_SLIDE = 1.0  # the most that a card moves between looks, and stays readable


class Phase(Enum):
    ARRIVING = auto()
    RESTING = auto()
    MOVING = auto()
    COVERED = auto()
    GONE = auto()


class Event(Enum):
    SETTLED = auto()  # it lies still, and has been read or is in plain view
    SHIFTED = auto()
    HIDDEN = auto()
    LOST = auto()  # bare table shows where it lay, or it has been hidden too long


# The next phase, and what the referee is told. Any other event changes nothing.
TRANSITIONS: dict[tuple[Phase, Event], tuple[Phase, type | None]] = {
    (Phase.ARRIVING, Event.SETTLED): (Phase.RESTING, Landed),
    (Phase.ARRIVING, Event.LOST): (Phase.GONE, None),
    (Phase.RESTING, Event.SHIFTED): (Phase.MOVING, None),
    (Phase.RESTING, Event.HIDDEN): (Phase.COVERED, Covered),
    (Phase.MOVING, Event.SETTLED): (Phase.RESTING, Moved),
    (Phase.MOVING, Event.HIDDEN): (Phase.COVERED, Covered),
    (Phase.COVERED, Event.SETTLED): (Phase.RESTING, Uncovered),
    (Phase.COVERED, Event.SHIFTED): (Phase.MOVING, Uncovered),
    (Phase.COVERED, Event.LOST): (Phase.GONE, Gone),
}


class Track:
    def __init__(self, number: int, sighting: Sighting, time: float, last_look: float) -> None:
        self.number, self.phase = number, Phase.ARRIVING
        self.place = self.latest = sighting
        self.lay, self.left = sighting, time  # where it last rested, and when it was last seen there
        self.seen = self.named = time
        self.born = self.rested = max(last_look, time - _A_LOOK) if sighting.still else time
        self.plain = False  # when last seen it was whole, in focus, and no hand touched it
        self.bared = False  # the table has shown where it lay
        self.name = sighting.card  # the latest, however briefly read
        self.reading = sighting.odds
        self.read_whole = False
        self._reads: dict[tuple[int, int], Reading] = {}
        self._add(sighting)
        # What the referee has been told.
        self.view = View.PART
        self.landed = math.inf  # until it has been told whose hand it was
        self.told: tuple[Card | None, Reading] = None, self.reading

    def follow(self, sighting: Sighting, time: float) -> None:
        if sighting is not self.latest:
            # A rough outline must not walk a card away from its place.
            trusted = sighting.card or sighting.visible >= WHOLE or self.phase is Phase.ARRIVING
            if trusted and not is_still(self.place, sighting):
                self.place, self.rested = sighting, time
            elif sighting.visible > self.place.visible or (sighting.card and not self.place.card):
                self.place = sighting
            self._add(sighting)
        if sighting.card and sighting.card != self.name:
            self.name, self.named = sighting.card, time
        self.latest, self.seen, self.bared = sighting, time, False

    def _add(self, sighting: Sighting) -> None:
        """Looks that agree share their faults, so only the surest counts. Those that differ multiply."""
        reading, whole, before = sighting.odds, sighting.visible >= WHOLE, dict(self._reads)
        if self.read_whole and not whole:  # most of an 8 is a 3
            return
        if whole and reading.name and not self.read_whole:
            agreed = set(enumerate(odds.index(max(odds)) for odds in (reading.ranks, reading.suits)))
            self._reads, self.read_whole = (
                {key: one for key, one in self._reads.items() if key in agreed},
                True,
            )
        blank = Reading.of(None)
        parts = Reading(reading.ranks, blank.suits, reading.other), Reading(blank.ranks, reading.suits, 1)
        for kind, (odds, part) in enumerate(zip((reading.ranks, reading.suits), parts, strict=True)):
            key = kind, odds.index(max(odds))
            known = self._reads.get(key)
            if not known or max(odds) > max((known.ranks, known.suits)[kind]):
                self._reads[key] = part
        if self._reads != before:
            self.reading = reduce(mul, self._reads.values())


def match(
    tracks: Sequence[Track], sightings: Sequence[Sighting], last_look: float, hazy: bool
) -> tuple[dict[Track, Sighting], list[Sighting]]:
    """The sighting that continues each track, and those that continue none."""
    pairs = {track: track.latest for track in tracks if track.latest in sightings}
    strangers = dict(enumerate(sighting for sighting in sightings if sighting not in pairs.values()))
    offers = [
        (-odds, s, t)
        for s, sighting in strangers.items()
        for t, track in enumerate(tracks)
        if track not in pairs and (odds := sameness(track, sighting, track.seen >= last_look, hazy)) > 1
    ]
    for _, s, t in sorted(offers):
        if s in strangers and tracks[t] not in pairs:
            pairs[tracks[t]] = strangers.pop(s)
    return pairs, list(strangers.values())


def sameness(track: Track, sighting: Sighting, followed: bool, hazy: bool) -> float:
    """The odds that a sighting is of this card: what its place says, times what its reading says.

    A card that travels unseen starts a new track, since only the game knows if it could be a second copy.
    """
    place, whole = track.place, sighting.visible >= WHOLE
    distance = place.distance_to(sighting)
    if place.back != sighting.back or distance > _SLIDE:
        return 0.0
    near = is_about_there(place, sighting) and not track.bared
    if not (near or followed):
        return 0.0
    landed = track.phase is not Phase.ARRIVING
    watched = track.plain or not sighting.card or (track.name is not None and not track.read_whole)
    likeness, fresh = track.reading.likeness(sighting.odds), track.seen - track.born < _NEXT_CARD
    if landed and (followed or hazy) and whole and watched and is_still(place, sighting):
        odds = 1e4 * likeness  # no card can have been slipped onto it
    elif near and not (
        landed and whole and not (fresh and followed) and (track.reading.name or sighting.odds.name)
    ):
        told_apart = sighting.odds.name and (track.name or track.view > View.PART)
        odds = 3 * (likeness if told_apart else max(likeness, 1))
    else:
        odds = 0.15 * likeness
    return odds * math.exp(-distance)


def is_about_there(one: Sighting, other: Sighting) -> bool:
    return _within(one, other, _ABOUT_THERE)


def is_still(one: Sighting, other: Sighting) -> bool:
    """By the indices where both have them: they stay put while a hand changes the outline."""
    if one.marks and other.marks:
        reach = (_STILL * one.width) ** 2
        if any((x - u) ** 2 + (y - v) ** 2 <= reach for x, y in one.marks for u, v in other.marks):
            return True
        if len(one.marks) + len(other.marks) > 2:  # two lone indices may be at opposite ends
            return False
    return _within(one, other, _SAME_SPOT if min(one.visible, other.visible) >= WHOLE else _ROUGHLY_STILL)


def _within(one: Sighting, other: Sighting, limits: tuple[float, float]) -> bool:
    return one.distance_to(other) <= limits[0] and one.turn_from(other) <= limits[1]
