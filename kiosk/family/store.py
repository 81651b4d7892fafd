"""The family's SQLite file. Each use has its own connection, so any thread or program may use it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from kiosk.errors import InputError
from kiosk.storage.causes import cannot_save
from kiosk.storage.databases import DAMAGE, owe_a_rebuild, rebuild_if_owed
from kiosk.storage.versioned import DELETE, MOVE_AWAY, Remedy
from languages import Text, in_context, joined

VERSION = 1
FILE_NAME = "family.sqlite"

_SCHEMA = """
CREATE TABLE members (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    form TEXT,
    tables TEXT NOT NULL,
    language TEXT,
    kept INTEGER NOT NULL
);
CREATE TABLE games (
    game INTEGER PRIMARY KEY,
    first TEXT NOT NULL,
    last TEXT,
    started INTEGER NOT NULL,
    at_home INTEGER NOT NULL,
    maths INTEGER NOT NULL,
    ties INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE seats (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    member TEXT NOT NULL REFERENCES members ON DELETE CASCADE,
    outcome TEXT,
    PRIMARY KEY (game, seat)
);
CREATE TABLE answers (
    member TEXT NOT NULL REFERENCES members ON DELETE CASCADE,
    game INTEGER REFERENCES games ON DELETE CASCADE,
    first TEXT NOT NULL,
    started INTEGER NOT NULL,
    mark TEXT NOT NULL
);
CREATE TABLE videos (
    member TEXT NOT NULL REFERENCES members ON DELETE CASCADE,
    path BLOB NOT NULL
);
CREATE INDEX seats_by_member ON seats (member);
CREATE INDEX answers_by_member ON answers (member, started);
CREATE INDEX answers_by_game ON answers (game)
"""
_PATIENCE = 30.0  # seconds, for another thread's transaction
_PARTLY_DAMAGED = "a part of it is damaged"  # english


class FamilyError(InputError):
    """The file cannot be used. Guests can still play, and past games can still be read."""


@contextmanager
def transaction(folder: Path) -> Iterator[sqlite3.Connection]:
    """Makes the file if there is none. An exception inside changes nothing."""
    with _begun(folder, _PATIENCE, MOVE_AWAY) as connection:
        yield connection
        connection.execute("COMMIT")
        with suppress(sqlite3.OperationalError):  # a disk that is still full must not stop the players
            rebuild_if_owed(connection)


@contextmanager
def deleting(folder: Path, patience: float = _PATIENCE) -> Iterator[sqlite3.Connection]:
    """A transaction that leaves no copy of what it deletes. A file that was moved away would be one."""
    with _begun(folder, patience, DELETE) as connection:
        # Through a damaged index, a deletion finds nothing and says nothing.
        if connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError(_PARTLY_DAMAGED)
        yield connection
        owe_a_rebuild(connection)
        connection.execute("COMMIT")
        rebuild_if_owed(connection)


@contextmanager
def _begun(folder: Path, patience: float, remedy: Remedy) -> Iterator[sqlite3.Connection]:
    path = folder / FILE_NAME
    with explained(path, remedy):
        if not path.exists():
            path.touch(mode=0o600)
        with closing(sqlite3.connect(path, patience, isolation_level=None)) as connection:
            connection.execute("PRAGMA foreign_keys = ON")
            connection.execute("PRAGMA secure_delete = ON")
            connection.execute("PRAGMA temp_store = MEMORY")  # or a rebuild would copy the names elsewhere
            connection.execute("BEGIN IMMEDIATE")
            _make_ready(connection, path, remedy)
            yield connection


def exists(folder: Path) -> bool:
    return (folder / FILE_NAME).exists()


@contextmanager
def as_stored() -> Iterator[None]:
    """Around the reading of rows, since SQLite does not notice damage within one."""
    try:
        yield
    except (ValueError, LookupError, TypeError, ArithmeticError) as error:
        raise sqlite3.DatabaseError(_PARTLY_DAMAGED) from error


@contextmanager
def explained(path: Path, remedy: Remedy = MOVE_AWAY) -> Iterator[None]:
    damaged = in_context("say that it is damaged: the detail is in English", "Cannot use {path}: {detail}.")
    try:
        yield
    except UnicodeDecodeError as error:  # SQLite's own message quotes the damage
        raise FamilyError(
            joined([damaged.format(path=path, detail=_PARTLY_DAMAGED), remedy.damaged])
        ) from error
    except (sqlite3.Error, OSError) as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
        if isinstance(error, sqlite3.Error) and code in DAMAGE:
            raise FamilyError(joined([damaged.format(path=path, detail=error), remedy.damaged])) from error
        if code == sqlite3.SQLITE_BUSY:
            raise FamilyError(Text("Another program is using {path}. Close it.", path=path)) from error
        raise FamilyError(cannot_save(path, error)) from error


def _make_ready(connection: sqlite3.Connection, path: Path, remedy: Remedy) -> None:
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > VERSION:
        newer = Text(
            "Cannot use {path}: it has format version {version}, from a newer wartable than this one.",
            path=path,
            version=version,
        )
        raise FamilyError(joined([newer, remedy.too_new]))
    if not version:
        for statement in _SCHEMA.split(";"):  # `executescript` would commit
            connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {VERSION}")
