"""A game of any kind. There are two engines with the same moves: one for stacks, and one for a shoe."""

from referee.games.casino import CasinoGame
from referee.games.war import Game
from referee.rules import Rules
from referee.rulings import Seats

AnyGame = Game | CasinoGame


def new_game(rules: Rules) -> AnyGame:
    """The game that these rules describe, from an even deal or a fresh shoe."""
    if not rules.kind.has_stacks:
        return CasinoGame(rules, shoe=len(rules.cards))
    return Game(rules, (rules.dealt,) * rules.players, (0,) * rules.players)


def showing_in(game: AnyGame) -> Seats:
    """The seats with cards in the next flip, those whose last cards stand included."""
    return tuple(sorted(game.due + (game.war.standing if game.war else ())))
