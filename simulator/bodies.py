"""Each person's two arms: where they join the body, where they rest, and which is free."""

import cmath
import math
from random import Random

from referee.cards import FULL_DECK
from simulator.habits import Habits
from simulator.limbs import Grip
from simulator.motion import Piece, Placed, Pose, placed
from simulator.seating import Point, Seating

PARENT = 0
"""In place of a seat."""


class Bodies:
    def __init__(self, seating: Seating, habits: Habits, random: Random) -> None:
        self._habits, self._random, self._half = habits, random, random.uniform(0.3, 1.3)
        self.hands: list[Piece] = []
        """One for each movement."""
        # With zones the stacks are out of play, and a film draws them as part of the table.
        seats = [] if seating.zones else list(enumerate(seating.seats, 1))
        self.stacks = [Piece.stack(number, Pose(*seat.stack, seat.angle)) for number, seat in seats]
        self._rests: dict[tuple[int, bool], Piece] = {}
        self._left_handed: dict[int, bool] = {}
        self._in_view: list[Piece] = []
        self.fans: dict[int, list[Piece]] = {}
        middle, chests = (
            complex(seating.width, seating.height) / 2,
            [complex(*s.shoulder) for s in seating.seats],
        )
        for number, seat in enumerate(seating.seats, 1):
            self._left_handed[number] = not seating.dealer and random.random() < 0.3
            rests = bool(seat.rest) and not seating.dealer and random.random() < habits.resting
            self._seat(
                number,
                chests[number - 1],
                middle,
                seat.rest or _xy((chests[number - 1] + complex(*seat.stack)) / 2),
                seat.stack if rests else None,
            )
        edges = [
            middle + way * (half + 3)
            for way, half in zip((1, -1, 1j, -1j), (middle.real,) * 2 + (middle.imag,) * 2, strict=True)
        ]
        free = max(edges, key=lambda edge: min(abs(edge - chest) for chest in chests))
        inwards = (middle - free) / abs(middle - free)
        self.mug_spot = _xy(free + 3.6 * inwards + 1.5j * inwards) if seats and len(seats) < 4 else None
        self._left_handed[PARENT] = False
        self._seat(PARENT, free, middle, _xy(free + 2 * inwards), None)

    def at(self, time: float) -> list[Placed]:
        busy = placed(self.hands, time)
        arms = {(hand.seat, hand.left) for hand, _ in busy}
        return [(hand, hand.at(time)) for hand in self._in_view if (hand.seat, hand.left) not in arms] + busy

    def reach(self, time: float, seat: int, grip: Grip) -> Piece:
        """The hand that this person uses, unless it has just begun something else."""
        left = self._left_handed[seat] != (self._random.random() < self._habits.other_hand)
        left ^= any((one.seat, one.left) == (seat, left) and one.leaves > time + 0.4 for one in self.hands)
        rest = self._rests[seat, left]
        before = [
            one
            for one in self.hands
            if (one.seat, one.left) == (seat, left) and one.enters <= time < one.leaves
        ]
        start = (
            before[-1].at(time)._replace(speed=0.0)
            if before and before[-1].leaves <= time + 0.4
            else rest.last
        )
        if start is not rest.last:  # it turns back before it is home
            before[-1].leaves = time
        hand = Piece(None, seat, time, start)
        hand.left, hand.shoulder, hand.grip = left, rest.shoulder, grip
        self.hands.append(hand)
        return hand

    def fidget(self, time: float, seat: int) -> None:
        """The hand that is not playing sways and comes back, with any cards that it holds."""
        hand = self._rests[seat, not self._left_handed[seat]]
        by, seconds = (
            cmath.rect(self._random.uniform(0, 0.5), self._random.uniform(0, math.tau)),
            self._random.uniform(0.3, 1),
        )
        for piece in (hand, *self.fans.get(seat, ())) if hand in self._in_view else ():
            home = piece.last
            piece.move(time, time + seconds, home._replace(x=home.x + by.real, y=home.y + by.imag))
            piece.move(time + 1.5 * seconds, time + 2.5 * seconds, home)

    def withdraw(self, hand: Piece, start: float, end: float) -> None:
        hand.move(start, end, self._rests[hand.seat, hand.left].last)
        hand.leaves = end

    def _seat(self, seat: int, chest: complex, middle: complex, rest: Point, stack: Point | None) -> None:
        """With a `stack` to hold, both hands rest in view."""
        inwards = (middle - chest) / abs(middle - chest)
        for left in (False, True):
            plays = left == self._left_handed[seat]
            hand = Piece(None, seat, -math.inf, Pose(0, 0))
            hand.left, hand.shoulder = left, _xy(chest + inwards * self._half * (-1j if left else 1j))
            spot, grip = complex(*rest), -0.5
            if stack:
                aside = (complex(*stack) - chest) / inwards
                spot = chest + inwards * aside.conjugate() if plays else complex(*stack)
                grip, hand.grip = self._random.uniform(-0.3, 0.6), "loose" if plays else "pinch"
                self._in_view.append(hand)
            hand.move(-math.inf, -math.inf, holding(hand, Pose(*_xy(spot)), grip))
            self._rests[seat, left] = hand
            if stack and not plays and self._random.random() < self._habits.fanning:
                self._fan(hand)

    def _fan(self, hand: Piece) -> None:
        tip, forwards = complex(*hand.last[:2]), hand.last.angle + math.pi
        for nth, card in enumerate(
            self._random.sample(FULL_DECK, self._random.randint(2, self._habits.most_in_a_fan))
        ):
            turn = forwards + 0.25 * ((nth + 1) % 5 - 2) + 0.1 * (nth // 5)
            pose = Pose(*_xy(tip + cmath.rect(0.45, turn)), turn + math.pi / 2, height=0.6 + nth / 100)
            self.stacks.append(Piece(card, hand.seat, -math.inf, pose))
            self.stacks[-1].movers.append((-math.inf, math.inf, hand))
            self.fans.setdefault(hand.seat, []).append(self.stacks[-1])


def holding(hand: Piece, card: Pose, grip: float) -> Pose:
    """`grip` is how far the fingertips reach past the card's centre."""
    assert hand.shoulder
    angle = math.atan2(hand.shoulder[1] - card.y, hand.shoulder[0] - card.x)
    angle = hand.last.angle + math.remainder(
        angle - hand.last.angle, math.tau
    )  # or it might swing full circle
    return Pose(card.x - grip * math.cos(angle), card.y - grip * math.sin(angle), angle, height=card.height)


def _xy(point: complex) -> Point:
    return point.real, point.imag
