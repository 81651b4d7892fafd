"""Reaching the board: its port, the permission to use it, and its firmware."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from firmware_bridge import BoardError, Report, SerialBoard
from firmware_bridge.usb import likely_ports, where_to_look

_POLL_INTERVAL = 0.05


@contextmanager
def answering_board(port: str | None, patience: float = 10.0) -> Iterator[SerialBoard]:
    """A board that has shaken hands, or else a `BoardError` with the latest reason why not."""
    if port is None and len(ports := likely_ports()) < 2:
        if not ports:
            raise BoardError(where_to_look())
        (port,) = ports  # named, it is refused at once if it cannot be opened
    reports: list[Report] = []
    with closing(SerialBoard(port, reports.append)) as board:
        if not _soon(lambda: board.working, patience):
            raise BoardError(
                reports[-1].text if reports else "The board does not answer. Run: wartable flash"
            )
        yield board


def _soon(condition: Callable[[], bool], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        time.sleep(_POLL_INTERVAL)
    return condition()
