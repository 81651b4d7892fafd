"""Whether the scorer's odds foretell its errors, on fresh games. With --fit, fits them from nothing."""

import argparse
import json
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from multiprocessing import get_context
from multiprocessing.pool import Pool
from pathlib import Path

import cv2

from benchmarks.rigs.lessons import Learned, play, watch
from benchmarks.rigs.tutor import RISKS, Tally
from vision.reading.networks import MODELS
from vision.tracking.weights import WEIGHTS, Weights, load_weights

GLIMPSED, FILMED, REPORTED = 3_000_000, 4_000_000, 5_000_000
"""The first seed for each use."""

_TRACKER, _TABLE = ("same", "brought", "took"), ("arm", "in_play", "laid")
_FACES = ("play", "slip", "whose", "gathering")
_EVERYTHING = (*_TRACKER, *_TABLE, *_FACES, "seating", "story")
# Each round plays with the last one's weights, since those shape the choices that come up.
# It has the choices that it fits, and its share of the games.
_ROUNDS = (
    (_TRACKER, 0.1),
    (_TRACKER + _TABLE, 0.1),
    (_TRACKER + _TABLE + _FACES, 0.2),
    *((_EVERYTHING, share) for share in (0.3, 1, 1)),
    (("story",), 1),
)
_STEPS = 400


def played(
    pool: Pool, weights: Mapping[str, Weights], glimpsed: range, filmed: range, films: Path | None
) -> Iterator[Learned]:
    whole, other = partial(play, weights=weights, films=films), partial(watch, weights=weights, films=films)
    for lesson, seeds, further in (
        (partial(whole, is_filmed=True), filmed, 0),
        (whole, glimpsed, 0),
        (other, filmed, 500_000),
        (partial(whole, is_filmed=True, kind="brief"), filmed[: len(filmed) // 2], 600_000),
        (partial(whole, kind="brief"), glimpsed, 600_000),
        (partial(whole, is_filmed=True, kind="dealt"), filmed[: len(filmed) // 5], 700_000),
    ):
        yield from pool.imap(lesson, (seed + further for seed in seeds))


def refit(
    pool: Pool,
    games: list[Learned],
    weights: Mapping[str, Weights],
    names: Iterable[str],
    steps: int = _STEPS,
) -> dict[str, Weights]:
    from training.scorer import fit  # only fitting needs PyTorch

    fitted, choices = (
        dict(weights),
        {name: [g.choices[name] for g in games if name in g.choices] for name in names},
    )
    for name, run in {
        name: pool.apply_async(fit, (some, weights, steps)) for name, some in choices.items() if some
    }.items():
        found, loss = run.get()
        fitted |= found
        print(
            f"  {name}: {sum(len(one.weights) for one in choices[name])} choices, loss {loss:.5f}", flush=True
        )
    return fitted


def save(weights: Mapping[str, Weights], models: Path) -> None:
    plain = {
        k: {"clues": w.clues, "rows": w.rows.tolist(), "output": w.output.tolist()}
        for k, w in weights.items()
    }
    lines = (f"{json.dumps(kind)}: {json.dumps(plain[kind])}" for kind in sorted(plain))
    models.mkdir(parents=True, exist_ok=True)
    (models / WEIGHTS).write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def fit_from_nothing(
    pool: Pool, games: int, filmed: int, work: Path, models: Path, steps: int = _STEPS
) -> None:
    """It carries on from the last round that it finished."""
    weights: dict[str, Weights] = {}
    for number, (names, share) in enumerate(_ROUNDS):
        folder, first = work / f"round-{number}", GLIMPSED + number * games
        if not (folder / WEIGHTS).exists():
            print(f"scorer: round {number + 1} of {len(_ROUNDS)}", flush=True)
            seeds = (
                range(first, first + max(2, round(share * games))),
                range(FILMED, FILMED + round(share * filmed)),
            )
            save(
                refit(pool, list(played(pool, weights, *seeds, work / "films")), weights, names, steps),
                folder,
            )
        weights = load_weights(folder)
    save(weights, models)


def report(tally: Tally) -> Iterator[str]:
    bands = [f"under {risk:g}" for risk in RISKS] + [f"{RISKS[-1]:g} or more"]
    yield f"{'choice':11}{'risk':14}{'made':>9}{'foretold':>10}{'found':>7}"
    for choice, band in sorted({key[:2] for key in tally}):
        made, foretold, found = (tally[choice, band, what] for what in ("made", "foretold", "found"))
        yield f"{choice:11}{bands[band]:14}{made:9.0f}{foretold:10.1f}{found:7.1f}"


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fit", action="store_true", help="fit the weights from nothing, and report nothing")
    parser.add_argument("--games", type=int, default=300, help="from sightings")
    parser.add_argument("--filmed", type=int, default=440, help="from frames")
    parser.add_argument(
        "--work", type=Path, default=Path("build/training/scorer"), help="folder for looks and rounds"
    )
    parser.add_argument("--models", type=Path, default=MODELS)
    parser.add_argument("--jobs", type=int, default=2, help="processes")
    options = parser.parse_args(arguments)
    with get_context("spawn").Pool(options.jobs, cv2.setNumThreads, (1,)) as pool:
        if options.fit:
            fit_from_nothing(pool, options.games, options.filmed, options.work, options.models)
            return
        seeds = range(REPORTED, REPORTED + options.games), range(REPORTED, REPORTED + options.filmed)
        tally = Tally()
        for game in played(pool, load_weights(options.models), *seeds, options.work / "films"):
            tally.update(game.tally)
    print(*report(tally), sep="\n")


if __name__ == "__main__":
    main()
