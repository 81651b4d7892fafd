"""Whichever command runs, the expired photos of every table on this computer go."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from kiosk.errors import InputError
from kiosk.storage.photo_files import FOLDER, photo_files
from kiosk.storage.tables import other_stations, tablets_journals

LOOK_EVERY = 60.0  # seconds


@contextmanager
def expiring_photos(home: Path) -> Iterator[None]:
    """Now, and again and again until the block ends."""
    ended = threading.Event()

    def repeat() -> None:
        while not ended.wait(LOOK_EVERY):
            _expire(home)

    _expire(home)
    threading.Thread(target=repeat, name="expiry", daemon=True).start()
    try:
        yield
    finally:
        ended.set()


def _expire(home: Path) -> None:
    with suppress(OSError, InputError):  # a command that needs this folder says what is wrong with it
        for station in (home, *other_stations(home)):
            for journal in (station / "journal", *tablets_journals(station)):
                if any(file.has_expired(time.time()) for file in photo_files(journal / FOLDER)):
                    from kiosk.journal import Archive  # slow to import, and seldom needed

                    Archive(journal).expire_photos()
