"""The messages of docs/protocol.md. The sketch's protocol.h is the other half."""

import struct
from dataclasses import dataclass

from firmware_bridge.board import MAX_SEATS, BoardState, Phase, Sound
from firmware_bridge.framing import FrameReader, frame

VERSION = 1
BAUD_RATE = 115_200
DASHES_AFTER = 3.0  # seconds without a Show

_SHOW = struct.Struct("<6BHi4h")
_NO_TIMER = -1


@dataclass(frozen=True)
class Hello:
    """Host to board: say what you are, and obey the Shows that follow."""


@dataclass(frozen=True)
class Show:
    """Host to board: the whole state. A repeat has the same number, and does not sound again."""

    number: int
    state: BoardState
    sound: Sound | None = None


@dataclass(frozen=True)
class Identity:
    """Board to host: the answer to Hello."""

    version: int


@dataclass(frozen=True)
class Shown:
    """Board to host: that Show is on the digits."""

    number: int


@dataclass(frozen=True)
class Restarted:
    """Board to host: I remember nothing, and obey no Show until you say Hello."""


Message = Hello | Show | Identity | Shown | Restarted


def encode(message: Message) -> bytes:
    match message:
        case Hello():
            return frame(b"H")
        case Show():
            return frame(b"S" + _pack_show(message))
        case Identity(version):
            return frame(b"i" + bytes([version]))
        case Shown(number):
            return frame(b"s" + bytes([number]))
        case Restarted():
            return frame(b"r")


class MessageReader:
    """Turns a stream into messages, skipping whatever is damaged, unknown or out of range."""

    def __init__(self) -> None:
        self._frames = FrameReader()

    def feed(self, data: bytes) -> list[Message]:
        return [message for body in self._frames.feed(data) if (message := _decode(body))]


def _decode(body: bytes) -> Message | None:
    match body[:1], list(body[1:]):
        case b"H", []:
            return Hello()
        case b"S", _:
            return _unpack_show(body[1:])
        case b"i", [version, *_]:  # a later version may say more, and must still be recognised
            return Identity(version)
        case b"s", [number]:
            return Shown(number)
        case b"r", []:
            return Restarted()
    return None


def _pack_show(show: Show) -> bytes:
    state = show.state
    return _SHOW.pack(
        show.number,
        show.sound or 0,
        state.phase,
        len(state.counts),
        state.seat or 0,
        state.brightness,
        state.stake,
        _NO_TIMER if state.seconds_left is None else state.seconds_left,
        *state.counts,
        *[0] * (MAX_SEATS - len(state.counts)),
    )


def _unpack_show(fields: bytes) -> Show | None:
    try:
        number, sound, phase, seats, seat, brightness, stake, seconds, *counts = _SHOW.unpack(fields)
        state = BoardState(
            counts=tuple(counts[index] for index in range(seats)),
            seconds_left=None if seconds == _NO_TIMER else seconds,
            phase=Phase(phase),
            seat=seat or None,
            stake=stake,
            brightness=brightness,
        )
        return Show(number, state, Sound(sound) if sound else None)
    except (struct.error, IndexError, ValueError):
        return None
