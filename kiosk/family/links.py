"""Which member sat at each seat of each game. It is settled when the family first sees the game."""

from collections.abc import Collection, Mapping, Sequence
from itertools import chain, count
from sqlite3 import Connection

from kiosk.family.members import (
    Learner,
    Member,
    drop_passers_by,
    is_a_guests,
    is_a_members,
    key,
    plain,
    read_members,
    write_member,
)
from kiosk.journal import Archive, PastGame, Stamp
from referee.quizzing.levels import Child


def link_new_games(connection: Connection, journal: Archive, of_a_class: Collection[int] = ()) -> None:
    """Also forgets the games that have gone. Those `of_a_class` become nobody's."""
    stamps = journal.stamps()
    forget_deleted_games(connection, stamps)
    unseen = stamps.keys() - {game for (game,) in connection.execute("SELECT game FROM games")}
    if unseen := unseen & set(of_a_class) if of_a_class else unseen:
        games = journal.games(unseen)
        players = _Players(connection, games)
        for game in games:  # the newest first, so a name is spelt as it last was
            _link(connection, game, stamps[game.game], None if of_a_class else players.of(game))


def forget_deleted_games(connection: Connection, stamps: Mapping[int, Stamp]) -> None:
    """A game that was lost to damage may have left its number to another."""
    known = connection.execute("SELECT game, first FROM games").fetchall()
    if gone := {game for game, first in known if game not in stamps or stamps[game].first != first}:
        players = {id for game, id in connection.execute("SELECT game, member FROM seats") if game in gone}
        connection.executemany("DELETE FROM games WHERE game = ?", zip(gone))
        drop_passers_by(connection, players)


class _Players:
    """Finds or makes the members of some games. So the journal alone can give a family back."""

    def __init__(self, connection: Connection, games: Sequence[PastGame]) -> None:
        self._connection, members = connection, read_members(connection)
        self._by_id = {member.id: member for member in members}
        self._by_name = {key(member.name): member for member in members}
        self._spoken_for = {id for game in games for id in game.ids}

    def of(self, game: PastGame) -> dict[str, int] | None:
        """Each member's seat, or None if a class dealt it. An old game, or a program's, has only names."""
        if any(id and not is_a_members(id) for id in game.ids):
            return None
        seats = {}
        for seat, name in enumerate(game.names, 1):
            if game.ids[seat - 1]:
                member = self._with_id(game.children[seat - 1], name)
            elif seat in game.rules.people and not is_a_guests(name):
                member = self._by_name.get(key(name)) or self._made(Member.new(plain(name)))
            else:
                continue
            self._by_name[key(name)], seats[member.id] = member, seat  # for older games, before a rename
        return seats

    def _with_id(self, child: Child, name: str) -> Member:
        """An id from another computer is taken for the member of that name, unless both have played here."""
        if child.id not in self._by_id:
            member = self._by_name.get(key(name))
            if not member or member.id in self._spoken_for:
                learner = Learner(child.level, child.language)
                member = self._made(Member(child.id, self._free(plain(name)), learner, learner != Learner()))
            self._by_id[child.id] = member
            self._spoken_for.add(member.id)
        return self._by_id[child.id]

    def _free(self, name: str) -> str:
        taken = {key(member.name) for member in self._by_id.values()}
        numbered = (f"{name} ({number})" for number in count(2))
        return next(one for one in chain([name], numbered) if key(one) not in taken)

    def _made(self, member: Member) -> Member:
        write_member(self._connection, member)
        self._by_id[member.id] = member
        return member


def _link(connection: Connection, game: PastGame, stamp: Stamp, seats: Mapping[str, int] | None) -> None:
    connection.execute(
        "INSERT INTO games (game, first, started, at_home, maths) VALUES (?, ?, ?, ?, ?)",
        (game.game, stamp.first, int(game.started.timestamp()), seats is not None, game.rules.kind.is_maths),
    )
    connection.executemany(
        "INSERT INTO seats (game, seat, member) VALUES (?, ?, ?)",
        [(game.game, seat, member) for member, seat in (seats or {}).items()],
    )
