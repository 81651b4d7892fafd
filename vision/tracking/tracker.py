"""Follows physical cards from look to look. It knows nothing of the game, and has no clock of its own."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count

from referee.inference.observations import (
    Blind,
    Blindness,
    Brought,
    Gone,
    Landed,
    Moved,
    Observation,
    Place,
    Reaching,
    Reread,
    Revealed,
    Sighted,
    View,
    Weighed,
)
from vision.arrays import Array, Picture
from vision.reading.sighting import Hand, Sighting
from vision.tracking.reaches import Reaches
from vision.tracking.tracks import TRANSITIONS, WHOLE, Event, Phase, Track, is_about_there, match
from vision.zones import Zone, seats_at

# Seconds.
_REST = 0.06  # a card lies still for this long, and so for two looks, before it has landed
_GLIMPSE = 0.6  # an unread face that lay this long, never in plain view, is reported when it is taken away
_SECOND_THOUGHTS = 0.3  # a new name lasts this long before it replaces the old one
_HAND_OFF = 0.28
_LOST = 0.25  # unseen for this long, with bare table where it lay, a card is gone
_FORGOTTEN = 15.0  # a place that never looks bare again, under no other card
_BLINK = 0.6  # nobody stops playing for a blindness shorter than this
_WAKING = 0.35  # what is first seen this soon after blindness was already there

_TOUCHING = 0.9  # card widths between centres
_BESIDE = 2.5
_MOST_TRACKS = 80


@dataclass(frozen=True, slots=True)
class Look:
    """All the cards in view at one moment. `bare` says whether only table shows where a card once lay."""

    time: float
    size: tuple[int, int]
    sightings: Sequence[Sighting] = ()
    bare: Callable[[Sighting], bool] = lambda _: False
    blind: Blindness | None = None
    hands: Sequence[Hand] = ()
    hazy: bool = False
    """The focus is lost for the moment, so a face that cannot be read may soon be."""
    turned: bool = False
    """The picture has changed so much that its left and right may not be what they were."""
    picture: Picture | None = field(default=None, repr=False, compare=False)
    """As the eye has turned it."""
    outlines: Mapping[Sighting, Array] = field(default_factory=dict, repr=False, compare=False)
    """Where each card is in that picture, unless an arm hides it."""
    warp: Array | None = field(default=None, repr=False, compare=False)
    """Takes a sighting's or a hand's pixels to that picture's."""


