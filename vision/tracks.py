"""One physical card's history, and which sighting continues it."""

from collections.abc import Sequence

from referee.cards import Card
from referee.observations import View
from vision.sighting import Sighting

WHOLE = 0.8  # with this much of it in view, nothing lies on a card

# Distances are in card widths, and turns in radians.
_STILL = 0.05
_SAME_SPOT = 0.08, 0.08
_ROUGHLY_STILL = 0.15, 0.2  # the outline of a partly covered card trembles this much
_ABOUT_THERE = 0.35, 0.35  # ... and wanders this much
_SLIDE = 1.0  # the most that a card moves between looks, and stays readable

# Seconds.
_CALM = 1.2
_NO_SECOND_FLIP = 0.35


class Track:
    def __init__(self, number: int, sighting: Sighting, time: float) -> None:
        self.number = number
        self.place = self.latest = self._anchor = sighting
        self.born = self.seen = self.rested = self.read_since = self.read_last = self.disturbed = time
        self.approached = float("-inf")  # when another card last came into view beside it
        self.reading = sighting.card  # the latest name, however briefly seen
        self.reads = 1
        self.bared = False  # the table has shown where it lay
        self.glimpsed = False  # it has rested unread, and never in full view
        self.outside: Sighting | None = None  # its place, if that was found to be in no zone
        # What the referee has been told.
        self.landed: float | None = None
        self.lies = sighting
        self.card: Card | None = None
        self.seat: int | None = None
        self.view = View.PART
        self.covered = False

    def follow(self, sighting: Sighting, time: float, last_look: float) -> None:
        if self.seen < last_look or sighting.visible < WHOLE:
            self.disturbed = time
        if sighting is not self.latest and not is_still(self._anchor, sighting):
            self._anchor, self.rested = sighting, time
        elif sighting.card and not self._anchor.card:
            self._anchor = sighting
        if sighting.card:
            if sighting.card != self.reading:
                self.reading, self.read_since, self.reads = sighting.card, time, 0
            self.reads, self.read_last = self.reads + 1, time
        elif self.card:
            self.reading = self.card
        # Neither a rough outline nor the top card of a stack may walk a landed card away from its place.
        if self.landed is None or sighting.card or (sighting.visible >= WHOLE and not sighting.back):
            self.place = sighting
        self.latest, self.seen, self.bared = sighting, time, False

    def sleep(self, seconds: float) -> None:
        """Time spent blind is no evidence that a card is gone."""
        self.seen += seconds - 1e-3

    def could_be(self, sighting: Sighting) -> bool:
        """Whether another track's face may be this card, misread or nudged until it cannot be read."""
        if sighting.card or sighting.back:
            return self.could_be_misread_as(sighting)
        return _within(self.place, sighting, _ABOUT_THERE)

    def could_be_misread_as(self, sighting: Sighting) -> bool:
        """A reader gets the rank wrong or the suit, and hardly ever both."""
        ours, theirs = self.card, sighting.card
        if not (
            ours and theirs and ours != theirs and (ours.rank == theirs.rank or ours.suit == theirs.suit)
        ):
            return False
        return _within(self.place, sighting, _SAME_SPOT)


def match(
    tracks: Sequence[Track], sightings: Sequence[Sighting], time: float, last_look: float
) -> tuple[dict[Track, Sighting], list[Sighting]]:
    """The sighting that continues each track, and those that continue none."""
    pairs = {track: track.latest for track in tracks if track.seen == last_look and track.latest in sightings}
    strangers = dict(enumerate(sighting for sighting in sightings if sighting not in pairs.values()))
    offers = [
        (cost, s, t)
        for s, sighting in strangers.items()
        for t, track in enumerate(tracks)
        if track.place.back == sighting.back
        and track not in pairs
        and (cost := _cost(track, sighting, time, last_look)) is not None
    ]
    for _, s, t in sorted(offers):
        if s in strangers and tracks[t] not in pairs:
            pairs[tracks[t]] = strangers.pop(s)
    return pairs, list(strangers.values())


def is_still(one: Sighting, other: Sighting) -> bool:
    """By the indices where both have them: they stay put while a hand changes the outline."""
    if one.marks and other.marks:
        reach = (_STILL * one.width) ** 2
        if any((x - u) ** 2 + (y - v) ** 2 <= reach for x, y in one.marks for u, v in other.marks):
            return True
        if len(one.marks) + len(other.marks) > 2:  # two lone indices may be at opposite ends
            return False
    return _within(one, other, _SAME_SPOT if min(one.visible, other.visible) >= WHOLE else _ROUGHLY_STILL)


def _cost(track: Track, sighting: Sighting, time: float, last_look: float) -> float | None:
    """A name counts for most, then an unchanged place. None if the sighting cannot be this card.

    A card that travels unseen starts a new track: only the game knows whether it could be a second copy.
    """
    distance, followed = track.place.distance_to(sighting), track.seen == last_look
    named = sighting.card is not None and sighting.card in (track.card, track.reading)
    if named and followed and distance <= _SLIDE:
        return distance / 10
    if distance > _ABOUT_THERE[0] or track.bared or track.place.turn_from(sighting) > _ABOUT_THERE[1]:
        return None
    if named:
        displaced = sighting.visible >= WHOLE and not is_still(track.place, sighting)
        return None if displaced else 1 + distance
    if sighting.card is None:
        return None if _hides(track, sighting, followed) else 3 + distance + (not followed)
    if not followed:
        return None
    if track.landed is None:
        return 2 + distance
    if track.card is None:
        # A name where an unread card lay is the next card on top of it, if anything has stirred.
        untouched = max(track.disturbed, track.rested) < track.landed and sighting.visible >= WHOLE
        too_soon_for_another = time - track.landed < _NO_SECOND_FLIP
        return 0.5 if (untouched and is_still(track.place, sighting)) or too_soon_for_another else None
    # Another name where a landed card lay is a new card on top of it, unless nothing has stirred.
    stirred = track.disturbed > max(track.landed, last_look - _CALM) or sighting.visible < WHOLE
    if stirred or track.approached == last_look or not is_still(track.place, sighting):
        return None
    return 2 + distance if track.could_be_misread_as(sighting) else None


def _hides(track: Track, unread: Sighting, followed: bool) -> bool:
    """An unread face in full view, where a hand has been since the last reading, may be a new card."""
    if unread.back or unread.visible < WHOLE:
        return False
    if not track.card:  # with no name to go by, only its place says that it is the same card
        return track.landed is not None and not followed and not is_still(track.place, unread)
    return not followed or track.disturbed >= track.read_last or not is_still(track.place, unread)


def _within(one: Sighting, other: Sighting, limits: tuple[float, float]) -> bool:
    return one.distance_to(other) <= limits[0] and one.turn_from(other) <= limits[1]
