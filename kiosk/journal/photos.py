"""The photos of flips and questions, and the replays of disputed ones: small files that expire."""

import re
import shutil
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from vision.arrays import Array, Picture
from vision.zones import Zone

_LONGEST_SIDE = 800
_QUALITY = 70
_LEFT_FREE = 50_000_000  # bytes of disk that photos leave for the facts
_PRUNED_TO = 0.9  # of the cap, so that the folder is not listed again for every photo
_NAME = re.compile(r"\d{1,18}_-?\d{1,20}\.(jpg|clip)")
_ENDINGS = {".jpg": b"\xff\xd9", ".clip": b"]}"}


@dataclass(frozen=True, slots=True)
class PhotoLimits:
    """Either limit at 0 keeps no photos."""

    days: float = 7
    megabytes: float = 200


def photo_name(game: int, time: int) -> str:
    return f"{game}_{time}.jpg"


def clip_name(game: int, time: int) -> str:
    return f"{game}_{time}.clip"


class PhotoFolder:
    def __init__(self, folder: Path, limits: PhotoLimits, clock: Callable[[], float]) -> None:
        self._folder, self._limits, self._clock = folder, limits, clock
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
        """`make` is called only if what it makes may be kept."""
        if not (self._limits.days and self._limits.megabytes):
            return
        with suppress(OSError), self._lock:
            self._folder.mkdir(exist_ok=True)
            if shutil.disk_usage(self._folder).free >= _LEFT_FREE and (content := make()):
                self._bytes += (self._folder / name).write_bytes(content)
            if self._bytes > self._limits.megabytes * 1e6:
                self.prune()

    def read(self, name: str) -> bytes | None:
        """Photos are not flushed to the disk, so a power cut may leave half of one."""
        with suppress(OSError):
            if _NAME.fullmatch(name) and not self._expired((self._folder / name).stat().st_mtime):
                content = (self._folder / name).read_bytes()
                return content if content.endswith(_ENDINGS[Path(name).suffix]) else None
        return None

    def names(self, game: int) -> set[str]:
        with suppress(OSError), self._lock:
            return {path.name for path in self._files(game) if not self._expired(path.stat().st_mtime)}
        return set()

    def prune(self) -> None:
        """Delete the expired photos, and the oldest of any over the cap."""
        with suppress(OSError), self._lock:
            photos = sorted((path.stat().st_mtime, path.stat().st_size, path) for path in self._files())
            self._bytes, cap = sum(size for _, size, _ in photos), self._limits.megabytes * 1e6
            room = cap * _PRUNED_TO if self._bytes > cap else cap
            for taken, size, path in photos:
                if self._bytes > room or self._expired(taken):
                    path.unlink(missing_ok=True)
                    self._bytes -= size

    def delete(self, game: int | None = None) -> int:
        with self._lock:
            paths = self._files(game)
            for path in paths:
                path.unlink(missing_ok=True)
            return len(paths)

    def _files(self, game: int | None = None) -> list[Path]:
        pattern = "*" if game is None else f"{game}_*"
        return [path for path in self._folder.glob(pattern) if _NAME.fullmatch(path.name)]

    def _expired(self, taken: float) -> bool:
        return self._clock() - taken >= self._limits.days * 24 * 3600


def _jpeg(part: Picture) -> bytes:
    import cv2

    if (longest := max(part.shape[:2])) > _LONGEST_SIDE:
        shrink = _LONGEST_SIDE / longest
        part = cv2.resize(part, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
    return cv2.imencode(".jpg", part, [cv2.IMWRITE_JPEG_QUALITY, _QUALITY])[1].tobytes()
