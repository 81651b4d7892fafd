"""Fits the scorer's weights: they make the right options of simulated choices as likely as can be."""

from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch import Tensor, nn

from training.choices import Choices
from vision.tracking.weights import Weights

_HIDDEN = 16
_RIDGE = 10.0  # the cost of a hidden weight of 1. The choices of one flip are much alike, so it must be high
_DIRECT = 0.1  # of that, for a weight that bypasses the hidden layer
_DETAIL = 0.25  # how much it matters to have every part of a story right, and not just the ruling
_DIGITS = 4


class _Model(nn.Module):
    """One kind of term. Its clues are scaled to a spread of 1 for the fit, and scaled back for use."""

    def __init__(self, kind: str, games: Sequence[Choices], before: Weights | None) -> None:
        super().__init__()
        clues, rows, options, terms, first_option = [], [], [], 0, 0
        for game in games:
            if some := game.terms.get(kind):
                self.names = some.names
                clues.append(np.reshape(some.clues, (-1, len(some.names))))
                rows.append(np.add(some.rows, terms))
                options.append(np.add(some.options, first_option))
                terms += len(clues[-1])
            first_option += len(game.choice)
        values, self.rows, self.options = (
            torch.from_numpy(np.concatenate(part)) for part in (clues, rows, options)
        )
        self.middle, self.spread = values.mean(0), values.std(0, correction=0).clamp(min=0.25)
        self.clues = (values - self.middle) / self.spread
        self.first, self.second = (
            nn.Linear(len(self.names), 1 + _HIDDEN),
            nn.Parameter(0.3 * torch.randn(_HIDDEN)),
        )
        if before and set(before.clues) <= set(self.names):
            known = torch.tensor(before.rows).float()
            weights = torch.zeros_like(self.first.weight)
            weights[:, [self.names.index(name) for name in before.clues]] = known[:, :-1]
            # A unit that the last fit had no use for gets another chance.
            alive = torch.tensor([True, *(abs(before.output) > 0.01).tolist()])
            self.first.weight.data[alive] = (weights * self.spread)[alive]
            self.first.bias.data[alive] = (known[:, -1] + weights @ self.middle)[alive]
            self.second.data = torch.where(
                alive[1:], torch.tensor(before.output).float(), 0.1 * self.second.data
            )

    def add_to(self, scores: Tensor) -> Tensor:
        levels = self.first(self.clues)
        return scores.index_add(
            0, self.options, (levels[:, 0] + levels[:, 1:].relu() @ self.second)[self.rows]
        )

    def size(self) -> Tensor:
        direct, hidden = self.first.weight[0].square().sum(), self.first.weight[1:].square().sum()
        return _DIRECT * (direct + self.first.bias.square().sum()) + hidden + self.second.square().sum()

    @torch.no_grad()
    def weights(self) -> Weights:
        plain = self.first.weight / self.spread
        rows = (
            torch.column_stack([plain, self.first.bias - plain @ self.middle])
            .double()
            .round(decimals=_DIGITS)
        )
        return Weights(self.names, rows.tolist(), self.second.double().round(decimals=_DIGITS).tolist())


def fit(
    games: Sequence[Choices], before: Mapping[str, Weights], steps: int
) -> tuple[dict[str, Weights], float]:
    """The weights for the terms of one kind of choice, and the mean loss. Any right option will do."""
    torch.set_num_threads(1)
    torch.manual_seed(0)
    models = {
        kind: _Model(kind, games, before.get(kind)) for kind in sorted({k for g in games for k in g.terms})
    }
    firsts = np.cumsum([0, *(len(game.weights) for game in games)])
    choice = torch.from_numpy(
        np.concatenate([np.add(game.choice, n) for game, n in zip(games, firsts, strict=False)])
    ).long()
    weights, known, *marks = (
        torch.from_numpy(np.concatenate([getattr(game, name) for game in games]))
        for name in ("weights", "known", "is_right", "is_harmless")
    )
    right, harmless = (mark.nonzero()[:, 0] for mark in marks)

    def log_total(scores: Tensor, of: Tensor) -> Tensor:
        top = torch.full_like(weights, -torch.inf).scatter_reduce(0, of, scores.detach(), "amax")
        return top + torch.zeros_like(weights).index_add(0, of, (scores - top[of]).exp()).log()

    def loss() -> Tensor:
        scores = known
        for model in models.values():
            scores = model.add_to(scores)
        exact, rough = (log_total(scores[some], choice[some]) for some in (right, harmless))
        return (
            weights.double() @ (log_total(scores, choice) - _DETAIL * exact - (1 - _DETAIL) * rough).double()
        )

    def step() -> Tensor:
        optimiser.zero_grad()
        total = loss() + _RIDGE / 2 * sum(model.size() for model in models.values())
        total.backward()  # type: ignore[no-untyped-call]
        return total

    parameters = [one for model in models.values() for one in model.parameters()]
    optimiser = torch.optim.LBFGS(parameters, max_iter=steps, history_size=40, line_search_fn="strong_wolfe")
    optimiser.step(step)  # type: ignore[no-untyped-call]
    return {kind: model.weights() for kind, model in models.items()}, loss().item() / weights.sum().item()
