"""A game for one. The Owl has a whole deck of its own, shuffled before the child's first card is known."""

from collections.abc import Sequence
from random import Random

from referee.cards import Card
from referee.games.playing import AnyGame
from referee.games.war import Game
from referee.rules import OWL, Rules
from referee.rulings import Cards


def shuffled_deck(rules: Rules, chance: Random) -> tuple[Card, ...]:
    return tuple(chance.sample(rules.cards, len(rules.cards)))


def with_owls_cards(game: AnyGame, deck: Sequence[Card], cards: Cards) -> Cards:
    """A flip with the cards that the Owl turns up next. So a flip that is made again meets the same ones."""
    rules = game.rules
    if not (deck and OWL in game.due and isinstance(game, Game)):
        return cards
    start = len(deck) - game.stacks[OWL - 1] + game.face_down[OWL - 1]
    own = cards[: rules.cards_each] or (None,) * rules.cards_each
    return (*own, *deck[start : start + rules.cards_each])
