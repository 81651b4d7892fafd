"""Fits the weights that turn what the networks say into odds, and writes them beside the networks."""

import argparse
import json
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

import cv2
import numpy as np
import torch
from torch.nn.functional import cross_entropy, softplus

from referee.cards import JOKER, RANK_CODES, SUITS, Card
from training.held_out import FITTED, FITTED_AWKWARD, awkward_scene_of, owner_of, scene_of
from vision.arrays import Array
from vision.reading.networks import MODELS
from vision.reading.reader import Reader, sighting_of
from vision.reading.verdict import MOST_CORNERS, WEIGHTS, Clues, Weights, clues_of

SCENES = 5000
_AWKWARD = 0.8  # scenes of small cards and clutter, for each usual one
_FEWEST_FACES = 200
_RIDGE = 0.05
_KINSHIP = 1.0  # holds the weights for one count of corners near the others, where errors are too few to say

Case = tuple[Clues, Card | None]
"""What the networks said, and the card that it was. None is no face."""


def cases(models: Path, scenes: int) -> Iterator[Case]:
    reader = Reader(models=models)
    usual = map(scene_of, range(FITTED, FITTED + scenes))
    awkward = map(awkward_scene_of, range(FITTED_AWKWARD, FITTED_AWKWARD + round(_AWKWARD * scenes)))
    for scene, width, language in chain(usual, awkward):
        every = reader.locate(scene.picture, width)
        for group in every:
            if not group.is_bare_back:
                owner = owner_of(scene, sighting_of(group))
                yield clues_of(group, every, width, language), owner.printed.card if owner else None


def fit(found: Iterable[Case]) -> Weights:
    every = list(found)
    plain = [(clues, card) for clues, card in every if card and card != JOKER]
    # One choice of three: a face with a rank, a joker, or no face.
    kinds = [
        (c.corners, np.kron([[0, 1, 0], [0, 0, -1]], c.kinds[:, None]), int(card == JOKER) if card else 2)
        for c, card in every
    ]
    ranks = list(RANK_CODES)
    return Weights(
        _fit([(c.corners, c.ranks, ranks.index(card.rank)) for c, card in plain], signed=False),
        _fit([(c.corners, c.suits, SUITS.index(card.suit)) for c, card in plain], signed=False),
        *np.hsplit(_fit(kinds, signed=True), 2),
    )


def _fit(choices: list[tuple[int, Array, int]], signed: bool) -> Array:
    """The weights that make the true choices likeliest. Unless `signed`, none is negative."""
    rows, clues, truths = (torch.from_numpy(np.array(part)) for part in zip(*choices, strict=True))
    sizes = (clues - clues.mean(2, keepdim=True)).square().mean((0, 2)).sqrt() + 0.1
    clues = clues / sizes[:, None]
    free = torch.zeros(MOST_CORNERS + 1, len(sizes), dtype=clues.dtype, requires_grad=True)
    search = torch.optim.LBFGS([free], max_iter=300, line_search_fn="strong_wolfe")

    def weights() -> torch.Tensor:
        return free if signed else softplus(free)

    def loss() -> torch.Tensor:
        search.zero_grad()
        now = weights()
        total = cross_entropy((now[rows, :, None] * clues).sum(1), truths.long(), reduction="sum")
        total = total + _RIDGE * now.square().sum() + _KINSHIP * now.diff(dim=0).square().sum()
        total.backward()  # type: ignore[no-untyped-call]
        return total

    search.step(loss)  # type: ignore[no-untyped-call]
    fitted: Array = (weights() / sizes).detach().numpy()
    return fitted


def save(weights: Weights, models: Path) -> None:
    lines = [f' "{name}": {json.dumps(part.round(3).tolist())}' for name, part in weights._asdict().items()]
    (models / WEIGHTS).write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def calibrate(models: Path, scenes: int = SCENES) -> None:
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    found = list(cases(models, scenes))
    if sum(card is not None for _, card in found) < _FEWEST_FACES:
        print("calibration: too few faces were found, so these networks borrow the shipped weights")
    else:
        save(fit(found), models)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.calibrate", description=__doc__)
    parser.add_argument("--models", type=Path, default=MODELS)
    parser.add_argument("--scenes", type=int, default=SCENES)
    options = parser.parse_args()
    calibrate(options.models, options.scenes)


if __name__ == "__main__":
    main()
