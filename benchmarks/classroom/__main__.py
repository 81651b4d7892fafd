"""`python -m benchmarks.classroom [--mosquitto] [STATIONS...]`"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from benchmarks.classroom.measure import measure
from benchmarks.rigs.chromium import CHROMIUM, QUIET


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
