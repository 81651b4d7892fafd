"""Drives a bare table loop from frames, with no station and no journal, as `watch` does."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from queue import Empty, SimpleQueue

from kiosk.station.loop import Input, Observed, TableLoop, Tick
from vision.sources import Frame, SourceError
from vision.tracking.eye import Eye
from vision.tracking.tracker import Tracker

_TICK = 0.05


def watched(frames: Iterable[Frame], eye: Eye, watcher: Tracker) -> Iterator[Input]:
    for frame in frames:
        if look := eye.look(frame):
            observations = watcher.observe(look)
            yield Observed(
                frame.time, observations, look.picture, cards=watcher.on_the_table(look), warp=look.warp
            )
        else:
            yield Tick(frame.time)


class Inbox:
    """Gathers inputs from any thread for the one that owns the game, and ticks while none comes."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._queue: SimpleQueue[Input | Exception | None] = SimpleQueue()

    def put(self, event: Input) -> None:
        self._queue.put(event)

    def feed(self, events: Iterable[Input]) -> threading.Thread:
        """Take these on a worker. The inbox ends when they do, and raises whatever they raise."""

        def work() -> None:
            try:
                for event in events:
                    self._queue.put(event)
                self._queue.put(None)
            except Exception as error:
                self._queue.put(error)

        worker = threading.Thread(target=work, name="reader", daemon=True)
        worker.start()
        return worker

    def __iter__(self) -> Iterator[Input]:
        while True:
            try:
                event = self._queue.get(timeout=_TICK)
            except Empty:
                event = Tick(self._clock())
            if event is None:
                return
            if isinstance(event, Exception):
                raise event
            yield event


def run(loop: TableLoop, inputs: Iterable[Input]) -> None:
    """Until the match is decided, the input ends or Ctrl-C is pressed. The last word is always `end`."""
    try:
        for event in inputs:
            if loop.step(event).table.standing.over:
                break
    except KeyboardInterrupt:
        pass
    except SourceError:
        loop.stop()
        raise
    loop.stop()
