"""The SQLite file. Each use has a connection of its own, so any thread may read while one writes."""

import errno
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from kiosk.journal.entries import Entry
from kiosk.journal.errors import Damaged, JournalError, NoRoom
from kiosk.storage.causes import cause_of
from kiosk.storage.databases import DAMAGE, connect_to_read
from languages import Text, joined

VERSION = 6
FILE_NAME = "journal.sqlite"

_LAST_VERSION = 99  # a number beyond this is garbage, not the future
_SCHEMA = f"""
BEGIN;
CREATE TABLE games (game INTEGER PRIMARY KEY AUTOINCREMENT);
CREATE TABLE facts (
    game INTEGER NOT NULL,
    number INTEGER NOT NULL,
    line BLOB NOT NULL,
    PRIMARY KEY (game, number)
);
PRAGMA user_version = {VERSION};
COMMIT;
"""
_NO_ROOM = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection | None]:
    """One consistent view that cannot change the file, or None if nothing was ever stored."""
    with explained(path):
        if not path.exists():
            yield None
            return
        with closing(connect_to_read(path)) as connection:
            connection.text_factory = bytes  # damaged text need not be UTF-8
            connection.execute("BEGIN")
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            if not 0 <= version <= _LAST_VERSION:
                raise Damaged
            if version > VERSION:
                raise JournalError(
                    Text(
                        "The journal {path} is in format {version}, and this wartable reads {newest}. "
                        "Upgrade wartable. The journal has not been changed.",
                        path=path,
                        version=version,
                        newest=VERSION,
                    )
                )
            (tables,) = connection.execute("SELECT count(*) FROM sqlite_master").fetchone()
            yield connection if tables else None


def open_for_writing(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, check_same_thread=False)
    try:
        connection.execute("PRAGMA journal_mode = WAL")
        # A commit reaches the disk itself, past a Mac's drive cache too, before anything is announced.
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA fullfsync = ON")
        connection.execute("PRAGMA secure_delete = ON")
        connection.execute("PRAGMA temp_store = MEMORY")  # or VACUUM would copy the names to another folder
        if not connection.execute("SELECT 1 FROM sqlite_master").fetchone():
            connection.executescript(_SCHEMA)
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def insert(connection: sqlite3.Connection, entries: Iterable[Entry]) -> None:
    """A commit that reported failure may have gone through, so a second try replaces its rows."""
    connection.executemany("INSERT OR REPLACE INTO facts VALUES (?, ?, ?)", entries)
    # An older journal's entries are all valid in this version, so only its number changes, with this commit.
    if connection.execute("PRAGMA user_version").fetchone() != (VERSION,):
        connection.execute(f"PRAGMA user_version = {VERSION}")


def entries(connection: sqlite3.Connection, which: str = "", *values: int | bytes) -> Iterator[Entry]:
    return map(Entry._make, connection.execute(f"SELECT game, number, line FROM facts {which}", values))


def last_started(connection: sqlite3.Connection) -> int:
    """The highest number ever given to a game, even to one since deleted."""
    return int(connection.execute("SELECT total(seq) FROM sqlite_sequence").fetchone()[0])


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Tell damage from a disk that is only full, or not ours to use."""
    try:
        yield
    except UnicodeDecodeError as error:
        raise Damaged from error
    except (sqlite3.Error, OSError) as error:
        if (code := getattr(error, "sqlite_errorcode", 0) & 0xFF) in DAMAGE:
            raise Damaged from error
        cause = cause_of(error) if isinstance(error, OSError) else str(error)
        message = Text(
            "Cannot use the journal in {folder}: {cause}. "
            "Check that the folder is writable and the disk is not full.",
            folder=path.parent,
            cause=cause,
        )
        if code in _NO_ROOM or getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT):
            fix = Text(
                "To make room, delete files that you can spare, or run: wartable games delete --photos"
            )
            raise NoRoom(joined([message, fix])) from error
        raise JournalError(message) from error
