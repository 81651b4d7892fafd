"""A camera in a browser, which sends a picture when something has changed and otherwise only says so."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np

from kiosk.errors import InputError
from kiosk.station.state import State
from languages import Text
from referee.inference.observations import Blindness
from vision.arrays import Picture
from vision.sources import Frame
from vision.tracking.eye import LOOK_EVERY

Absence = Literal["hidden", "refused", "no-camera"]

# Seconds.
FULL_PACE = 0.1  # between a page's pictures
SILENCE = 1.5  # no whole flip fits into less
_LATEST = 1.0  # a frame that took longer to come shows the past
_DRIFT = 0.1  # by which a page may misjudge this clock


class Replaced(InputError):
    """Another camera has taken this page's place."""


@dataclass
class _Sent:
    """A JPEG is decoded only if it is looked at, and by the thread that looks."""

    time: float
    content: Picture | bytes | None

    def picture(self) -> Picture | None:
        if isinstance(self.content, bytes):
            self.content = cv2.imdecode(np.frombuffer(self.content, np.uint8), cv2.IMREAD_COLOR)
        return self.content


class PageCamera:
    """A `Source`. Only `sender` may feed it; with none, the first page that tries becomes the sender."""

    NAME, REMOTE_NAME = "wartable:page", "wartable:phone"
    live = True

    def __init__(
        self, sender: str | None = None, remote: bool = False, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.sender, self.remote = sender, remote
        self._clock, self._changed, self._closed = clock, threading.Condition(), False
        self._newest: tuple[float, _Sent | None] | None = None
        self._picture: _Sent | None = None
        self._time = self._heard_at = clock()
        self._absence: Blindness = "offline"

    def now(self) -> float:
        return self._clock()

    def admit(self, sender: str, *, remote: bool) -> None:
        with self._changed:
            if self.sender not in (None, sender):
                raise Replaced(Text("Another device is the camera now."))
            self.sender, self.remote = sender, remote

    def put(self, captured: float, picture: Picture | bytes) -> bool:
        """`captured` is on this clock. False if the picture was dropped, as late or overtaken."""
        with self._changed:
            if kept := self._take(captured, sent := _Sent(captured, picture)):
                self._picture = sent
            return kept

    def repeat(self, captured: float, same_as: float) -> bool:
        """The table still looks as in the picture captured at `same_as`. False if that one is not here."""
        with self._changed:
            last = self._picture
            return last is not None and last.time == same_as and self._take(captured, last)

    def suspend(self, why: Absence) -> None:
        """The page says why it is about to fall silent."""
        with self._changed:
            self._absence, self._picture, self._heard_at = why, None, -math.inf
            self._newest = self._missing()
            self._changed.notify_all()

    def frames(self) -> Iterator[Frame]:
        while self.wait():
            if frame := self.next_frame():
                yield frame

    def wait(self) -> bool:
        """Until there may be a next frame. False once it is closed."""
        with self._changed:
            self._changed.wait_for(lambda: self._newest or self._closed, SILENCE / 5)
            return not self._closed

    def next_frame(self) -> Frame | None:
        """The newest that has not been given yet. After a silence, one with no picture."""
        with self._changed:
            newest, self._newest, absence = self._newest, None, self._absence
            if not newest and self._clock() - self._heard_at >= SILENCE:
                newest = self._missing()
        if not newest:
            return None
        time, sent = newest
        picture = sent.picture() if sent else None
        return Frame(time, None, absence) if picture is None else Frame(time, picture)

    def follow(self, state: State) -> None:
        """The page follows the game by its own stream."""

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def _take(self, captured: float, sent: _Sent) -> bool:
        now = self._clock()
        if not max(self._time, now - _LATEST) < captured <= now + _DRIFT:
            return False
        self._newest, self._time, self._heard_at = (captured, sent), captured, now
        self._absence = "offline"
        self._changed.notify_all()
        return True

    def _missing(self) -> tuple[float, None]:
        """Dated from the last frame and not from now, since that is when the table stopped seeing."""
        self._time = max(self._time, min(self._time + 2 * LOOK_EVERY, self._clock() - LOOK_EVERY))
        return self._time, None
