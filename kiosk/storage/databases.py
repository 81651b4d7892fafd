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
