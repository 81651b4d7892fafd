"""Choices that the scorer has faced, with their right options, in flat arrays that are quick to fit."""

from array import array
from collections import defaultdict
from collections.abc import Sequence

from referee.inference.scorer import Term


class Terms:
    """Of one kind: each term's clues, and the options that each is a part of."""

    def __init__(self) -> None:
        self.names: list[str] = []
        self.clues, self.rows, self.options = array("f"), array("i"), array("i")


class Choices:
    def __init__(self) -> None:
        self.terms = defaultdict[str, Terms](Terms)
        self.weights = array("f")
        """How many choices each stands for."""
        # For each option: its choice, and the part of its score that is not fitted.
        self.choice, self.known = array("i"), array("f")
        self.is_right, self.is_harmless = array("b"), array("b")

    def add(self, options: Sequence[tuple[Sequence[Term], bool, bool]], weight: float) -> None:
        rows: dict[int, int] = {}
        for terms, is_right, is_harmless in options:
            for term in (term for term in terms if term.kind):
                kind = self.terms[term.kind]
                if id(term) not in rows:
                    kind.names = kind.names or list(term.clues)
                    rows[id(term)] = len(kind.clues) // len(kind.names)
                    kind.clues.extend(map(term.clues.__getitem__, kind.names))
                kind.rows.append(rows[id(term)])
                kind.options.append(len(self.choice))
            self.choice.append(len(self.weights))
            self.is_right.append(is_right)
            self.is_harmless.append(is_harmless)
            self.known.append(sum(term.known for term in terms))
        self.weights.append(weight)
