"""The register's SQLite file. A change writes only the rows that it has altered, in one transaction."""

import json
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import zip_longest
from pathlib import Path

from kiosk.classroom.teacher.classes import Classes
from kiosk.classroom.teacher.games import Game
from kiosk.classroom.teacher.register import Register
from kiosk.classroom.teacher.rounds import Round
from kiosk.errors import InputError
from kiosk.storage.causes import cannot_save
from kiosk.storage.databases import DAMAGE, connect_to_read, empty_the_log
from kiosk.storage.versioned import MOVE_AWAY, TOO_NEW
from languages import Text, in_context, joined

VERSION = 6
FILE_NAME = "register.sqlite"

_SCHEMA = (
    "CREATE TABLE register (content TEXT NOT NULL, classes TEXT NOT NULL, scrubbed INTEGER NOT NULL)",
    "CREATE TABLE classes (id TEXT PRIMARY KEY, content TEXT NOT NULL, rounds INTEGER NOT NULL)",
    """CREATE TABLE rounds (
        class TEXT NOT NULL, round INTEGER NOT NULL, content TEXT NOT NULL, tickets TEXT NOT NULL,
        PRIMARY KEY (class, round))""",
    """CREATE TABLE games (
        class TEXT NOT NULL, round INTEGER NOT NULL, ticket TEXT NOT NULL,
        content TEXT NOT NULL, answers BLOB NOT NULL, crc INTEGER NOT NULL,
        PRIMARY KEY (class, round, ticket))""",
    "INSERT INTO register VALUES ('', '', 1)",
    f"PRAGMA user_version = {VERSION}",
)
_DAMAGED = in_context("say that it is damaged: the detail is in English", "Cannot use {path}: {detail}.")


def read(path: Path, *, was_made: bool) -> Classes | None:
    """As it stood at one moment, even while another program writes. None if nothing was ever stored."""
    if not path.exists():
        return None
    with _explained(path), closing(connect_to_read(path)) as connection:
        connection.execute("BEGIN")
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise InputError(joined([TOO_NEW.format(path=path, version=version), MOVE_AWAY.too_new]))
        if not (was_made or connection.execute("SELECT 1 FROM sqlite_master").fetchone()):
            return None
        try:
            return _read_classes(connection)
        except (ValueError, LookupError, TypeError) as error:
            raise _damaged(path, "a part of it is damaged") from error  # english


class Database:
    """For one program, and one thread at a time."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with _explained(path):
            self.connection = sqlite3.connect(path, timeout=2, isolation_level=None, check_same_thread=False)
            try:
                for setting in (
                    "journal_mode = WAL",
                    "synchronous = FULL",  # a commit is on the disk before any table hears of it
                    "fullfsync = ON",
                    "secure_delete = ON",
                    "temp_store = MEMORY",  # or a copy of the names would pass through another folder
                ):
                    self.connection.execute(f"PRAGMA {setting}")
            except sqlite3.Error:
                self.close()
                raise

    def write(self, before: Classes | None, after: Classes) -> None:
        """`before` is what is stored."""
        with _explained(self._path), self.connection as connection:
            connection.execute("BEGIN IMMEDIATE")
            for statement in () if before else _SCHEMA:
                connection.execute(statement)
            connection.execute(
                "UPDATE register SET content = ?, classes = ?, scrubbed = scrubbed AND NOT ?",
                (after.model_dump_json(), json.dumps([one.id for one in after.all]), _deletes(before, after)),
            )
            stored = {register.id: register for register in before.all} if before else {}
            for register in after.all:
                _write_class(connection, stored.pop(register.id, None), register)
            for gone in stored:
                connection.execute("DELETE FROM classes WHERE id = ?", (gone,))
                _delete_rounds(connection, gone, 0)

    def scrub(self) -> None:
        """After a deletion, rid the files of old copies. It is owed until done, even through a restart."""
        with _explained(self._path):
            if self.connection.execute("SELECT scrubbed FROM register").fetchone()[0]:
                return
            self._empty_the_log()
            self.connection.execute("VACUUM")  # a row that SQLite once moved may have left a copy in a gap
            self._empty_the_log()
            self.connection.execute("UPDATE register SET scrubbed = 1")

    def close(self) -> None:
        self.connection.close()

    def _empty_the_log(self) -> None:
        if not empty_the_log(self.connection):
            raise InputError(
                Text("Another program is reading {path}. Close it, to finish deleting.", path=self._path)
            )


def _deletes(before: Classes | None, after: Classes) -> bool:
    """A deletion's hashes go too, once every table has had them."""
    return before is not None and (
        before.deletions != after.deletions or len(before.pending) > len(after.pending)
    )


