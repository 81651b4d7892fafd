"""Deleting one member with all that is theirs, or the whole family."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from kiosk.errors import InputError
from kiosk.family import store
from kiosk.family.family import Family
from kiosk.journal import Journal, NoSuchGame
from kiosk.journal.salvage import delete_set_aside
from kiosk.storage.causes import cause_of
from languages import Text

_THEIR_GAMES = "game IN (SELECT game FROM seats WHERE member = ?)"


class Belongings(NamedTuple):
    games: list[int]
    shared: int
    """How many of those another member played in."""
    partners: list[str]
    videos: list[Path]


def belongings(family: Family, id: str) -> Belongings:
    family.member(id)
    with family.up_to_date() as connection:
        games = connection.execute("SELECT game FROM seats WHERE member = ?", (id,)).fetchall()
        others = connection.execute(
            f"SELECT game, name FROM seats JOIN members ON id = member WHERE member != ? AND {_THEIR_GAMES}",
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
    family.digest(f"maths AND {_THEIR_GAMES}", id)
    with family.up_to_date() as connection:
        others = f"member != ? AND {_THEIR_GAMES}"
        connection.execute(
            f"UPDATE members SET kept = 1 WHERE id = ? OR id IN (SELECT member FROM seats WHERE {others})",
            (id, id, id),
        )
        connection.execute(f"UPDATE answers SET game = NULL WHERE {others}", (id, id))
        connection.execute(f"DELETE FROM seats WHERE {others}", (id, id))
    for video in theirs.videos:
        _delete(video.with_suffix(".json"), video)
    for game in theirs.games:
        with suppress(NoSuchGame):
            journal.delete(game)
    with store.explained(journal.folder):
        delete_set_aside(journal.folder, None)  # all, since a name may be in a part that cannot be read
    with family.up_to_date() as connection:
        connection.execute("DELETE FROM members WHERE id = ?", (id,))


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
