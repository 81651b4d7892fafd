"""The real board: a connection on a thread of its own, so that the game never waits for it."""

import time
from collections import deque
from collections.abc import Callable
from threading import Event, Thread

from firmware_bridge.board import BoardState, Report, Sound
from firmware_bridge.connection import Connection
from firmware_bridge.link import PATIENCE

_POLL_INTERVAL = 0.005


class SerialBoard:
    """Opens the port at once, or raises BoardError. Later trouble goes to `report`, on the board's thread."""

    def __init__(self, port_name: str, report: Callable[[Report], None]) -> None:
        self._connection = Connection(port_name, report, time.monotonic)
        self._inbox: deque[tuple[BoardState, Sound | None]] = deque()
        self._closing = Event()
        self._out_of_time = Event()
        self._thread = Thread(target=self._run, name="board", daemon=True)
        self._thread.start()

    def show(self, state: BoardState, sound: Sound | None = None) -> None:
        self._inbox.append((state, sound))

    def close(self, timeout: float = PATIENCE + 1) -> None:
        """By default, wait long enough for a board that is still booting, or to report a silent one."""
        self._closing.set()
        self._thread.join(timeout)
        self._out_of_time.set()
        self._thread.join(1)  # for the port to be released

    def _run(self) -> None:
        try:
            while not self._out_of_time.wait(_POLL_INTERVAL):
                closing = self._closing.is_set()  # read first, so that no earlier show is left behind
                while self._inbox:
                    self._connection.show(*self._inbox.popleft())
                self._connection.poll()
                if closing and self._connection.settled:
                    break
        finally:
            self._connection.close()
