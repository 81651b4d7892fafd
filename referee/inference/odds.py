"""What the game expects of each seat, and how likely a face is to be that seat's play, or no play at all."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import product
from operator import mul
from typing import NamedTuple

from referee.cards import Card, Value
from referee.games.owl import with_owls_cards
from referee.games.showdown import cards_of, no_cards, whole_cards
from referee.inference.faces import BESIDE, SAME_PLACE, Face
from referee.inference.observations import View
from referee.inference.reading import NAMES, RANKS, Odds, Reading, shares
from referee.inference.seats import Seats
from referee.rules import OWL, Rules
from referee.rulings import Cards
from referee.table.state import Table

_LEDGER_WRONG = 0.02  # children shuffle and mix up
_NEXT_CARD = 10.0  # the fit of a card that lies next in a stack, which is one of a few
_OUTSIDE_DECK = 0.01  # against a card of the deck
_PLAINLY_READ = 0.999
_SLIGHT = 1e-6
_CARRIED_OFF = 0.8  # seconds in which a card reaches a won pile, but cannot be played again
_SAME_SPOT = 0.12  # card widths
_ENDGAME = 12  # a seat with more cards than this cannot be playing the trick that it has just won

# The odds that a face is no play, against its being one.
_ANY_FACE = 3e-6
_STILL_OLD = 10.0  # an old card that has had no time to come round again
_NUDGED = 0.02  # an old card that is pushed a little way, and left there
_MISREAD = 1e-3  # an old card in somebody's hand passes for another
_SUIT_SLIPPED = 0.3  # an old card is read again where it lies, with a doubtful other suit
_ON_A_WON_CARD = 0.1  # it lies squarely on a card that was not played there
_FLASH = 0.3  # a face shows as a heap with unread cards in it is lifted
_DRAGGED = {View.PART: (1.0, 0.7), View.WHOLE: (0.1, 0.4), View.ALONE: (0.003, 0.25)}
"""The odds that a card in somebody's hand is seen so plainly, and the seconds that it may stop for."""


class Weights(NamedTuple):
    """Of one face, against 1 for a play about which nothing else is known."""

    plays: dict[int, float]
    """By seat."""
    best: float
    seconds: dict[int, float]
    """By seat, as a second card of that seat's, against `best`."""
    idle: float
    """An old card, a face-down card that shows, or no card."""

    def share(self, seat: int) -> float:
        return self.plays[seat] / self.best


