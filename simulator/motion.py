"""Cards and hands that move, and what covers what. Lengths are in card widths, and times in seconds."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from referee.cards import Card
from simulator.limbs import Grip
from simulator.seating import Point

HAND_SIZE = 1.25
INDICES = ((-0.4, -0.5), (0.4, 0.5))
_MIRRORED_INDICES = tuple((-x, y) for x, y in INDICES)
_INDEX_RADIUS = 0.06


class Pose(NamedTuple):
    """A card's centre, or a hand's fingertips with the arm running along `angle`."""

    x: float
    y: float
    angle: float = 0.0
    up: bool = True
    speed: float = 0.0
    height: float = 0.0

    def points(self, offsets: Sequence[Point]) -> list[Point]:
        x, y, cos, sin = self.x, self.y, math.cos(self.angle), math.sin(self.angle)
        return [(x + u * cos - v * sin, y + u * sin + v * cos) for u, v in offsets]


class Piece:
    """A card, or the hand of `seat` if there is no `card`. While it rests, `at` gives the very same pose."""

    def __init__(self, card: Card | None, seat: int, time: float, pose: Pose) -> None:
        self.card, self.seat = card, seat
        self.enters, self.leaves = time, math.inf
        self.laid_up = pose.up
        self._times, self._poses, self._arcs = [time], [pose], [0.0]
        self.origin = self
        """The piece that this very card was when it was laid."""
        self.movers: list[tuple[float, float, Piece]] = []
        """From when and until when each hand has moved this card."""
        self.taken = math.inf
        """When it is gathered, or taken back."""
        self.left = False
        self.grip: Grip = "pinch"
        self.shoulder: Point | None = None

    @staticmethod
    def stack(seat: int, pose: Pose) -> "Piece":
        """A stack is one back, whose face never shows."""
        return Piece(Card(2, "C"), seat, -math.inf, pose._replace(up=False))

    @property
    def last(self) -> Pose:
        return self._poses[-1]

    @property
    def rests(self) -> float:
        """When the last of its movements so far is over."""
        return self._times[-1]

    def move(self, start: float, end: float, pose: Pose, arc: float = 0.0) -> None:
        """It rises by `arc` on its way."""
        self._arcs += [0.0, arc]
        self._times += [max(start, self._times[-1]), max(end, self._times[-1])]
        self._poses += [self.last, pose]

    def at(self, time: float) -> Pose:
        if time >= self._times[-1]:
            return self._poses[-1]
        step = bisect_right(self._times, time)
        old, new = self._poses[step - 1], self._poses[step]
        if old is new:
            return old
        seconds = self._times[step] - self._times[step - 1]
        part = (time - self._times[step - 1]) / seconds
        eased, pace = part * part * (3 - 2 * part), 6 * part * (1 - part) / seconds
        across, down = new.x - old.x, new.y - old.y
        return Pose(
            old.x + across * eased,
            old.y + down * eased,
            old.angle + (new.angle - old.angle) * eased,
            new.up if part > 0.4 else old.up,
            math.hypot(across, down) * pace,
            old.height + (new.height - old.height) * eased + 4 * self._arcs[step] * eased * (1 - eased),
        )


Placed = tuple[Piece, Pose]


def placed(pieces: Sequence[Piece], time: float) -> list[Placed]:
    return [(piece, piece.at(time)) for piece in pieces if piece.enters <= time < piece.leaves]


def is_holding(hand: Piece, pieces: Sequence[Placed], time: float) -> bool:
    return any(
        by is hand and start <= time <= end and (pose.speed or pose.height)
        for piece, pose in pieces
        for start, end, by in piece.movers
    )


def covers(card: Pose, above: Sequence[Placed]) -> list[Placed]:
    """Those of the pieces above a card that are near enough to hide any of it."""
    near, x, y = [], card.x, card.y
    for one in above:
        piece, pose = one
        across, down = x - pose[0], y - pose[1]
        if piece.card:
            if across * across + down * down < 2.6:
                near.append(one)
        else:
            cos, sin = math.cos(pose[2]), math.sin(pose[2])
            if -1.45 < down * cos - across * sin < 1.45 and across * cos + down * sin > -0.85:
                near.append(one)
    return near


def in_view(points: Sequence[Point], above: Sequence[Placed], margin: float = 0.0) -> list[Point]:
    clear = list(points)
    for piece, (x, y, angle, *_) in reversed(above):  # a hand often hides them all
        if not clear:
            break
        cos, sin = math.cos(angle), math.sin(angle)
        # A hand is as good as a long box: the arm runs out of the picture.
        start, end, half = (-0.5, 0.5, 0.7) if piece.card else (0.05, 20.0, 0.46 * HAND_SIZE)
        start, end, half = start - margin, end + margin, half + margin
        clear = [
            (u, v)
            for u, v in clear
            if not (
                start < (u - x) * cos + (v - y) * sin < end and -half < (v - y) * cos - (u - x) * sin < half
            )
        ]
    return clear


def indices(card: Pose, mirrored: bool = False) -> list[Point]:
    return card.points(_MIRRORED_INDICES if mirrored else INDICES)


def indices_in_view(card: Pose, above: Sequence[Placed], mirrored: bool = False) -> list[Point]:
    return in_view(indices(card, mirrored), above, _INDEX_RADIUS)
