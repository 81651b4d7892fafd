"""The reader's cost for a whole frame, and the table's for a whole film, against YOLO11n in the same run."""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import median

import cv2
import numpy as np

from benchmarks.yardstick import yolo
from kiosk.station.feeds import watched
from kiosk.station.loop import TableLoop
from referee.cards import Card
from referee.rules import Rules
from simulator.faces import draw_back, draw_face
from simulator.paint import blank
from simulator.props import card_corners, lay_card
from vision.arrays import Picture
from vision.reading.reader import Reader
from vision.sources import Frame, recording
from vision.tracking.eye import Eye
from vision.tracking.tracker import Tracker

_START = """
import sys
from pathlib import Path
from kiosk.cli import main
try:
    main(["read", sys.argv[1]])
finally:
    print(next(line.split()[1] for line in Path("/proc/self/status").open() if line.startswith("VmHWM")))
"""

_WATCH = "import sys; from kiosk.cli import main; main(['watch', sys.argv[1]])"
# The same command, with an eye that looks at nothing: it starts up and decodes, and does no more.
_IDLE = f"from vision.tracking.eye import Eye; Eye.look = lambda *_: None; {_WATCH}"

CARD_WIDTH = 150


def two_cards() -> Picture:
    """A 1280x720 frame of a flip, with both stacks in view."""
    frame = blank(1280, 720, (70, 110, 150))
    cards = {120: draw_back(), 500: draw_face(Card(7, "D")).picture, 780: draw_face(Card(11, "C")).picture}
    for x, card in (cards | {1160: draw_back()}).items():
        lay_card(frame, card, card_corners(x, 360, CARD_WIDTH, x / 4000))
    noisy: Picture = cv2.add(frame, np.random.default_rng(0).integers(0, 5, frame.shape, np.uint8))
    return noisy


def cost(work: Callable[[], object]) -> float:
    """Milliseconds of this thread's processor time."""
    start = time.thread_time()
    work()
    return 1000 * (time.thread_time() - start)


def full_read(baseline: Callable[[], object], rounds: int) -> tuple[float, float]:
    """Medians for the reader and the baseline, which take turns so that both meet the same machine."""
    reader, frame = Reader(), two_cards()
    assert [str(seen.card) for seen in reader.read(frame, CARD_WIDTH) if seen.card] == ["7D", "JC"]
    ours, theirs = [], []
    for _ in range(rounds):
        ours += [cost(lambda: reader.read(frame, CARD_WIDTH)) for _ in range(5)]
        theirs += [cost(baseline) for _ in range(3)]
    return median(ours), median(theirs)


def per_frame(frames: Iterable[Frame], baseline: Callable[[], object]) -> tuple[float, float]:
    """The mean for everything from a decoded frame to its ruling, and the baseline's median."""
    eye, tracker, loop = Eye(Reader(), ()), Tracker(()), TableLoop(Rules())
    ours, theirs = [], []
    for number, frame in enumerate(frames):
        ours.append(cost(lambda: [loop.step(event) for event in watched([frame], eye, tracker)]))  # noqa: B023
        if number % 100 == 0:
            theirs.append(cost(baseline))
    return float(np.mean(ours)), median(theirs)


def watching(film: Path, baseline: Callable[[], object], rounds: int) -> tuple[float, float]:
    """Medians for a frame of `wartable watch`, over all its threads, and for the baseline."""

    def process(code: str) -> float:
        before = os.times()
        subprocess.run([sys.executable, "-c", code, film], check=True, capture_output=True)
        return 1000 * (sum(os.times()[2:4]) - sum(before[2:4]))

    frames, ours, theirs = sum(1 for _ in recording(film)), [], []
    for _ in range(rounds):
        ours.append((process(_WATCH) - process(_IDLE)) / frames)
        theirs += [cost(baseline) for _ in range(15)]
    return median(ours), median(theirs)


def still_table(frames: int) -> Iterable[Frame]:
    picture, random = two_cards(), np.random.default_rng(1)
    grains = [cv2.add(picture, random.integers(0, 5, picture.shape, np.uint8)) for _ in range(7)]
    return (Frame(number / 30, grains[number % 7]) for number in range(frames))


def start_up(picture: Path) -> tuple[float, float]:
    """Seconds and peak megabytes for a new process to read one picture. Linux only."""
    start = time.monotonic()
    output = subprocess.run(
        [sys.executable, "-c", _START, picture], check=True, capture_output=True, text=True
    )
    return time.monotonic() - start, int(output.stdout.split()[-1]) / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--film", type=Path, default=Path("../shared/games/hurried.mp4"))
    parser.add_argument("--rounds", type=int, default=3, help="times to watch the film")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    baseline = yolo()
    for name, (ours, theirs) in {
        "full read of 1280x720": full_read(baseline, 20),
        f"a frame of {options.film.name}": watching(options.film, baseline, options.rounds),
        "a frame of a still table": per_frame(still_table(1800), baseline),
    }.items():
        print(f"{name:28}{ours:7.2f} ms   YOLO11n {theirs:5.1f} ms   {theirs / ours:6.1f} times as fast")
    for name, size in (("1280x720", (1280, 720)), ("50 megapixels", (9440, 5310))):
        path = Path("build/start-up.jpg")
        cv2.imwrite(str(path), cv2.resize(two_cards(), size))
        print(
            "wartable read, {}: {:.2f} s from start to answer, peak {:.0f} MB".format(name, *start_up(path))
        )


if __name__ == "__main__":
    main()
