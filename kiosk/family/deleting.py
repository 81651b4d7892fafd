"""Deleting one member with all that is theirs, or the whole family."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from kiosk.errors import InputError
from kiosk.family import links, store
from kiosk.family.family import Family
from kiosk.family.members import read_members
from kiosk.journal import Journal
from kiosk.journal.salvage import delete_set_aside
from kiosk.storage.causes import cause_of
from languages import Text

_THEIR_GAMES = "SELECT game FROM seats WHERE member = ?"


class Belongings(NamedTuple):
    games: list[int]
    shared: int
    """How many of those another member played in."""
    partners: list[str]
    videos: list[Path]


def belongings(family: Family, id: str) -> Belongings:
    family.member(id)
    with family.up_to_date() as connection:
        games = connection.execute(_THEIR_GAMES, (id,)).fetchall()
        others = connection.execute(
            "SELECT game, name FROM seats JOIN members ON id = member "
            f"WHERE member != ? AND game IN ({_THEIR_GAMES})",
            (id, id),
        ).fetchall()
        videos = connection.execute("SELECT path FROM videos WHERE member = ?", (id,)).fetchall()
    return Belongings(
        [game for (game,) in games],
        len({game for game, _ in others}),
        sorted({name for _, name in others}),
        [path for (stored,) in videos if (path := Path(os.fsdecode(stored))).exists()],
    )


def delete_member(family: Family, journal: Journal, id: str) -> None:
    """Their games go whole, and the others keep their own answers. If it is cut short, do it again."""
    theirs = belongings(family, id)
    family.digest(id)
    with family.up_to_date() as connection:
        others = f"member != ? AND game IN ({_THEIR_GAMES})"  # english
        connection.execute(
            f"UPDATE members SET kept = 1 WHERE id = ? OR id IN (SELECT member FROM seats WHERE {others})",
            (id, id, id),
        )
        connection.execute(f"UPDATE answers SET game = NULL WHERE {others}", (id, id))
        connection.execute(f"DELETE FROM seats WHERE {others}", (id, id))
    for video in theirs.videos:
        _delete(video.with_suffix(".json"), video)
    journal.delete_any(theirs.games)
    with store.explained(journal.folder):
        delete_set_aside(journal.folder, None)  # all, since a name may be in a part that cannot be read
    with store.deleting(family.folder) as connection:
        links.link_new_games(connection, journal)
        connection.execute("DELETE FROM members WHERE id = ?", (id,))


def delete_namesakes(folder: Path, journal: Journal, is_theirs: Callable[[str], bool]) -> None:
    """After a teacher's deletion, at a table where pupils typed their names before it joined her class."""
    if not store.exists(folder):
        return
    with store.deleting(folder, patience=0) as connection:  # the lesson must not wait for a lock
        links.forget_deleted_games(connection, journal.stamps())
        for member in read_members(connection):
            if is_theirs(member.name):  # some of their games may be under an earlier name
                journal.delete_any([game for (game,) in connection.execute(_THEIR_GAMES, (member.id,))])
                connection.execute("DELETE FROM members WHERE id = ?", (member.id,))
        links.forget_deleted_games(connection, journal.stamps())


def delete_the_family(folder: Path) -> None:
    """Even a file that is damaged, or from a newer version."""
    _delete(folder / f"{store.FILE_NAME}-journal", folder / store.FILE_NAME)


def _delete(*paths: Path) -> None:
    for path in paths:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise InputError(
                Text(
                    "Cannot delete {path}: {cause}. Check that it is writable.",
                    path=path,
                    cause=cause_of(error),
                )
            ) from error
