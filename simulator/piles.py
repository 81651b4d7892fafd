"""The face-up piles of won cards, of which only the top few are ever seen."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from random import Random

from referee.cards import Card
from simulator.habits import Habits
from simulator.motion import Piece


class Piles:
    def __init__(self, habits: Habits, random: Random) -> None:
        self.pieces: list[Piece] = []
        """Lowest first."""
        self._habits, self._random = habits, random
        self._cards: defaultdict[int, set[Card | None]] = defaultdict(set)

    def add(self, seat: int, trick: Sequence[Piece], time: float) -> None:
        random, habits = self._random, self._habits
        older = self._showing(seat)
        for piece in older[:-1] if habits.slipping else older:
            piece.leaves = time
        shown, pose = trick[-1], trick[-1].last
        if (backs := [one for one in trick if not one.laid_up]) and random.random() < habits.odd_tops:
            shown, pose = random.choice(backs), pose._replace(up=random.random() < 0.5)
        top = Piece(shown.card, seat, time, pose)
        top.origin, top.movers, top.taken = shown.origin, [*shown.movers], shown.taken
        if older and random.random() < habits.slipping:
            way, far = random.uniform(0, math.tau), random.uniform(0.3, 0.5)
            slipped = pose._replace(x=pose.x + far * math.cos(way), y=pose.y + far * math.sin(way))
            top.move(time + 0.05, time + 0.25, slipped)
        self.pieces.append(top)
        self._cards[seat] |= {one.card for one in trick}

    def holding(self, cards: Iterable[Card | None]) -> list[int]:
        """The seats whose piles have any of these."""
        wanted = set(cards)
        return [seat for seat, pile in self._cards.items() if pile & wanted]

    def take(self, seat: int) -> list[Piece]:
        self._cards.pop(seat, None)
        return self._showing(seat)

    def _showing(self, seat: int) -> list[Piece]:
        return [piece for piece in self.pieces if piece.seat == seat and piece.leaves == math.inf]
