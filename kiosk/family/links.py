"""Which member sat at each seat of each game. It is settled when the family first sees the game."""

from collections.abc import Collection, Iterable, Mapping
from sqlite3 import Connection

from kiosk.family.members import Member, drop_passers_by, is_a_guests, key, plain, read_members, write_member
from kiosk.journal import Archive, PastGame, Stamp

_FIRST_WITH_IDS = 6  # version of the journal


def link_new_games(connection: Connection, journal: Archive, of_a_class: Collection[int] = ()) -> None:
    """Also forgets the games that have gone. Those `of_a_class` become nobody's."""
    stamps = journal.stamps()
    forget_deleted_games(connection, stamps)
    unseen = stamps.keys() - {game for (game,) in connection.execute("SELECT game FROM games")}
    if unseen := unseen & set(of_a_class) if of_a_class else unseen:
        members = {key(member.name): member for member in read_members(connection)}
        for game in journal.games(unseen):  # the newest first, so a name is spelt as it last was
            seats = None if of_a_class else _seats(connection, game, members)
            _link(connection, game, stamps[game.game], seats)


def forget_deleted_games(connection: Connection, stamps: Mapping[int, Stamp]) -> None:
    """A game that was lost to damage may have left its number to another."""
    known = connection.execute("SELECT game, first FROM games").fetchall()
    if gone := {game for game, first in known if game not in stamps or stamps[game].first != first}:
        players = {id for game, id in connection.execute("SELECT game, member FROM seats") if game in gone}
        connection.executemany("DELETE FROM games WHERE game = ?", zip(gone))
        drop_passers_by(connection, players)


def _seats(connection: Connection, game: PastGame, members: dict[str, Member]) -> dict[str, int] | None:
    """By member. None if the ids are not the family's, as when a class dealt the game."""
    if game.version < _FIRST_WITH_IDS:
        return dict(_by_name(connection, game, members))
    ours = {member.id for member in members.values()}
    seats = {id: seat for seat, id in enumerate(game.ids, 1) if id in ours}
    return seats if seats or not any(game.ids) else None


def _by_name(connection: Connection, game: PastGame, members: dict[str, Member]) -> Iterable[tuple[str, int]]:
    for seat, name in enumerate(game.names, 1):
        if seat in game.rules.people and not is_a_guests(name):
            if key(name) not in members:
                members[key(name)] = Member.new(plain(name))
                write_member(connection, members[key(name)])
            yield members[key(name)].id, seat


def _link(connection: Connection, game: PastGame, stamp: Stamp, seats: Mapping[str, int] | None) -> None:
    connection.execute(
        "INSERT INTO games (game, first, started, at_home, maths) VALUES (?, ?, ?, ?, ?)",
        (game.game, stamp.first, int(game.started.timestamp()), seats is not None, game.rules.kind.is_maths),
    )
    connection.executemany(
        "INSERT INTO seats (game, seat, member) VALUES (?, ?, ?)",
        [(game.game, seat, member) for member, seat in (seats or {}).items()],
    )
