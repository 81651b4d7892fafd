"""What the SQLite files share."""

import os
import sqlite3
from pathlib import Path

DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
"""The error codes that mean a spoilt file, and not a disk that is full or locked."""


def connect_to_read(path: Path) -> sqlite3.Connection:
    """Also in a read-only folder, such as a backup's, where SQLite could not make its log's index."""
    is_still = not (os.access(path.parent, os.W_OK) or path.with_name(f"{path.name}-wal").exists())
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro&immutable={is_still:d}", uri=True)


def owe_a_rebuild(connection: sqlite3.Connection) -> None:
    """With a deletion. Its rows are zeroed, but one that SQLite once moved may have left a copy in a gap."""
    connection.execute("CREATE TABLE IF NOT EXISTS rebuild_owed (nothing_in_it)")


def rebuild_if_owed(connection: sqlite3.Connection) -> None:
    owed = connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'rebuild_owed'").fetchone()
    if owed and empty_the_log(connection):  # first, since it makes room
        try:
            connection.execute("VACUUM")
        finally:
            is_empty = empty_the_log(connection)  # or a failed rebuild would keep the last of the room
        if is_empty:
            connection.execute("DROP TABLE rebuild_owed")


def empty_the_log(connection: sqlite3.Connection) -> bool:
    """It has older copies of rows. Another program that is reading the file prevents this."""
    return not connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
