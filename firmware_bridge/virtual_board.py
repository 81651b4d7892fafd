"""A board with no hardware, fed the very frames that a real one gets."""

import math
import time

from firmware_bridge import segments
from firmware_bridge.board import MODULE_DIGITS, BoardState, Button, Sound
from firmware_bridge.link import Clock, Link
from firmware_bridge.protocol import (
    BACK_FOR,
    DASHES_AFTER,
    FRONT_FOR,
    VERSION,
    Hello,
    Identity,
    Message,
    MessageReader,
    Pressed,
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
        """The digits now, such as "25.  9. 27". A full stop belongs to the digit before it."""
        return self._sketch.digits

    @property
    def sounds(self) -> list[Sound]:
        """Every sound so far, oldest first. They take no time here, so none cuts another short."""
        return self._sketch.sounds

    def show(self, state: BoardState, sound: Sound | None = None) -> None:
        self._link.show(state, sound)
        while request := self._link.outgoing():
            self._link.receive(self._sketch.answer(request))

    def press(self, button: Button) -> None:
        self._link.receive(self._sketch.press(button))

    def presses(self) -> list[Button]:
        return self._link.presses()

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
        self._presses = 0
        self._state = BoardState.of("-" * MODULE_DIGITS)
        self._shown_at = self._front_since = -math.inf

    @property
    def digits(self) -> str:
        if self._forsaken():
            return "-" * len(self._state.front)
        turned = (self._clock() - self._front_since) % (FRONT_FOR + BACK_FOR) >= FRONT_FOR
        return segments.read(self._state.back if turned else self._state.front)

    def answer(self, data: bytes) -> bytes:
        answers = [self._obey(message) for message in self._reader.feed(data)]
        return b"".join(encode(answer) for answer in answers if answer)

    def press(self, button: Button) -> bytes:
        self._presses += 1
        return encode(Pressed(self._presses % 256, button)) if self._greeted else b""

    def _forsaken(self) -> bool:
        return self._clock() - self._shown_at >= DASHES_AFTER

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
                if self._forsaken() or state.front[:MODULE_DIGITS] != self._state.front[:MODULE_DIGITS]:
                    self._front_since = self._clock()
                self._last_number, self._state, self._shown_at = number, state, self._clock()
                return Shown(number)
        return None
