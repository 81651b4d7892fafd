"""Runs the shipped networks."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
import onnxruntime

from vision.arrays import Array, Picture

MODELS = Path(__file__).parent / "models"


class Network:
    def __init__(self, path: Path) -> None:
        self._session = _session(path.read_bytes())

    def __call__(self, pictures: Sequence[Picture]) -> list[Array]:
        batches = [
            self._session.run(None, {"pictures": np.array(pictures[start : start + 32])})
            for start in range(0, len(pictures), 32)
        ]
        return (
            batches[0] if len(batches) == 1 else [np.concatenate(part) for part in zip(*batches, strict=True)]
        )


@lru_cache(maxsize=4)
def _session(model: bytes) -> onnxruntime.InferenceSession:
    """All readers share one, with its working memory. Several threads may run it at once."""
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    # Sizes vary from call to call, and a plan kept for each would grow without end.
    options.enable_mem_pattern = False
    return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])


def softmax(logits: Array) -> Array:
    weights = np.exp(logits - logits.max(axis=-1, keepdims=True), dtype=float)
    shares: Array = weights / weights.sum(axis=-1, keepdims=True)
    return shares
