"""The things that hands do at the table: lay a card, turn it over, take it back, gather a trick."""

import math
from collections.abc import Sequence
from random import Random

from referee.cards import Card
from simulator.bodies import Bodies, holding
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
        self._bodies = Bodies(seating, habits, random)
        self._cards: list[Piece] = []  # lowest first
        self._free = 0.0  # when the last hand to be planned has left
        self._mugs: list[tuple[float, Point | None]] = [(-math.inf, None)]

    def at(self, time: float) -> list[Placed]:
        """Everything in the picture, lowest first."""
        cards = placed(self._bodies.stacks + self._piles.pieces + self._cards, time)
        return sorted(cards, key=lambda one: one[1].height) + self._bodies.at(time)

    def mug_at(self, time: float) -> Point | None:
        return next(place for since, place in reversed(self._mugs) if since <= time)

    def forget(self, time: float) -> None:
        for pieces in (self._piles.pieces, self._cards, self._bodies.hands):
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
        top, lands, off = self.lay(time, seat, cards[-1], poses[-1], steady=True)
        under = [Piece(card, seat, top.enters, self._stack(seat)) for card in cards[:-1]]
        for piece, pose in zip(under, poses, strict=False):
            piece.laid_up, piece.movers = True, [*top.movers]
            piece.move(top.enters, lands, pose)
            self._cards.insert(self._cards.index(top), piece)
        return [*under, top], lands, off

    def lay(
        self, time: float, seat: int, card: Card, pose: Pose, steady: bool = False
    ) -> tuple[Piece, float, float]:
        """The card, when it lands, and when the hand is off it. A `steady` one is simply put down."""
        random, habits, start, time = self._random, self._habits, self._stack(seat), self._when_free(time)
        holds_on = pose.up and self._does(habits.holding_on)
        grip = random.uniform(-0.45, 0) if holds_on else random.uniform(-0.4, 0.8)
        enters = math.inf
        if (fan := self._bodies.fans.get(seat)) and pose.up and not steady:  # it is drawn into the fan first
            start, enters = random.choice(fan).last, time
            start = start._replace(angle=start.angle + 0.12, height=start.height + 0.005)
            time += random.uniform(0.3, 2)
        if self._does(0.5):
            self._bodies.fidget(time, seat)
        hand = self._bodies.reach(time, seat, "pinch")
        hand.move(time, time := time + self._seconds(0.12, 0.2), holding(hand, start, grip))
        piece = Piece(card, seat, min(enters, time), start)
        piece.laid_up = pose.up
        if pose.up and not steady and self._does(habits.peeking):
            time = self._hold_up(time, hand, piece, _towards(start, pose, random.uniform(0.1, 0.9)))
        lands = leaves = time + self._seconds(0.3, 0.45)
        if not steady and self._does(habits.throwing):
            piece.move(time, lands := lands + 0.15, pose)
            piece.movers.append((time, leaves := (2 * time + lands) / 3, hand))
            hand.move(
                time, leaves, holding(hand, _towards(piece.at(time), pose, random.uniform(0.1, 0.4)), grip)
            )
        else:
            _carry(hand, [(piece, pose)], time, lands, grip, arc=0 if steady else random.uniform(0, 1.2))
            lingers = holds_on or (pose.up and self._does(habits.lingering))
            leaves += random.uniform(0.4, 1.5) + holds_on if lingers else self._seconds(0.03, 0.2)
            if self._does(habits.nudged) and not steady:
                x, y, angle = (value + random.uniform(-0.12, 0.12) for value in pose[:3])
                piece.move(leaves, leaves + 0.15, Pose(x, y, angle, pose.up))
        self._cards.append(piece)
        if not self._zoned:  # different seats' cards overlap, so the later must lie on top
            self._cards.sort(key=lambda one: one.enters)
        return piece, lands, self._withdraw(hand, leaves) - 0.15 - 0.6 * holds_on

    def lay_again(self, time: float, piece: Piece, pose: Pose) -> float:
        hand, time = self._take_hold(time, piece.seat, piece.last)
        if self._does(0.6):
            time = self._hold_up(
                time, hand, piece, _towards(piece.last, self._stack(piece.seat), self._random.random())
            )
        _carry(hand, [(piece, pose)], time, time := time + self._seconds(0.35, 0.6), 0.1, arc=0.8)
        return self._withdraw(hand, time + 0.1) - 0.15

    def leave(self, card: Card, pose: Pose) -> Piece:
        """It lies there from the start."""
        self._cards.append(Piece(card, 1, -math.inf, pose))
        return self._cards[-1]

    def draw(self, time: float, seat: int, card: Card) -> float:
        """From the stack into a fan, which sways."""
        hand, time = self._take_hold(time, seat, self._stack(seat))
        if fan := self._bodies.fans.get(seat):
            piece, slot = Piece(card, seat, time, self._stack(seat)), self._random.choice(fan).last
            _carry(
                hand, [(piece, slot._replace(height=0.7))], time, time := time + self._seconds(0.3, 0.6), 0
            )
            fan.append(piece)
            self._cards.append(piece)
            self._bodies.fidget(time + self._random.uniform(0, 1), seat)
        return self._withdraw(hand, time + 0.1)

    def shift(self, time: float, piece: Piece, by: float) -> float:
        hand, time = self._take_hold(time, piece.seat, piece.last)
        pose = self._near(piece.last[:2], by, piece.last.up, 0)._replace(angle=piece.last.angle)
        _carry(hand, [(piece, pose)], time, time := time + self._seconds(0.3, 0.9), 0.1)
        return self._withdraw(hand, time + 0.1)

    def point(self, time: float, seat: int, piece: Piece, may_move: bool) -> float:
        hand, time = self._take_hold(time, seat, piece.last, self._random.uniform(-0.9, 0.3))
        hand.grip, time = "point", time + self._seconds(0.1, 0.8)
        if may_move and self._does(0.6):
            straight = self._near(piece.last[:2], 0.2, True, self._seats[piece.seat - 1].angle)
            _carry(hand, [(piece, straight)], time, time := time + self._seconds(0.25, 0.5), 0.1)
        return self._withdraw(hand, time + 0.1) - 0.15

    def visit(self, time: float) -> None:
        """Nobody stops playing for a parent with a mug."""
        if time > self._mugs[-1][0] + 2 and (spot := self._bodies.mug_spot):
            hand = self._bodies.reach(time, 0, "fist")
            hand.move(time, time := time + 0.7, holding(hand, Pose(*spot), 0))
            self._mugs.append((time, None if self._mugs[-1][1] else spot))
            self._bodies.withdraw(hand, time + 0.4, time + 1)

    def turn_over(self, time: float, piece: Piece) -> float:
        hand, time = self._take_hold(time, piece.seat, piece.last)
        turned = piece.last._replace(y=piece.last.y + 0.15, up=not piece.last.up)
        _carry(hand, [(piece, turned)], time, time + 0.3, 0.2, arc=0.5)
        return self._withdraw(hand, time + 0.35)

    def take_back(self, time: float, piece: Piece) -> float:
        return self._put_away(time, [piece])

    def pick_up_pile(self, time: float, seat: int) -> float:
        """The won pile goes under the stack."""
        pile = self._piles.take(seat)
        return self._put_away(max(time, pile[-1].enters + 0.4), pile) if pile else time

    def shuffle(self, time: float, seat: int) -> float:
        home = self._stack(seat)
        hand, time = self._take_hold(time, seat, home)
        for step in reversed(range(8)):
            pose = self._near(home[:2], 0.3, False, home.angle) if step else home
            for stack in self._bodies.stacks[seat - 1 : seat]:
                stack.move(time, time + 0.25, pose)
            hand.move(time, time := time + 0.25, holding(hand, pose, 0.3))
        return self._withdraw(hand, time)

    def gather(
        self, time: float, taker: int, cards: Sequence[Piece], face_up: bool, by: int | None = None
    ) -> float:
        """Drag each seat's cards onto the next seat's, mostly the farthest first, then off to the taker."""
        random, home, by = self._random, self._seats[taker - 1], by or taker
        heaps = [[card for card in cards if card.seat == seat] for seat in sorted({c.seat for c in cards})]
        heaps.sort(key=lambda heap: -math.dist(heap[-1].last[:2], home.shoulder))
        for card in cards:
            card.taken = time
        if heaps[0][0].seat != by and self._does(self._habits.pushing):
            hand, time = self._take_hold(time, heaps[0][0].seat, heaps[0][-1].last)
            stop = _towards(heaps[0][-1].last, self._stack(taker), random.uniform(0.1, 0.45))
            pushed = [(card, self._near(stop[:2], 0.15, card.last.up, card.last.angle)) for card in heaps[0]]
            _carry(hand, pushed, time, time := time + self._seconds(0.25, 0.4), 0)
            time = self._withdraw(hand, time) - 0.4
        heaps = heaps[::-1] if self._does(self._habits.lifting / 3) else heaps
        hand, time = self._take_hold(time, by, heaps[0][-1].last)
        flashes, arc = (
            self._does(self._habits.flashes),
            random.uniform(0.3, 1.2) * self._does(self._habits.lifting),
        )
        held: list[Piece] = []
        for heap, following in zip(heaps, [*heaps[1:], None], strict=True):
            held += heap
            stop_at = following[-1].last[:2] if following else home.pile if face_up else home.stack
            moves = []
            for card in held:
                shows = (card.last.up or flashes) if following else face_up
                angle = self._seats[card.seat - 1].angle if following else home.angle
                moves.append((card, self._near(stop_at, 0.3 if following else 0.05, shows, angle)))
            end = time + self._seconds(0.25, 0.4 if following else 0.6)
            _carry(hand, moves, time, end, random.uniform(0, 0.6), arc)
            time = end + (random.uniform(0.15, 0.7) if following and self._does(self._habits.dawdling) else 0)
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
        between = _towards(start, end, self._random.choice((0.0, 0.5, 1.0)))
        cards, done = Piece(Card(2), giver, time, start), time
        for seat, here, there in ((giver, start, between), (owner, between, end)):
            if math.dist(here[:2], there[:2]) > 0.01:
                hand, time = self._take_hold(max(time - 0.3, cards.enters), seat, here)
                _carry(hand, [(cards, there)], time, time := time + self._seconds(0.5, 0.8), 0.3)
                done = self._withdraw(hand, time + 0.2)
        cards.leaves = time
        self._cards.append(cards)
        return done

    def readable(self, cards: Sequence[Piece], time: float) -> float:
        """The first moment from `time` on at which each of these rests with an index in view."""
        while not self._all_readable(cards, self.at(time), time):
            time += _FRAME
        return time

    def _all_readable(self, cards: Sequence[Piece], pieces: list[Placed], time: float) -> bool:
        # A hand that is at rest will never move out of the way.
        pieces = [one for one in pieces if one[0].enters > -math.inf]
        return all(
            not pose.speed and indices_in_view(pose, covers(pose, pieces[level + 1 :]), self._mirrored)
            for level, (piece, pose) in enumerate(pieces)
            if piece in cards and time < piece.enters + 20
        )

    def _hold_up(self, time: float, hand: Piece, piece: Piece, pose: Pose) -> float:
        """No hand is quite still."""
        height, grip = self._random.uniform(0.6, 2.5), self._random.uniform(-0.55, 0)
        for shake, seconds in ((0.0, self._seconds(0.25, 0.4)), (0.06, self._random.uniform(0.2, 1.3))):
            aloft = self._near(pose[:2], shake * self._random.random(), True, pose.angle)._replace(
                height=height
            )
            _carry(hand, [(piece, aloft)], time, time := time + seconds, grip)
        return time

    def _put_away(self, time: float, cards: Sequence[Piece]) -> float:
        seat = cards[-1].seat
        hand, time = self._take_hold(time, seat, cards[-1].last)
        end = time + self._seconds(0.3, 0.4)
        _carry(hand, [(card, self._stack(seat)) for card in cards], time, end, 0.3)
        for card in cards:
            card.leaves, card.taken = end, min(card.taken, time)
        return self._withdraw(hand, end)

    def _stack(self, seat: int) -> Pose:
        return Pose(*self._seats[seat - 1].stack, self._seats[seat - 1].angle, up=False)

    def _near(self, point: Point, by: float, up: bool, angle: float) -> Pose:
        x, y, angle = (value + self._random.uniform(-by, by) for value in (*point, angle))
        return Pose(x, y, angle, up)

    def _when_free(self, time: float) -> float:
        """A dealer does one thing at a time."""
        return max(time, self._free) if self._dealer else time

    def _take_hold(
        self, time: float, seat: int, card: Pose, grip: float | None = None
    ) -> tuple[Piece, float]:
        time = self._when_free(time)
        hand = self._bodies.reach(time, seat, self._random.choice(("flat", "loose", "pinch")))
        end = time + self._seconds(0.3, 0.45)
        hand.move(time, end, holding(hand, card, self._random.uniform(0, 0.7) if grip is None else grip))
        return hand, end + 0.05

    def _withdraw(self, hand: Piece, time: float) -> float:
        self._free = time + self._seconds(0.3, 0.4)
        self._bodies.withdraw(hand, time, self._free)
        return self._free

    def _seconds(self, least: float, most: float) -> float:
        return self._random.uniform(least, most) * self.pace

    def _does(self, chance: float) -> bool:
        return chance > 0 and self._random.random() < chance


def _carry(
    hand: Piece, moves: Sequence[tuple[Piece, Pose]], start: float, end: float, grip: float, arc: float = 0.0
) -> None:
    for card, pose in moves:
        card.move(start, end, pose, arc)
        card.movers.append((start, end, hand))
    hand.move(start, end, holding(hand, moves[-1][1], grip), arc)


def _towards(start: Pose, end: Pose, share: float) -> Pose:
    return start._replace(x=start.x + (end.x - start.x) * share, y=start.y + (end.y - start.y) * share)
