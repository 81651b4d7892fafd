"""One computer referees tablets that send a film at once: `python -m benchmarks.classroom.tablets 15 20`"""

import argparse
import math
from pathlib import Path
from tempfile import TemporaryDirectory

from rigs.classroom.tablets import Film, play

_DELAY, _BUZZERS, _MEMORY = 0.5, 0.1, 1e9


def _ms(seconds: list[float], *shares: float) -> str:
    ordered = sorted(seconds) or [math.nan]
    return (
        ", ".join(f"{1000 * ordered[math.ceil(share * (len(ordered) - 1))]:.0f}" for share in shares) + " ms"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tablets", nargs="*", type=int, default=[15])
    parser.add_argument("--film", type=Path, default=Path("../shared/kitchen/whole.mp4"))
    parser.add_argument("--flips", type=int, help="only the film's first so many")
    parser.add_argument("--pages", type=int, default=3, help="of the tablets that are Chromium")
    parser.add_argument("--apart", type=float, default=4, help="seconds over which they begin; 0 is in step")
    options, met = parser.parse_args(), True
    with TemporaryDirectory() as folder:
        film = Film(options.film, Path(folder), options.flips)
        for run, tablets in enumerate(options.tablets):
            found = play(film, Path(folder) / str(run), tablets, options.pages, options.apart)
            scores = found.replayed, found.in_chromium
            flips, wrong = sum(one.flips for one in scores), sum(one.wrong for one in scores)
            delays = [delay for one in scores for delay in one.delays]
            buzzers = [late for one in scores for late in one.buzzers]
            prompt = sum(delay <= _DELAY for delay in delays) / flips
            spread = max(buzzers) - min(buzzers) if len(buzzers) == tablets else math.inf
            print(
                f"{tablets} tablets, {options.pages} in Chromium (others: {found.other_cores:.2f} cores)\n"
                f"  {flips} flips: {len(delays)} true rulings, {wrong} wrong, "
                f"{sum(one.silent for one in scores)} missed in silence\n"
                f"  {prompt:.1%} within 500 ms. Median, 95%, worst: {_ms(delays, 0.5, 0.95, 1)}; "
                f"in Chromium {_ms(found.in_chromium.delays, 0.5, 0.95, 1)}\n"
                f"  {sum(one.slowed for one in scores)} said the computer was busy; "
                f"{sum(one.stopped for one in scores)} asked, or said they could not see\n"
                f"  {len(buzzers)} buzzers within {1000 * spread:.0f} ms. "
                f"First, last: {_ms(buzzers, 0, 1)} late\n"
                f"  The classroom: {found.memory / 1e6:.0f} MB at most, {found.cores:.2f} cores. "
                f"Chromium: {found.browser_memory / 1e6:.0f} MB",
                flush=True,
            )
            met &= (len(delays), wrong) == (flips, 0) and prompt >= 0.95
            met &= spread <= _BUZZERS and found.memory < _MEMORY
    raise SystemExit(not met)


if __name__ == "__main__":
    main()
