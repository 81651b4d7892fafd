"""Renders scenes, trains the networks on them, and fits the odds. Safe to stop and run again."""

import argparse
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from training.calibrate import SCENES, calibrate
from training.fit import train
from training.material import BUILD, load_material
from training.samples import SCENES_A_SHARD, render_arms, render_close_ups, render_shard

_READER = ("finder", "index", "body")
_FROM_SCENES = ("arms", *_READER)  # the bearings are learned from whole games, with the scorer
_FIRST_ARMS_SEED = 1000

_Plan = dict[int, tuple[Callable[[Path, int, int], None], int]]


def _shard_sizes(scenes: int) -> list[int]:
    return [min(SCENES_A_SHARD, scenes - done) for done in range(0, scenes, SCENES_A_SHARD)]


def _plan(name: str, scenes: int) -> _Plan:
    """The shards that a network learns from, by their seeds."""
    if name not in _READER:
        return dict(enumerate([(render_arms, size) for size in _shard_sizes(scenes)], _FIRST_ARMS_SEED))
    whole = [(render_shard, size) for size in _shard_sizes(scenes)]
    return dict(enumerate([*whole, *((render_close_ups, size) for size in _shard_sizes(scenes // 2))]))


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--only", choices=_FROM_SCENES, action="append", help="train just this network")
    parser.add_argument("--scenes", type=int, default=42_000)
    parser.add_argument("--share", type=float, default=1, help="share of the usual training steps")
    parser.add_argument("--work", type=Path, default=BUILD, help="folder for samples and checkpoints")
    parser.add_argument("--models", type=Path, default=Path("vision/reading/models"))
    parser.add_argument("--start", type=Path, help="folder of networks to carry on from")
    options = parser.parse_args(arguments)
    try:
        load_material()
    except FileNotFoundError as error:
        parser.exit(1, f"{error}\n")
    plans = {name: _plan(name, options.scenes) for name in options.only or _FROM_SCENES}
    wanted = {seed: job for plan in plans.values() for seed, job in plan.items()}
    shards = {seed: options.work / "shards" / f"{seed:03}.npz" for seed in wanted}
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        renders = [
            pool.submit(render, shards[seed], seed, size)
            for seed, (render, size) in wanted.items()
            if not shards[seed].exists()
        ]
        for number, render in enumerate(renders, 1):
            render.result()
            print(f"scenes: shard {number} of {len(renders)}", flush=True)
        settings = options.work, options.models, options.share, options.start
        for run in [
            pool.submit(train, name, [shards[seed] for seed in plan], *settings)
            for name, plan in plans.items()
        ]:
            run.result()
    if plans.keys() & _READER and all((options.models / f"{name}.onnx").exists() for name in _READER):
        calibrate(options.models, min(SCENES, options.scenes))


if __name__ == "__main__":
    main()
