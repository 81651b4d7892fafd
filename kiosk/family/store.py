"""The family's SQLite file. Each use has its own connection, so any thread or program may use it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from kiosk.errors import InputError
from kiosk.storage.causes import cannot_save
from kiosk.storage.databases import DAMAGE
from kiosk.storage.versioned import MOVE_AWAY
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


class FamilyError(InputError):
    """The file cannot be used. Guests can still play, and past games can still be read."""


@contextmanager
def transaction(folder: Path) -> Iterator[sqlite3.Connection]:
    """Makes the file if there is none. An exception inside changes nothing."""
    path = folder / FILE_NAME
    with explained(path):
        if not path.exists():
            path.touch(mode=0o600)
        with closing(sqlite3.connect(path, _PATIENCE, isolation_level=None)) as connection:
            connection.execute("PRAGMA foreign_keys = ON")
            connection.execute("PRAGMA secure_delete = ON")
            connection.execute("BEGIN IMMEDIATE")
            _make_ready(connection, path)
            yield connection
            connection.execute("COMMIT")


def scrub(folder: Path) -> None:
    """After a deletion. A row that SQLite once moved may have left a copy in a gap."""
    path = folder / FILE_NAME
    with explained(path), closing(sqlite3.connect(path, _PATIENCE)) as connection:
        connection.execute("PRAGMA temp_store = MEMORY")
        connection.execute("VACUUM")


def exists(folder: Path) -> bool:
    return (folder / FILE_NAME).exists()


@contextmanager
def as_stored() -> Iterator[None]:
    """Around the reading of rows, since SQLite does not notice damage within one."""
    try:
        yield
    except (ValueError, LookupError, TypeError, ArithmeticError) as error:
        raise sqlite3.DatabaseError("a part of it is damaged") from error  # english


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
        if isinstance(error, sqlite3.Error) and code in DAMAGE:
            damaged = in_context(
                "say that it is damaged: the detail is in English", "Cannot use {path}: {detail}."
            )
            raise FamilyError(joined([damaged.format(path=path, detail=error), MOVE_AWAY.damaged])) from error
        raise FamilyError(cannot_save(path, error)) from error


def _make_ready(connection: sqlite3.Connection, path: Path) -> None:
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > VERSION:
        newer = Text(
            "Cannot use {path}: it has format version {version}, from a newer wartable than this one.",
            path=path,
            version=version,
        )
        raise FamilyError(joined([newer, MOVE_AWAY.too_new]))
    if not version:
        for statement in _SCHEMA.split(";"):  # `executescript` would commit
            connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {VERSION}")
