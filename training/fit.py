"""Trains one network, with checkpoints, and exports it to ONNX."""

import warnings
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn

from training.lessons import LESSONS
from training.quantise import quantise
from training.revive import revive
from vision.arrays import Array

_CHECKPOINT_EVERY = 250
_GENTLY = 0.4  # full steps would undo what a trained network knows
_HAS_BFLOAT16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))  # then a step takes a third less


def train(name: str, shards: list[Path], work: Path, models: Path, share: float, start: Path | None) -> None:
    """`start` is a folder of networks to carry on from."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    torch.manual_seed(0)
    lesson, random = LESSONS[name], np.random.default_rng(0)
    examples = [lesson.vary(random, *sample)[0] for sample in _samples(name, shards[:1])[:512]]
    network = lesson.network().to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    if start:
        revive(network, start / f"{name}.onnx", torch.from_numpy(np.stack(examples[: 4 * lesson.batch])))
    steps = max(1, round(lesson.steps * share))
    fit(name, network, shards, work / f"{name}.pt", steps, _GENTLY if start else 1)
    export(name, network.eval(), examples[0].shape, models / f"{name}.onnx")
    quantise(models / f"{name}.onnx", examples)


def _samples(name: str, shards: list[Path]) -> list[tuple[Array, Array]]:
    samples: list[tuple[Array, Array]] = []
    for shard in shards:
        with np.load(shard) as arrays:
            samples += zip(arrays.get(name, ()), arrays.get(f"{name}_labels", ()), strict=True)
    return samples


class _Muon:
    """Momentum with orthogonal steps. PyTorch's own works in bfloat16, which most CPUs only emulate."""

    def __init__(self, weights: list[nn.Parameter]) -> None:
        self._weights = weights
        self.momenta = [torch.zeros_like(weight) for weight in weights]

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for weight, momentum in zip(self._weights, self.momenta, strict=True):
            assert weight.grad is not None
            momentum.lerp_(weight.grad, 0.1)
            direction = _orthogonal(weight.grad.lerp(momentum, 0.9).flatten(1))
            weight.mul_(1 - 0.03 * rate).sub_(direction.view(weight.shape), alpha=rate)


def _orthogonal(matrix: Tensor) -> Tensor:
    x = matrix / (torch.linalg.norm(matrix) + 1e-7)
    for _ in range(4):  # Newton-Schulz, with Keller Jordan's coefficients
        square = x @ x.T
        x = 3.4445 * x + (2.0315 * square @ square - 4.775 * square) @ x
    return x  # type: ignore[no-any-return]


def fit(
    name: str, network: nn.Module, shards: list[Path], checkpoint: Path, steps: int, stride: float
) -> None:
    """Carries on from the checkpoint if there is one."""
    lesson = LESSONS[name]
    hidden = {key: p for key, p in network.named_parameters() if p.ndim > 1 and not key.startswith("head")}
    muon = _Muon(list(hidden.values()))
    adam = torch.optim.AdamW(
        [p for key, p in network.named_parameters() if key not in hidden], weight_decay=0
    )
    done = 0
    if checkpoint.exists():
        weights, adam_state, muon.momenta, done = torch.load(checkpoint)
        network.load_state_dict(weights)
        adam.load_state_dict(adam_state)
    samples = _samples(name, shards)
    history = []
    for step in range(done, steps):
        random = np.random.default_rng(step)
        batch = [lesson.vary(random, *samples[i]) for i in random.integers(len(samples), size=lesson.batch)]
        pictures, labels = (torch.from_numpy(np.stack(part)) for part in zip(*batch, strict=True))
        with torch.autocast("cpu", enabled=_HAS_BFLOAT16):
            answer = network(pictures)
        losses = lesson.mark(_exact(answer), labels.float())
        network.zero_grad()
        torch.stack(list(losses.values())).sum().backward()  # type: ignore[no-untyped-call]
        pace = stride * min((step + 1) / 100, 1, (steps - step) / (0.7 * steps))
        adam.param_groups[0]["lr"] = 0.003 * pace
        adam.step()
        muon.step(0.012 * pace)
        history.append([loss.item() for loss in losses.values()])
        if (step + 1) % _CHECKPOINT_EVERY == 0 or step + 1 == steps:
            means = " ".join(
                f"{key} {mean:.4f}" for key, mean in zip(losses, np.mean(history, 0), strict=True)
            )
            print(f"{name} {step + 1}/{steps}: {means}", flush=True)
            history.clear()
            draft = checkpoint.with_suffix(".part")
            torch.save((network.state_dict(), adam.state_dict(), muon.momenta, step + 1), draft)
            draft.replace(checkpoint)


def _exact(answer: Tensor | tuple[Tensor, ...]) -> Tensor | tuple[Tensor, ...]:
    return answer.float() if isinstance(answer, Tensor) else tuple(head.float() for head in answer)


def export(name: str, network: nn.Module, shape: tuple[int, ...], path: Path) -> None:
    outputs = LESSONS[name].outputs
    free = {0: "count", 1: "height", 2: "width"} if outputs == ("cells",) else {0: "count"}
    path.parent.mkdir(parents=True, exist_ok=True)
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        # The tracing exporter needs no further package, and writes no source paths into the model.
        torch.onnx.export(
            network,
            (torch.zeros(2, *shape, dtype=torch.uint8),),
            path,
            input_names=["pictures"],
            output_names=list(outputs),
            dynamic_axes={"pictures": free} | {output: {0: "count"} for output in outputs},
            opset_version=17,
            dynamo=False,
        )