class Expected:
    """For one state of the table."""

    def __init__(self, table: Table) -> None:
        self.table, self.deck = table, _deck(table.game.rules)
        self._fits: dict[Reading, dict[int, float]] = {}
        self._values: dict[tuple[int, tuple[Reading, ...]], dict[Value, float]] = {}

    @cached_property
    def _odds(self) -> dict[int, Odds]:
        table, game = self.table, self.table.game
        odds = dict.fromkeys(game.rules.people, self.deck)
        for seat in (
            () if table.question else table.laying
        ):  # behind a question the ledger is a flip out of date
            allowed = shares(map(mul, self.deck, (table.ledger.allows(game, seat, name) for name in NAMES)))
            odds[seat] = tuple(
                a + _LEDGER_WRONG * any_card for a, any_card in zip(allowed, self.deck, strict=True)
            )
        return odds

    def fits(self, reading: Reading) -> dict[int, float]:
        """By seat: how much better it fits what that seat may hold than it fits any card of the deck."""
        if reading not in self._fits:
            anywhere = _dot(reading.odds, self.deck)
            self._fits[reading] = {seat: _dot(reading.odds, o) / anywhere for seat, o in self._odds.items()}
        return self._fits[reading]

    def names(self, seat: int, reading: Reading) -> Odds:
        """The chance of each name. The ledger never overrules a card that is plainly read."""
        chances = shares(map(mul, reading.odds, self._odds.get(seat, self.deck)))
        name, chance = reading.likeliest
        return shares(reading.odds) if chance >= _PLAINLY_READ > chances[NAMES.index(name)] else chances

    def ranks(self, seat: int, reading: Reading) -> dict[int, float]:
        chances = dict.fromkeys(RANKS, 0.0)
        for name, chance in zip(NAMES, self.names(seat, reading), strict=True):
            chances[name.rank] += chance
        return chances

    def values(self, seat: int, readings: tuple[Reading, ...]) -> dict[Value, float]:
        """The chance of each value that a seat's cards may have. The slightest chances are left out."""
        if (seat, readings) not in self._values:
            rules, chances = self.table.game.rules, defaultdict[Value, float](float)
            for way in product(*(self.telling(seat, reading).items() for reading in readings)):
                cards, parts = zip(*way, strict=True)
                chances[rules.kind.value(rules, cards)] += math.prod(parts)
            self._values[seat, readings] = chances
        return self._values[seat, readings]

    def telling(self, seat: int, reading: Reading) -> dict[Card, float]:
        """The chance of each rank, or of each rank and colour where that counts."""
        kind, chances = self.table.game.rules.kind, defaultdict[Card, float](float)
        for name, chance in zip(NAMES, self.names(seat, reading), strict=True):
            chances[kind.telling(name) or name] += chance
        return {card: chance for card, chance in chances.items() if chance > _SLIGHT}

    @cached_property
    def unlaid(self) -> dict[int, dict[Value, float]]:
        """The values of those who lay nothing new: last cards that stand, and the Owl."""
        table, game, rules = self.table, self.table.game, self.table.game.rules
        war, values = None if table.question else game.war, {}
        for seat in war.standing if war else ():
            assert war
            values[seat] = self.values(seat, tuple(map(Reading.of, cards_of(rules, seat, war.cards))))
        if rules.opponent == "owl" and OWL in game.due:
            next_up = whole_cards(rules, OWL, with_owls_cards(game, table.owls_deck, no_cards(rules)))
            unknown = self.values(OWL, (Reading.of(None),) * rules.cards_each)
            values[OWL] = (
                {rules.kind.value(rules, next_up): 1.0} if next_up and not table.question else unknown
            )
        return values

    def weigh(self, face: Face, old: Sequence[Face], seats: Seats, lifting: bool, time: float) -> Weights:
        """`lifting`: it landed while cards that nobody has read were being gathered."""
        fits, in_play = self.fits(face.reading), seats.in_play(face)
        # A card in somebody's hand soon moves on, and is seldom alone. One that stays has been put aside.
        dragged, stops_for = _DRAGGED[face.view]
        passing = dragged * math.exp(-((face.lain(time) / stops_for) ** 2))
        aside = (1 - in_play) ** 3
        other = face.reading.other  # logos are commoner in the reader's scenes than among things just laid
        idle = _ANY_FACE + face.doubt + other * (0.02 + other) / (1.001 - other)
        idle += max(lifting * _FLASH * passing, aside * bool(lifting or face.under))
        idle += seats.missed_the_hand(face) * min(0.3, 10 * (1 - max(face.reading.ranks)))
        idle += 1e3 * seats.on_a_pile(face)
        idle += _ON_A_WON_CARD * bool(face.under in old and face.under and not face.under.played)
        earlier = [*old, face.under] if face.under and face.under not in old else old
        idle += sum(self._as_old(face, one, max(passing, aside), 1 - in_play) for one in earlier)
        owns = {seat: seats.owns(seat, face) for seat in fits}
        plays = {seat: fit * owns[seat] for seat, fit in fits.items()}
        seconds = {seat: owns[seat] * self._as_next(seat, face) for seat in fits}
        return Weights(plays, max(plays.values()), seconds, idle / max(in_play, 0.05))

    def against_two(self, name: Card, fit: float) -> float:
        """The odds against a second card of this name in play. The ledger speaks only for the first."""
        return max(1.0, fit) * (1 if self.table.game.rules.copies(name) > 1 else _STILL_OLD)

    def _as_next(self, seat: int, face: Face) -> float:
        """How much better a card that is due from nobody fits being this seat's next one."""
        table, fit = self.table, max(self.fits(face.reading).values())
        early = fit < 1 and face.name and table.ledger.allows(table.game, seat, face.name, deeper=1)
        return _NEXT_CARD / max(fit, _LEDGER_WRONG) if early else 1.0

    def _as_old(self, face: Face, old: Face, carried: float, astray: float) -> float:
        """The odds that a face is this old card, found again."""
        near = BESIDE if face.view is View.PART else SAME_PLACE
        echo = self.table.game.rules.decks == 1 and face.gap(old) < near
        if (old.track in face.twins and not echo) or old.since > face.since:
            return 0.0
        about = 1.0 if old.gone > face.since else math.exp(-(((face.since - old.gone) / 1.8) ** 4))
        about = 1.0 if face.under is old else max(about, astray**3) / (1 + old.age) ** 2
        if about < 1e-4:
            return 0.0
        odds = about * max(carried, _NUDGED if face.under is old else 1e-5)
        if not (face.name or old.name):  # few cards are unreadable, so that is a likeness too
            return odds * len(NAMES)
        game, reading = self.table.game, old.told or old.reading
        likeness, fits = face.reading.likeness(reading), self.fits(reading)
        if face.name and old.name and face.gap(old) < SAME_PLACE and likeness < 5:  # a blur can change a name
            doubtful = face.reading.likeliest[1] < _PLAINLY_READ and old.gone > face.since
            if doubtful and face.name.rank == old.name.rank:
                return about * _SUIT_SLIPPED
            if face.under is old and face.gap(old) < _SAME_SPOT:
                return odds * likeness
        if likeness < 5:  # a face that says little is not for that reason any of the old cards
            return odds * (0.2 * likeness + _MISREAD if face.view is View.PART else 0.03 * likeness)
        # A won pile comes round again as soon as it is picked up, however many cards its owner holds.
        piled = old.age > (0 if game.rules.won_cards == "pile" else 1)
        soon = {seat for seat in fits if game.counts[seat - 1] <= _ENDGAME or piled}
        due_back = any(fits[seat] > (0.1 if seat in soon else 1.3) for seat in self.table.expected)
        if (
            face.name
            and reading.name in NAMES
            and game.rules.copies(reading.likeliest[0]) <= 1
            and old.scored
            and not due_back
        ):
            return _STILL_OLD * likeness * about * max(*fits.values(), 0.1)
        return max(odds, astray * (0 <= face.since - old.hidden < _CARRIED_OFF)) * likeness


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
    return shares(rules.copies(name) / rules.decks or _OUTSIDE_DECK for name in NAMES)


def _dot(one: Iterable[float], other: Iterable[float]) -> float:
    return sum(map(mul, one, other), 1e-30)
