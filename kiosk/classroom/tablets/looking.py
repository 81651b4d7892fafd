"""Shares one computer's looking fairly among its tables, and never lets one miss a flip in silence.

Each table with a new picture waits in one queue. Tablets are asked for no more than it can serve.
A table that is still looked at too seldom goes blind for a moment, which its players are told.
"""

import math
import threading
import time
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import fmean

import cv2

from kiosk.station import NoCamera, PageCamera, Station
from kiosk.station.page_camera import FULL_PACE, SILENCE
from kiosk.storage.saved_table import load_profile
from vision.sources import Frame

_AT_ONCE = 2  # any more would only wait for Python's lock
_BUSY = 0.7  # of the time. Any more, and a queue forms
_TURNS_KEPT = 10  # of each table
_SCATTER = 0.2  # of the pace, either way

# Seconds between pictures. Hurried games are ruled truly at 0.4, and not at 0.53.
SLOWEST_PACE = 0.3
_TOO_SPARSE = 0.45
_GAPS = 3
_REST = SILENCE + 0.5  # long enough for the referee to ask about a flip that it may have missed


class Turns:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        cv2.setNumThreads(1)  # its own threads would spin while other tables wait
        self._clock, self._lock = clock, threading.Lock()
        self._free, self._queue = _AT_ONCE, deque[threading.Event]()
        self._took = defaultdict[object, deque[float]](lambda: deque(maxlen=_TURNS_KEPT))
        self._chance = Random(0)

    @property
    def waiting(self) -> int:
        return len(self._queue)

    @contextmanager
    def turn(self, table: object) -> Iterator[None]:
        """First come, first served. With a semaphore, the table that has just looked could go again."""
        ours = threading.Event()
        with self._lock:
            self._queue.append(ours)
            self._call_the_next()
        ours.wait()
        began = self._clock()
        try:
            yield
        finally:
            with self._lock:
                self._took[table].append(min(self._clock() - began, FULL_PACE))  # a stall is no load
                self._free += 1
                self._call_the_next()

    def leave(self, table: object) -> None:
        with self._lock:
            self._took.pop(table, None)

    def pace(self) -> float:
        """Time for every table's turn. It is scattered, or tablets that send together would stay in step."""
        with self._lock:
            needed = sum(map(fmean, self._took.values())) / (_AT_ONCE * _BUSY)
            scatter = self._chance.uniform(1 - _SCATTER, 1 + _SCATTER)
        return max(FULL_PACE, scatter * min(needed, SLOWEST_PACE))

    def _call_the_next(self) -> None:
        if self._free and self._queue:
            self._free -= 1
            self._queue.popleft().set()


class Gaps:
    """Between the pictures that one table has been shown."""

    def __init__(self) -> None:
        self._last = Frame(-math.inf, None)
        self._gaps = deque[float](maxlen=_GAPS)
        self._rests_until = -math.inf

    def vouched_for(self, frame: Frame) -> Frame:
        """The frame, or a blind one in its place if a flip may have come and gone between the last few."""
        last, self._last = self._last, frame
        if frame.picture is None or last.picture is None:
            self._gaps.clear()
        else:  # a picture is repeated on the tablet's word that nothing has changed
            self._gaps.append(0.0 if frame.picture is last.picture else frame.time - last.time)
        if sum(self._gaps) > _GAPS * _TOO_SPARSE or max(self._gaps, default=0) > 2 * _TOO_SPARSE:
            self._rests_until = frame.time + _REST
            self._gaps.clear()
        resting = frame.picture is not None and frame.time < self._rests_until
        return Frame(frame.time, None, "busy") if resting else frame


class SharedCamera(PageCamera):
    def __init__(
        self, turns: Turns, sender: str | None = None, clock: Callable[[], float] = time.monotonic
    ) -> None:
        super().__init__(sender, remote=True, clock=clock)
        self._turns, self._gaps = turns, Gaps()

    def frames(self) -> Iterator[Frame]:
        """Each is the newest when its turn comes, and the turn lasts until the next is asked for."""
        try:
            while self.wait():
                with self._turns.turn(self):
                    if frame := self.next_frame():
                        yield self._gaps.vouched_for(frame)
        finally:
            self._turns.leave(self)


def shared_station(folder: Path, turns: Turns) -> Station:
    """Its camera is its tablet's, or none."""
    by_taps = load_profile(folder).camera != PageCamera.REMOTE_NAME
    source = NoCamera() if by_taps else SharedCamera(turns)
    return Station(source, folder, page_camera=lambda sender, _: SharedCamera(turns, sender))
