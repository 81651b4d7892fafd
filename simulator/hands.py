"""The things that hands do at the table: lay a card, turn it over, take it back, gather a trick."""

import math
from collections.abc import Sequence
from random import Random

from referee.cards import Card
from simulator.habits import Habits
from simulator.motion import Piece, Placed, Pose, covers, indices_in_view, placed
from simulator.piles import Piles
from simulator.rows import Row
from simulator.seating import Point, Seating

_FRAME = 1 / 30


class Hands:
    """Plans movements ahead. Each method takes the time at which to start, and says when it is done."""

    def __init__(self, seating: Seating, habits: Habits, random: Random, piles: Piles) -> None:
        self.pace = 1.0
        self._seats, self._habits, self._random, self._piles = seating.seats, habits, random, piles
        self._zoned, self._dealer, self._mirrored = bool(seating.zones), seating.dealer, seating.mirrored
        # With zones the stacks are out of play, and a film draws them as part of the table.
        self._stacks = [Piece.stack(seat, self._stack(seat)) for seat in range(1, len(self._seats) + 1)]
        self._stacks = [] if self._zoned else self._stacks
        self._cards: list[Piece] = []  # lowest first
        self._hands: list[Piece] = []
        self._free = 0.0  # when the last hand to be planned has left

    def at(self, time: float) -> list[Placed]:
        """Everything in the picture, lowest first."""
        return placed(self._stacks + self._piles.pieces + self._cards + self._hands, time)

    def forget(self, time: float) -> None:
        for pieces in (self._piles.pieces, self._cards, self._hands):
            pieces[:] = [piece for piece in pieces if piece.leaves > time]

    def lay_row(
        self, time: float, seat: int, cards: Sequence[Card], poses: Sequence[Pose], row: Row
    ) -> tuple[list[Piece], float, float]:
        """As `lay`, for all of a seat's face-up cards."""
        if not row.together:
            pieces, lands = [], time
            for card, pose in zip(cards, poses, strict=True):
                piece, lands, time = self.lay(time, seat, card, pose, steady=row.overlaps)
                pieces.append(piece)
            return pieces, lands, time
        top, lands, off = self.lay(time, seat, cards[-1], poses[-1], steady=row.overlaps)
        under = [Piece(card, seat, top.enters, self._stack(seat)) for card in cards[:-1]]
        for piece, pose in zip(under, poses, strict=False):
            piece.laid_up = True
            piece.move(top.enters, lands, pose)
            self._cards.insert(self._cards.index(top), piece)
        return [*under, top], lands, off

    def lay(
        self, time: float, seat: int, card: Card, pose: Pose, steady: bool = False
    ) -> tuple[Piece, float, float]:
        """The card, when it lands, and when the hand is off it. A `steady` one is never nudged."""
        random, start, time = self._random, self._stack(seat), self._when_free(time)
        grip = random.uniform(-0.25, 0.8)
        if self._zoned:
            hand = self._reach(time, seat, self._holding(seat, start, grip))
        else:
            hand = self._reach(time, seat, self._resting(seat))
            hand.move(time, time := time + self._seconds(0.12, 0.2), self._holding(seat, start, grip))
        piece = Piece(card, seat, time, start)
        piece.laid_up = pose.up
        lands = leaves = time + self._seconds(0.3, 0.45)
        piece.move(time, lands, pose)
        hand.move(time, lands, self._holding(seat, pose, grip))
        lingers = pose.up and random.random() < self._habits.lingering
        leaves += random.uniform(0.4, 1.5) if lingers else self._seconds(0.03, 0.2)
        if random.random() < self._habits.nudged and not steady:
            x, y, angle = (value + random.uniform(-0.12, 0.12) for value in pose[:3])
            piece.move(leaves, leaves + 0.15, Pose(x, y, angle, pose.up))
        self._cards.append(piece)
        if not self._zoned:  # different seats' cards overlap, so the later must lie on top
            self._cards.sort(key=lambda one: one.enters)
        return piece, lands, self._withdraw(hand, leaves) - 0.15

    def turn_over(self, time: float, piece: Piece) -> float:
        hand, time = self._take_hold(time, piece.seat, piece.last)
        piece.move(time, time + 0.3, piece.last._replace(y=piece.last.y + 0.15, up=not piece.last.up))
        return self._withdraw(hand, time + 0.35)

    def take_back(self, time: float, piece: Piece) -> float:
        if not self._zoned:
            return self._put_away(time, [piece])
        hand, time = self._take_hold(time, piece.seat, piece.last)
        piece.leaves = self._withdraw(hand, time)
        piece.move(time, piece.leaves, self._stack(piece.seat))
        return piece.leaves

    def pick_up_pile(self, time: float, seat: int) -> float:
        """The won pile goes under the stack."""
        pile = self._piles.take(seat)
        return self._put_away(max(time, pile[-1].enters + 0.4), pile) if pile else time

    def shuffle(self, time: float, seat: int) -> float:
        home = self._stack(seat)
        hand, time = self._take_hold(time, seat, home)
        for step in reversed(range(8)):
            pose = self._near(home[:2], 0.3, False, home.angle) if step else home
            for stack in self._stacks[seat - 1 : seat]:
                stack.move(time, time + 0.25, pose)
            hand.move(time, time := time + 0.25, self._holding(seat, pose, 0.3))
        return self._withdraw(hand, time)

    def gather(
        self, time: float, taker: int, cards: Sequence[Piece], face_up: bool, by: int | None = None
    ) -> float:
        """Drag each seat's cards onto the next seat's, the farthest first, and then off to the taker."""
        random, home, by = self._random, self._seats[taker - 1], by or taker
        heaps = [[card for card in cards if card.seat == seat] for seat in sorted({c.seat for c in cards})]
        heaps.sort(key=lambda heap: -math.dist(heap[-1].last[:2], home.shoulder))
        hand, time = self._take_hold(time, by, heaps[0][-1].last)
        flashes = random.random() < self._habits.flashes
        held: list[Piece] = []
        for heap, following in zip(heaps, [*heaps[1:], None], strict=True):
            held += heap
            stop = following[-1].last[:2] if following else home.pile if face_up else home.stack
            end = time + self._seconds(0.25, 0.4)
            for card in held:
                shows = (card.last.up or flashes) if following else face_up
                angle = self._seats[card.seat - 1].angle if following else home.angle
                card.move(time, end, self._near(stop, 0.3 if following else 0.05, shows, angle))
            hand.move(time, end, self._holding(by, Pose(*stop), random.uniform(0, 0.6)))
            dawdles = following and random.random() < self._habits.dawdling
            time = end + (random.uniform(0.15, 0.45) if dawdles else 0)
        for card in cards:
            card.leaves = time
        if face_up:
            self._piles.add(
                taker, cards if self._zoned else sorted(cards, key=lambda card: card.enters), time
            )
        self._withdraw(hand, time)
        return time

    def hand_over(self, time: float, giver: int, owner: int) -> float:
        """The giver carries cards across, or the owner fetches them, or their hands meet on the way."""
        start, end = self._stack(giver), self._stack(owner)
        part = self._random.choice((0.0, 0.5, 1.0))
        between = start._replace(x=start.x + (end.x - start.x) * part, y=start.y + (end.y - start.y) * part)
        cards, done = Piece(Card(2), giver, time, start), time
        for seat, here, there in ((giver, start, between), (owner, between, end)):
            if here[:2] != there[:2]:
                hand, time = self._take_hold(max(time - 0.3, cards.enters), seat, here)
                cards.move(time, arrives := time + self._seconds(0.5, 0.8), there)
                hand.move(time, time := arrives, self._holding(seat, there, 0.3))
                done = self._withdraw(hand, time + 0.2)
        cards.leaves = time
        self._cards.append(cards)
        return done

    def readable(self, cards: Sequence[Piece], time: float) -> float:
        """The first moment from `time` on at which each of these rests with an index in view."""
        while not self._all_readable(cards, self.at(time)):
            time += _FRAME
        return time

    def _all_readable(self, cards: Sequence[Piece], pieces: list[Placed]) -> bool:
        return all(
            not pose.speed and indices_in_view(pose, covers(pose, pieces[level + 1 :]), self._mirrored)
            for level, (piece, pose) in enumerate(pieces)
            if piece in cards
        )

    def _put_away(self, time: float, cards: Sequence[Piece]) -> float:
        seat = cards[-1].seat
        hand, time = self._take_hold(time, seat, cards[-1].last)
        end = time + self._seconds(0.3, 0.4)
        for card in cards:
            card.move(time, end, self._stack(seat))
            card.leaves = end
        hand.move(time, end, self._holding(seat, self._stack(seat), 0.3))
        return self._withdraw(hand, end)

    def _stack(self, seat: int) -> Pose:
        return Pose(*self._seats[seat - 1].stack, self._seats[seat - 1].angle, up=False)

    def _near(self, point: Point, by: float, up: bool, angle: float) -> Pose:
        x, y, angle = (value + self._random.uniform(-by, by) for value in (*point, angle))
        return Pose(x, y, angle, up)

    def _holding(self, seat: int, card: Pose, grip: float) -> Pose:
        """`grip` is how far the fingertips reach past the card's centre."""
        x, y = self._seats[seat - 1].shoulder
        angle = math.atan2(y - card.y, x - card.x)
        angle += math.tau if angle < -math.pi / 2 and x < 0 else 0  # or the arm would swing full circle
        return Pose(card.x - grip * math.cos(angle), card.y - grip * math.sin(angle), angle)

    def _resting(self, seat: int) -> Pose:
        rest = self._seats[seat - 1].rest
        return self._holding(seat, Pose(*rest), 0) if rest else self._holding(seat, self._stack(seat), -1)

    def _when_free(self, time: float) -> float:
        """A dealer does one thing at a time."""
        return max(time, self._free) if self._dealer else time

    def _reach(self, time: float, seat: int, start: Pose) -> Piece:
        self._hands.append(Piece(None, seat, time, start))
        return self._hands[-1]

    def _take_hold(self, time: float, seat: int, card: Pose) -> tuple[Piece, float]:
        time = self._when_free(time)
        hand, end = self._reach(time, seat, self._resting(seat)), time + self._seconds(0.3, 0.45)
        hand.move(time, end, self._holding(seat, card, self._random.uniform(0, 0.7)))
        return hand, end + 0.05

    def _withdraw(self, hand: Piece, time: float) -> float:
        self._free = hand.leaves = time + self._seconds(0.3, 0.4)
        hand.move(time, hand.leaves, self._resting(hand.seat))
        return hand.leaves

    def _seconds(self, least: float, most: float) -> float:
        return self._random.uniform(least, most) * self.pace
