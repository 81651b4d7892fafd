"""The photos of flips and questions, and the replays of disputed ones: small files that expire."""

import re
import shutil
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from kiosk.storage.photo_files import DAYS_KEPT, UNDATED, PhotoFile, dated, photo_files
from vision.arrays import Array, Picture
from vision.zones import Zone

_LONGEST_SIDE = 800
_QUALITY = 70
_LEFT_FREE = 50_000_000  # bytes of disk that photos leave for the facts
_PRUNED_TO = 0.9  # of the cap, so that the folder is not listed again for every photo
_GAME = re.compile(r"(\d{1,18})_")
_ENDINGS = {".jpg": b"\xff\xd9", ".clip": b"]}"}


@dataclass(frozen=True, slots=True)
class PhotoLimits:
    """Either limit at 0 keeps no photos."""

    days: float = DAYS_KEPT
    megabytes: float = 200


def photo_name(game: int, time: int) -> str:
    return f"{game}_{time}.jpg"


def clip_name(game: int, time: int) -> str:
    return f"{game}_{time}.clip"


class PhotoFolder:
    """`started` gives the date of each game."""

    def __init__(
        self,
        folder: Path,
        limits: PhotoLimits,
        clock: Callable[[], float],
        started: Callable[[], Mapping[int, float]],
    ) -> None:
        self._folder, self._limits, self._clock, self._started = folder, limits, clock, started
        self._lock = threading.RLock()
        self._bytes = 0

    def add(
        self, name: str, picture: Picture, zones: Sequence[Zone], cards: Sequence[Array] | None = None
    ) -> None:
        """Only the `cards` are kept, or else the zones. A photo that fails is simply missing."""
        import cv2  # here, since listing and exporting games need none of it

        from kiosk.journal.cropping import only_cards, only_zones

        with suppress(cv2.error):
            self.put(
                name,
                lambda: _jpeg(only_zones(picture, zones) if cards is None else only_cards(picture, cards)),
            )

    def put(self, name: str, make: Callable[[], bytes | None]) -> None:
        """`make` is called only if what it makes may be kept. One that is made again keeps its date."""
        if not (self._limits.days and self._limits.megabytes):
            return
        with suppress(OSError), self._lock:
            self._folder.mkdir(exist_ok=True)
            if shutil.disk_usage(self._folder).free >= _LEFT_FREE and (content := make()):
                path = self._find(name) or dated(self._folder / name, self._clock())
                self._bytes += path.write_bytes(content)
            if self._bytes > self._limits.megabytes * 1e6:
                self.prune()

    def read(self, name: str) -> bytes | None:
        """Photos are not flushed to the disk, so a power cut may leave half of one."""
        with suppress(OSError):
            if path := self._find(name):
                content = path.read_bytes()
                return content if content.endswith(_ENDINGS[path.suffix]) else None
        return None

    def names(self, game: int) -> set[str]:
        return {file.name for file in self._kept(game)}

    def expire(self) -> None:
        for file in self._files():
            if file.has_expired(self._clock(), self._limits.days):
                with suppress(OSError):
                    file.path.unlink()

    def prune(self) -> None:
        """Delete the expired photos, and the oldest of any over the cap."""
        with suppress(OSError), self._lock:
            self.expire()
            sizes = {file.path: file.path.stat().st_size for file in sorted(self._files())}
            self._bytes, cap = sum(sizes.values()), self._limits.megabytes * 1e6
            room = cap * _PRUNED_TO if self._bytes > cap else cap
            for path, size in sizes.items():
                if self._bytes > room:
                    path.unlink(missing_ok=True)
                    self._bytes -= size

    def delete(self, game: int | None = None, but: int | None = None) -> int:
        with self._lock:
            paths = [file.path for file in photo_files(self._folder, game) if file.game != but]
            for path in paths:
                path.unlink(missing_ok=True)
            return len(paths)

    def _find(self, name: str) -> Path | None:
        game = _GAME.match(name)
        files = self._kept(int(game[1])) if game else ()
        return next((file.path for file in files if file.name == name), None)

    def _kept(self, game: int) -> list[PhotoFile]:
        return [file for file in self._files(game) if not file.has_expired(self._clock(), self._limits.days)]

    def _files(self, game: int | None = None) -> list[PhotoFile]:
        """A photo that a release stored with no date is given that of its game."""
        files = list(photo_files(self._folder, game))
        if undated := [file for file in files if file.taken == UNDATED]:
            started = self._started()
            for file in undated:
                with suppress(OSError):
                    taken = started.get(file.game) or file.path.stat().st_mtime
                    file.path.replace(dated(self._folder / file.name, taken))
            files = list(photo_files(self._folder, game))
        return files


def _jpeg(part: Picture) -> bytes:
    import cv2

    if (longest := max(part.shape[:2])) > _LONGEST_SIDE:
        shrink = _LONGEST_SIDE / longest
        part = cv2.resize(part, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
    return cv2.imencode(".jpg", part, [cv2.IMWRITE_JPEG_QUALITY, _QUALITY])[1].tobytes()
