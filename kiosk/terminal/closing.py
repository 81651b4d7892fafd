"""Lets a program tidy up when its terminal is closed or its computer shuts down."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_ENDINGS = [number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP")]


@contextmanager
def closing_as_ctrl_c() -> Iterator[None]:
    """A signal that is ignored, as under `nohup`, stays so."""
    is_main = threading.current_thread() is threading.main_thread()
    ours = [number for number in _ENDINGS if is_main and signal.getsignal(number) == signal.SIG_DFL]

    def interrupt(*_: object) -> None:
        for number in ours:  # a closing terminal and its shell each send one
            signal.signal(number, signal.SIG_IGN)
        raise KeyboardInterrupt

    for number in ours:
        signal.signal(number, interrupt)
    try:
        yield
    finally:
        for number in ours:
            signal.signal(number, signal.SIG_DFL)
