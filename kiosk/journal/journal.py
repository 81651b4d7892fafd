"""The journal as its one writer holds it: starting, resuming and deleting games."""

import math
import sqlite3
import threading
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from kiosk.journal import database
from kiosk.journal.archive import Archive
from kiosk.journal.entries import Entry
from kiosk.journal.errors import InUse, JournalError, NoRoom, NoSuchGame
from kiosk.journal.last_stored import note_last
from kiosk.journal.photos import PhotoLimits
from kiosk.journal.salvage import delete_set_aside, has_uncounted_loss, is_damaged, salvage
from kiosk.journal.writer import GameWriter, open_argument, started
from kiosk.storage.databases import owe_a_rebuild, rebuild_if_owed
from languages import Text
from referee.games.showdown import PlayError
from referee.quizzing.levels import Child
from referee.rules import Rules
from vision.zones import Zone

_EXPIRE_EVERY = 60.0  # seconds


class Journal(Archive):
    notices: list[Text]
    """What the user should be told once, such as that a damaged journal was set aside."""

    _connection: sqlite3.Connection
    _held: ExitStack
    _writing: threading.Lock
    _writer: GameWriter | None = None
    _expired_at = -math.inf

    @classmethod
    def open(
        cls,
        folder: Path | None = None,
        photos: PhotoLimits | None = None,
        clock: Callable[[], float] = time.time,
    ) -> Self:
        """Take a folder for this program alone, and repair its journal if need be."""
        journal = cls(folder, photos, clock)
        journal._writing = threading.Lock()
        with database.explained(journal._path), ExitStack() as held:
            journal.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            held.enter_context(_only_copy(journal.folder))
            journal.notices = [salvage(journal._path)] if is_damaged(journal._path) else []
            journal._connection = held.enter_context(closing(database.open_for_writing(journal._path)))
            journal._finish_deleting()
            journal._held = held.pop_all()
        journal._photos.prune()
        return journal

    def start(
        self,
        rules: Rules,
        names: Sequence[str] = (),
        zones: Sequence[Zone] = (),
        children: Sequence[Child] = (),
    ) -> GameWriter:
        """Begin a game or a match. Any unfinished one stays among the past games."""
        content = started(rules, names, zones, children, self._clock())
        self._finish_deleting()
        with self._transaction() as connection:
            game = connection.execute("INSERT INTO games DEFAULT VALUES").lastrowid or 0
            entry = Entry.seal(game, 0, content)
            database.insert(connection, [entry])
        note_last(self._path, entry)
        with suppress(OSError):
            self._photos.delete(game)  # a game lost to damage may have had this number
        self._photos.prune()
        self._writer = GameWriter([entry.content()], self._write, self._photos)
        return self._writer

    def resume(self) -> GameWriter | None:
        """The game last started, if it is unfinished or argued over. Its loop starts paused."""
        with self._transaction() as connection:
            game = database.last_started(connection)
        try:
            stored = self._stored(game)
            is_done = stored[-1]["standing"]["over"] and open_argument(stored) is None
            if is_done or any(entry["fact"] == "stopped" for entry in stored):
                return None
            self._writer = GameWriter(stored, self._write, self._photos)
        except NoSuchGame:
            return None
        except PlayError:
            self.notices.append(
                Text(
                    "Game {game} cannot be carried on, because this version of wartable would rule it "
                    "differently. It is kept among the past games.",
                    game=game,
                )
            )
            return None
        self._writer.resumed = True
        self._writer.lost_entries = has_uncounted_loss(stored)
        if self._writer.lost_entries and not self.notices:  # it was salvaged by an earlier program
            self.notices.append(
                Text(
                    "The journal was damaged, and game {game} may have lost its last flips. "
                    "Count the cards before you carry on.",
                    game=game,
                )
            )
        return self._writer

    def tick(self) -> None:
        """Call this often while the program runs, so that photos go on time."""
        if abs(self._clock() - self._expired_at) >= _EXPIRE_EVERY:
            self._expired_at = self._clock()
            self.expire_photos()

    def delete(self, game: int) -> None:
        """Remove a game, its photos and any damaged journal with it. If it is in play, no more is kept."""
        self._stored(game)
        self._erase([game])

    def delete_any(self, games: Collection[int]) -> None:
        """Those that are still there. It is far quicker than one at a time."""
        if left := sorted(set(games) & set(self.numbers())):
            self._erase(left)

    def delete_everything(self) -> None:
        """Remove every game and photo from the disk, and any damaged journal that was set aside."""
        self._erase([None])

    def close(self) -> None:
        """Call this once the loop has stopped."""
        with self._held, suppress(JournalError):
            if self._writer:
                self._writer.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _erase(self, games: Sequence[int | None]) -> None:
        """None is every game."""
        for game in games:
            if self._writer and game in (None, self._writer.game):
                self._writer.stop_photos()
            with database.explained(self._path):
                self._photos.delete(game)  # first, since it makes room on a full disk
                delete_set_aside(self.folder, game)
            with self._transaction() as connection:
                for table in ("facts", "games"):
                    connection.execute(f"DELETE FROM {table} WHERE game = coalesce(?, game)", (game,))
                owe_a_rebuild(connection)
        self._finish_deleting()

    def _finish_deleting(self) -> None:
        """A full disk puts it off, since deleting is how people make room."""
        with suppress(NoRoom), self._transaction() as connection:
            rebuild_if_owed(connection)

    def _write(self, game: int, entries: Sequence[Entry]) -> None:
        with self._transaction() as connection:
            if not connection.execute("SELECT 1 FROM games WHERE game = ?", (game,)).fetchone():
                return
            database.insert(connection, entries)
        note_last(self._path, entries[-1])

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._writing, database.explained(self._path), self._connection:
            yield self._connection


@contextmanager
def _only_copy(folder: Path) -> Iterator[None]:
    """The operating system holds this lock, so it ends with the process however that ends."""
    lock = FileLock(folder / "lock", thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise InUse(
            Text(
                "Another copy of wartable is already using the journal in {folder}. "
                "Use that one or close it, or give this one its own folder with WARTABLE_HOME.",
                folder=folder,
            )
        ) from None
    try:
        yield
    finally:
        lock.release()
