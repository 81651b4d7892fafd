"""What a card reader would make of the children's table, without drawing it."""

from dataclasses import dataclass
from itertools import cycle
from random import Random
from typing import NamedTuple
from weakref import WeakKeyDictionary

from referee.cards import JOKER, RANK_CODES, SUITS, Card
from simulator.children import Scene
from simulator.motion import Piece, Placed, Pose, covers, in_view, indices_in_view
from simulator.seating import Point

# Card widths a second.
_SMEARED = 2.5
_LOST = 6.0

_CORNERS = ((-0.5, -0.7), (0.5, -0.7), (0.5, 0.7), (-0.5, 0.7))
_PATCHES = tuple((x, y) for x in (-0.33, 0, 0.33) for y in (-0.52, -0.17, 0.17, 0.52))
_NOISE = 4999  # drawn once and used in turn, since drawing them is the slowest part of a look
_PEEPING = 0.3  # with less than this in view, the reader finds an index but no card round it


@dataclass(frozen=True)
class ReaderErrors:
    flicker: float = 0.02
    """The chance that a readable card is unreadable for one look."""
    unreadable: float = 0.0225
    """... or for as long as it lies still."""
    misread: float = 1 / 1800
    """The chance that it is read as another card for as long as it lies still."""
    jitter: float = 0.015
    """The standard deviation of each corner of an outline, in card widths."""
    covered_jitter: float = 0.05
    unreadable_joker: float = 0.21


MEASURED = ReaderErrors()
FLAWLESS = ReaderErrors(0, 0, 0, 0, 0, 0)


class Glimpse(NamedTuple):
    """The fields of the reader's sighting, in card widths."""

    outline: list[Point]
    card: Card | None
    back: bool
    visible: float
    marks: list[Point]


@dataclass
class _Resting:
    pose: Pose
    reading: Card | None
    above: list[Placed] | None = None
    glimpse: Glimpse | None = None


class Glimpser:
    """Like the real eye, it reads a card afresh only when something on or near it has moved."""

    def __init__(self, seed: int, errors: ReaderErrors = MEASURED) -> None:
        self._random, self._errors = Random(f"reader {seed}"), errors
        self._noise = cycle([self._random.gauss(0, 1) for _ in range(_NOISE)])
        self._resting: dict[Piece, _Resting] = {}
        self.steady_errors: WeakKeyDictionary[Piece, Card | None] = WeakKeyDictionary()
        """The faces that were misread, or unreadable, somewhere that they came to rest."""

    def glimpses(self, scene: Scene) -> list[Glimpse]:
        found, resting = [], {}
        for level, (piece, pose) in enumerate(scene.pieces):
            if not piece.card or pose.speed > _LOST:
                continue
            above = covers(pose, scene.pieces[level + 1 :])
            if pose.speed:
                glimpse = self._read(pose, above, piece.card if pose.speed < _SMEARED else None)
            else:
                known = self._resting.get(piece)
                resting[piece] = known if known and known.pose is pose else self._settle(piece, pose)
                glimpse = self._read_again(resting[piece], above)
            if glimpse:
                found.append(glimpse)
        self._resting = resting
        return found

    def _settle(self, piece: Piece, pose: Pose) -> _Resting:
        assert piece.card
        luck, errors = self._random.random(), self._errors
        unreadable = errors.unreadable_joker if piece.card == JOKER else errors.unreadable
        if not pose.up or luck >= errors.misread + unreadable:
            return _Resting(pose, piece.card)
        reading = self._mistake(piece.card) if luck < errors.misread else None
        self.steady_errors[piece] = self.steady_errors.get(piece) or reading
        return _Resting(pose, reading)

    def _mistake(self, card: Card) -> Card:
        """A reader gets the rank wrong or the suit, and hardly ever both."""
        if card != JOKER and self._random.random() < 0.5:
            return Card(card.rank, self._random.choice([suit for suit in SUITS if suit != card.suit]))
        return Card(self._random.choice([rank for rank in RANK_CODES if rank != card.rank]), card.suit or "S")

    def _read_again(self, card: _Resting, above: list[Placed]) -> Glimpse | None:
        if self._random.random() < self._errors.flicker:
            return self._read(card.pose, above, None)
        if above != card.above:
            card.above, card.glimpse = above, self._read(card.pose, above, card.reading)
        return card.glimpse

    def _read(self, pose: Pose, above: list[Placed], reading: Card | None) -> Glimpse | None:
        visible = len(in_view(pose.points(_PATCHES), above)) / len(_PATCHES) if above else 1.0
        marks = indices_in_view(pose, above) if pose.up and pose.speed < _SMEARED else []
        if not marks and visible <= (0.5 if pose.up else _PEEPING):
            return None
        errors = self._errors
        jitter = errors.jitter if visible > 0.9 else errors.covered_jitter
        if visible < _PEEPING:
            visible, jitter = 0.0, 2 * jitter
        outline = self._shaken(pose.points(_CORNERS), jitter)
        return Glimpse(
            outline, reading if marks else None, not pose.up, visible, self._shaken(marks, errors.jitter / 2)
        )

    def _shaken(self, points: list[Point], deviation: float) -> list[Point]:
        noise = self._noise
        return [(x + deviation * next(noise), y + deviation * next(noise)) for x, y in points]
