"""One timed round and one that the teacher ends, watched on the teacher's page in Chromium."""

import argparse
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil
from playwright.sync_api import Page, sync_playwright

from benchmarks.classroom.processes import Json, Mosquitto, Tables, Teacher
from benchmarks.rigs.chromium import CHROMIUM, QUIET

_TABLES_A_PROCESS = 30
# Notes the frame in which the page first draws each table's new count of flips.
_WATCH = """async () => {
    const { live } = await import("./view.js");
    const seen = new Map();
    window.drawn = [];
    live(document.body.appendChild(document.createElement("span")), (view) => view.tables, (tables) => {
        const news = tables.filter(({ number, flips }) => seen.get(number) !== flips);
        for (const { number, flips } of news) seen.set(number, flips);
        const note = ({ number, flips }) => drawn.push([number, flips, Date.now()]);
        requestAnimationFrame(() => news.forEach(note));
    });
}"""


class Measures(NamedTuple):
    """In seconds and bytes."""

    timer_spread: float
    end_spread: float
    delays: list[float]
    memory_empty: int
    memory: int
    results: int


def measure(
    page: Page, folder: Path, stations: int, seconds: float, pace: float, mosquitto: bool
) -> Measures:
    with ExitStack() as stack:
        broker = stack.enter_context(Mosquitto(folder)) if mosquitto else None
        teacher = stack.enter_context(Teacher(folder / "teacher", broker))
        page.goto(teacher.url)
        page.get_by_text("No round yet").wait_for()
        page.evaluate(_WATCH)
        memory = psutil.Process(teacher.child.pid).memory_info
        empty = memory().rss
        folders = [folder / f"table-{number}" for number in range(stations)]
        for station in folders:
            teacher.enrol(station)
        groups = [
            stack.enter_context(Tables(folders[first : first + _TABLES_A_PROCESS], pace))
            for first in range(0, stations, _TABLES_A_PROCESS)
        ]
        teacher.until_tables("connected", [True] * stations)
        teacher.post("class", names=[f"Pupil {number}" for number in range(2 * stations)])

        def events(kind: str) -> list[Json]:
            return [event for group in groups for event in group.events(kind)]

        def play(minutes: float | None) -> int:
            teacher.post("rules", settings={"minutes": minutes})
            teacher.post("round/seat")
            teacher.until_tables("doing", ["Ready"] * stations)
            teacher.post("round/start")
            if minutes is None:
                teacher.until(lambda view: all(table["flips"] for table in view["tables"]))
                teacher.post("round/end")
            return int(teacher.until(lambda view: not view["round"]["outstanding"])["resultsIn"])

        play(seconds / 60)
        last = {ruling["table"]: ruling["flips"] for ruling in events("ruling")}
        all_drawn = (
            "last => last.every(([t, n]) => drawn.some(([table, flips]) => table === t && flips === n))"
        )
        page.wait_for_function(all_drawn, arg=[list(pair) for pair in last.items()])
        delays = _delays(events("ruling"), page.evaluate("drawn"))
        results = play(None)
        rung = sorted(buzzer["at"] for buzzer in events("buzzer"))
        if len(rung) != 2 * stations:
            raise RuntimeError(f"{len(rung)} buzzers sounded in two rounds at {stations} tables.")
        timer, end = rung[:stations], rung[stations:]
        return Measures(timer[-1] - timer[0], end[-1] - end[0], delays, empty, memory().rss, results)


def _delays(rulings: list[Json], drawn: list[tuple[int, int, float]]) -> list[float]:
    frames: dict[int, list[tuple[int, float]]] = {}
    for table, flips, at in drawn:
        frames.setdefault(table, []).append((flips, at / 1000))
    return sorted(
        min(at for flips, at in frames[ruling["table"]] if flips >= ruling["flips"]) - ruling["at"]
        for ruling in rulings
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="A classroom on loopback, fed at the flip level.")
    parser.add_argument("stations", nargs="*", type=int, default=[30, 300])
    parser.add_argument("--seconds", type=float, default=30, help="of the timed round")
    parser.add_argument("--pace", type=float, default=3, help="seconds between a table's flips")
    parser.add_argument(
        "--mosquitto", action="store_true", help="with TLS, in place of the teacher's own broker"
    )
    options = parser.parse_args()
    print("| Stations | Buzzers, timer | Buzzers, End | Rulings | Delay: 50%, 99%, all | Memory | Results |")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        for stations in options.stations:
            with TemporaryDirectory() as folder, browser.new_page() as page:
                found = measure(
                    page, Path(folder), stations, options.seconds, options.pace, options.mosquitto
                )
            delays = (found.delays[int(share * (len(found.delays) - 1))] for share in (0.5, 0.99, 1))
            grown = found.memory - found.memory_empty
            print(
                f"| {stations} | {1000 * found.timer_spread:.0f} ms | {1000 * found.end_spread:.0f} ms "
                f"| {len(found.delays)} | {', '.join(f'{1000 * delay:.0f}' for delay in delays)} ms "
                f"| {found.memory / 1e6:.0f} MB: {grown / stations / 1e3:.0f} kB a station "
                f"| {found.results} of {2 * stations} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
