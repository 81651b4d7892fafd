"""The things that hands do at the table: lay a card, turn it over, take it back, gather a trick."""

import math
from collections.abc import Sequence
from random import Random

from referee.cards import Card
from simulator.habits import Habits
from simulator.motion import Piece, Placed, Pose, covers, indices_in_view, placed
from simulator.seating import Point, Seating

_FRAME = 1 / 30


class Hands:
    """Plans movements ahead. Each method takes the time at which to start, and says when it is done."""

    def __init__(self, seating: Seating, habits: Habits, random: Random) -> None:
        self.pace = 1.0
        self._seats, self._habits, self._random = seating.seats, habits, random
        self._cards: list[Piece] = []  # lowest first
        self._hands: list[Piece] = []
        self._piles: dict[int, Piece] = {}

    def at(self, time: float) -> list[Placed]:
        """Everything in the picture, lowest first."""
        return placed(self._cards + self._hands, time)

    def forget(self, time: float) -> None:
        self._cards = [card for card in self._cards if card.leaves > time]
        self._hands = [hand for hand in self._hands if hand.leaves > time]

    def lay(self, time: float, seat: int, card: Card, pose: Pose) -> tuple[Piece, float, float]:
        """The card, when it lands, and when the hand is off it."""
        random, start = self._random, Pose(*self._seats[seat - 1].stack, up=False)
        piece, grip = Piece(card, seat, time, start), random.uniform(-0.25, 0.8)
        hand = self._reach(time, seat, start, grip)
        lands = leaves = time + self._seconds(0.3, 0.45)
        piece.move(time, lands, pose)
        hand.move(time, lands, self._holding(seat, pose, grip))
        lingers = pose.up and random.random() < self._habits.lingering
        leaves += random.uniform(0.4, 1.5) if lingers else self._seconds(0.03, 0.2)
        if random.random() < self._habits.nudged:
            x, y, angle = (value + random.uniform(-0.12, 0.12) for value in pose[:3])
            piece.move(leaves, leaves + 0.15, Pose(x, y, angle, pose.up))
        self._cards.append(piece)
        return piece, lands, self._withdraw(hand, leaves) - 0.15

    def turn_over(self, time: float, piece: Piece) -> float:
        hand, time = self._take_hold(time, piece.seat, piece.last)
        piece.move(time, time + 0.3, piece.last._replace(y=piece.last.y + 0.15, up=not piece.last.up))
        return self._withdraw(hand, time + 0.35)

    def take_back(self, time: float, piece: Piece) -> float:
        hand, time = self._take_hold(time, piece.seat, piece.last)
        piece.leaves = self._withdraw(hand, time)
        piece.move(time, piece.leaves, Pose(*self._seats[piece.seat - 1].stack, up=False))
        return piece.leaves

    def gather(self, time: float, taker: int, cards: Sequence[Piece], face_up: bool) -> float:
        """Drag each seat's cards onto the next seat's, the farthest first, and then off to the taker."""
        random, home = self._random, self._seats[taker - 1]
        heaps = [[card for card in cards if card.seat == seat] for seat in sorted({c.seat for c in cards})]
        heaps.sort(key=lambda heap: -math.dist(heap[-1].last[:2], home.shoulder))
        hand, time = self._take_hold(time, taker, heaps[0][-1].last)
        flashes = random.random() < self._habits.flashes
        held: list[Piece] = []
        for heap, following in zip(heaps, [*heaps[1:], None], strict=True):
            held += heap
            stop = following[-1].last[:2] if following else home.pile if face_up else home.stack
            end = time + self._seconds(0.25, 0.4)
            for card in held:
                shows = (card.last.up or flashes) if following else face_up
                card.move(time, end, self._near(stop, 0.3 if following else 0.05, shows))
            hand.move(time, end, self._holding(taker, Pose(*stop), random.uniform(0, 0.6)))
            dawdles = following and random.random() < self._habits.dawdling
            time = end + (random.uniform(0.15, 0.45) if dawdles else 0)
        for card in cards:
            card.leaves = time
        if face_up:
            self._top_the_pile(taker, cards[-1], time)
        self._withdraw(hand, time)
        return time

    def readable(self, cards: Sequence[Piece], time: float) -> float:
        """The first moment from `time` on at which each of these rests with an index in view."""
        while not self._all_readable(cards, self.at(time)):
            time += _FRAME
        return time

    def _all_readable(self, cards: Sequence[Piece], pieces: list[Placed]) -> bool:
        return all(
            not pose.speed and indices_in_view(pose, covers(pose, pieces[level + 1 :]))
            for level, (piece, pose) in enumerate(pieces)
            if piece in cards
        )

    def _top_the_pile(self, seat: int, card: Piece, time: float) -> None:
        if seat in self._piles:
            self._piles[seat].leaves = time
        self._piles[seat] = Piece(card.card, seat, time, card.last)
        self._cards.insert(0, self._piles[seat])

    def _near(self, point: Point, by: float, up: bool) -> Pose:
        x, y, angle = (value + self._random.uniform(-by, by) for value in (*point, 0))
        return Pose(x, y, angle, up)

    def _holding(self, seat: int, card: Pose, grip: float) -> Pose:
        """`grip` is how far the fingertips reach past the card's centre."""
        x, y = self._seats[seat - 1].shoulder
        angle = math.atan2(y - card.y, x - card.x)
        angle += math.tau if angle < -math.pi / 2 and x < 0 else 0  # or the arm would swing full circle
        return Pose(card.x - grip * math.cos(angle), card.y - grip * math.sin(angle), angle)

    def _reach(self, time: float, seat: int, start: Pose, grip: float) -> Piece:
        self._hands.append(Piece(None, seat, time, self._holding(seat, start, grip)))
        return self._hands[-1]

    def _take_hold(self, time: float, seat: int, card: Pose) -> tuple[Piece, float]:
        hand, end = (
            self._reach(time, seat, Pose(*self._seats[seat - 1].stack), -1),
            time + self._seconds(0.3, 0.45),
        )
        hand.move(time, end, self._holding(seat, card, self._random.uniform(0, 0.7)))
        return hand, end + 0.05

    def _withdraw(self, hand: Piece, time: float) -> float:
        hand.leaves = time + self._seconds(0.3, 0.4)
        hand.move(time, hand.leaves, self._holding(hand.seat, Pose(*self._seats[hand.seat - 1].stack), -1))
        return hand.leaves

    def _seconds(self, least: float, most: float) -> float:
        return self._random.uniform(least, most) * self.pace
