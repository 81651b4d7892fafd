"""Follows physical cards from look to look. It knows nothing of the game, and has no clock of its own."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import count, product

from referee.inference.observations import (
    A_MOMENT,
    A_WHOLE_FLIP,
    LIKELY,
    MOST_KEPT,
    Arm,
    Blind,
    Blindness,
    Laid,
    Observation,
    Place,
    Reaching,
    Sighted,
)
from referee.inference.scorer import PLAIN, RISK, Scorer, Term, log, odds, soft
from vision.arrays import Array, Picture
from vision.reading.networks import MODELS, Network
from vision.reading.sighting import Sighting
from vision.tracking.arms import Surfaces
from vision.tracking.bearings import NETWORK, Bearings
from vision.tracking.reaches import Reaches
from vision.tracking.tracks import Track
from vision.tracking.weights import fitted_scorer
from vision.zones import Zone, seats_at

BLINK = 0.6  # seconds: nobody stops playing for a blindness shorter than this
_AN_INDEX = 0.1  # card widths


@dataclass(frozen=True, slots=True)
class Look:
    """All the cards in view at one moment. `bare` says whether only table shows where a card once lay."""

    time: float
    size: tuple[int, int]
    sightings: Sequence[Sighting] = ()
    bare: Callable[[Sighting], bool] | None = None
    blind: Blindness | None = None
    arms: Sequence[Arm] = ()
    hazy: bool = False
    """The focus is lost for the moment."""
    turned: bool = False
    """The picture has changed so much that its left and right may not be what they were."""
    picture: Picture | None = field(default=None, repr=False, compare=False)
    """As the eye has turned it."""
    warp: Array | None = field(default=None, repr=False, compare=False)
    """Takes a sighting's or an arm's pixels to that picture's."""
    surfaces: Surfaces | None = field(default=None, repr=False, compare=False)


