"""The referee's judgement. Each kind of evidence is a few named clues, and a small fitted model scores it.

A choice has options, and each option has terms. Its chance grows with the sum of their scores.
"""

import math
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import NamedTuple, TypeVar

RISK = 1e-3
"""The most chance of being wrong at which the table acts without asking."""
PLAIN = 0.99
"""The chance at which it takes something for granted that changes no score, such as a card's name."""

Option = TypeVar("Option", bound=Hashable)


class Term(NamedTuple):
    score: float
    known: float
    """The part of the score that is not fitted."""
    kind: str = ""
    clues: Mapping[str, float] = {}


class Scorer:
    def __init__(self, models: Mapping[str, Callable[[Mapping[str, float]], float]]) -> None:
        self._models = models

    def term(self, kind: str, prior: float = 1.0, /, **clues: float) -> Term:
        """The `prior` is the chance that plain reasoning gives it, and the model corrects that."""
        known = math.log(prior)
        return Term(known + self._models[kind](clues), known, kind, clues)

    def choose(
        self, choice: str, about: object, options: Mapping[Option, Sequence[Term]]
    ) -> dict[Option, float]:
        """The chance of each option, the likeliest first. Fitting needs to know what a choice is `about`."""
        scores = sorted(
            ((sum([t.score for t in terms]), one) for one, terms in options.items()), key=lambda s: -s[0]
        )
        weights = {option: math.exp(score - scores[0][0]) for score, option in scores}
        total = sum(weights.values())
        return {option: weight / total for option, weight in weights.items()}

    def whether(self, kind: str, about: object, prior: float = 1.0, /, **clues: float) -> float:
        return self.choose(kind, about, {True: [self.term(kind, prior, **clues)], False: []})[True]


def given(chance: float) -> Term:
    """A chance that is known, with nothing to fit."""
    return Term(math.log(chance), math.log(chance))


def soft(amount: float) -> float:
    """Seconds or card widths as a clue: between -1 and 1, however many there are."""
    return amount / (1 + abs(amount)) if abs(amount) < math.inf else math.copysign(1, amount)


def log(amount: float) -> float:
    """A chance as a clue, with a floor."""
    return math.log(max(amount, 0.0) + RISK**2)


def odds(chance: float) -> float:
    return log(chance) - log(1 - chance)


def mean(amounts: Sequence[float]) -> float:
    return sum(amounts) / max(1, len(amounts))
