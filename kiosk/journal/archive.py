"""Reading past games. This takes no lock, so it works beside a running table and from any thread."""

import json
import sqlite3
import time
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple

from kiosk.journal import database
from kiosk.journal.entries import Json
from kiosk.journal.errors import JournalError, NoSuchGame
from kiosk.journal.history import History, PastGame, read_history
from kiosk.journal.last_stored import last_noted
from kiosk.journal.photos import PhotoFolder, PhotoLimits
from kiosk.journal.retelling import announcement_of, renamed
from kiosk.journal.salvage import lacks_any
from kiosk.storage.home import home
from kiosk.storage.photo_files import FOLDER
from languages import Text

_TOO_MANY = 2**63
_WHOLE = "WHERE game = ? ORDER BY number"
_FIRST = "WHERE game = ? AND number = 0"
_LAST = "WHERE game = ? ORDER BY number DESC LIMIT 1"
_LAST_WITH = "WHERE game = ? AND instr(line, ?) ORDER BY number DESC LIMIT 1"
_STAMPS = """
SELECT game, (SELECT substr(line, -10, 8) FROM facts WHERE game = games.game AND number = 0),
    (SELECT substr(line, -10, 8) FROM facts WHERE game = games.game ORDER BY number DESC LIMIT 1)
FROM games
"""

Names = Mapping[int, str]
"""By seat: what players are called now, which may differ from what was stored."""


class Stamp(NamedTuple):
    """The checksums of a game's first and last entries: which game it is, and how far it has got."""

    first: str
    last: str


class Archive:
    """`folder` is one station's own. `clock` gives the date, for games and for the age of photos."""

    def __init__(
        self,
        folder: Path | None = None,
        photos: PhotoLimits | None = None,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self.folder = folder or home() / "journal"
        if self.folder.absolute().drive.startswith("\\\\"):
            raise JournalError(
                Text(
                    "{folder} is on a network share, where a journal cannot be kept safely. "
                    "Set WARTABLE_HOME to a folder on this computer's own disk.",
                    folder=self.folder,
                )
            )
        self._path, self._clock = self.folder / database.FILE_NAME, clock
        self._photos = PhotoFolder(self.folder / FOLDER, photos or PhotoLimits(), clock, self._started)

    def games(
        self, only: Collection[int] | None = None, names: Mapping[int, Names] | None = None
    ) -> list[PastGame]:
        """Newest first, the one in play included."""
        numbers = sorted(self.numbers() if only is None else only, reverse=True)
        with database.reading(self._path) as connection:
            if connection is None:
                return []
            return [
                PastGame.read(
                    renamed(first.content(), (names or {}).get(game, {})), _latest(connection, last.content())
                )
                for game in numbers
                for first in database.entries(connection, _FIRST, game)
                for last in database.entries(connection, _LAST, game)
            ]

    def numbers(self) -> list[int]:
        """Of the games, newest first."""
        with database.reading(self._path) as connection:
            rows = connection.execute("SELECT game FROM games ORDER BY game DESC") if connection else ()
            return [game for (game,) in rows]

    def latest(self) -> PastGame | None:
        return next(iter(self.games(self.numbers()[:1])), None)

    def stamps(self) -> dict[int, Stamp]:
        """By game. It is far quicker than reading them."""
        with database.reading(self._path) as connection:
            rows = connection.execute(_STAMPS) if connection else ()
            return {game: Stamp(first.decode(), last.decode()) for game, first, last in rows if first}

    def today(self) -> date:
        return date.fromtimestamp(self._clock())

    def has_lost_its_end(self) -> bool:
        """Whether the last entry stored is gone. What is left can be read, and looks whole."""
        return lacks_any(self._path, last_noted(self._path))

    def history(self, game: int, names: Names | None = None) -> History:
        """All that is stored of a game so far. Raises `NoSuchGame`."""
        first, *rest = self._stored(game)
        return read_history([renamed(first, names or {}), *rest], self._photos.names(game))

    def photo(self, name: str | None) -> bytes | None:
        """A JPEG, or None if it is gone or never was. Any text is safe as a name."""
        return self._photos.read(name) if name and name.endswith(".jpg") else None

    def clip(self, name: str) -> bytes | None:
        """A stored replay, as JSON, or None. Any text is safe as a name."""
        return self._photos.read(name) if name.endswith(".clip") else None

    def delete_photos(self, game: int | None = None, *, but: int | None = None) -> int:
        """Remove every photo and replay, or one game's, or all `but` one game's. Says how many went."""
        with database.explained(self._path):
            return self._photos.delete(game, but)

    def expire_photos(self) -> None:
        """Remove the photos and replays that have had their days."""
        self._photos.expire()

    def _started(self) -> dict[int, float]:
        with suppress(JournalError):
            return {past.game: past.started.timestamp() for past in self.games()}
        return {}

    def _stored(self, game: int) -> list[Json]:
        with database.reading(self._path) as connection:
            rows = database.entries(connection, _WHOLE, game) if connection and 0 < game < _TOO_MANY else ()
            stored = [entry.content() for entry in rows]
        if not stored:
            raise NoSuchGame(game)
        return stored


def _latest(connection: sqlite3.Connection, last: Json) -> list[Json]:
    """A game's last entry, after the one that announced its result if that is another."""
    standing = last["standing"]
    if not standing["result"] or announcement_of(standing, [last]):
        return [last]
    announced = b'"text":' + json.dumps(standing["result"]).encode()
    found = database.entries(connection, _LAST_WITH, last["game"], announced)
    return [*(entry.content() for entry in found if entry.is_whole), last]
