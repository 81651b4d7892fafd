"""How often two players tie, by chance."""

from collections import Counter
from functools import lru_cache
from itertools import combinations
from math import comb

from referee.cards import Value
from referee.rules import Rules


@lru_cache
def chance_of_tie(rules: Rules) -> float:
    """That two hands from the shuffled deck are worth the same: 3 in 51, or 1 in 17, in plain War."""
    deck, each = rules.cards, rules.cards_each
    holding: Counter[tuple[Value, tuple[int, ...]]] = Counter()  # hands of a value that hold certain cards
    for hand in combinations(range(len(deck)), each):
        value = rules.kind.value(rules, [deck[place] for place in hand])
        holding.update((value, shared) for size in range(each + 1) for shared in combinations(hand, size))
    # By inclusion and exclusion, this leaves the pairs of equal hands that share no card.
    ties: int = sum((-1) ** len(shared) * hands**2 for (_, shared), hands in holding.items())
    return ties / (comb(len(deck), each) * comb(len(deck) - each, each))
