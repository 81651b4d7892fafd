"""How photos and replays lie on the disk. Every command looks at them, so this imports nothing slow."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

DAYS_KEPT = 7
FOLDER = "photos"
UNDATED = -1

_FILE = re.compile(r"(\d{1,18})_(-?\d{1,20})(?:_(\d{1,12}))?\.(jpg|clip)")


class PhotoFile(NamedTuple):
    """Its date is in its file's name, since copying a file or restoring a backup changes the file's own."""

    taken: int
    """Seconds since 1970, or `UNDATED` if a release stored it."""
    game: int
    time: int
    path: Path

    @property
    def name(self) -> str:
        """As the journal and the page know it."""
        return f"{self.game}_{self.time}{self.path.suffix}"

    def has_expired(self, now: float, days: float = DAYS_KEPT) -> bool:
        """A date far ahead came from a wrong clock, and must not keep a photo for years."""
        return abs(now - self.taken) >= days * 24 * 3600


def dated(path: Path, taken: float) -> Path:
    return path.with_stem(f"{path.stem}_{int(taken)}")


def photo_files(folder: Path, game: int | None = None) -> Iterator[PhotoFile]:
    with suppress(OSError):
        for path in folder.glob("*" if game is None else f"{game}_*"):
            if found := _FILE.fullmatch(path.name):
                yield PhotoFile(int(found[3] or UNDATED), int(found[1]), int(found[2]), path)
