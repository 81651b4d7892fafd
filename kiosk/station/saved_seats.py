"""Who sits where, kept through a restart, so that the table need not ask again whose card is whose."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from calibration.surroundings import has_moved, surroundings
from kiosk.errors import InputError
from kiosk.station.swapping import Sides, is_same_seating
from kiosk.storage.versioned import load_file, save_file
from referee.inference.observations import Arm, Place, Reach
from referee.inference.seats import Remembered
from vision.arrays import Picture
from vision.zones import Zone

FILE_NAME = "seats.json"

# Seconds.
_SAME_CHAIRS = 600  # after a longer break, the players may sit down anywhere
_SAVE_EVERY = 60

_ROUND_A_CARD = 1.3  # card widths from its middle


class _Laid(BaseModel):
    """In pixels. A hand is where its arm entered the picture, and how well it fits."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    at: tuple[float, float]
    width: float = Field(gt=0)
    hands: list[tuple[float, float, float]]


class SavedSeats(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    version: Literal[1] = 1
    game: int
    date: int
    camera: str | None
    size: tuple[int, int]
    surroundings: str
    flips: list[dict[int, _Laid]]


class SeatKeeper:
    """Of one game. The file only spares a question, so one that cannot be used or saved is passed over."""

    def __init__(self, folder: Path, game: int, clock: Callable[[], float] = time.time) -> None:
        self._path, self._game, self._clock = folder / FILE_NAME, game, clock
        self._saved: tuple[float, Sides] = 0.0, ()

    def keep(self, flips: Sequence[Remembered], sides: Sides, picture: Picture, camera: str | None) -> None:
        now, (then, before) = self._clock(), self._saved
        if now - then < _SAVE_EVERY and is_same_seating(before, sides):
            return
        self._saved = now, sides
        saved = SavedSeats(
            game=self._game,
            date=int(now),
            camera=camera,
            size=_size(picture),
            surroundings=surroundings(picture, _places(flips)),
            flips=[{seat: _stored(*laid) for seat, laid in flip.items()} for flip in flips],
        )
        with suppress(InputError):
            save_file(saved, self._path, indent=None)

    def recall(self, picture: Picture, camera: str | None) -> list[Remembered]:
        """Nothing, unless the same camera still has the same view, and not long has passed."""
        try:
            saved = load_file(SavedSeats, self._path)
        except InputError:
            return []
        if not saved or (saved.game, saved.camera, saved.size) != (self._game, camera, _size(picture)):
            return []
        if not 0 <= self._clock() - saved.date <= _SAME_CHAIRS or has_moved(saved.surroundings, picture, ()):
            return []
        frame = complex(*saved.size)
        return [{seat: _in_memory(laid, frame) for seat, laid in flip.items()} for flip in saved.flips]

    def forget(self) -> None:
        self._saved = 0.0, ()
        with suppress(OSError):
            self._path.unlink(missing_ok=True)


def _places(flips: Sequence[Remembered]) -> list[Zone]:
    """Cards that lie somewhere else after the restart must not pass for a camera that has shifted."""
    zones = []
    for place, _ in (laid for flip in flips for laid in flip.values()):
        x, y, reach, frame = place.at.real, place.at.imag, _ROUND_A_CARD * place.width, place.frame
        edges = (
            (x - reach) / frame.real,
            (y - reach) / frame.imag,
            (x + reach) / frame.real,
            (y + reach) / frame.imag,
        )
        zones.append(Zone(*(max(0.0, edge) for edge in edges)))
    return zones


def _size(picture: Picture) -> tuple[int, int]:
    return picture.shape[1], picture.shape[0]


def _stored(place: Place, hands: Sequence[Reach]) -> _Laid:
    reaches = [(arm.root.real, arm.root.imag, chance) for arm, chance in hands]
    return _Laid(at=(place.at.real, place.at.imag), width=place.width, hands=reaches)


def _in_memory(laid: _Laid, frame: complex) -> tuple[Place, tuple[Reach, ...]]:
    at = complex(*laid.at)
    return Place(at, laid.width, frame), tuple(Reach(Arm(complex(x, y), at), fit) for x, y, fit in laid.hands)
