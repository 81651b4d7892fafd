"""A limit on how often something may be asked for."""

import time
from collections import deque
from collections.abc import Callable

from kiosk.errors import InputError
from languages import Text


class TooOften(InputError):
    pass


class Rate:
    def __init__(self, most_a_second: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._times, self._clock = deque([float("-inf")] * most_a_second, most_a_second), clock

    def count(self) -> None:
        if (now := self._clock()) - self._times[0] < 1:
            raise TooOften(Text("Send at most {most} a second.", most=len(self._times)))
        self._times.append(now)
