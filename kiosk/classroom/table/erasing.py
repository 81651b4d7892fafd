"""Deletes from a table whatever it holds of a deleted pupil or class."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress

from kiosk.classroom.channel import token
from kiosk.classroom.names import as_dealt, as_typed
from kiosk.classroom.table.outbox import Outbox
from kiosk.classroom.wire import Deletion, Orders
from kiosk.journal import NoSuchGame, database
from kiosk.journal.salvage import delete_set_aside
from kiosk.station import Station
from referee.text.mascots import MASCOTS


class Eraser:
    """`put_away` clears the table. Every step can be done again, so a crash or a full disk only delays it."""

    def __init__(self, station: Station, outbox: Outbox, put_away: Callable[[], None]) -> None:
        self._station, self._outbox, self._put_away = station, outbox, put_away
        self.done: tuple[str, ...] = ()
        """The deletions of which nothing is left here."""
        self.latest: str | None = None
        """Changes whenever something has gone, so that an open page is drawn afresh."""
        self._searched: set[str] = set()

    def obey(self, orders: Orders, ticket: str | None) -> None:
        """`ticket` is that of the game on the table."""
        if orders.erasure and orders.erasure != self._outbox.erasure:
            self._erase_the_class(orders.erasure, ticket)
        for deletion in orders.deletions:
            if deletion.name not in self._searched:
                self._erase_by_name(deletion, ticket, orders.spare)
                self._searched.add(deletion.name)
        self._outbox.doom(orders.forget)
        if any(played.ticket == ticket for played in self._outbox.doomed):
            self._put_away()
        # A game that was dealt goes only once its result is kept, so that the other pupil's answers stand.
        if self._outbox.doomed:
            self._outbox.owed(self._station.state)  # which closes those that are kept
        for played in self._outbox.doomed:
            if played.closed:
                self._delete([played.game])
                self._outbox.drop(played)
        if not self._outbox.doomed:
            self.done = tuple(deletion.name for deletion in orders.deletions)

    def _erase_the_class(self, erasure: str, ticket: str | None) -> None:
        games, agreed = self._outbox.of_the_class(), self._station.state.agreed
        if ticket or (agreed and agreed.names in {game.names for game in games}):
            self._put_away()
        self._delete([game.game for game in games])
        self._outbox.erase(erasure)

    def _erase_by_name(self, deletion: Deletion, ticket: str | None, spare: Collection[str]) -> None:
        """A dealt game goes by its ticket, unless it was dealt again too early for the teacher to keep it."""
        prints, outbox = set(deletion.prints), self._outbox
        with self._station.standing_still() as state:
            if state.agreed and not ticket and prints & _typed(state.agreed.names):
                self._put_away()
            games = self._station.journal.games()
        own = [game for game in games if not outbox.ticket_of(game.game)]
        self._delete([game.game for game in own if prints & _typed(game.names)])
        tickets = {outbox.ticket_of(game.game) for game in games if prints & set(map(as_dealt, game.names))}
        outbox.doom({one for one in tickets if one and one not in spare})
        journal = self._station.journal.folder
        with database.explained(journal / database.FILE_NAME):
            delete_set_aside(journal, None)  # all, since a name may be in a part that cannot be read

    def _delete(self, games: Collection[int]) -> None:
        for game in games:
            with suppress(NoSuchGame):
                self._station.journal.delete(game)
        self.latest = token()


def _typed(names: Sequence[str]) -> set[str]:
    """A seat that nobody named has its animal's name, which is no pupil's."""
    return {as_typed(name) for name in names if name not in MASCOTS}
