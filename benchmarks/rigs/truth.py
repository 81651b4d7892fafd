"""What the simulator knows: which card each sighting is of, whose each arm is, and so what is right."""

import cmath
import math
from collections.abc import Callable, Collection, Hashable, Sequence
from functools import lru_cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from referee.inference.evidence import Evidence
from referee.inference.faces import Face
from referee.inference.observations import Arm
from referee.inference.plays import Plays
from referee.inference.stories import Story
from simulator.children import Scene, TrueFlip
from simulator.motion import Piece, Pose, covers, in_view
from simulator.seating import Point, Seating
from vision.arrays import Array
from vision.happenings import Stay
from vision.reading.sighting import Sighting
from vision.tracking.reaches import Moment
from vision.tracking.tracker import Look
from vision.tracking.tracks import Track

_PATCHES = tuple((x, y) for x in (-0.33, 0, 0.33) for y in (-0.52, 0, 0.52))

_Move = tuple[float, float, Piece]
"""From when, until when, and by which hand."""


class Seen(NamedTuple):
    """A true card, as it was when it was sighted."""

    piece: Piece
    pose: Pose
    time: float

    @property
    def is_aside(self) -> bool:
        """In a hand, a stack or a won pile."""
        piece, pose = self.piece, self.pose
        at_home = self.time > piece.taken and math.dist(pose[:2], piece.last[:2]) < 0.5
        return piece.enters == -math.inf or piece.origin is not piece or pose.height > 0.25 or at_home

    @property
    def is_played(self) -> bool:
        """It lies where it was put, or is about to."""
        return not self.is_aside and self.time < self.piece.taken + 0.5 and self.pose.speed < 2

    @property
    def may_be_played(self) -> bool:
        """No harm comes of counting a card that is on its way to the table, or is being dragged off it."""
        has_left_the_hand = any(start <= self.time for start, *_ in self.piece.movers)
        return has_left_the_hand and not self._replace(pose=self.pose._replace(height=0)).is_aside


class Play(NamedTuple):
    piece: Piece
    turn: float
    """Its flip's place in the order of flips."""
    is_needed: bool
    """A story that leaves this card out is wrong."""


