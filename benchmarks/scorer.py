"""Whether the scorer's odds foretell its errors, on fresh games. With --fit, fits them from nothing."""

import argparse
import json
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from multiprocessing import get_context
from multiprocessing.pool import Pool
from pathlib import Path

import cv2

from benchmarks.rigs.lessons import Kind, Learned, look_on, play, watch
from benchmarks.rigs.tutor import RISKS, Tally
from vision.reading.networks import MODELS
from vision.tracking.bearings import NETWORK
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
_BEFORE_BEARINGS = 2  # rounds. Their network learns from what the tracker asks it
_STEPS = 400
_FILMS: dict[Kind, tuple[int, float]] = {
    "any": (0, 1),
    "other": (500_000, 1),
    "brief": (600_000, 0.5),
    "dealt": (700_000, 0.2),
}
"""How much further on each kind's seeds are, and its share of the films."""


def played(
    pool: Pool,
    weights: Mapping[str, Weights],
    glimpsed: range,
    filmed: range,
    films: Path | None,
    network: Path | None,
) -> Iterator[Learned]:
    whole = partial(play, weights=weights, films=films, network=network)
    other = partial(watch, weights=weights, films=films, network=network)
    for kind, seeds in _films(filmed):
        yield from pool.imap(other if kind == "other" else partial(whole, is_filmed=True, kind=kind), seeds)
    yield from pool.imap(whole, glimpsed)
    yield from pool.imap(partial(whole, kind="brief"), (seed + _FILMS["brief"][0] for seed in glimpsed))


def _films(filmed: range) -> Iterator[tuple[Kind, list[int]]]:
    for kind, (further, share) in _FILMS.items():
        yield kind, [seed + further for seed in filmed[: int(share * len(filmed))]]


def train_bearings(
    pool: Pool, weights: Mapping[str, Weights], filmed: range, work: Path, share: float = 1
) -> None:
    """Writes the network in the folder `work`."""
    from training.fit import train  # only fitting needs PyTorch
    from training.samples import save

    if not (shard := work / "bearings.npz").exists():
        samples = [
            sample
            for kind, seeds in _films(filmed)
            for film in pool.imap(partial(look_on, weights=weights, films=work / "films", kind=kind), seeds)
            for sample in film
        ]
        save(shard, {"bearings": [one for one, _ in samples], "bearings_labels": [one for _, one in samples]})
    pool.apply(train, ("bearings", [shard], work, work, share, None))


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
            if number == _BEFORE_BEARINGS:
                train_bearings(pool, weights, range(FILMED, FILMED + filmed), work, steps / _STEPS)
            seeds = (
                range(first, first + max(2, round(share * games))),
                range(FILMED, FILMED + round(share * filmed)),
            )
            network = work / NETWORK if number >= _BEFORE_BEARINGS else None
            lessons = list(played(pool, weights, *seeds, work / "films", network))
            save(refit(pool, lessons, weights, names, steps), folder)
        weights = load_weights(folder)
    save(weights, models)
    (models / NETWORK).write_bytes((work / NETWORK).read_bytes())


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
        weights, network = load_weights(options.models), options.models / NETWORK
        for game in played(pool, weights, *seeds, options.work / "films", network):
            tally.update(game.tally)
    print(*report(tally), sep="\n")


if __name__ == "__main__":
    main()
