"""What a card reader would make of the children's table, without drawing it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import cycle
from random import Random
from typing import NamedTuple
from weakref import WeakKeyDictionary

from referee.cards import JOKER, RANK_CODES, SUITS, Card
from referee.inference.reading import SURE, Reading
from simulator.children import Scene
from simulator.motion import Piece, Placed, Pose, covers, in_view, indices_in_view
from simulator.recorded import NOTHING, Kind, draw_reading, worse
from simulator.seating import Point

# Card widths a second.
_BLURRED = 1.0
_SMEARED = 2.5
_LOST = 6.0

_CORNERS = ((-0.5, -0.7), (0.5, -0.7), (0.5, 0.7), (-0.5, 0.7))
_PATCHES = tuple((x, y) for x in (-0.33, 0, 0.33) for y in (-0.52, -0.17, 0.17, 0.52))
_NOISE = 4999  # drawn once and used in turn, since drawing them is the slowest part of a look
_PEEPING = 0.3  # with less than this in view, the reader finds an index but no card round it
_WHOLE = 0.9
_LOST_IN_HAZE = 0.5  # of cards
_HARD_TO_SEE = 0.95  # of the backs that are much like the table
_UNREADABLE, _UNREADABLE_JOKER, _MISREAD = 0.0225, 0.21, 1 / 1800


@dataclass(frozen=True)
class ReaderErrors:
    """Faces get the real reader's recorded odds, or bare names given a rate of unread or misread cards."""

    flicker: float = 0.02
    """The chance that a readable card is read badly for one look."""
    unreadable: float | None = None
    """The chance that it is unreadable for as long as it lies still."""
    misread: float | None = None
    """The chance that it is read as another card for as long as it lies still."""
    jitter: float = 0.015
    """The standard deviation of each corner of an outline, in card widths."""
    covered_jitter: float = 0.05
    unreadable_joker: float | None = None
    missed_back: float = 0.0
    """The chance that a back is not seen for as long as it lies still."""
    missed_face: float = 0.0
    faint_backs: float = 0.0
    """The chance that nearly all of a game's backs are missed."""
    missed_hand: float = 0.0
    """In each look."""
    merged_hands: float = 0.0
    """The chance, in each look, that two arms that touch pass for one."""
    hand_jitter: float = 0.0
    doubt: float = 0.0
    """The spread of the eye's log odds, on whether a card is held and a hand is holding one."""
    in_passing: float = 0.0
    """The chance, in each look, that a card is read though it is moving fast."""

    @property
    def recorded(self) -> bool:
        return self.unreadable is None and self.misread is None and self.unreadable_joker is None


MEASURED = ReaderErrors(
    missed_back=0.1,
    faint_backs=0.1,
    missed_hand=0.1,
    merged_hands=0.2,
    hand_jitter=0.15,
    doubt=1.5,
    in_passing=0.05,
)
FLAWLESS = ReaderErrors(0, 0, 0, 0, 0, 0)


class Glimpse(NamedTuple):
    """The fields of the reader's sighting, in card widths."""

    outline: list[Point]
    card: Card | None
    back: bool
    visible: float
    marks: list[Point]
    reading: Reading | None = None
    still: bool = False
    held: float = 0.0
    fresh: float = 1.0


_Read = Reading | Card | None
"""Odds, or a bare name, or no name."""


@dataclass(slots=True)
class _Resting:
    piece: Piece
    pose: Pose
    whole: _Read
    missed: bool
    patches: list[Point]
    since: float
    above: list[Placed] | None = None
    glimpse: Glimpse | None = None
    covered: dict[tuple[float, int], Reading] = field(default_factory=dict)
    """By the share of the card in view, and the number of its indices."""