class Tracker:
    """With no zones, cards count wherever they lie."""

    def __init__(
        self, zones: Sequence[Zone], scorer: Scorer | None = None, bearings: Bearings | None = None
    ) -> None:
        self._bearings = bearings or Bearings(Network(MODELS / NETWORK))
        self._zones, self._scorer = zones, scorer or fitted_scorer()
        self._tracks: list[Track] = []
        self._reaches, self._numbers = Reaches(self._scorer), count(1)
        self._blind: Blindness | None = None
        self._waking = Sighted()
        self._woke = self._last_look = -math.inf

    def observe(self, look: Look) -> list[Observation]:
        self._bearings.see(look.time, look.surfaces)
        if look.blind:
            return self._go_blind(look, look.blind)
        observations: list[Observation] = self._wake(look) if self._blind else []
        width = self._tracks[-1].laid.place.width if self._tracks else look.size[0] * _AN_INDEX
        if arms := self._reaches.see(look.time, look.arms, width):
            observations.append(Reaching(arms))
        followed = {track.latest: track for track in self._tracks if track.laid.gone == math.inf}
        for track in filter(None, map(followed.get, look.sightings)):
            track.seen = look.time
        for sighting in sorted(look.sightings, key=lambda one: -one.visible):
            if sighting not in followed and (not self._zones or self._seats_at(sighting, look)):
                self._find(sighting, look)
        spare = sorted(self._tracks, key=lambda track: track.seen)[:-MOST_KEPT]
        for track in self._tracks:
            if track.laid.gone + A_MOMENT > track.asked:
                self._follow(track, look, track in spare)
            if track.laid is not track.told and track.laid != track.told:
                track.told = track.laid
                observations.append(track.laid)
        self._tracks, self._last_look = [track for track in self._tracks if track not in spare], look.time
        return observations

    def on_the_table(self, look: Look) -> list[Array]:
        """Outlines, in the picture of the look just observed, of the faces and of the backs beside them.

        A card that is held may be in front of a person, and an unread glimpse may be one, so neither counts.
        A back that lies apart is a player's stack, or a pattern that passes for a back.
        """
        lying = (
            one
            for one in self._tracks
            if one.seen == look.time and one.laid.held < LIKELY
            if one.laid.since < look.time or one.laid.reading.name
        )
        shown = [track.latest for track in lying]
        kept = [seen for seen in shown if not seen.back]
        for seen in kept:  # it grows, along a war's line of backs
            kept += [back for back in shown if back not in kept and seen.distance_to(back) < 2 + LIKELY]
        return (
            [] if look.warp is None else [one.outline @ look.warp[:, :2].T + look.warp[:, 2] for one in kept]
        )

    def _go_blind(self, look: Look, why: Blindness) -> list[Observation]:
        so_far = self._waking if self._blind else Sighted(idle=True)
        self._waking = Sighted(
            so_far.turned or look.turned, so_far.idle and why == "blurred" and not look.arms
        )
        changed, self._blind = why != self._blind, why
        return [Blind(why)] if changed else []

    def _wake(self, look: Look) -> list[Observation]:
        if look.time - self._last_look >= BLINK or self._blind == "bumped":
            self._woke = look.time
        self._blind, self._zones = None, () if self._waking.turned else self._zones
        return [self._waking]

    def _seats_at(self, sighting: Sighting, look: Look) -> Sequence[int]:
        return seats_at(self._zones, sighting.centre, sighting.width, look.size)

    def _find(self, seen: Sighting, look: Look) -> None:
        """It continues a track only if it is plainly that card, and lies where that one lay."""
        place = Place(complex(*seen.centre), seen.width, complex(*look.size), bool(self._zones))
        was, sameness = self._same(seen, place, look, self._tracks, seen)
        lost = [one for one in was if one.seen < look.time < one.laid.gone]
        there = [one for one in lost if place.gap(one.laid.place.at) < LIKELY]
        if there and sameness > PLAIN:
            track, laid = there[0], there[0].laid
            laid = replace(
                laid,
                visible=max(laid.visible, seen.visible),
                held=min(laid.held, seen.held),
                reads=laid.reads + 1,
            )
            track.laid = replace(laid, reading=track.reads.add(seen))
            # A better reading tells better where it came from.
            if 1 - track.laid.reading.likeliest[1] < (1 - laid.reading.likeliest[1]) / 2 - RISK:
                track.latest = seen
                self._think_again(track, look)
        else:
            since = max(self._last_look, look.time - A_MOMENT) if seen.still else look.time
            laid = Laid(
                next(self._numbers),
                place,
                seen.odds,
                since,
                seen.back,
                visible=seen.visible,
                held=seen.held,
                fresh=seen.fresh,
            )
            track = Track(replace(laid, baseline=look.time - self._woke < A_MOMENT), seen, seen, look.time)
            self._tracks.append(track)
            self._link(track, was, sameness)
            track.reads.add(seen)
            for moved in (one for one in lost if sameness > LIKELY and one not in there):
                moved.laid = replace(moved.laid, gone=look.time)
        if (seen.visible, seen.confidence) >= (track.fullest.visible, track.fullest.confidence):
            zones = self._seats_at(seen, look) if self._zones else ()
            track.fullest, track.laid = (
                seen,
                replace(track.laid, place=place, zone=zones[0] if len(zones) == 1 else None),
            )
        track.latest, track.seen = seen, look.time

    def _think_again(self, track: Track, look: Look) -> None:
        fused, earlier = replace(track.latest, reading=track.laid.reading), self._tracks.index(track)
        self._link(track, *self._same(fused, track.laid.place, look, self._tracks[:earlier], track))

    def _link(self, track: Track, was: list[Track], sameness: float) -> None:
        track.laid = replace(track.laid, was=was[0].laid.track if was else None, sameness=sameness)
        track.card = was[0].card if sameness > LIKELY else track.laid.track

    def _same(
        self, seen: Sighting, place: Place, look: Look, among: list[Track], about: Sighting | Track
    ) -> tuple[list[Track], float]:
        """The one place that decides "same card": the tracks of the likeliest, and the chance that it is."""
        options: dict[Track | None, list[Term]] = {None: []}
        for track in (track for track in among if track.laid.back == seen.back):
            likeness, gap = track.laid.reading.likeness(seen.odds), place.gap(track.laid.place.at)
            lately = look.time - track.seen < 2 * A_WHOLE_FLIP and not seen.back
            if (
                likeness > 2
                or (gap < 1 and track.laid.gone > look.time - 1)
                or (lately and likeness > _AN_INDEX)
            ):
                options[track] = [self._sameness(track, seen, place, look, again=isinstance(about, Track))]
        chances = self._scorer.choose("same", about, options)
        tracks = [track for track in chances if track]
        was = [track for track in tracks if track.card == tracks[0].card]
        return was, sum(chances[track] for track in was)

    def _sameness(self, track: Track, seen: Sighting, place: Place, look: Look, *, again: bool) -> Term:
        laid, old, new = track.laid, track.laid.reading, seen.odds
        marks = (
            math.dist(*pair) for pair in product(seen.marks, (*track.latest.marks, *track.fullest.marks))
        )
        gap, hands = (
            place.gap(laid.place.at),
            self._reaches.near(place, min(track.seen, look.time - A_MOMENT)),
        )
        nearness = [(1 - soft(place.gap(one.arm.tip)), one.arm.holding) for one in hands]
        over = (one for one in self._tracks if one.laid.since > laid.since and one.card != track.card)
        return self._scorer.term(
            "same",
            old.likeness(new) + RISK,
            back=seen.back,
            again=again,
            gap=soft(gap),
            shift=soft(gap / _AN_INDEX),
            index_shift=soft(min(marks, default=math.inf) / seen.width / _AN_INDEX),
            turn=soft(seen.turn_from(track.fullest) / _AN_INDEX),
            alike=log(old.likeness(new)),
            same_name=math.log1p(old.likeness(new)),
            same_rank=log(sum(a * b for a, b in zip(old.ranks, new.ranks, strict=True))),
            was_unread=log(1 - max(old.ranks)),
            unread=log(1 - max(new.ranks)),
            was_visible=laid.visible,
            visible=seen.visible,
            was_held=odds(laid.held),
            held=odds(seen.held),
            fresh=seen.fresh,
            lain=soft(2 * (track.seen - laid.since)),
            beside_it=track.seen == look.time,
            just_seen=track.seen == self._last_look,
            away=soft((look.time - track.seen) / 2),
            gone=laid.gone < math.inf,
            covered=any(laid.place.gap(one.laid.place.at) < LIKELY for one in over),
            reached=max((near for near, _ in nearness), default=0),
            carried_to=max((near * holding for near, holding in nearness), default=0),
            no_arms=soft((look.time - self._reaches.last_seen) / 2),
            hazy=look.hazy,
            woke=look.time - self._woke < A_MOMENT,
        )

    def _follow(self, track: Track, look: Look, is_spare: bool) -> None:
        """Notes whether it shows, and searches the arms as it comes or goes, and again a moment later."""
        laid, time = track.laid, look.time
        if track.seen < time:
            gone = laid.gone > time and (is_spare or _has_left(track.fullest, look))
            if laid.hidden > time or gone:
                laid = replace(
                    laid, hidden=min(laid.hidden, time), gone=min(laid.gone, time if gone else math.inf)
                )
        elif laid.hidden < math.inf:
            # What passed for this card while it was out of sight may now lie beside it.
            for other in (one for one in self._tracks if one.laid.was == laid.track and one.seen == time):
                self._think_again(other, look)
            laid = replace(laid, hidden=math.inf, takers=())
        clues = {"held": odds(laid.held), "visible": laid.visible, "back": laid.back}
        is_plain = laid.hands and laid.hands[0].chance > 1 - RISK
        if track.asked < laid.since + A_MOMENT * (not laid.back) and time <= laid.hidden and not is_plain:
            clues |= {
                "fresh": laid.fresh,
                "sameness": laid.sameness,
                "old": laid.sameness > PLAIN,
                "waited": soft(time - laid.since),
            }
            # If it came with no arm in view, the network could only guess from where it lies.
            is_asked = not laid.back and self._reaches.any_between(laid.since - A_MOMENT, laid.since)
            came = self._bearings.of(track, laid.since, taken=False) if is_asked else ()
            hands = self._reaches.which("brought", track, laid.place, laid.since, came, **clues)
            laid, track.asked = replace(laid, hands=hands, came=came), time
        if not laid.back and any(
            track.asked < at <= time for at in (laid.gone, laid.hidden + 2 * A_MOMENT, laid.gone + A_MOMENT)
        ):
            left = max(laid.hidden, min(laid.gone, time) - 1)
            clues |= {
                "gone": laid.gone <= time,
                "unseen": soft(min(laid.gone, time) - laid.hidden),
                "waited": soft(time - left),
            }
            taken_by = self._bearings.of(track, left, taken=True)
            takers = self._reaches.which("took", track, laid.place, left, taken_by, **clues)
            laid, track.asked = replace(laid, takers=takers), time
        track.laid, track.asked = laid, math.inf if laid.back and laid.gone <= time else track.asked


def _has_left(card: Sighting, look: Look) -> bool:
    """Only table shows where it lay."""
    is_bare = not look.hazy and look.bare is not None and look.bare(card)
    return is_bare and not any(sighting.covers(card.centre) for sighting in look.sightings)
