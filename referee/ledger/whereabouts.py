"""Where each card can be, if everyone has played honestly.

A stack is a queue of packets: the deal, then each trick won. Nobody knows the order within a packet, so
it is just a size and the set of cards that it may hold. A card turned up must be in the front packet's
set, and leaves every other. A card laid face down passes that whole set on to the pot.
Sets of cards are bit masks over `Rules.cards`.
"""

from functools import reduce
from operator import or_
from typing import NamedTuple

from referee.rulings import Counts

ANY_CARD = -1
_ENDLESS = 1 << 62


class Packet(NamedTuple):
    size: int
    cards: int
    won_on: int = 0
    """The flip that won it, or 0 if there is no single one."""
    broached: bool = False
    """Whether any card has been played from it."""


Stack = tuple[Packet, ...]


class Whereabouts(NamedTuple):
    stacks: tuple[Stack, ...]
    pot: int = 0
    in_order: bool = True
    """False when only owners are followed: each stack is then one packet that never runs out."""

    @classmethod
    def unseen(cls, counts: Counts, pot: int = 0) -> "Whereabouts":
        return cls(tuple((Packet(count, ANY_CARD),) if count else () for count in counts), pot)

    @classmethod
    def uncounted(cls, seats: int, pot: int) -> "Whereabouts":
        return cls(((Packet(_ENDLESS, ANY_CARD),),) * seats, pot, in_order=False)

    def packet(self, seat: int, depth: int) -> Packet:
        """The packet that holds a seat's card `depth` below the top."""
        for packet in self.stacks[seat - 1]:
            depth -= packet.size
            if depth < 0:
                return packet
        return Packet(0, 0)

    def may_hold(self, seat: int, cards: int) -> bool:
        return any(packet.cards & cards for packet in self.stacks[seat - 1])

    def lay_unseen(self, seat: int, number: int) -> "Whereabouts":
        stack, pot = self.stacks[seat - 1], self.pot
        while number and stack:
            taken = min(number, stack[0].size)
            pot |= stack[0].cards
            stack, number = _without_top(stack, taken), number - taken
        return self._with(seat, stack, pot)

    def turn_up(self, seat: int, cards: int) -> "Whereabouts | None":
        """After the seat shows one of these cards, or None if it cannot have."""
        stack = self.stacks[seat - 1]
        shown = stack[0].cards & cards if stack else 0
        if not shown:
            return None
        after = self._with(seat, _without_top(stack, 1), self.pot | shown)
        if shown.bit_count() > 1:
            return after
        stacks = tuple(
            tuple([p._replace(cards=p.cards ^ shown) if p.cards & shown else p for p in stack])
            for stack in after.stacks
        )
        return Whereabouts(stacks, after.pot, self.in_order)

    def put_under(self, seat: int, won: int, flip: int) -> "Whereabouts":
        if not self.in_order:
            return self._shuffle_in(seat, 0)
        return self._with(seat, (*self.stacks[seat - 1], Packet(won, self.pot, flip)), 0)

    def put_on_pile(self, seat: int, won: int) -> tuple["Whereabouts", ...]:
        """The ways in which a trick can join the pile, which is a seat's second packet.

        Someone who wins with the last card of their stack may shuffle the pile with that trick or before it.
        """
        stack = self.stacks[seat - 1]
        if not self.in_order or len(stack) > 1:
            return (self._shuffle_in(seat, won),)
        if stack and not stack[0].broached:
            return self._shuffle_in(seat, won), self.put_under(seat, won, 0)
        return (self.put_under(seat, won, 0),)

    def shuffled(self) -> "Whereabouts":
        return self._replace(stacks=tuple((_as_one(stack),) if stack else () for stack in self.stacks))

    def _shuffle_in(self, seat: int, won: int) -> "Whereabouts":
        *front, last = self.stacks[seat - 1]
        return self._with(seat, (*front, Packet(last.size + won, last.cards | self.pot)), 0)

    def _with(self, seat: int, stack: Stack, pot: int) -> "Whereabouts":
        return Whereabouts((*self.stacks[: seat - 1], stack, *self.stacks[seat:]), pot, self.in_order)


def _as_one(stack: Stack) -> Packet:
    sizes, cards, _, _ = zip(*stack, strict=True)
    return Packet(sum(sizes), reduce(or_, cards), broached=True)


def _without_top(stack: Stack, number: int) -> Stack:
    size, cards, won_on, _ = stack[0]
    return stack[1:] if number == size else (Packet(size - number, cards, won_on, True), *stack[1:])