def _write_class(connection: sqlite3.Connection, before: Register | None, after: Register) -> None:
    stored = before.rounds if before else []
    if not before or len(stored) != len(after.rounds) or _head(before) != _head(after):
        connection.execute(
            "INSERT OR REPLACE INTO classes VALUES (?, ?, ?)",
            (after.id, after.model_dump_json(), len(after.rounds)),
        )
    for number, (old, new) in enumerate(zip_longest(stored, after.rounds), 1):
        if new is None:
            _delete_rounds(connection, after.id, number)
        elif old is not new:
            _write_round(connection, (after.id, number), old, new)


def _head(register: Register) -> list[object]:
    return [getattr(register, key) for key in Register.model_fields if key != "rounds"]


def _write_round(
    connection: sqlite3.Connection, place: tuple[str, int], before: Round | None, after: Round
) -> None:
    if not before or _round_row(before) != _round_row(after):
        connection.execute("INSERT OR REPLACE INTO rounds VALUES (?, ?, ?, ?)", (*place, *_round_row(after)))
    stored = {game.ticket: vars(game) for game in before.dealt} if before else {}
    changed = [game for game in after.dealt if stored.pop(game.ticket, None) != vars(game)]
    connection.executemany(
        "DELETE FROM games WHERE class = ? AND round = ? AND ticket = ?", ((*place, gone) for gone in stored)
    )
    connection.executemany(
        "INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?)",
        (
            (*place, one.ticket, one.model_dump_json(), one.answered, zlib.crc32(one.answered))
            for one in changed
        ),
    )


def _round_row(played: Round) -> tuple[str, str]:
    tickets = [[game.ticket for game in games] for games in (played.games, played.replaced)]
    return played.model_dump_json(exclude={"games", "replaced"}), json.dumps(tickets)


def _delete_rounds(connection: sqlite3.Connection, of_class: str, first: int) -> None:
    for table in ("rounds", "games"):
        connection.execute(f"DELETE FROM {table} WHERE class = ? AND round >= ?", (of_class, first))


def _read_classes(connection: sqlite3.Connection) -> Classes:
    ((content, ids),) = connection.execute("SELECT content, classes FROM register")
    classes = Classes.model_validate_json(content)
    classes.all = [_read_class(connection, one) for one in json.loads(ids)]
    if not 0 <= classes.chosen < len(classes.all):
        raise LookupError(classes.chosen)
    return classes


def _read_class(connection: sqlite3.Connection, of_class: str) -> Register:
    ((content, rounds),) = connection.execute("SELECT content, rounds FROM classes WHERE id = ?", (of_class,))
    register = Register.model_validate_json(content)
    register.rounds = [_read_round(connection, (of_class, number)) for number in range(1, rounds + 1)]
    for played in register.rounds:  # an id that is nobody's raises here, and not in some later lesson
        register.names([*played.waiting, *(pupil for game in played.dealt for pupil in game.pupils)])
    return register


def _read_round(connection: sqlite3.Connection, place: tuple[str, int]) -> Round:
    which = "WHERE class = ? AND round = ?"
    games = {}
    for content, answers, crc in connection.execute(
        f"SELECT content, answers, crc FROM games {which}", place
    ):
        if zlib.crc32(answers) != crc:  # they are not read until they are needed
            raise ValueError(place)
        game = Game.model_validate_json(content)
        game.answered, games[game.ticket] = answers, game
    ((content, tickets),) = connection.execute(f"SELECT content, tickets FROM rounds {which}", place)
    played = Round.model_validate_json(content)
    played.games, played.replaced = ([games[ticket] for ticket in some] for some in json.loads(tickets))
    return played


def _damaged(path: Path, detail: str) -> InputError:
    return InputError(joined([_DAMAGED.format(path=path, detail=detail), MOVE_AWAY.damaged]))


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    """Tell damage from a disk that is only full, or not ours to use."""
    try:
        yield
    except UnicodeDecodeError as error:
        raise _damaged(path, "a part of it is damaged") from error  # english
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF in DAMAGE:
            raise _damaged(path, "it is damaged, or is no register") from error  # english
        raise InputError(cannot_save(path, error)) from error
