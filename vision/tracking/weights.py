"""The scorer's fitted models, which are kept beside the networks."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from referee.inference.scorer import Scorer
from vision.reading.networks import MODELS

WEIGHTS = "scorer.json"


class Weights:
    """A logistic model with a small hidden layer. The first row bypasses it. Each row ends with its bias."""

    def __init__(
        self, clues: Sequence[str], rows: Sequence[Sequence[float]], output: Sequence[float]
    ) -> None:
        self.clues, self.rows, self.output = clues, np.array(rows), np.array(output)

    def __call__(self, clues: Mapping[str, float]) -> float:
        levels = self.rows.dot(np.array([*map(clues.__getitem__, self.clues), 1], float))
        return float(levels[0] + self.output.dot(np.maximum(levels[1:], 0)))


def load_weights(models: Path) -> dict[str, Weights]:
    kinds = json.loads((models / WEIGHTS).read_text(encoding="utf-8"))
    return {kind: Weights(**weights) for kind, weights in kinds.items()}


@cache
def fitted_scorer() -> Scorer:
    return Scorer(load_weights(MODELS))
