"""Renders scenes, then trains and calibrates the reader's networks. Safe to stop and run again."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from training.calibrate import SCENES, calibrate
from training.fit import train
from training.lessons import LESSONS
from training.material import BUILD, load_material
from training.samples import SCENES_A_SHARD, render_close_ups, render_shard


def _shard_sizes(scenes: int) -> list[int]:
    return [min(SCENES_A_SHARD, scenes - done) for done in range(0, scenes, SCENES_A_SHARD)]


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--only", choices=LESSONS, action="append", help="train just this network")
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
    plan = [(render_shard, size) for size in _shard_sizes(options.scenes)]
    plan += [(render_close_ups, size) for size in _shard_sizes(options.scenes // 2)]
    shards = [options.work / "shards" / f"{seed:03}.npz" for seed in range(len(plan))]
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        renders = [
            pool.submit(render, shards[seed], seed, size)
            for seed, (render, size) in enumerate(plan)
            if not shards[seed].exists()
        ]
        for number, render in enumerate(renders, 1):
            render.result()
            print(f"scenes: shard {number} of {len(renders)}", flush=True)
        names = options.only or LESSONS
        for run in [
            pool.submit(train, name, shards, options.work, options.models, options.share, options.start)
            for name in names
        ]:
            run.result()
    if all((options.models / f"{name}.onnx").exists() for name in LESSONS):
        calibrate(options.models, min(SCENES, options.scenes))


if __name__ == "__main__":
    main()
