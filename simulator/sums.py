"""What the simulated children make of their cards. It is written apart from the referee's, to check that."""

from collections.abc import Sequence
from functools import reduce
from itertools import permutations

from referee.cards import Card
from referee.rules import Rules

_SPOTS = {"A": 1, "J": 11, "Q": 12, "K": 13, "JOKER": 0}


def worth(rules: Rules, cards: Sequence[Card]) -> float:
    """Division gives equal fractions the very same float, and no two others come near sharing one."""
    if not rules.kind.is_maths:
        return cards[0].rank
    spots = [_SPOTS.get(str(Card(card.rank)), card.rank) for card in cards]
    spots = [10 if spot > 10 and rules.courts == "ten" else spot for spot in spots]
    match rules.game:
        case "subtraction":
            return abs(spots[0] - spots[1])
        case "multiplication":
            return reduce(lambda product, spot: product * spot, spots)
        case "place-value":
            most = max(reduce(lambda made, spot: 10 * made + spot, order) for order in permutations(spots))
            return most / 10.0 ** (len(spots) - 1) if rules.decimals == "yes" else most
        case "bonds":
            return len(range(spots[0], rules.bonds_to))
        case "two-digit":
            return max(10 * a + b + 10 * c + d for a, b, c, d in permutations(spots))
        case "closest":
            return min(abs(10 * tens + ones - 50) for tens, ones in permutations(spots))
        case "fraction":
            return (max if rules.fractions == "improper" else min)(spots[0] / spots[1], spots[1] / spots[0])
        case "integer":
            return sum(
                -spot if card.suit in ("H", "D") else spot for spot, card in zip(spots, cards, strict=True)
            )
        case _:
            return sum(spots)
