"""What a game can ask of a board, real or virtual."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple, Protocol

MAX_SEATS = 4
MAX_BRIGHTNESS = 15


class Phase(IntEnum):
    PLAYING = 0
    WAR = 1
    QUESTION = 2
    PAUSED = 3
    OVER = 4


class Sound(IntEnum):
    """In rising order of urgency: a sound cuts short only those before it."""

    TRICK = 1
    WAR = 2
    QUESTION = 3
    WIN = 4
    TIME_UP = 5


@dataclass(frozen=True, slots=True)
class BoardState:
    """Everything the digits show. Any state that can be made can be sent."""

    counts: tuple[int, ...]
    """Each seat's cards or points."""
    seconds_left: int | None = None
    """None in a game with no timer."""
    phase: Phase = Phase.PLAYING
    seat: int | None = None
    """Who takes the trick, counted from 1. Once the game is over, the winner, or None for a draw."""
    stake: int = 0
    """The cards in the pot during a war."""
    brightness: int = 8

    def __post_init__(self) -> None:
        _check("the number of counts", len(self.counts), 1, MAX_SEATS)
        for count in self.counts:
            _check("a count", count, -0x8000, 0x7FFF)
        if self.seconds_left is not None:
            _check("seconds_left", self.seconds_left, 0, 0x7FFF_FFFF)
        if self.seat is not None:
            _check("seat", self.seat, 1, len(self.counts))
        _check("stake", self.stake, 0, 0xFFFF)
        _check("brightness", self.brightness, 0, MAX_BRIGHTNESS)


def _check(name: str, value: int, lowest: int, highest: int) -> None:
    if not (isinstance(value, int) and lowest <= value <= highest):
        raise ValueError(f"{name} must be a whole number from {lowest} to {highest}, not {value!r}")


class Board(Protocol):
    def show(self, state: BoardState, sound: Sound | None = None) -> None:
        """Put a state on the digits and play a sound once, without blocking or raising.

        Call it at least once a second: a board that is left alone goes to dashes.
        """

    def close(self) -> None:
        """Deliver the last state if that can be done soon, then let go of the board."""


class Report(NamedTuple):
    """News for the players: the board has failed, or works again."""

    working: bool
    text: str


class BoardError(Exception):
    """The serial port cannot be used. The message names the port and the fix."""
