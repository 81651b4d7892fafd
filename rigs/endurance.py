"""Drawn play without end, through the real reader, tracker, referee, journal and replay."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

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
                recorder.see(event, loop.inference.laid, loop.inference.whose)
            if event.time >= 60 * minutes * (taken + 1) / readings:
                taken += 1
                yield event.time / 60, tricks, psutil.Process().memory_info().rss / 2**20
            if taken == readings:
                return
