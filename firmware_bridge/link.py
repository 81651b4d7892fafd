"""The host's side of the conversation, as a state machine with no I/O.

One request is in the air at a time, repeated until it is answered. So the board's 64-byte buffer
cannot overflow however fast the game runs: states that are overtaken are simply never sent.
"""

import math
from collections.abc import Callable
from enum import Enum, auto

from firmware_bridge.board import BoardState, Button, Sound
from firmware_bridge.protocol import (
    VERSION,
    Heard,
    Hello,
    Identity,
    MessageReader,
    Pressed,
    Restarted,
    Show,
    Shown,
    encode,
)

Clock = Callable[[], float]

# All in seconds.
RETRY = 0.25  # between repeats of an unanswered request
HEARTBEAT = 0.5  # between repeats of an unchanged state
FRESH_FOR = 2.0  # after which a state is no longer repeated, so that a hung game shows dashes
PATIENCE = 3.0  # before a board counts as silent; it outlasts the reboot that opening the port causes
SOUND_KEEPS = 3.0  # after which an unsent sound would only confuse the players


class Health(Enum):
    UNKNOWN = auto()
    WORKING = auto()
    SILENT = auto()
    WRONG_VERSION = auto()


class Link:
    def __init__(self, clock: Clock) -> None:
        self.health = Health.UNKNOWN
        self.board_version: int | None = None
        self._clock = clock
        self._reader = MessageReader()

        self._state: BoardState | None = None
        self._fresh_until = -math.inf
        self._owed = False  # the state must go out even if it is no longer fresh
        self._sounds: list[tuple[Sound, float]] = []  # unsent, each with its expiry

        self._number = 0
        self._request: Hello | Show | None = Hello()
        self._first_sent: float | None = None
        self._last_sent = -math.inf

        self._presses: list[Button] = []
        self._last_press: int | None = None
        self._receipt = b""

    @property
    def delivered(self) -> bool:
        """Whether the board has confirmed everything that it was given."""
        return not (self._owed or self._sounds or isinstance(self._request, Show))

    def show(self, state: BoardState, sound: Sound | None = None) -> None:
        now = self._clock()
        self._owed |= state != self._state or now > self._fresh_until
        self._state, self._fresh_until = state, now + FRESH_FOR
        if sound:
            # The board would cut the lesser ones short anyway, and they must not delay this one.
            self._sounds = [(other, expiry) for other, expiry in self._sounds if other > sound]
            self._sounds.append((sound, now + SOUND_KEEPS))

    def presses(self) -> list[Button]:
        presses, self._presses = self._presses, []
        return presses

    def port_reopened(self) -> None:
        self.health = Health.UNKNOWN
        self._start_over()

    def receive(self, data: bytes) -> None:
        for message in self._reader.feed(data):
            match message, self._request:
                case Restarted(), _:
                    self._start_over()
                case Identity(version), Hello():
                    self._identified(version)
                case Shown(number), Show() as show if number == show.number:
                    self._request = None
                case Pressed(number, button), Show() | None:
                    if number != self._last_press:
                        self._presses.append(button)
                    self._last_press, self._receipt = number, encode(Heard(number))

    def outgoing(self) -> bytes:
        """Return the bytes to write now, if any. Call it often."""
        receipt, self._receipt = self._receipt, b""
        return receipt + self._due_request()

    def _due_request(self) -> bytes:
        now = self._clock()
        if self._request and self._first_sent is not None and now - self._first_sent > PATIENCE:
            self.health = Health.SILENT
            self._start_over()
        if self._request is None and (show := self._next_show(now)):
            self._request, self._first_sent = show, None

        if self._request is None:
            return b""
        if self._first_sent is None:
            self._first_sent = now
        elif now - self._last_sent < RETRY:
            return b""
        self._last_sent = now
        return encode(self._request)

    def _next_show(self, now: float) -> Show | None:
        self._sounds = [(sound, expiry) for sound, expiry in self._sounds if now <= expiry]
        heartbeat_due = self._last_sent + HEARTBEAT <= now <= self._fresh_until
        if self._state is None or not (self._owed or self._sounds or heartbeat_due):
            return None
        self._owed = False
        self._number = (self._number + 1) % 256
        return Show(self._number, self._state, self._sounds.pop(0)[0] if self._sounds else None)

    def _identified(self, version: int) -> None:
        self.board_version = version
        if version == VERSION:
            self.health, self._request = Health.WORKING, None
        else:
            # It did answer, so go on asking without ever calling it silent.
            self.health, self._first_sent = Health.WRONG_VERSION, self._clock()

    def _start_over(self) -> None:
        """Greet the board anew. An unconfirmed sound is dropped, since it may have been played."""
        self._owed |= isinstance(self._request, Show) or self._clock() <= self._fresh_until
        self._request, self._first_sent = Hello(), None
        self._last_press, self._receipt = None, b""
