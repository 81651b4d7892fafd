"""What the random user and the random classroom share: their options, their seeds and their report."""

import argparse
import json
import sys
import tempfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from itertools import zip_longest
from multiprocessing import get_context
from pathlib import Path
from typing import Protocol

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.rigs.chromium import CHROMIUM, QUIET
from benchmarks.rigs.pseudo_language import PSEUDO, READ_BACK, pseudo_language


class Walk(Protocol):
    done: list[str]

    def steps(self, many: int) -> Iterator[tuple[str, list[str]]]: ...

    def close(self) -> None: ...


Begin = Callable[[Browser, int, Path], Walk]


def parser_for(description: str, steps: int, each: int) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--steps", type=int, default=steps)
    parser.add_argument("--seed", type=int, default=0, help=f"of the first {each} steps")
    parser.add_argument("--twice", action="store_true", help="fail if a second run takes another path")
    return parser


def new_page(browser: Browser, size: tuple[int, int], names: Sequence[str], locale: str = PSEUDO) -> Page:
    """In the pseudo-language, so that any word in Latin letters is a fault, but for these names."""
    page = browser.new_page(
        viewport={"width": size[0], "height": size[1]}, reduced_motion="reduce", locale=locale
    )
    page.add_init_script(f"{READ_BACK} window.NAMES = {json.dumps(names)};")
    return page


def run(begin: Begin, each: int, options: argparse.Namespace) -> None:
    if not CHROMIUM:
        sys.exit("This needs Chromium on PATH: sudo apt install chromium")
    job = begin, each, options.seed, options.steps
    # A process of its own has another hash seed, and the two runs are each other's load.
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        second = pool.submit(_walk, *job) if options.twice else None
        first = _walk(*job)
    (path, failed), (again, failed_again) = first, second.result() if second else first
    for at, (one, other) in enumerate(zip_longest(path, again)):
        if one != other:
            print(*path[:at], sep="\n")
            sys.exit(f"The paths part here: {one!r} or {other!r}")
    sys.exit(failed or failed_again)


def _walk(begin: Begin, each: int, first_seed: int, steps: int) -> tuple[list[str], bool]:
    """Every step that was taken, and whether there was a fault."""
    path: list[str] = []
    reached: Counter[str] = Counter()
    failed = 0
    with pseudo_language(), sync_playwright() as playwright:
        # A smooth scroll would carry a button away from under the finger.
        browser = playwright.chromium.launch(
            executable_path=CHROMIUM, args=[*QUIET, "--disable-smooth-scrolling"]
        )
        for seed, first in enumerate(range(0, steps, each), first_seed):
            with tempfile.TemporaryDirectory() as home, closing(begin(browser, seed, Path(home))) as walk:
                for where, faults in walk.steps(min(each, steps - first)):
                    reached[where] += 1
                    if faults:
                        failed += 1
                        print(*walk.done, sep="\n")
                        print(f"seed {seed}, {where}:", *faults, flush=True)
                        break
                path += walk.done
    did = Counter(step.split()[0] + " twice" * (" twice " in step) for step in path)
    print(
        f"steps    {reached.total()}",
        f"did      {dict(did)}",
        f"reached  {dict(sorted(reached.items()))}",
        sep="\n",
    )
    print(f"path     {zlib.crc32(repr(path).encode()):08x}", f"faults   {failed}", sep="\n", flush=True)
    return path, bool(failed)
