"""Time and memory to judge a long record, as a ratio to a record a tenth as long in the same run."""

import argparse
import os
import tracemalloc
from contextlib import redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from typing import NamedTuple

from kiosk.commands.judge import judge
from referee.formats.record import Record, write_record
from referee.games.moves import Flip
from referee.rules import Rules
from simulator.lengths import play_out
from simulator.players import Players


class Cost(NamedTuple):
    seconds: float
    peak_bytes: int


def endless_record(flips: int) -> str:
    """The start of an honest game that loops."""
    rules = Rules()
    seed = next(seed for seed in range(100) if play_out(rules, seed, "seat").ending == "loops")
    turns = zip(range(flips), Players(rules, seed, "seat"), strict=False)
    return write_record(Record(rules, moves=tuple(Flip(turn.up) for _, turn in turns)))


def cost(flips: int) -> Cost:
    """Tracing slows Python down, so time and memory are taken from separate runs."""
    with TemporaryDirectory() as folder, Path(os.devnull).open("w") as nowhere, redirect_stdout(nowhere):
        path = Path(folder, "record.txt")
        path.write_text(endless_record(flips))
        started = process_time()
        judge([str(path)], as_json=True)
        seconds = process_time() - started
        tracemalloc.start()
        judge([str(path)], as_json=True)
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    return Cost(seconds, peak)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--flips", type=int, default=100_000)
    flips = parser.parse_args().flips
    short, long = cost(flips // 10), cost(flips)
    for count, (seconds, peak) in ((flips // 10, short), (flips, long)):
        print(f"{count:>9,} flips: {seconds:.2f} s of processor time, {peak / 1e6:.1f} MB at the peak")
    time, memory = long.seconds / short.seconds, long.peak_bytes / short.peak_bytes
    print(f"Ten times the flips take {time:.1f} times the time and {memory:.1f} times the memory.")


if __name__ == "__main__":
    main()
