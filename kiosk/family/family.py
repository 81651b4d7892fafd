"""The family of one table: its members, as they are seated and changed, and their games and answers."""

import os
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import date
from pathlib import Path
from sqlite3 import Connection

from kiosk.errors import InputError
from kiosk.family import digests, links, store
from kiosk.family.members import (
    Learner,
    Member,
    is_a_guests,
    is_a_members,
    key,
    read_members,
    write_member,
)
from kiosk.journal import Archive, NoSuchGame
from kiosk.storage.tables import has_joined
from languages import Text
from referee.quizzing.quiz import Mark

_AT_A_TIME = 50  # games digested in one transaction
_FIRST_WITH_IDS = 6  # version of the journal, since when a name typed at home has an id
_AT_HOME = "SELECT game, last FROM games WHERE at_home"
_THEIR_MATHS = "SELECT game, last FROM games JOIN seats USING (game) WHERE maths AND member = ?"


class Family:
    """It holds nothing in memory, so any number may be in use at once."""

    def __init__(self, folder: Path, journal: Archive) -> None:
        self.folder, self.journal = folder, journal

    @contextmanager
    def up_to_date(self) -> Iterator[Connection]:
        """A transaction in which every game of the journal has its seats."""
        with store.transaction(self.folder) as connection:
            links.link_new_games(connection, self.journal)
            yield connection

    def members(self) -> list[Member]:
        with self.up_to_date() as connection:
            return read_members(connection)

    def member(self, id: str) -> Member:
        return _find(self.members(), id)

    def add(self, name: str, learner: Learner) -> Member:
        with self.up_to_date() as connection:
            return _saved(connection, Member.new(name), name, learner)

    def change(self, id: str, name: str | None, learner: Learner | None) -> Member:
        """What is None stays as it is."""
        with self.up_to_date() as connection:
            member = _find(read_members(connection), id)
            return _saved(
                connection, member, member.name if name is None else name, learner or member.learner
            )

    def seats(self) -> dict[int, dict[int, Member]]:
        """By game and seat. A class's games are left out."""
        with self.up_to_date() as connection:
            members = {member.id: member for member in read_members(connection)}
            games: dict[int, dict[int, Member]] = {
                game: {} for (game,) in connection.execute("SELECT game FROM games WHERE at_home")
            }
            for game, seat, member in connection.execute("SELECT game, seat, member FROM seats"):
                games[game][seat] = members[member]
        return games

    def names(self) -> dict[int, dict[int, str]]:
        """The present ones, for the journal to tell its games with. Empty if the file cannot be used."""
        with suppress(store.FamilyError):
            games = self.seats() if store.exists(self.folder) else {}
            return {game: {at: one.name for at, one in seats.items()} for game, seats in games.items()}
        return {}

    def answers(self, id: str) -> list[tuple[date, Mark]]:
        self.digest(id)
        with store.transaction(self.folder) as connection:
            return digests.read_answers(connection, id)

    def digest(self, member: str | None = None) -> None:
        """Reads what is new of every game, or of one member's maths. Others may use the family meanwhile."""
        with self.up_to_date() as connection:
            known = connection.execute(*((_THEIR_MATHS, [member]) if member else (_AT_HOME, []))).fetchall()
        stamps = self.journal.stamps()
        stale = [game for game, last in known if game in stamps and stamps[game].last != last]
        for start in range(0, len(stale), _AT_A_TIME):
            read = []
            for game in stale[start : start + _AT_A_TIME]:
                with suppress(NoSuchGame):
                    read.append(digests.Digest.of(self.journal.history(game), stamps[game].last))
            with store.transaction(self.folder) as connection:
                for digest in read:
                    digests.keep(connection, digest)

    def note_video(self, path: Path, ids: Collection[str]) -> None:
        """So that it goes when a member who is in it is deleted."""
        if not any(map(is_a_members, ids)):
            return
        with store.transaction(self.folder) as connection:
            connection.executemany(
                "INSERT INTO videos SELECT id, ? FROM members WHERE id = ?",
                [(os.fsencode(path.absolute()), id) for id in ids],
            )

    def disown(self, dealt: Collection[int]) -> None:
        """The table is leaving a class. Its games are not the family's, nor are those that pupils began."""
        games = {*dealt}
        if has_joined(self.folder):
            recent = (game for game in self.journal.games() if game.version >= _FIRST_WITH_IDS)
            games |= {game.game for game in recent if not any(game.ids)}
        if games:
            with store.transaction(self.folder) as connection:
                links.link_new_games(connection, self.journal, games)

    def forget_deleted_games(self) -> None:
        if store.exists(self.folder):
            with store.deleting(self.folder) as connection:
                links.forget_deleted_games(connection, self.journal.stamps())


def family_at(folder: Path, journal: Archive) -> Family | None:
    """A classroom's table has none until it leaves: what pupils type there is the teacher's to delete."""
    return None if has_joined(folder) else Family(folder, journal)


def _find(members: Sequence[Member], id: str) -> Member:
    if member := next((member for member in members if member.id == id), None):
        return member
    raise InputError(Text("That player is no longer in the family. Go back to the list."))


def _saved(connection: Connection, member: Member, name: str, learner: Learner) -> Member:
    if is_a_guests(name):
        raise InputError(Text("Type a name of their own. The animals' names are for guests."))
    if any(key(other.name) == key(name) and other.id != member.id for other in read_members(connection)):
        raise InputError(Text("Two players have the same name. Add a letter to one, to tell them apart."))
    write_member(connection, changed := replace(member, name=name, learner=learner, kept=True))
    return changed
