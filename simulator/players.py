"""Players who hold real stacks and work out for themselves who wins, without the referee's engine.

The two are written separately so that each checks the other.
"""

from collections import deque
from collections.abc import Iterator
from random import Random
from typing import Literal, NamedTuple

from referee.cards import ACE, JOKER, Card
from referee.rules import Rules
from simulator.sums import worth

PickUp = Literal["any", "seat", "winner"]
"""How a trick goes under a stack: anyhow, seat by seat, or with the winner's cards first."""


class Turn(NamedTuple):
    """One flip as it happens on the table. `down`, `up` and `counts` are in seat order."""

    down: tuple[tuple[Card, ...], ...]
    up: tuple[Card | None, ...]
    """Only new cards, `cards_each` a seat: None for a seat that sits out, or whose last card stands."""
    tie: bool
    cleared: bool
    """Whether the table is empty afterwards."""
    taker: int | None
    taken: tuple[Card, ...]
    counts: tuple[int, ...]
    best: tuple[int, ...] = ()
    """The seat with the best card, or all that tie for it."""


class Players:
    """A seeded game of War. Iterate for its turns; `over` and `winner` tell how it ended."""

    def __init__(self, rules: Rules, seed: int, pick_up: PickUp = "any") -> None:
        self.rules = rules
        self._random = Random(seed)
        self._pick_up = pick_up if rules.won_cards == "under" else "any"
        self.stacks = self._deal()
        self.piles: list[list[Card]] = [[] for _ in self.stacks]
        self.over = False
        self.winner: int | None = None
        self._table: list[list[Card]] = [[] for _ in self.stacks]
        self._showing: dict[int, list[Card]] = {}
        self._each = rules.cards_each
        self._fighters: list[int] = []
        self._down = 0
        self._rung = False

    def __iter__(self) -> Iterator[Turn]:
        while not self.over:
            yield self._flip()

    @property
    def counts(self) -> tuple[int, ...]:
        return tuple([len(stack) + len(pile) for stack, pile in zip(self.stacks, self.piles, strict=True)])

    def time_up(self, in_hand: bool = False) -> None:
        self._rung = True
        if not (self.over or in_hand or self._fighters):
            self._end_round()

    def _deal(self) -> list[deque[Card]]:
        rules = self.rules
        if rules.opponent == "owl":
            return [deque(self._random.sample(rules.cards, len(rules.cards))) for _ in rules.seats]
        buried = 2 if rules.jokers == "buried" else 0
        cards = [card for card in rules.cards if not (buried and card == JOKER)]
        self._random.shuffle(cards)
        stacks = []
        for player in range(rules.players):
            hand = [JOKER] if player < buried else []
            hand += [cards.pop() for _ in range(rules.dealt - len(hand))]
            self._random.shuffle(hand)
            stacks.append(deque(hand))
        return stacks

    def _flip(self) -> Turn:
        down: list[tuple[Card, ...]] = [()] * len(self.stacks)
        up: list[Card | None] = [None] * (len(self.stacks) * self._each)
        players = self._fighters or self._still_in()
        for player in players:
            if self._fighters:
                if self._left(player) < self._each:
                    continue
                down[player] = tuple(
                    self._lay(player) for _ in range(min(self._down, self._left(player) - self._each))
                )
            self._showing[player] = [self._lay(player) for _ in range(self._each)]
            up[player * self._each : (player + 1) * self._each] = self._showing[player]
        best = self._best(players)
        self._fighters = []
        taker = best[0] if len(best) == 1 else self._go_to_war(players, best)
        taken = () if taker is None else self._gather(taker)
        if not self._fighters and not self.over:
            self._end_round()
        seat = None if taker is None else taker + 1
        cleared, seats = not any(self._table), tuple(player + 1 for player in best)
        return Turn(tuple(down), tuple(up), len(best) > 1, cleared, seat, taken, self.counts, seats)

    def _left(self, player: int) -> int:
        return len(self.stacks[player]) + (len(self.piles[player]) if self.rules.won_cards == "pile" else 0)

    def _still_in(self) -> list[int]:
        return [player for player in range(len(self.stacks)) if self._left(player) >= self._each]

    def _lay(self, player: int) -> Card:
        stack = self.stacks[player]
        if not stack:
            self._random.shuffle(self.piles[player])
            stack.extend(self.piles[player])
            self.piles[player].clear()
        card = stack.popleft()
        self._table[player].append(card)
        return card

    def _best(self, players: list[int]) -> list[int]:
        best = players[:1]
        for player in players[1:]:
            mine, theirs = worth(self.rules, self._showing[player]), worth(self.rules, self._showing[best[0]])
            if mine == theirs:
                best.append(player)
            elif self._beats(mine, theirs):
                best = [player]
        return best

    def _beats(self, mine: float, theirs: float) -> bool:
        if self.rules.order == "lowest-beats-ace" and {mine, theirs} == {ACE, self.rules.lowest_rank}:
            return theirs == ACE
        return mine < theirs if self.rules.order == "low" else mine > theirs

    def _go_to_war(self, players: list[int], tied: list[int]) -> int | None:
        """Set up the war. Returns the player who takes the table if it cannot be fought."""
        rules, rank = self.rules, self._showing[tied[0]][0].rank
        by_rank = {11: 10, 12: 10, 13: 10, 14: 11, 15: 11}.get(rank, rank)
        self._down = by_rank if rules.face_down == "rank" else rules.face_down
        fighters = list(tied if rules.fighters == "tied" else players)
        if rules.out_of_cards == "draw" and any(
            self._left(player) < self._down + self._each for player in fighters
        ):
            self.over = rules.won_cards != "aside" or bool(self._still_in())
            if self.over:
                return None
        last_out = self._drop_the_short(fighters, tied)
        if len(fighters) > 1:
            self._fighters = fighters
            return None
        if fighters:
            return fighters[0]
        if rules.won_cards == "aside":
            self._share(last_out)
            return None
        others = self._still_in()
        return others[0] if len(others) == 1 else None

    def _drop_the_short(self, fighters: list[int], tied: list[int]) -> list[int]:
        """Count the war out card by card, dropping whoever has none. Returns those who went last."""
        needed = self._down + self._each
        if self.rules.out_of_cards == "last-card":
            needed = 0 if any(self._left(player) >= self._each for player in tied) else self._each
        last_out: list[int] = []
        for laid in range(needed):
            if len(fighters) < 2:
                break
            last_out = [player for player in fighters if self._left(player) == laid]
            for player in last_out:
                fighters.remove(player)
                for _ in range(laid):
                    self._lay(player)
        return last_out

    def _gather(self, taker: int) -> tuple[Card, ...]:
        first = taker if self._pick_up == "winner" else 0
        cards = self._sweep(first)
        if self._pick_up == "any":
            self._random.shuffle(cards)
        (self.piles if self.rules.won_cards in ("pile", "aside") else self.stacks)[taker].extend(cards)
        return tuple(cards)

    def _share(self, players: list[int]) -> None:
        cards = self._sweep(0)
        while len(cards) >= len(players):
            for player in players:
                self.piles[player].append(cards.pop())

    def _sweep(self, first: int) -> list[Card]:
        cards: list[Card] = []
        for laid in self._table[first:] + self._table[:first]:
            cards += laid
            laid.clear()
        return cards

    def _end_round(self) -> None:
        everyone = self.rules.deals_again and self.rules.won_cards != "aside"
        if not self._rung and len(self._still_in()) >= (self.rules.players if everyone else 2):
            return
        if self.rules.won_cards == "aside":
            for stack in self.stacks:
                stack.clear()
        self.over = True
        most = [seat for seat, count in enumerate(self.counts, 1) if count == max(self.counts)]
        self.winner = most[0] if len(most) == 1 else None