class Truth:
    """Each kind of choice has a method of its name, which picks out the right options."""

    def __init__(self, to_pixels: Callable[[float], Array]) -> None:
        self._to_pixels = to_pixels
        self._tracks: dict[int, Seen | None] = {}
        self._followed: list[Track] = []
        self._sightings: WeakKeyDictionary[Sighting, Seen | None] = WeakKeyDictionary()
        self._first_rests: dict[Piece, int] = {}
        self._hands: dict[complex, Piece | None] = {}  # by the tip of the arm that was seen
        self._flips: dict[Piece, TrueFlip] = {}
        self.plays = lru_cache(maxsize=1)(self._plays)
        self._scene, self._to_table = Scene(0.0, [], None), np.eye(3)

    def see(self, scene: Scene, look: Look) -> None:
        if scene.flip and scene.flip is not self._scene.flip:
            self._flips |= dict.fromkeys(
                (*scene.flip.pieces, *filter(None, [scene.flip.misplayed])), scene.flip
            )
        warp = np.eye(3) if look.warp is None else np.vstack([look.warp, (0, 0, 1)])
        self._scene, self._to_table = scene, np.linalg.solve(self._to_pixels(scene.time), warp)
        self._hands |= {arm.tip: self._hand(arm) for arm in look.arms}

    def settle(self) -> None:
        """Call once the tracker has had the look. A card that was on its way may have come to rest."""
        now = self._scene.time
        self._followed = [track for track in self._followed if now - track.seen < 1]
        for track in (track for track in self._followed if track.seen == now):
            old, new = self._tracks[track.laid.track], self._sighted(track.latest)
            if new and not (old and old.is_played):
                new = Seen(new.piece, new.piece.at(now), now)
                if new.is_played and (not old or old.piece is new.piece):
                    self._note(track.laid.track, new)

    def same(self, about: Sighting | Track, options: Collection[Track | None]) -> list[Hashable]:
        def is_it(track: Track) -> bool:
            old = self._first_seen(track)
            if old and new:
                return old.piece.origin is new.piece.origin
            return old is new and sighting.distance_to(track.latest) < 0.3

        sighting = about.latest if isinstance(about, Track) else about
        new = self._first_seen(about) if isinstance(about, Track) else self._sighted(sighting)
        return [track for track in options if track and is_it(track)] or [None]

    def brought(self, track: Track, options: Collection[Moment | None]) -> list[Hashable]:
        return self._moments(self._bringing(track), options)

    def took(self, track: Track, options: Collection[Moment | None]) -> list[Hashable]:
        return self._moments(self._taking(track), options)

    def bearing(self, track: Track, seating: Seating, *, taken: bool) -> complex | None:
        """In pixels, from a card to the shoulder of whoever moved it."""
        move = self._taking(track) if taken else self._bringing(track)
        return move and self._pixel(seating.seats[move[2].seat - 1].shoulder) - track.laid.place.at

    def arm(self, arm: Arm, options: Collection[int | None]) -> list[Hashable]:
        hand = self._hands[arm.tip]
        return [hand.seat if hand and hand.seat in options else None]

    def in_play(self, face: Face, _: object) -> list[Hashable]:
        seen = self._tracks[face.laid.track]
        return [bool(seen and not seen.is_aside)]

    def laid(self, stay: Stay, _: object) -> list[Hashable]:
        firsts = {*self._first_rests.values()}
        return [any(laid.track in firsts for laid in stay.tracks)]

    def gathering(self, faces: Sequence[Face], options: Collection[int | None]) -> list[Hashable]:
        flips = {id(flip): flip for flip in map(self._flip_of, faces) if flip}
        if len(flips) != 1:
            return []
        flip = flips.popitem()[1]
        is_taken = flip.pieces[0].taken < self._scene.time
        return [flip.gatherer if is_taken and flip.gatherer in options else None]

    def play(self, about: tuple[Plays, Face], _: object) -> list[Hashable]:
        return [about[1] in self.plays(about[0]) or self._is_a_slip(about[1])]

    def slip(self, about: tuple[Plays, Face], _: object) -> list[Hashable]:
        return [True] if self._is_a_slip(about[1]) else [False] * (about[1] in self.plays(about[0]))

    def whose(self, about: tuple[Plays, Face], options: Collection[int]) -> list[Hashable]:
        play = self.plays(about[0]).get(about[1])
        return [seat for seat in options if play and seat == play.piece.seat]

    def seating(self, about: tuple[Plays, Face, Face], options: Collection[Hashable]) -> list[Hashable]:
        one, other = map(self.plays(about[0]).get, about[1:])
        if not (one and other and one.turn == other.turn and one.piece.seat != other.piece.seat):
            return []
        return [seats for seats in options if seats == (one.piece.seat, other.piece.seat)]

    def story(self, evidence: Evidence, options: Collection[Story]) -> list[Hashable]:
        plays, now = self.plays(evidence.plays), self._scene.time
        needed = {play.piece for play in plays.values() if play.is_needed}

        def is_right(story: Story) -> bool:
            told = [
                (nth, seat, plays.get(face)) for nth, flip in enumerate(story.flips) for seat, face in flip
            ]
            true = [(nth, play) for nth, seat, play in told if play and play.piece.seat == seat]
            pieces, turns = {play.piece for _, play in true}, sorted({play.turn for _, play in true})
            if (
                len(pieces) < len(told)
                or needed - pieces
                or any(turns.index(p.turn) != nth for nth, p in true)
            ):
                return False
            if story.state == "whole":
                return story.winners == self._flips[true[0][1].piece].turn.best
            is_over = len(turns) > 1 or all(now > piece.taken + 0.5 for piece in pieces)
            return story.state != ("begun" if is_over else "lost")

        return [*filter(is_right, options)]

    def harmless(self, evidence: Evidence, right: list[Story], options: Collection[Story]) -> list[Story]:
        """The stories that lead to the right ruling, or rightly to none."""
        plays = self.plays(evidence.plays)

        def ruling(story: Story) -> object:
            return story.winners and (
                story.winners,
                {play and play.piece for play in map(plays.get, story.faces)},
            )

        true = [*map(ruling, right)]
        return [story for story in options if ruling(story) in true]

    def _plays(self, moment: Plays) -> dict[Face, Play]:
        """The faces that may stand for a card of a flip that has not had its turn."""
        had = {
            seen.piece.origin for f in moment.faces.old if f.played and (seen := self._tracks[f.laid.track])
        }
        plays = {}
        for face in moment.faces.new:
            seen, flip = self._tracks[face.laid.track], self._flip_of(face)
            if seen and flip and seen.pose.up and seen.may_be_played and seen.piece not in had:
                is_lone = seen.piece is flip.misplayed and flip.fault == "lone-card"
                if seen.piece is not flip.misplayed or is_lone or self._scene.time < seen.piece.taken + 0.5:
                    plays[face] = Play(
                        seen.piece, flip.begun - is_lone, seen.is_played and not had & {*flip.pieces}
                    )
        # Of the faces of one card, one that was read stands for it better than one that was not.
        read = {play.piece for face, play in plays.items() if face.name == play.piece.card}
        needed = {play.piece for play in plays.values() if play.is_needed}
        return {
            face: play._replace(is_needed=play.piece in needed)
            for face, play in plays.items()
            if face.name == play.piece.card or play.piece not in read
        }

    def _is_a_slip(self, face: Face) -> bool:
        seen, last = self._tracks[face.laid.track], self._scene.flip
        lies = seen and seen.is_played and seen.pose.up and seen.piece.laid_up and not self._flip_of(face)
        return bool(seen and last and lies and seen.piece.enters >= last.begun)

    def _first_seen(self, track: Track) -> Seen | None:
        if track.laid.track not in self._tracks:
            self._note(track.laid.track, self._sighted(track.latest))
            self._followed.append(track)
        return self._tracks[track.laid.track]

    def _note(self, track: int, seen: Seen | None) -> None:
        self._tracks[track] = seen
        if seen and seen.is_played and seen.pose.up == seen.piece.laid_up:
            self._first_rests.setdefault(seen.piece, track)

    def _sighted(self, sighting: Sighting) -> Seen | None:
        if sighting not in self._sightings:
            self._sightings[sighting] = self._card(sighting)
        return self._sightings[sighting]

    def _flip_of(self, face: Face) -> TrueFlip | None:
        seen = self._tracks[face.laid.track]
        return seen and self._flips.get(seen.piece.origin)

    def _bringing(self, track: Track) -> _Move | None:
        seen = self._first_seen(track)
        moves = [move for move in seen.piece.movers if move[0] <= seen.time] if seen else []
        return max(moves, key=lambda move: move[0], default=None)

    def _taking(self, track: Track) -> _Move | None:
        seen, now = self._tracks[track.laid.track], self._scene.time
        moves = (m for m in seen.piece.movers if m[1] > track.seen + 0.05 and m[0] < now) if seen else ()
        return next(iter(moves), None)

    def _moments(self, move: _Move | None, options: Collection[Moment | None]) -> list[Hashable]:
        def is_it(moment: Moment) -> bool:
            hand = self._hands[moment.arm.tip]
            return bool(
                move and hand and hand.seat == move[2].seat and move[0] - 0.4 <= moment.time <= move[1] + 0.6
            )

        return [moment for moment in options if moment and is_it(moment)] or [None]

    def _pixel(self, point: Point) -> complex:
        x, y, depth = np.linalg.solve(self._to_table, (*point, 1)).tolist()
        return complex(x / depth, y / depth)

    def _point(self, pixel: complex) -> complex:
        x, y, depth = (self._to_table @ (pixel.real, pixel.imag, 1)).tolist()
        return complex(x / depth, y / depth)

    def _hand(self, arm: Arm) -> Piece | None:
        tip, misfits = self._point(arm.tip), dict[Piece | None, float]({None: 2.2})
        for piece, pose in (one for one in self._scene.pieces if not one[0].card):
            turn = abs(cmath.phase(arm.way / cmath.rect(1, pose.angle)))
            misfits[piece] = abs(tip - complex(*pose[:2])) + 1.3 * turn
        return min(misfits, key=misfits.__getitem__)

    def _card(self, sighting: Sighting) -> Seen | None:
        at, pieces, best, least = self._point(complex(*sighting.centre)), self._scene.pieces, None, 1.3
        for level, (piece, pose) in enumerate(pieces, 1):
            gap = abs(at - complex(*pose[:2]))
            if piece.card and pose.up != sighting.back and gap < 1.6:
                visible = len(in_view(pose.points(_PATCHES), covers(pose, pieces[level:]))) / len(_PATCHES)
                misfit = gap + 0.6 * abs(visible - sighting.visible) + 0.3 * (not visible)
                if name := sighting.odds.name:
                    misfit += -0.6 if piece.card.is_a(name) else 0.3
                if misfit < least:
                    best, least = Seen(piece, pose, self._scene.time), misfit
        return best
