"""How a room comes back from an overload: `python -m benchmarks.classroom.overload [--mosquitto]`"""

import argparse
import os
import signal
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.classroom.processes import Json, Mosquitto, Process, Tables, Teacher

_BUSY = 24

_TABLES_A_PROCESS = 30
_SLICE = 2.0  # seconds, of which a starved process runs for its share


class Recovery(NamedTuple):
    offline: int
    """The most tables that the teacher's page showed as offline afterwards."""
    seconds: float
    """From the overload's end until every table had obeyed Pause all."""


def starve(processes: Sequence[Process], seconds: float, share: float) -> None:
    until = time.monotonic() + seconds
    while time.monotonic() < until:
        for sent, lasts in ((signal.SIGSTOP, 1 - share), (signal.SIGCONT, share)):
            for process in processes if lasts else ():
                process.child.send_signal(sent)
            time.sleep(_SLICE * lasts)
    for process in processes:
        process.child.send_signal(signal.SIGCONT)


def recovery(
    folder: Path, stations: int, mosquitto: bool, overloads: Sequence[Callable[[list[Process]], None]]
) -> Iterator[Recovery]:
    """Each overload is given the teacher's program and any Mosquitto. Staying down is a `TimeoutError`."""
    with ExitStack() as stack:
        broker = stack.enter_context(Mosquitto(folder)) if mosquitto else None
        teacher = stack.enter_context(Teacher(folder / "teacher", broker))
        folders = [folder / f"table-{number}" for number in range(stations)]
        for station in folders:
            teacher.enrol(station)
        for first in range(0, stations, _TABLES_A_PROCESS):
            stack.enter_context(Tables(folders[first : first + _TABLES_A_PROCESS], pace=3))
        teacher.until_tables("connected", [True] * stations)
        teacher.post("class", names=[f"Pupil {number}" for number in range(2 * stations)])
        teacher.post("rules", settings={"minutes": None})
        teacher.post("round/seat")
        for overload in overloads:
            teacher.post("round/start")
            teacher.until(
                lambda view: all(table["doing"] not in ("Ready", "Paused") for table in view["tables"])
            )
            overload([teacher, broker] if broker else [teacher])
            yield _pause_all(teacher)


def _pause_all(teacher: Teacher) -> Recovery:
    """A table that obeys has been heard, and has heard."""
    began, offline = time.monotonic(), [0]

    def all_paused(view: Json) -> bool:
        offline.append(sum(not table["connected"] for table in view["tables"]))
        return all(table["doing"] in ("Paused", "Finished") for table in view["tables"])

    teacher.post("round/pause")
    teacher.until(all_paused)
    return Recovery(max(offline), time.monotonic() - began)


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
