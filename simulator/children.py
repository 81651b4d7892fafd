"""A seeded table of children playing a whole match, as one timeline of cards and hands, with the truth."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from random import Random
from typing import NamedTuple

from referee.cards import Card
from referee.games.match import Match
from referee.games.showdown import cards_of
from referee.rules import OWL, Rules
from referee.rulings import Cause, End
from simulator.deal import deal
from simulator.habits import CARELESS, Fault, Habits
from simulator.hands import Hands
from simulator.motion import Piece, Placed, Pose
from simulator.piles import Piles
from simulator.places import Places
from simulator.players import Players, Turn
from simulator.rows import Row, all_show
from simulator.seating import SEATINGS, Point, Seating
from simulator.shoe import Shoe

# Seconds.
_LAST_CALL = 5.0  # with less than this on the clock, the children wait for the buzzer
_PUZZLED = 3.0  # how long a misplay lies before anyone mends it
_TOLD = 1.5, 3.0  # from taking a trick to handing it over
_CLOCK_RESET = 3.5  # from the end of one game to the start of the next one's timer
_SHUFFLING = 6.0


class TrueFlip(NamedTuple):
    number: int
    """From 1, in each game."""
    turn: Turn
    pieces: tuple[Piece, ...]
    """The face-up cards."""
    begun: float
    """When its first card, or a card misplayed before it, was picked up."""
    readable: float
    fault: Fault | None
    gatherer: int | None = None
    """The player to whom the trick first goes, unless a dealer handles it."""
    shuffled: bool = False
    """A stack was shuffled just before it."""
    misplayed: Piece | None = None
    """The lone card, or the card too many."""
    handed: float = math.inf
    """When a trick in the wrong hands reaches its owner."""


class Scene(NamedTuple):
    time: float
    pieces: list[Placed]
    """Lowest first."""
    flip: TrueFlip | None
    """The latest to have begun."""
    mug: Point | None = None


class Children:
    """`match` has the games played so far, as the children themselves scored them."""

    def __init__(
        self, rules: Rules, seed: int, habits: Habits = CARELESS, seating: Seating | None = None
    ) -> None:
        self.rules, self.seating, self.match = rules, seating or SEATINGS[rules.players], Match(rules)
        self._seed, self._habits = seed, habits
        self._random = Random(f"children {seed}")
        # Piles and shuffles draw their own luck, so that they change nothing else in a seed's game.
        self._whims = Random(f"whims {seed}")
        self._shufflers = self._whims.random() < habits.shufflers and rules.opponent == "people"
        helping = Random(f"gatherer {seed}")
        self.one_gatherer = helping.choice(rules.people) if helping.random() < habits.one_gatherer else None
        self._piles = Piles(habits, self._whims)
        self._hands = Hands(self.seating, habits, self._random, self._piles)
        self._open = None if self.seating.zones else Places(self.seating, self._random)
        self._face_up_piles = self._does(habits.face_up_piles)
        self._lying: list[Piece] = []
        self._taker: int | None = None  # who has still to collect what is lying there
        self._piled = False
        self._misplayed: Piece | None = None

    def scenes(self, every: float = 0.1) -> Iterator[Scene]:
        times = (step * every for step in count())
        time, latest = next(times), None
        for until, flip in self._play():
            while time < until:
                latest = flip if flip and time >= flip.begun else latest
                yield Scene(time, self._hands.at(time), latest, self._hands.mug_at(time))
                time = next(times)
            self._hands.forget(until)

    def owls_deck(self, match: Match) -> tuple[Card, ...]:
        """What the table must deal the Owl for the next game, if it is to be the game that is played here."""
        players = self._deal(match)
        assert isinstance(players, Players)
        return tuple(players.stacks[OWL - 1])

    def _deal(self, match: Match) -> Players | Shoe:
        return deal(self.rules, self._seed + (len(match.games) << 32))

    def _rows(self, turn: Turn) -> dict[int, list[Card]]:
        """The real cards that each seat turns up."""
        up = {seat: cards_of(self.rules, seat, turn.up) for seat in self.rules.people}
        return {seat: list(filter(None, cards)) for seat, cards in up.items() if any(cards)}

    def _play(self) -> Iterator[tuple[float, TrueFlip | None]]:
        """Plans one flip at a time, and yields the moment before which nothing more will be planned."""
        time, clock_starts, rung = 1.0, 0.0, False
        while not self.match.over:
            players = self._deal(self.match)
            buzzer = clock_starts + 60 * (self.rules.minutes or math.inf)
            turns = enumerate(players, 1)
            if self.rules.deals_again and self.match.games and time + _LAST_CALL > buzzer:
                *earlier, last = self.match.games
                self.match = Match(self.rules, (*earlier, replace(last, cause="time")))
                time = max(time, buzzer + 2)
                break
            while not players.over:
                if time + _LAST_CALL > buzzer:
                    time, buzzer, flip = max(self._collect(time), buzzer + 2), math.inf, None
                    rung = True
                    players.time_up()
                else:
                    ready = self._shuffle(time, players)
                    shuffled = ready > time
                    time, flip = self._take_turn(ready, *next(turns), players)
                    flip = flip._replace(shuffled=shuffled)
                if players.over:
                    cause: Cause = "time" if not flip or (rung and self.rules.deals_again) else "all-cards"
                    self.match = self.match.after(End(cause, players.winner, players.counts, ""))
                yield time, flip
            self._taker = self._taker or 1
            time = self._collect(time + 1)
            if self._open:
                time = max(self._hands.pick_up_pile(time, seat) for seat in self.rules.people)
            clock_starts = clock_starts if self.rules.deals_again else time + _CLOCK_RESET
            time += _SHUFFLING
        yield time, None

    def _shuffle(self, time: float, players: Players | Shoe) -> float:
        """Now and then, between tricks, a child shuffles."""
        if not (self._shufflers and self._taker and self._whims.random() < self._habits.shuffling):
            return time
        if not isinstance(players, Players):
            return time
        seat = self._whims.choice([seat for seat, stack in enumerate(players.stacks, 1) if stack] or [1])
        self._whims.shuffle(players.stacks[seat - 1])
        time = self._collect(time)
        if "under" in self.rules.won_cards:
            time = self._hands.pick_up_pile(time, seat)
        return self._hands.shuffle(time, seat)

    def _take_turn(
        self, time: float, number: int, turn: Turn, players: Players | Shoe
    ) -> tuple[float, TrueFlip]:
        random, hands = self._random, self._hands
        hurried = self._does(self._habits.hurried)
        hands.pace, self._misplayed = self._habits.pace * (0.7 if hurried else 1.0), None
        fault = self._fault(turn, players)
        begun, swept = self._make_room(time, turn, tidily=fault is not None)
        begun = self._free_cards(begun, swept, turn, players, fault)
        if fault == "out-of-view":
            self._taker = turn.taker
            return begun + 2, TrueFlip(number, turn, (), begun, begun + 1, fault)
        culprit = random.choice(list(self._rows(turn)))
        faces, landed, done = self._flip(begun, turn, players, fault, culprit)
        readable = hands.readable(faces, landed)
        time = (
            self._meddle(max(readable, done, swept), turn, faces) if not fault else max(readable, done, swept)
        )
        time += self._habits.pace * (random.uniform(0.25, 0.5) if hurried else random.uniform(0.5, 1.1))
        time += self._habits.thinking + _PUZZLED * (fault in ("on-the-line", "wrong-zone"))
        self._taker = (turn.taker if turn.taker in self.rules.people else 1) if turn.cleared else None
        if fault == "wrong-taker":
            assert isinstance(players, Players)
            self._taker = _give_to_another(players, turn)
            turn = turn._replace(counts=players.counts)
        gatherer, handed = self._taker, math.inf
        if fault == "handed-back":
            assert turn.taker
            gatherer = _another(turn)
            time, self._lying = hands.gather(time, gatherer, self._lying, face_up=False), []
            time = handed = hands.hand_over(time + random.uniform(*_TOLD), gatherer, turn.taker)
        gatherer = None if self.seating.dealer else gatherer
        return time, TrueFlip(
            number, turn, tuple(faces), begun, readable, fault, gatherer, False, self._misplayed, handed
        )

    def _meddle(self, time: float, turn: Turn, faces: list[Piece]) -> float:
        """What is done between a flip and its gathering."""
        hands, random, habits, piece = self._hands, self._random, self._habits, self._random.choice(faces)
        if self._does(habits.visiting):
            hands.visit(time + random.uniform(0, 2))
        others = [one.last for one in self._lying if one is not piece]
        if self._does(habits.retaking) and len(self._lying) == len(faces) and self.rules.cards_each == 1:
            spot = self._about(piece.last[:2], 1.3 if self._open else 0.5)._replace(angle=piece.last.angle)
            left, top, right, bottom = self.seating.area if self._open else (0, 0.8, 99, 99)
            clear = all(math.dist(spot[:2], other[:2]) > 1.4 for other in others)
            if clear and left < spot.x < right and top < spot.y < bottom:
                time = hands.lay_again(time + random.choice((0.1, 0.5, 2.5)) * random.random(), piece, spot)
        if self._does(habits.fiddling):
            apart = all(math.dist(piece.last[:2], other[:2]) > 1.3 for other in others)
            time = hands.point(
                time + random.uniform(0, 0.8), random.choice(list(self._rows(turn))), piece, apart
            )
        return time

    def _fault(self, turn: Turn, players: Players | Shoe) -> Fault | None:
        plenty = isinstance(players, Players) and min(map(len, players.stacks)) > len(turn.taken)
        grabbed = plenty and turn.taker is not None and not (self.one_gatherer or players.over)
        grabbed &= self.rules.tricks_are_real
        strays = not self._open and self.rules.cards_each == 1 and {1, 2} <= set(self._rows(turn))
        possible: dict[Fault, bool] = {
            "extra-card": plenty,
            "lone-card": all(turn.up) and not any(turn.down),
            "on-the-line": strays,
            "wrong-zone": strays,
            "face-up": all(turn.down[seat - 1] for seat in self._rows(turn)),
            "wrong-taker": grabbed,
            "handed-back": grabbed and not self.seating.dealer,
        }
        faults = self._habits.faults.items()
        return next(
            (fault for fault, chance in faults if self._does(chance) and possible.get(fault, True)), None
        )

    def _make_room(self, time: float, turn: Turn, tidily: bool) -> tuple[float, float]:
        """When the next flip starts, and when the last trick is off the table."""
        piled, self._piled = self._piled, False
        if self._taker is None:
            return time, time
        # Nobody can play a card that is still lying on the table.
        free = self.rules.decks > 1 or not any(piece.card in turn.up for piece in self._lying)
        free &= bool(self._lying) or not self._open
        if free and not tidily and len(self._lying) < 6 and self._does(self._habits.spreading):
            return time, time
        one_taker = turn.taker == self._taker  # both tricks go into one hand
        if free and one_taker and not (tidily or piled or turn.tie) and self._does(self._habits.piling):
            self._piled = True
            return time, time
        if free and not tidily and self._does(self._habits.overtaking):
            return time + self._random.uniform(0, 0.9) * self._habits.pace, self._collect(time + 0.2)
        swept = self._collect(time)
        return swept + self._random.uniform(0, 0.4) * self._hands.pace, swept

    def _free_cards(
        self, begun: float, swept: float, turn: Turn, players: Players | Shoe, fault: Fault | None
    ) -> float:
        """With no zones a won pile is in view, so it is picked up before any of its cards is played."""
        if not (self._open and isinstance(players, Players)):
            return begun
        cards = [card for seat, up in self._rows(turn).items() for card in (*up, *turn.down[seat - 1])]
        if fault == "extra-card":
            cards += [stack[0] for stack in players.stacks]
        seats = self._piles.holding(cards)
        return max((self._hands.pick_up_pile(max(begun, swept), seat) for seat in seats), default=begun)

    def _collect(self, time: float) -> float:
        if self._taker and self._lying:
            time = self._hands.gather(time, self._taker, self._lying, self._face_up_piles, self.one_gatherer)
            self._lying = []
        return time

    def _flip(
        self, begun: float, turn: Turn, players: Players | Shoe, fault: Fault | None, culprit: int
    ) -> tuple[list[Piece], float, float]:
        """The face-up cards, when the last of them lands, and when every hand is off them."""
        hands, random = self._hands, self._random
        heap = self._does(self._habits.heaps)
        at_war = self._taker is None and bool(self._lying)
        up = self._rows(turn)
        numbers = {seat: len(turn.down[seat - 1]) + 1 for seat in up}
        rows = {seat: Row.of(len(cards), random) for seat, cards in up.items()}
        if self._open:
            self._open.lying = [piece.last for piece in self._lying if self._habits.spreading]
            places = self._open.flip(numbers, rows, at_war, heap, self._does(self._habits.same_spot))
        else:
            places = {seat: self._places(seat, many, at_war, heap) for seat, many in numbers.items()}
            for seat, poses in places.items():
                rows[seat], poses[-1:] = self._in_the_zone(seat, rows[seat], poses[-1])
        if fault in ("on-the-line", "wrong-zone"):
            places[1][-1] = self._astray(fault, places[2][-1])
        ready = {
            seat: self._lay_down(
                begun, seat, turn.down[seat - 1], spots, fault == "face-up" and seat == culprit
            )
            for seat, spots in places.items()
        }
        time = max(ready.values())
        if fault == "lone-card":
            piece, _, off = hands.lay(time, culprit, up[culprit][0], places[culprit][-1])
            time, self._misplayed = hands.take_back(off + random.uniform(0.5, 2.5), piece) + _PUZZLED, piece
        spread = 1.5 if self._does(self._habits.staggered) else 0.2
        delays = [0.0, *(random.uniform(0, spread) for _ in range(len(places) - 1))]
        random.shuffle(delays)
        delays[0] += random.uniform(0, 6) * self._does(self._habits.staggered / 10)
        ready = (
            ready
            if time == max(ready.values()) and self._does(self._habits.racing)
            else dict.fromkeys(ready, time)
        )
        starts = {seat: ready[seat] + delay for seat, delay in zip(places, delays, strict=True)}
        if fault == "extra-card":
            starts = {seat: time if seat == culprit else start + 1.5 for seat, start in starts.items()}
        laid = [
            hands.lay_row(starts[s], s, cards, places[s][-len(cards) :], rows[s]) for s, cards in up.items()
        ]
        faces, landed, done = (
            [piece for one in laid for piece in one[0]],
            max(one[1] for one in laid),
            max(one[2] for one in laid),
        )
        self._lying += faces
        if fault == "extra-card":
            assert isinstance(players, Players)
            beside = self._beside(culprit, places[culprit][-1])
            extra, _, off = hands.lay(time + 0.9, culprit, players.stacks[culprit - 1][0], beside)
            done, self._misplayed = hands.take_back(max(done, off) + _PUZZLED, extra), extra
        return faces, landed, done

    def _lay_down(
        self, time: float, seat: int, cards: tuple[Card, ...], spots: list[Pose], slip: bool
    ) -> float:
        slipped = self._random.randrange(len(cards)) if slip else None
        for number, (card, spot) in enumerate(zip(cards, spots, strict=False)):
            shows = number == slipped
            piece, _, time = self._hands.lay(time, seat, card, spot._replace(up=shows))
            self._lying.append(piece)
            if shows and self._does(self._habits.unnoticed):
                time += self._random.choice((0, 1, 4)) * self._random.random()
                shows = self._does(0.5)
            if shows:
                time = self._hands.turn_over(time + self._random.uniform(0.4, 1.2), piece)
        return time

    def _places(self, seat: int, number: int, at_war: bool, heap: bool) -> list[Pose]:
        (x, y), (end_x, end_y) = self.seating.seats[seat - 1][1:3]
        if not at_war:
            return [self._about((x, y), 0.02 if self._does(self._habits.same_spot) else 0.3)]
        if heap:
            return [self._about((x, y), 0.25) for _ in range(number)]
        parts = [step / max(2, number) for step in range(1, number + 1)]
        return [self._about((x + (end_x - x) * part, y + (end_y - y) * part), 0.08) for part in parts]

    def _in_the_zone(self, seat: int, row: Row, middle: Pose) -> tuple[Row, list[Pose]]:
        if row.cards == 1:
            return row, [middle]
        left, _, right, _ = (edge * self.seating.width for edge in self.seating.zones[seat - 1])
        row = row.closer(max(0, row.gap - (right - left - 1.2) / (row.cards - 1)))
        while True:
            poses = row.about(middle._replace(x=(left + right) / 2, angle=middle.angle / 3), self._random)
            if all_show({seat: poses}, {seat: row}, mirrored=False):
                return row, poses

    def _about(self, point: Point, by: float) -> Pose:
        x, y, angle = (value + self._random.uniform(-by, by) for value in (*point, 0))
        return Pose(x, y, angle)

    def _astray(self, fault: Fault, second: Pose) -> Pose:
        """Where the first seat's card lands when it goes too far."""
        line = self.seating.zones[0][2] * self.seating.width
        return Pose(line, second.y) if fault == "on-the-line" else self._beside(2, second)

    def _beside(self, seat: int, card: Pose) -> Pose:
        spot, end = self.seating.seats[seat - 1][1:3]
        return Pose(
            *max(spot, end, key=lambda point: math.dist(point, card[:2])), self.seating.seats[seat - 1].angle
        )

    def _does(self, chance: float) -> bool:
        return chance > 0 and self._random.random() < chance


def _give_to_another(players: Players, turn: Turn) -> int:
    assert turn.taker
    won = players.stacks if "under" in players.rules.won_cards else players.piles
    won[_another(turn) - 1].extend([won[turn.taker - 1].pop() for _ in turn.taken])
    return _another(turn)


def _another(turn: Turn) -> int:
    assert turn.taker
    return turn.taker % len(turn.counts) + 1
