"""What `wartable judge 7 vs 9` costs: beside an earlier version, in Spanish, and with every command loaded.

Each figure is processor time, and each ratio is the median over runs made side by side.
"""

import argparse
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from shutil import unpack_archive
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

_ROOT = Path(__file__).parents[1]
_JUDGE = "from kiosk.cli import main; main({!r}.split())".format
_PLAIN = _JUDGE("judge 7 vs 9")
_EVERY_COMMAND = "import typer, kiosk.cli; list(typer.main.get_command(kiosk.cli.app).commands.values())"
_PROGRAMS = {
    "judge": _PLAIN,
    "with Spanish cards": _JUDGE("judge siete contra nueve"),
    "with --locale es": _JUDGE("--locale es judge 7 vs 9"),
    "with every command loaded": f"{_EVERY_COMMAND}; {_PLAIN}",
}
_MOST_OF_BASELINE = 1.1
_LEAST_GAIN_FROM_LAZINESS = 2


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def cost(program: str, checkout: Path) -> Cost:
    """With its modules compiled and kept, as they are once installed."""
    environment = os.environ | {"PYTHONPATH": str(checkout), "PYTHONDONTWRITEBYTECODE": ""}
    command = [sys.executable, "-c", program]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, cwd=checkout, env=environment) as child:
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise SystemExit(f"This failed in {checkout}: {program}")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


@contextmanager
def checked_out(baseline: str) -> Iterator[Path]:
    if Path(baseline, "kiosk").is_dir():
        yield Path(baseline).resolve()
        return
    with TemporaryDirectory() as folder:
        archive = Path(folder, "baseline.zip")
        if subprocess.run(["git", "archive", "-o", archive, baseline], cwd=_ROOT, check=False).returncode:
            raise SystemExit(f"{baseline} is neither a checkout nor a commit.")
        unpack_archive(archive, folder)
        yield Path(folder)


def side_by_side(trials: dict[str, tuple[str, Path]], runs: int) -> dict[str, list[Cost]]:
    """The first round only compiles."""
    _, *rounds = ([cost(*trial) for trial in trials.values()] for _ in range(runs + 1))
    return {name: [one[place] for one in rounds] for place, name in enumerate(trials)}


def ratio(costs: list[Cost], others: list[Cost]) -> float:
    return median(one.seconds / other.seconds for one, other in zip(costs, others, strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--baseline", metavar="CHECKOUT|COMMIT")
    parser.add_argument("--runs", type=int, default=15)
    given = parser.parse_args()
    with checked_out(given.baseline or str(_ROOT)) as baseline:
        trials = {"baseline": (_PLAIN, baseline)} if given.baseline else {}
        costs = side_by_side(trials | {name: (one, _ROOT) for name, one in _PROGRAMS.items()}, given.runs)
    first = next(iter(costs))
    for name, runs in costs.items():
        seconds, megabytes = map(median, zip(*runs, strict=True))
        print(f"{name}: {seconds:.3f} s, {megabytes:.0f} MB, {ratio(runs, costs[first]):.2f} times {first}")
    if ratio(costs["judge"], costs[first]) > _MOST_OF_BASELINE:
        raise SystemExit("The judge starts more than a tenth slower than the baseline.")
    if ratio(costs["with every command loaded"], costs["judge"]) < _LEAST_GAIN_FROM_LAZINESS:
        raise SystemExit("The judge loads too much of what other commands need.")


if __name__ == "__main__":
    main()
