"""Shares one computer's looking fairly among its tables, and never lets one miss a flip in silence.

Each table with a new picture waits in one queue. As that grows, all tablets are asked for fewer pictures.
A table that is still looked at too seldom goes blind for a moment, which its players are told.
"""

import math
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

import cv2

from kiosk.station import PageCamera, Source, Station
from kiosk.station.page_camera import FULL_PACE, SILENCE
from vision.sources import Frame

_AT_ONCE = 2  # any more would only wait for Python's lock
_TURNS_KEPT = 100

# Seconds between pictures. Hurried games are ruled truly at 0.4, and not at 0.53.
SLOWEST_PACE = 0.3
_TOO_SPARSE = 0.45
_GAPS = 3
_REST = SILENCE + 0.5  # long enough for the referee to ask about a flip that it may have missed


class Turns:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        cv2.setNumThreads(1)  # its own threads would spin while other tables wait
        self._clock, self._lookers = clock, ThreadPoolExecutor(_AT_ONCE, "looker")
        self._took = deque([0.0] * _TURNS_KEPT, _TURNS_KEPT)

    def take(self, look: Callable[[], None]) -> None:
        """First come, first served. A table waits for its own look, so it is never in the queue twice."""
        asked = self._clock()
        self._lookers.submit(look).result()
        self._took.append(self._clock() - asked)

    def pace(self) -> float:
        """A table cannot use pictures that come faster than its turns."""
        return min(max(FULL_PACE, median(self._took.copy())), SLOWEST_PACE)

    def close(self) -> None:
        self._lookers.shutdown()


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
        if sum(self._gaps) > _GAPS * _TOO_SPARSE:
            self._rests_until = frame.time + _REST
            self._gaps.clear()
        resting = frame.picture is not None and frame.time < self._rests_until
        return Frame(frame.time, None, "offline") if resting else frame


class SharedStation(Station):
    def __init__(self, source: Source, folder: Path, turns: Turns) -> None:
        super().__init__(source, folder)
        self._turns, self._gaps = turns, Gaps()

    def see(self, frame: Frame) -> None:
        def look() -> None:
            newer = source.next_frame() if isinstance(source := self.source, PageCamera) else None
            Station.see(self, self._gaps.vouched_for(newer or frame))

        self._turns.take(look)
