"""Casino War's house edge, for shoes of one, six and eight decks."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product

from referee.cards import Card
from referee.games.casino import CasinoGame
from referee.rules import PRESETS, Rules


def edges(decks: int) -> dict[str, Fraction]:
    """What the house gains for each stake of the opening bet."""
    plain = replace(PRESETS["casino"], decks=decks)
    return {
        "With bonus": _edge(replace(plain, bonus="yes")),
        "No bonus": _edge(plain),
        "Surrender": _edge(replace(plain, tie="surrender")),
        "Tie bet": _edge(replace(plain, tie_bet="yes")) - _edge(plain),
    }


def _edge(rules: Rules) -> Fraction:
    return -_expected(CasinoGame(rules, len(rules.cards)), Counter(card.rank for card in rules.cards))


def _expected(game: CasinoGame, shoe: Counter[int]) -> Fraction:
    """The player's mean gain over the rest of the round. Burned cards are unseen, so they change no odds."""
    total = Fraction(0)
    for player, dealer in product(shoe, repeat=2):
        ways = shoe[player] * (shoe[dealer] - (player == dealer))
        after, _ = game.flip((Card(player), Card(dealer)))
        total += ways * (
            _expected(after, shoe - Counter((player, dealer))) if after.war else Fraction(after.net)
        )
    return total / (shoe.total() * (shoe.total() - 1))


def main() -> None:
    for decks in (1, 6, 8):
        print(f"{decks} decks:", ", ".join(f"{bet} {float(edge):.2%}" for bet, edge in edges(decks).items()))


if __name__ == "__main__":
    main()
