"""The family's members, and their rows in its file."""

import json
import secrets
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from sqlite3 import Connection
from typing import NamedTuple

from kiosk.family.store import as_stored
from referee.games.kinds import KINDS
from referee.quizzing.levels import Level
from referee.text.mascots import MASCOTS

_GUESTS = {
    str(name).casefold() for name in (*MASCOTS, *(role for kind in KINDS.values() for role in kind.roles))
}
_AT_HOME = "m-"
_LATEST_FIRST = """
SELECT id, CAST(name AS TEXT), form, tables, language, kept, (SELECT count(*) FROM seats WHERE member = id)
FROM members ORDER BY (SELECT max(game) FROM seats WHERE member = id) DESC NULLS FIRST, rowid
"""


class Learner(NamedTuple):
    """What a grown-up chooses for a child."""

    level: Level = Level()
    language: str | None = None


@dataclass(frozen=True, slots=True)
class Member:
    id: str
    name: str
    learner: Learner = Learner()  # noqa: RUF009
    kept: bool = False
    """A grown-up has added or changed them. Whoever was only typed at New game goes with their last game."""
    games: int = 0

    @classmethod
    def new(cls, name: str) -> "Member":
        return cls(_AT_HOME + secrets.token_hex(7), name)


def is_a_members(id: str) -> bool:
    """Of this family or another, and not a pupil's."""
    return id.startswith(_AT_HOME)


def plain(name: str) -> str:
    """Control characters, and those that reverse text, would garble the sentences round a name."""
    letters = (
        " " if unicodedata.category(letter) in ("Cc", "Cs") else letter  # english
        for letter in unicodedata.normalize("NFC", name)
        if not ("\u202a" <= letter <= "\u202e" or "\u2066" <= letter <= "\u2069")
    )
    return " ".join("".join(letters).split())


def key(name: str) -> str:
    """The same for two names that are one person's."""
    return plain(name).casefold()


def is_a_guests(name: str) -> bool:
    return key(name) in {"", *_GUESTS}


def read_members(connection: Connection) -> list[Member]:
    """Those who have yet to play, and then those who played last."""
    with as_stored():
        return [
            Member(id, name, Learner(Level(form, tuple(json.loads(tables))), language), bool(kept), games)
            for id, name, form, tables, language, kept, games in connection.execute(_LATEST_FIRST)
        ]


def write_member(connection: Connection, member: Member) -> None:
    level, language = member.learner
    connection.execute(
        "INSERT INTO members VALUES (:id, :name, :form, :tables, :language, :kept) "
        "ON CONFLICT (id) DO UPDATE SET name = :name, form = :form, tables = :tables, language = :language, "
        "kept = :kept",
        {
            "id": member.id,
            "name": member.name,
            "form": level.form,
            "tables": json.dumps(level.tables),
            "language": language,
            "kept": member.kept,
        },
    )


def drop_passers_by(connection: Connection, among: Collection[str] | None = None) -> None:
    """A mistyped name leaves nobody behind, and nor does a friend whose games have been deleted."""
    gone = [one.id for one in read_members(connection) if not (one.kept or one.games)]
    connection.executemany(
        "DELETE FROM members WHERE id = ?", [(id,) for id in gone if among is None or id in among]
    )