class Tracker:
    """With no zones, cards count wherever they lie."""

    def __init__(self, zones: Sequence[Zone]) -> None:
        self._zones = zones
        self._tracks: list[Track] = []
        self._reaches = Reaches()
        self._numbers = count(1)
        self._blind: Blindness | None = None
        self._waking = Sighted()
        self._woke = self._last_look = float("-inf")

    def observe(self, look: Look) -> list[Observation]:
        if look.blind:
            return self._go_blind(look, look.blind)
        observations = self._wake(look) if self._blind else []
        self._reaches.see(look.time, look.hands, look.hazy)
        observations += [Reaching(self._reaches.arms)] if look.hands else []
        pairs, strangers = match(self._tracks, look.sightings, self._last_look, look.hazy)
        for track, sighting in pairs.items():
            track.follow(sighting, look.time)
        self._tracks += [Track(next(self._numbers), seen, look.time, self._last_look) for seen in strangers]
        for track in self._tracks:
            events = self._in_view(track, look) if track.seen == look.time else self._unseen(track, look)
            for event in events:
                track.phase, kind = TRANSITIONS.get((track.phase, event), (track.phase, None))
                if kind:
                    observations.append(self._report(kind, track, look))
            if track.phase in (Phase.ARRIVING, Phase.RESTING):
                track.lay, track.left = track.place, track.seen
            if look.time - track.landed >= _HAND_OFF:
                hands, track.landed = self._reaches.brought(track.lay, track.landed), math.inf
                observations += [Brought(track.number, hands)] if hands else []
            if track.phase is Phase.RESTING and not track.place.back:
                observations += self._learned(track, look)
        self._tracks = [track for track in self._tracks if track.phase is not Phase.GONE]
        self._last_look = look.time
        return observations

    def on_the_table(self, look: Look) -> list[Array]:
        """Outlines, in the picture of the look just observed, of the faces and of the backs beside them.

        Only a card that has landed and lies still counts: one that is carried may be in front of a person.
        A back that lies apart is a player's stack, or a pattern that passes for a back.
        """
        lying = (track.latest for track in self._tracks if track.phase in (Phase.RESTING, Phase.COVERED))
        shown = [seen for seen in lying if seen in look.outlines]
        kept = [seen for seen in shown if not seen.back]
        for seen in kept:  # it grows, along a war's line of backs
            kept += [back for back in shown if back not in kept and seen.distance_to(back) < _BESIDE]
        return [look.outlines[seen] for seen in kept]

    def _go_blind(self, look: Look, why: Blindness) -> list[Observation]:
        so_far = self._waking if self._blind else Sighted(idle=True)
        idle = so_far.idle and why == "blurred" and not look.hands
        changed, self._blind, self._waking = (
            why != self._blind,
            why,
            Sighted(so_far.turned or look.turned, idle),
        )
        return [Blind(why)] if changed else []

    def _wake(self, look: Look) -> list[Observation]:
        """Time spent blind is no evidence that a card is gone."""
        spell = look.time - self._last_look
        self._woke = look.time if spell >= _BLINK or self._blind == "bumped" else self._woke
        self._blind = None
        self._zones = () if self._waking.turned else self._zones
        for track in self._tracks:
            track.seen, track.plain = track.seen + spell - 1e-3, False
        self._last_look = look.time - 2e-3
        return [self._waking]

    def _in_view(self, track: Track, look: Look) -> Iterator[Event]:
        seen = track.latest
        track.plain = seen.visible >= WHOLE and not look.hazy and not self._reaches.touch(seen)
        if track.phase is not Phase.ARRIVING and seen.visible < WHOLE and not seen.odds.name:
            yield Event.HIDDEN
        elif look.time - track.rested < _REST:
            yield Event.SHIFTED
        elif track.phase is Phase.RESTING:
            return
        elif not self._counts(track, look):
            yield from (Event.HIDDEN, Event.LOST)[: 2 * (track.phase is not Phase.ARRIVING)]
        elif track.phase is not Phase.ARRIVING or track.plain or seen.back or track.reading.name:
            yield Event.SETTLED

    def _unseen(self, track: Track, look: Look) -> Iterator[Event]:
        place, away = track.lay, look.time - track.seen
        buried = any(sighting.covers(place.centre) for sighting in look.sightings)
        track.bared = track.bared or (not (buried or look.hazy) and look.bare(place))
        crowded_out = len(self._tracks) > _MOST_TRACKS and track is self._tracks[0]
        lost = (track.bared and away >= _LOST) or (away >= _FORGOTTEN and not buried) or crowded_out
        if track.phase is Phase.ARRIVING:
            # Near a face that is known, it is as likely to have been a part of that one.
            glimpsed = track.seen - track.rested >= _GLIMPSE and place.visible > 0.45 and not place.back
            if not glimpsed or not self._counts(track, look) or any(o.name for o in self._touching(track)):
                lost = away >= _LOST
            elif lost:
                yield Event.SETTLED
        yield from (Event.HIDDEN, Event.LOST) if lost else (Event.HIDDEN,)

    def _report(self, kind: type, track: Track, look: Look) -> Observation:
        seen = track.place
        if kind is Gone:
            return Gone(track.number, self._reaches.took(track.lay, track.left))
        if kind not in (Landed, Moved):
            observation: Observation = kind(track.number)
            return observation
        seats = seats_at(self._zones, seen.centre, seen.width, look.size) if self._zones else []
        seat = seats[0] if len(seats) == 1 else None
        place = Place(complex(*seen.centre), seen.width, complex(*look.size), bool(self._zones))
        hands = self._reaches.brought(seen, track.rested)
        if kind is Moved:
            track.view = View.PART
            return Moved(track.number, seat, place, hands)
        track.landed = math.inf if seen.back else track.rested
        track.view, track.told = self._view(track, look), (track.name, track.reading)
        others = [other for other in self._tracks if other is not track and not other.place.back]
        under = (o.number for o in others if o.phase is Phase.COVERED and is_about_there(o.place, seen))
        return Landed(
            track.number,
            seat,
            track.name,
            track.rested,
            seen.back,
            baseline=track.born - self._woke < _WAKING,
            view=track.view,
            instead_of=max(under, default=None),
            reading=track.reading,
            place=place,
            hands=hands,
        )

    def _learned(self, track: Track, look: Look) -> Iterator[Observation]:
        """What is new about a face that lies still."""
        if track.view < View.ALONE and (view := self._view(track, look)) > track.view:
            track.view = view
            yield Revealed(track.number, view)
        name, reading = track.told
        if track.name and track.name != name and look.time - track.named >= _SECOND_THOUGHTS * bool(name):
            name = track.name
            yield Reread(track.number, name)
        if track.reading is not reading or name != track.told[0]:
            track.told = name, track.reading
            yield Weighed(track.number, track.reading)

    def _counts(self, track: Track, look: Look) -> bool:
        return not self._zones or bool(
            seats_at(self._zones, track.place.centre, track.place.width, look.size)
        )

    def _view(self, track: Track, look: Look) -> View:
        if track.seen != look.time or track.latest.visible < WHOLE:
            return View.PART
        return View.WHOLE if any(other.seen == track.seen for other in self._touching(track)) else View.ALONE

    def _touching(self, track: Track) -> Iterator[Track]:
        place = track.place
        return (o for o in self._tracks if o is not track and place.distance_to(o.place) < _TOUCHING)
