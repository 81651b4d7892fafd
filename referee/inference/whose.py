"""The ways to give one flip's faces to seats, by their hands, the ledger and how they lie."""

import math
from collections.abc import Mapping
from functools import cache
from itertools import permutations

from referee.inference.faces import Face
from referee.inference.odds import Weights
from referee.inference.rows import Row, as_one, groupings, same_arm
from referee.inference.seats import Played, Seats
from referee.rules import Rules
from referee.rulings import Seats as Due

_READ_TWICE = 1e-4  # two faces of one flip have one name, and are two cards

Ways = list[tuple[float, Played]]


class Whose:
    """For one look. Its flips share most of their faces, so what is worked out is kept."""

    def __init__(self, weights: Mapping[Face, Weights], rules: Rules, due: Due, seats: Seats) -> None:
        self._weights, self._rules, self._due, self._seats = weights, rules, due, seats
        self._share = cache(lambda row, seat: math.prod(weights[face].share(seat) for face in row))
        self._one_arm = cache(lambda row: 1.0 if seats.knows_arms else same_arm(row))
        self._one_hand = cache(lambda row: self._one_arm(row) * max(self._share(row, seat) for seat in due))
        self._as_one, self._by_card = cache(as_one), cache(self._cards)

    def ways(self, flip: Row, least: float) -> Ways:
        """Four seats' rows have thousands of ways, so those that weigh under the `least` may be left out."""
        return self._by_card(flip) if self._rules.cards_each == 1 else self._rows(flip, least)

    def _cards(self, flip: Row) -> Ways:
        ways: list[Played] = [dict(zip(one, flip, strict=True)) for one in permutations(self._due, len(flip))]
        lies, weights = self._seats.arranged(ways), self._weights
        return [
            (lie / max(lies) * math.prod(weights[face].share(seat) for seat, face in played.items()), played)
            for lie, played in zip(lies, ways, strict=True)
        ]

    def _rows(self, flip: Row, least: float) -> Ways:
        """The faces are first parted into rows. Each row is then placed as one card is."""
        rules, due, seats = self._rules, self._due, self._seats
        found: Ways = []
        best = 0.0  # of how they lie

        def matters(lie: float, shares: float) -> bool:
            return lie > best or lie * shares > least * best

        for together, rows in groupings(flip, len(due), rules.cards_each, self._one_hand):
            together *= math.prod(map(self._one_arm, rows))
            shares = {one: math.prod(map(self._share, rows, one)) for one in permutations(due, len(rows))}
            orders = [order for order in shares if matters(together, shares[order])]
            whole = [dict(zip(order, map(self._as_one, rows), strict=True)) for order in orders]
            lies = zip(seats.arranged(whole), orders, whole, strict=True) if orders else ()
            for lie, order, as_cards in sorted(lies, key=lambda one: -one[0]):
                if matters(lie * together, shares[order]):
                    way = dict(zip(order, rows, strict=True))
                    lie *= together * seats.side_by_side(way, as_cards)
                    slots = (zip(rules.slots([seat]), row, strict=False) for seat, row in way.items())
                    found.append((lie * shares[order], {slot: face for row in slots for slot, face in row}))
                    best = max(best, lie)
        names = [face.name for face in flip if face.name and face.name.suit and rules.copies(face.name) == 1]
        twice = _READ_TWICE ** (len(names) - len(set(names)))
        return [(twice * weight / best, played) for weight, played in found]
