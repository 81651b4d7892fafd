"""What the game expects of each seat: the cards that it may hold, and who would win with those laid."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import product
from operator import mul

from referee.cards import Card, Value
from referee.games.owl import with_owls_cards
from referee.games.showdown import cards_of, no_cards, whole_cards
from referee.inference.observations import LIKELY
from referee.inference.reading import NAMES, Odds, Reading, shares
from referee.inference.scorer import RISK
from referee.inference.seats import Rows
from referee.rules import OWL, Rules
from referee.rulings import Cards, Seats
from referee.table.state import Table

_AMISS = 0.02  # the chance of a card that the ledger or the deck does not allow: children shuffle and mix up
_ENDGAME = 12  # a seat with more cards than this cannot be playing the trick that it has just won


class Expected:
    """For one state of the table. A flip that `is_behind` a question follows one that is not yet known."""

    def __init__(self, table: Table, *, is_behind: bool) -> None:
        self.table, self.deck, self.is_behind = table, _deck(table.game.rules), is_behind
        self.due = table.expected if is_behind else table.laying
        self._fits: dict[Reading, dict[int, float]] = {}
        self._values: dict[tuple[int, tuple[Reading, ...]], dict[Value, float]] = {}
        self._outcomes: dict[object, dict[Seats, float]] = {}

    @cached_property
    def _odds(self) -> dict[int, Odds]:
        table, game = self.table, self.table.game
        odds = dict.fromkeys(game.rules.people, self.deck)
        for seat in () if self.is_behind else self.due:
            allowed = shares(map(mul, self.deck, (table.ledger.allows(game, seat, name) for name in NAMES)))
            odds[seat] = tuple(a + _AMISS * any_card for a, any_card in zip(allowed, self.deck, strict=True))
        return odds

    def fits(self, reading: Reading) -> dict[int, float]:
        """By seat: how much better it fits what that seat may hold than it fits any card of the deck."""
        if reading not in self._fits:
            anywhere = _dot(reading.odds, self.deck)
            self._fits[reading] = {seat: _dot(reading.odds, o) / anywhere for seat, o in self._odds.items()}
        return self._fits[reading]

    def chance_just_played(self, reading: Reading) -> float:
        """That it is a card of the latest trick, which is now at the bottom of a stack that is not short."""
        table, chances = self.table, dict(zip(NAMES, shares(reading.odds), strict=True))
        if any(0 < count <= _ENDGAME for count in table.game.counts) or table.game.rules.opponent != "people":
            return 0.0
        return sum(
            chances.get(card, 0) for card in {card for one in table.latest for card in one.flip.cards if card}
        )

    def names(self, seat: int, reading: Reading) -> Odds:
        """The chance of each name. The ledger neither overrules a plain card, nor names an unread one."""
        is_read = seat in self._odds and max(reading.ranks) > LIKELY
        chances = shares(map(mul, reading.odds, self._odds[seat] if is_read else self.deck))
        name, chance = reading.likeliest
        return shares(reading.odds) if chance >= 1 - RISK > chances[NAMES.index(name)] else chances

    def values(self, seat: int, readings: tuple[Reading, ...]) -> dict[Value, float]:
        """The chance of each value that a seat's cards may have. The slightest chances are left out."""
        if (seat, readings) not in self._values:
            rules, chances = self.table.game.rules, defaultdict[Value, float](float)
            hands: dict[tuple[Card, ...], float] = {(): 1.0}  # in order, since four cards have many orders
            for reading in readings:
                before, hands = hands, defaultdict(float)
                for (hand, chance), (card, part) in product(
                    before.items(), self.telling(seat, reading).items()
                ):
                    hands[tuple(sorted((*hand, card)))] += chance * part
            for hand, chance in hands.items():
                chances[rules.kind.value(rules, hand)] += chance
            self._values[seat, readings] = chances
        return self._values[seat, readings]

    def telling(self, seat: int, reading: Reading) -> dict[Card, float]:
        """The chance of each rank, or of each rank and colour where that counts."""
        kind, chances = self.table.game.rules.kind, defaultdict[Card, float](float)
        for name, chance in zip(NAMES, self.names(seat, reading), strict=True):
            chances[kind.telling(name) or name] += chance
        return {card: chance for card, chance in chances.items() if chance > RISK**2 / len(NAMES)}

    @cached_property
    def unlaid(self) -> dict[int, dict[Value, float]]:
        """The values of those who lay nothing new: last cards that stand, and the Owl."""
        table, game, rules = self.table, self.table.game, self.table.game.rules
        war, values = None if self.is_behind else game.war, {}
        for seat in war.standing if war else ():
            assert war
            values[seat] = self.values(seat, tuple(map(Reading.of, cards_of(rules, seat, war.cards))))
        if rules.opponent == "owl" and OWL in game.due:
            next_up = whole_cards(rules, OWL, with_owls_cards(game, table.owls_deck, no_cards(rules)))
            values[OWL] = (
                {rules.kind.value(rules, next_up): 1.0}
                if next_up and not self.is_behind
                else self.values(OWL, (Reading.of(None),) * rules.cards_each)
            )
        return values

    def outcomes(self, rows: Rows) -> dict[Seats, float]:
        """The chance of each winner, or set of seats that tie."""
        readings = tuple((seat, tuple(face.reading for face in row)) for seat, row in rows.items())
        if readings not in self._outcomes:
            self._outcomes[readings] = self._winners({seat: self.values(seat, row) for seat, row in readings})
        return self._outcomes[readings]

    def _winners(self, values: dict[int, dict[Value, float]]) -> dict[Seats, float]:
        rules = self.table.game.rules
        leads: dict[tuple[Value, Seats], float] = {(0, ()): 1.0}
        for seat, chances in sorted((self.unlaid | values).items()):
            before, leads = leads, defaultdict(float)
            for (lead, seats), weight in before.items():
                for value, chance in chances.items() if weight > RISK**2 / len(NAMES) else ():
                    top = rules.kind.best(rules, [lead, value]) if seats else value
                    leads[top, seats * (top == lead) + (seat,) * (top == value)] += weight * chance
        outcomes = defaultdict[Seats, float](float)
        for (_, seats), weight in leads.items():
            outcomes[seats] += weight
        return outcomes


def is_shown_again(table: Table, before: Cards, now: Cards) -> bool:
    """Whether a flip can only be the last one, laid again: a card that lost cannot come straight back."""
    game, rules = table.game, table.game.rules
    laid = ((seat, card) for seat in rules.people for card in cards_of(rules, seat, before))
    known = [(seat, card) for seat, card in laid if card and card in NAMES and rules.copies(card) == 1]
    if not known or any(card not in cards_of(rules, seat, now) for seat, card in known):
        return False
    return len(known) > 1 or game.counts[known[0][0] - 1] > _ENDGAME


@lru_cache(maxsize=8)
def _deck(rules: Rules) -> Odds:
    return shares(rules.copies(name) / rules.decks or _AMISS for name in NAMES)


def _dot(one: Iterable[float], other: Iterable[float]) -> float:
    return sum(map(mul, one, other), 1e-30)
