"""What a game can ask of a board, real or virtual."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple, Protocol, Self

from firmware_bridge import segments

MODULE_DIGITS = 8
MAX_BRIGHTNESS = 15


class Sound(IntEnum):
    """In rising order of urgency: a sound cuts short only those before it."""

    TRICK = 1
    WAR = 2
    QUESTION = 3
    WIN = 4
    TIME_UP = 5


class Button(IntEnum):
    SEAT_1 = 1
    SEAT_2 = 2
    SEAT_3 = 3
    SEAT_4 = 4
    START = 5
    UNDO = 6
    MENU = 7

    @property
    def seat(self) -> int | None:
        return self.value if self <= Button.SEAT_4 else None


@dataclass(frozen=True, slots=True)
class BoardState:
    """Two faces that the board shows by turns, a byte of segments a digit. Any state made can be sent."""

    front: bytes
    back: bytes
    brightness: int = 8

    @classmethod
    def of(cls, front: str, back: str | None = None, brightness: int = 8) -> Self:
        """From text, in which a full stop is the point of the digit before it. With no back it is steady."""
        return cls(segments.lit(front), segments.lit(back or front), brightness)

    def __post_init__(self) -> None:
        if len(self.front) not in (MODULE_DIGITS, 2 * MODULE_DIGITS) or len(self.back) != len(self.front):
            raise ValueError(
                f"both faces need 8 digits or both 16, not {len(self.front)} and {len(self.back)}"
            )
        if self.brightness not in range(MAX_BRIGHTNESS + 1):
            raise ValueError(f"brightness must be from 0 to {MAX_BRIGHTNESS}, not {self.brightness!r}")


class Board(Protocol):
    def show(self, state: BoardState, sound: Sound | None = None) -> None:
        """Put a state on the digits and play a sound once, without blocking or raising.

        Call it at least once a second: a board that is left alone goes to dashes.
        """

    def presses(self) -> list[Button]:
        """The buttons pressed since the last call, oldest first, each once."""

    def close(self) -> None:
        """Deliver the last state if that can be done soon, then let go of the board."""


class Report(NamedTuple):
    """News for the players: the board has failed, or works again."""

    working: bool
    text: str


class BoardError(Exception):
    """The board cannot be used. The message names the cause and the fix."""
