"""A station's two threads: one reads frames, and the other keeps time."""

import threading
from collections.abc import Callable

from kiosk.station.live_state import LiveState
from kiosk.station.state import State
from vision.sources import Frame

_LONGEST_REST, _SHORTEST_REST = 0.5, 0.02  # seconds between ticks


class Threads:
    def __init__(self, live: LiveState, see: Callable[[Frame], None], tick: Callable[[], None]) -> None:
        self._live, self._see, self._tick = live, see, tick
        self._stopping = threading.Event()

    def run(self, until: Callable[[State], bool]) -> None:
        failures: list[Exception] = []
        worker = threading.Thread(target=self._read_frames, args=(failures,), name="reader", daemon=True)
        worker.start()
        try:
            while not (until(self._live.state) or self._stopping.wait(self._rest())):
                self._tick()
        finally:
            self.stop()
            self._live.source.close()
            worker.join()
        if failures:
            raise failures[0]

    def stop(self) -> None:
        self._stopping.set()

    def _rest(self) -> float:
        """Until the timer shows another second. Each frame keeps time too, and waking is not free."""
        snapshot = self._live.state.snapshot
        if not (snapshot and snapshot.seconds_left):
            return _LONGEST_REST
        return min(_LONGEST_REST, snapshot.seconds_left % 1 + _SHORTEST_REST)

    def _read_frames(self, failures: list[Exception]) -> None:
        try:
            while not self._stopping.is_set():  # a change of camera ends the old one's frames
                for frame in self._live.source.frames():
                    self._see(frame)
        except Exception as error:
            failures.append(error)
            self.stop()
