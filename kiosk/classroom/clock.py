"""Clocks for a timer that other computers follow."""

import sys
import time
from collections.abc import Callable

Clock = Callable[[], float]


def steady() -> float:
    """Seconds that are never set, and go on while a laptop's lid is shut, as `time.monotonic` may not."""
    if sys.platform == "linux":
        return time.clock_gettime(time.CLOCK_BOOTTIME)
    if sys.platform == "darwin":
        return time.clock_gettime(time.CLOCK_MONOTONIC)
    return time.monotonic()


def dated() -> Clock:
    """A steady clock that starts at the date, so that a time on it still means something after a restart."""
    start = time.time() - steady()
    return lambda: start + steady()
