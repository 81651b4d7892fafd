"""A board with no hardware, fed the very frames that a real one gets."""

import math
import time

from firmware_bridge import layout
from firmware_bridge.board import BoardState, Sound
from firmware_bridge.link import Clock, Link
from firmware_bridge.protocol import (
    DASHES_AFTER,
    VERSION,
    Hello,
    Identity,
    Message,
    MessageReader,
    Restarted,
    Show,
    Shown,
    encode,
)


class VirtualBoard:
    def __init__(self, clock: Clock = time.monotonic) -> None:
        self._link = Link(clock)
        self._sketch = VirtualSketch(clock)

    @property
    def digits(self) -> str:
        """The eight digits, such as "25.  9. 27". A full stop belongs to the digit before it."""
        return self._sketch.digits

    @property
    def sounds(self) -> list[Sound]:
        """Every sound so far, oldest first. They take no time here, so none cuts another short."""
        return self._sketch.sounds

    def show(self, state: BoardState, sound: Sound | None = None) -> None:
        self._link.show(state, sound)
        while request := self._link.outgoing():
            self._link.receive(self._sketch.answer(request))

    def close(self) -> None:
        """Every show was delivered before it returned, and there is no port to release."""


class VirtualSketch:
    """The board's side of the conversation, as wartable.ino holds it."""

    def __init__(self, clock: Clock) -> None:
        self.sounds: list[Sound] = []
        self._clock = clock
        self._reader = MessageReader()
        self._greeted = False
        self._last_number: int | None = None
        self._digits = layout.DASHES
        self._shown_at = -math.inf

    @property
    def digits(self) -> str:
        return self._digits if self._clock() - self._shown_at < DASHES_AFTER else layout.DASHES

    def answer(self, data: bytes) -> bytes:
        answers = [self._obey(message) for message in self._reader.feed(data)]
        return b"".join(encode(answer) for answer in answers if answer)

    def _obey(self, message: Message) -> Message | None:
        match message:
            case Hello():
                self._greeted, self._last_number = True, None
                return Identity(VERSION)
            case Show() if not self._greeted:
                return Restarted()
            case Show(number, state, sound):
                if sound and number != self._last_number:
                    self.sounds.append(sound)
                self._last_number = number
                self._digits, self._shown_at = layout.digits(state), self._clock()
                return Shown(number)
        return None
