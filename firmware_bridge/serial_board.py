"""The real board: a connection on a thread of its own, so that the game never waits for it."""

import time
from collections import deque
from collections.abc import Callable
from threading import Event, Thread

from firmware_bridge.board import BoardState, Button, Report, Sound
from firmware_bridge.connection import Connection
from firmware_bridge.link import PATIENCE

_POLL_INTERVAL = 0.005
_MOST_PRESSES = 32  # not every command listens to the buttons


class SerialBoard:
    """Opens a named port at once, or raises BoardError. With no name, it keeps looking for the board.

    Later news goes to `report`, on the board's thread.
    """

    def __init__(self, port_name: str | None, report: Callable[[Report], None]) -> None:
        self._connection = Connection(port_name, report, time.monotonic)
        self._inbox: deque[tuple[BoardState, Sound | None]] = deque()
        self._presses: deque[Button] = deque(maxlen=_MOST_PRESSES)
        self._closing = Event()
        self._out_of_time = Event()
        self._thread = Thread(target=self._run, name="board", daemon=True)
        self._thread.start()

    @property
    def working(self) -> bool:
        return self._connection.working

    def show(self, state: BoardState, sound: Sound | None = None) -> None:
        self._inbox.append((state, sound))

    def presses(self) -> list[Button]:
        return [self._presses.popleft() for _ in range(len(self._presses))]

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
                self._presses.extend(self._connection.presses())
                if closing and self._connection.settled:
                    break
        finally:
            self._connection.close()
