"""How often two players tie, by chance."""

from collections import Counter
from functools import lru_cache
from itertools import combinations, combinations_with_replacement
from math import comb, prod

from referee.cards import Card, Value
from referee.rules import Rules

_Hand = tuple[Card, ...]


@lru_cache
def chance_of_tie(rules: Rules) -> float:
    """That two hands from the shuffled deck are worth the same: 3 in 51, or 1 in 17, in plain War."""
    size, each = len(rules.cards), rules.cards_each
    deck = Counter(rules.kind.telling(card) or card for card in rules.cards)

    def ways(hand: _Hand, held: _Hand = ()) -> int:
        """To make up a hand of such cards, when some are held already."""
        return prod(comb(deck[one] - held.count(one), hand.count(one) - held.count(one)) for one in set(hand))

    holding: Counter[tuple[Value, _Hand]] = Counter()  # hands of a value that hold certain cards
    for hand in filter(ways, combinations_with_replacement(deck, each)):
        value = rules.kind.value(rules, hand)
        for shared in {some for many in range(each + 1) for some in combinations(hand, many)}:
            holding[value, shared] += ways(hand, shared)
    # By inclusion and exclusion, this leaves the pairs of equal hands that share no card.
    ties: int = sum((-1) ** len(shared) * ways(shared) * hands**2 for (_, shared), hands in holding.items())
    return ties / (comb(size, each) * comb(size - each, each))
