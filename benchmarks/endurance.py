"""Memory over hours of drawn play, through the real reader, tracker, referee, journal and replay."""

import argparse
import tempfile
from collections.abc import Iterator
from multiprocessing import get_context
from pathlib import Path

import cv2
import psutil

from kiosk.demo.drawn_table import DrawnTable
from kiosk.journal import Journal
from kiosk.station.feeds import watched
from kiosk.station.loop import Observed, TableLoop
from kiosk.station.replay import Replay
from referee.rules import Rules
from referee.rulings import Trick
from vision.reading.reader import Reader
from vision.tracking.eye import Eye
from vision.tracking.tracker import Tracker

_READINGS = 12


def play(
    minutes: float, readings: int, every: float, replay: bool = True
) -> Iterator[tuple[float, int, float]]:
    """Minutes played, tricks ruled and megabytes resident, at even steps."""
    rules = Rules(won_cards="shuffled-under", best_of=99)
    table = DrawnTable(rules, seed=1)
    eye, tricks, taken = Eye(Reader(), table.zones, table.card_width), 0, 0
    with tempfile.TemporaryDirectory() as folder, Journal.open(Path(folder)) as journal:
        loop = TableLoop(rules, journal=journal.start(rules, (), table.zones))
        recorder = Replay()
        for event in table.answering(loop, watched(table.frames(None, every), eye, Tracker(table.zones))):
            tricks += sum(isinstance(news, Trick) for news in loop.step(event).news)
            if replay and isinstance(event, Observed):
                recorder.see(event, loop.inference.shown, loop.inference.seats.whose)
            if event.time >= 60 * minutes * (taken + 1) / readings:
                taken += 1
                yield event.time / 60, tricks, psutil.Process().memory_info().rss / 2**20
            if taken == readings:
                return


def _without_replay(minutes: float, every: float) -> float:
    cv2.setNumThreads(1)
    return next(play(minutes, 1, every, replay=False))[2]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=180)
    parser.add_argument("--every", type=float, default=0.2, help="seconds between frames")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    with get_context("spawn").Pool(1) as pool:
        baseline = pool.apply(_without_replay, (options.minutes / _READINGS, options.every))
    print(f"{options.minutes / _READINGS:5.0f} min with no replay {baseline:5.1f} MB", flush=True)
    for minutes, tricks, megabytes in play(options.minutes, _READINGS, options.every):
        print(
            f"{minutes:5.0f} min {tricks:5} tricks {megabytes:7.1f} MB  {megabytes / baseline:.3f} of that",
            flush=True,
        )


if __name__ == "__main__":
    main()
