"""How a room comes back from an overload: `python -m benchmarks.classroom.overload [--mosquitto]`"""

import argparse
import os
import sys
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from rigs.classroom.overload import recovery, starve
from rigs.classroom.processes import Process

_BUSY = 24


def _crowd(_: list[Process], seconds: float) -> None:
    with ExitStack() as stack:
        for _number in range(_BUSY):
            stack.enter_context(Process([sys.executable, "-c", "while True: pass"]))
        time.sleep(seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stations", nargs="?", type=int, default=300)
    parser.add_argument("--seconds", type=float, default=40, help="of each overload")
    parser.add_argument("--mosquitto", action="store_true", help="in place of the teacher's own broker")
    parser.add_argument("--kind", choices=("crowded", "starved", "frozen"), action="append")
    options = parser.parse_args()
    overloads = {
        "crowded": partial(_crowd, seconds=options.seconds),
        "starved": partial(starve, seconds=options.seconds, share=0.05),
        "frozen": partial(starve, seconds=options.seconds, share=0),
    }
    kinds = options.kind or list(overloads)
    with TemporaryDirectory() as folder:
        found = recovery(
            Path(folder), options.stations, options.mosquitto, [overloads[kind] for kind in kinds]
        )
        for kind, back in zip(kinds, found, strict=True):
            print(
                f"{kind}: {back.offline} of {options.stations} were offline, and all had obeyed Pause all "
                f"{back.seconds:.1f} s later (load {os.getloadavg()[0]:.1f})",
                flush=True,
            )


if __name__ == "__main__":
    main()