class Glimpser:
    """Like the real eye, it reads a card afresh only when something on or near it has moved."""

    def __init__(self, seed: int, errors: ReaderErrors = MEASURED, mirrored: bool = False) -> None:
        self._random, self._errors, self._mirrored = Random(f"reader {seed}"), errors, mirrored
        self._noise = noise(self._random)
        self._recorded = errors.recorded
        self._missed_back = _HARD_TO_SEE if self._happens(errors.faint_backs) else errors.missed_back
        self._resting: dict[Piece, _Resting] = {}
        self._pieces: list[Placed] = []
        self.steady_errors: WeakKeyDictionary[Piece, Card | None] = WeakKeyDictionary()
        """The faces that were confidently misread, or had no name, somewhere that they came to rest."""

    def glimpses(self, scene: Scene, hazy: bool = False) -> list[Glimpse]:
        found, resting, pieces = [], {}, scene.pieces
        unchanged, self._pieces = pieces == self._pieces, pieces
        luck, flicker = self._random.random, self._errors.flicker
        for level, (piece, pose) in enumerate(pieces, 1):
            if not piece.card or pose.speed > _LOST:
                continue
            if pose.speed:
                if pose.speed > _BLURRED and not self._happens(self._errors.in_passing):
                    continue
                glimpse = self._in_passing(piece.card, pose, covers(pose, pieces[level:]), hazy)
                glimpse = glimpse and glimpse._replace(held=self._held(pose, True), fresh=self._fresh(0))
            else:
                card = self._resting.get(piece)
                resting[piece] = card = (
                    card if card and card.pose is pose else self._settle(piece, pose, scene.time)
                )
                if card.missed:
                    continue
                above = card.above if unchanged and card.above is not None else covers(pose, pieces[level:])
                if hazy or (pose.up and luck() < flicker):
                    glimpse, self._pieces = (
                        self._as_it_lies(self._badly(card, above, hazy), card, above, scene.time),
                        [],
                    )
                else:
                    if above != card.above:
                        glimpse = self._at_rest(card, above)
                        if not (glimpse and card.glimpse and _looks_alike(glimpse, card.glimpse)):
                            card.glimpse = self._as_it_lies(glimpse, card, above, scene.time)
                        card.above = above
                    glimpse = card.glimpse
            if glimpse:
                found.append(glimpse)
        self._resting = resting
        return found

    def _as_it_lies(
        self, glimpse: Glimpse | None, card: _Resting, above: list[Placed], time: float
    ) -> Glimpse | None:
        touched, lain = any(not piece.card for piece, _ in above), time - card.since
        still = lain > 0 and card.glimpse is not None
        return glimpse and glimpse._replace(
            still=still, held=self._held(card.pose, touched), fresh=self._fresh(lain)
        )

    def _held(self, pose: Pose, touched: bool) -> float:
        usual = 1.0 if pose.height > 0.2 else min(0, pose.speed - 2) if touched else -5.0
        return chance_of(usual + self._errors.doubt * next(self._noise))

    def _fresh(self, lain: float) -> float:
        return min(
            1.0, max(0.0, 0.3 + 0.7 * math.exp(-lain) - 0.2 * self._errors.doubt * abs(next(self._noise)))
        )

    def _settle(self, piece: Piece, pose: Pose, time: float) -> _Resting:
        assert piece.card
        if not self._recorded:
            whole: _Read = self._name(piece, pose)
        else:
            whole = draw_reading(piece.card, "plain", self._random) if pose.up else None
            self._note(piece, whole, lasting=True)
        missed = self._happens(self._errors.missed_face if pose.up else self._missed_back)
        return _Resting(piece, pose, whole, missed, pose.points(_PATCHES), time)

    def _name(self, piece: Piece, pose: Pose) -> Card | None:
        assert piece.card
        luck, errors = self._random.random(), self._errors
        misread, unreadable = _given(errors.misread, _MISREAD), _given(errors.unreadable, _UNREADABLE)
        if piece.card == JOKER:
            unreadable = _given(errors.unreadable_joker, _UNREADABLE_JOKER)
        if not pose.up or luck >= misread + unreadable:
            return piece.card
        name = self._mistake(piece.card) if luck < misread else None
        self.steady_errors[piece] = self.steady_errors.get(piece) or name
        return name

    def _mistake(self, card: Card) -> Card:
        """A reader gets the rank wrong or the suit, and hardly ever both."""
        if card != JOKER and self._random.random() < 0.5:
            return Card(card.rank, self._random.choice([suit for suit in SUITS if suit != card.suit]))
        return Card(self._random.choice([rank for rank in RANK_CODES if rank != card.rank]), card.suit or "S")

    def _note(self, piece: Piece, reading: Reading | None, lasting: bool) -> None:
        if reading and piece.card and (name := reading.name) != piece.card:
            misread = name not in (None, Card(piece.card.rank))
            if misread or lasting:
                self.steady_errors[piece] = self.steady_errors.get(piece) or (name if misread else None)

    def _at_rest(self, card: _Resting, above: list[Placed]) -> Glimpse | None:
        visible, marks = self._view(card.pose, above, card.patches)
        read, true = card.whole, card.piece.card
        if isinstance(read, Reading) and true and marks and visible < _WHOLE:
            cover = visible, len(marks)
            if cover not in card.covered:
                card.covered[cover] = worse(true, read, draw_reading(true, "covered", self._random))
            read = card.covered[cover]
            if not any(pose.speed for _, pose in above):
                self._note(card.piece, read, lasting=all(piece.card for piece, _ in above))
        return self._glimpse(card.pose, visible, marks, read)

    def _badly(self, card: _Resting, above: list[Placed], hazy: bool) -> Glimpse | None:
        if hazy and self._happens(_LOST_IN_HAZE):
            return None
        read, true = None, card.piece.card
        if isinstance(card.whole, Reading) and true:
            read = worse(true, card.whole, draw_reading(true, "moving", self._random))
        return self._glimpse(card.pose, *self._view(card.pose, above, card.patches), read)

    def _in_passing(self, card: Card, pose: Pose, above: list[Placed], hazy: bool) -> Glimpse | None:
        if (hazy and self._happens(_LOST_IN_HAZE)) or (not pose.up and self._happens(self._missed_back)):
            return None
        visible, marks = self._view(pose, above)
        kind: Kind = "moving" if hazy or pose.speed > _BLURRED else "plain"
        read = draw_reading(card, kind, self._random) if self._recorded and marks else card
        return self._glimpse(pose, visible, marks, read)

    def _view(
        self, pose: Pose, above: list[Placed], patches: list[Point] | None = None
    ) -> tuple[float, list[Point]]:
        visible = len(in_view(patches or pose.points(_PATCHES), above)) / len(_PATCHES) if above else 1.0
        legible = pose.up and pose.speed < _SMEARED
        return visible, indices_in_view(pose, above, self._mirrored) if legible else []

    def _glimpse(self, pose: Pose, visible: float, marks: list[Point], read: _Read) -> Glimpse | None:
        if not marks and visible <= (0.5 if pose.up else _PEEPING):
            return None
        errors = self._errors
        jitter = errors.jitter if visible > _WHOLE else errors.covered_jitter
        if visible < _PEEPING:
            visible, jitter = 0.0, 2 * jitter
        outline, marks = self._shaken(pose.points(_CORNERS), jitter), self._shaken(marks, errors.jitter / 2)
        if not marks:
            read = NOTHING if self._recorded and pose.up else None
        if not isinstance(read, Reading):
            return Glimpse(outline, read, not pose.up, visible, marks)
        card, chance = read.likeliest
        return Glimpse(outline, card if chance >= SURE else None, False, visible, marks, read)

    def _shaken(self, points: list[Point], deviation: float) -> list[Point]:
        shake = self._noise
        return [(x + deviation * next(shake), y + deviation * next(shake)) for x, y in points]

    def _happens(self, chance: float) -> bool:
        return chance > 0 and self._random.random() < chance


def _looks_alike(one: Glimpse, other: Glimpse) -> bool:
    same = (one.card, len(one.marks), one.visible == 1) == (other.card, len(other.marks), other.visible == 1)
    return same and abs(one.visible - other.visible) < _PEEPING


def chance_of(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


def noise(random: Random) -> Iterator[float]:
    return cycle([random.gauss(0, 1) for _ in range(_NOISE)])


def _given(rate: float | None, usual: float) -> float:
    return usual if rate is None else rate
