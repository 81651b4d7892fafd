"""Notices a damaged journal, sets it aside intact, and builds a new one from what is still whole."""

import shutil
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from kiosk.journal import database
from kiosk.journal.entries import Entry, Json, entries_in, places_in
from kiosk.journal.errors import Damaged
from kiosk.journal.last_stored import forget_last, last_noted
from languages import Text, joined, plural

_SET_ASIDE = "damaged-"
_SALVAGED = "salvaged"
_WRITE_AHEAD_LOG, _ITS_INDEX = "-wal", "-shm"


def is_damaged(path: Path) -> bool:
    log = _beside(path, _WRITE_AHEAD_LOG)
    if _size(log) and not _size(path):
        return True  # SQLite would discard the log, and start afresh without a word
    try:
        with database.reading(path) as connection:
            if connection and not _is_sound(connection):
                return True
        # SQLite reads its log as far as the first bad page, and says nothing of the rest.
        return lacks_any(path, last_noted(path) | places_in(log.read_bytes() if _size(log) else b""))
    except Damaged:
        return True


def lacks_any(path: Path, places: set[tuple[int, int]]) -> bool:
    """Each place is a game, and the number of an entry that was written to it."""
    with database.reading(path) as connection:
        return any(not connection or _is_missing(connection, *place) for place in places)


def salvage(path: Path) -> Text:
    """Returns what to tell the user. The damaged file is replaced last, so this may be interrupted."""
    files = [file for file in (path, _beside(path, _WRITE_AHEAD_LOG)) if file.exists()]
    aside = next(folder for n in count(1) if not (folder := path.with_name(f"{_SET_ASIDE}{n}")).exists())
    aside.mkdir()
    try:
        for file in files:
            shutil.copy2(file, aside)
        saved = list(_unbroken(_readable(path, files)))
        draft = _rebuilt(aside / "salvaged.sqlite", saved + _mark_of_loss(saved))
    except BaseException:
        shutil.rmtree(aside, ignore_errors=True)
        raise
    for suffix in (_WRITE_AHEAD_LOG, _ITS_INDEX):
        _beside(path, suffix).unlink(missing_ok=True)
    draft.replace(path)
    forget_last(path)
    games = len({entry.game for entry in saved})
    outcome = Text("No game could be saved from it.")
    if games:
        outcome = joined(
            [
                plural(
                    "One game was saved from it, perhaps not to the last flip.",
                    "{n} games were saved from it, perhaps not to the last flip.",
                    n=games,
                ),
                Text("Count the cards before you carry on with one."),
            ]
        )
    return joined([Text("The journal was damaged, and is set aside in {folder}.", folder=aside), outcome])


def has_uncounted_loss(stored: Sequence[Json]) -> bool:
    """Whether a game may have lost entries to damage, and nobody has vouched for its counts since."""
    is_lost = was_asked = False
    for fact in (entry["fact"] for entry in stored):
        if fact == _SALVAGED:
            is_lost, was_asked = True, False  # an answer to an older question says nothing of the loss
        elif fact == "asked":
            was_asked = True
        elif fact in ("recounted", "dealt") or (fact == "answered" and was_asked):
            is_lost = False
    return is_lost


def delete_set_aside(folder: Path, game: int | None) -> None:
    """Every damaged journal, or those that hold anything of one game."""
    for aside in folder.glob(f"{_SET_ASIDE}*"):
        held = (number for file in aside.iterdir() for number, _ in places_in(file.read_bytes()))
        if game is None or game in held:
            shutil.rmtree(aside)


def _mark_of_loss(saved: list[Entry]) -> list[Entry]:
    """For the one game that could be resumed. It is stored, since the loss outlasts any restart."""
    if not saved or (last := saved[-1].content())["standing"]["over"]:
        return []
    content = {"fact": _SALVAGED, "seconds_left": last["seconds_left"], "standing": last["standing"]}
    return [Entry.seal(last["game"], last["number"] + 1, content)]


def _is_sound(connection: sqlite3.Connection) -> bool:
    if connection.execute("PRAGMA integrity_check(1)").fetchone() != (b"ok",):
        return False
    games = {game for (game,) in connection.execute("SELECT game FROM games")}
    return all(entry.is_whole and entry.game in games for entry in database.entries(connection))


def _is_missing(connection: sqlite3.Connection, game: int, number: int) -> bool:
    """Absent, and not because its game was deleted."""
    (last,) = connection.execute("SELECT max(number) FROM facts WHERE game = ?", (game,)).fetchone()
    return game > database.last_started(connection) if last is None else number > last


def _readable(path: Path, files: list[Path]) -> dict[tuple[int, int], Entry]:
    """The raw bytes give entries that SQLite cannot reach, and SQLite gives those that span pages."""
    found = [entry for file in files for entry in entries_in(file.read_bytes())]
    if _size(path):
        with suppress(Damaged), database.reading(path) as connection:
            rows = database.entries(connection) if connection else ()
            found.extend(entry for entry in rows if entry.is_whole)
    return {(entry.game, entry.number): entry for entry in found}


def _unbroken(found: dict[tuple[int, int], Entry]) -> Iterator[Entry]:
    """Each game up to its first missing fact, since nothing after a gap can be trusted."""
    for game, number in sorted(place for place in found if place[1] == 0):
        while entry := found.get((game, number)):
            yield entry
            number += 1


def _rebuilt(path: Path, saved: list[Entry]) -> Path:
    with closing(database.open_for_writing(path)) as connection:
        with connection:
            connection.executemany("INSERT INTO games VALUES (?)", {(entry.game,) for entry in saved})
            database.insert(connection, saved)
        # Closing would do this too, but would not say if it failed.
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return path


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def _beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)
