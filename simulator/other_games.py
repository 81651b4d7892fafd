"""A few seconds of some card game that is not War: fans, piles and rows, and no rules at all."""

import math
from collections.abc import Iterator
from dataclasses import replace
from random import Random

from referee.cards import FULL_DECK
from simulator.children import Scene
from simulator.habits import family
from simulator.hands import Hands
from simulator.motion import Piece, Pose
from simulator.open_tables import open_table, rearranged
from simulator.piles import Piles

_SECONDS = 12


class OtherGame:
    def __init__(self, seed: int) -> None:
        random = self._random = Random(f"other game {seed}")
        table, inwards = rearranged(open_table(2, seed), seed), random.uniform(0, 0.3)
        middle = table.width / 2, table.height / 2
        stacks = (
            [at + inwards * (to - at) for at, to in zip(seat.stack, middle, strict=True)]
            for seat in table.seats
        )
        seats = (seat._replace(stack=(x, y)) for seat, (x, y) in zip(table.seats, stacks, strict=True))
        self.seating = table._replace(seats=tuple(seats))
        habits = replace(family(seed), resting=random.choice((0, 1, 1, 1)), fanning=0.9, most_in_a_fan=8)
        self._hands = Hands(self.seating, habits, random, Piles(habits, random))
        self._hands.pace, self._deck = (
            random.choice((0.4, 0.6, 1, 1.6)),
            random.sample(FULL_DECK, len(FULL_DECK)),
        )
        self._step = random.choice((0, 0, 0.25, 1.15))  # on one another, in a spread row, or side by side
        self._heaps: dict[Pose, list[Piece]] = {}
        for spot in (self._anywhere() for _ in range(random.randint(1, 7))):
            is_free = all(math.dist(spot[:2], other[:2]) > 1.5 for other in self._heaps)
            if is_free and (
                not self._heaps or all(math.dist(spot[:2], s.stack) > 2 for s in self.seating.seats)
            ):
                self._heaps[spot] = []
                for _ in range(random.choice((0, 0, 1, 1, 3))):
                    self._heaps[spot].append(self._hands.leave(self._deck.pop(), self._next_on(spot)))
        time, free = random.uniform(0, 1), {1: 0.0, 2: 0.0}
        while time < _SECONDS - 2 and self._deck:
            seat = min(free, key=lambda one: free[one] + random.random())
            free[seat] = self._act(time := max(time, free[seat]), seat)
            time += random.uniform(0.3, 1.5) * self._hands.pace

    def scenes(self, every: float = 0.1) -> Iterator[Scene]:
        times = (step * every for step in range(round(_SECONDS / every)))
        return (Scene(time, self._hands.at(time), None) for time in times)

    def _act(self, time: float, seat: int) -> float:
        """Says when the player is free again."""
        hands, luck, spot = self._hands, self._random.random(), self._random.choice(list(self._heaps))
        heap = self._heaps[spot]
        if luck < 0.25:
            return hands.draw(time, seat, self._deck.pop())
        if luck < 0.45 and heap and heap[-1].rests < time:
            heap[-1].seat = seat
            if luck < 0.33:
                return hands.take_back(time, heap.pop())
            return hands.shift(time, heap[-1], self._random.choice((0.2, 0.5, 1.5)))
        piece, _, off = hands.lay(time, seat, self._deck.pop(), self._next_on(spot))
        heap.append(piece)
        return off

    def _anywhere(self) -> Pose:
        left, top, right, bottom = self.seating.area
        x, y = self._random.uniform(left, right), self._random.uniform(top, bottom)
        return Pose(x, y, self._random.choice(self.seating.seats).angle)

    def _next_on(self, spot: Pose) -> Pose:
        ((x, y),) = spot.points([(self._step * len(self._heaps[spot]), 0)])
        x, y, angle = (value + self._random.gauss(0, 0.06) for value in (x, y, spot.angle))
        return Pose(x, y, angle, up=self._random.random() < 0.85)
