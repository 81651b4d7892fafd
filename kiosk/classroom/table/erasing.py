"""Deletes from a table whatever it holds of a deleted pupil or class."""

from collections.abc import Callable, Collection

from kiosk.classroom.channel import token
from kiosk.classroom.names import as_dealt, as_typed
from kiosk.classroom.table.outbox import Outbox
from kiosk.classroom.wire import Deletion, Orders
from kiosk.family import delete_namesakes
from kiosk.family.store import FamilyError
from kiosk.journal import PastGame, database
from kiosk.journal.salvage import delete_set_aside
from kiosk.station import Agree, Station
from languages import Text, why
from referee.text.mascots import MASCOTS


class Eraser:
    """`put_away` clears the table. Every step can be done again, so a crash or a full disk only delays it."""

    def __init__(self, station: Station, outbox: Outbox, put_away: Callable[[], None]) -> None:
        self._station, self._outbox, self._put_away = station, outbox, put_away
        self.done: tuple[str, ...] = ()
        """The deletions of which nothing is left here."""
        self.latest: str | None = None
        """Changes whenever something has gone, so that an open page is drawn afresh."""
        self.trouble: Text | None = None
        """Why the family cannot be searched. Only a person can mend that, so the lesson does not wait."""
        self._searched_at_home: set[str] = set()

    def obey(self, orders: Orders, ticket: str | None) -> None:
        """`ticket` is that of the game on the table."""
        if orders.erasure and orders.erasure != self._outbox.erasure:
            self._erase_the_class(orders.erasure, ticket)
        for deletion in orders.deletions:
            if deletion.name not in self._outbox.searched:
                self._erase_pupils(deletion, ticket, orders.spare)
        self._outbox.note_searched([deletion.name for deletion in orders.deletions])
        self._search_the_family(orders.deletions)
        self._outbox.doom(orders.forget)
        if any(played.ticket == ticket for played in self._outbox.doomed):
            self._put_away()
        # A game that was dealt goes only once its result is kept, so that the other pupil's answers stand.
        if self._outbox.doomed:
            self._outbox.owed(self._station.state)  # which closes those that are kept
        if kept := [played for played in self._outbox.doomed if played.closed]:
            self._delete([played.game for played in kept])
            for played in kept:
                self._outbox.drop(played)
        if not self._outbox.doomed:
            self.done = tuple(one.name for one in orders.deletions if one.name in self._searched_at_home)

    def _erase_the_class(self, erasure: str, ticket: str | None) -> None:
        games, agreed = self._outbox.of_the_class(), self._station.state.agreed
        if ticket or (agreed and agreed.names in {game.names for game in games}):
            self._put_away()
        self._delete([game.game for game in games])
        self._outbox.erase(erasure)

    def _erase_pupils(self, deletion: Deletion, ticket: str | None, spare: Collection[str]) -> None:
        with self._station.standing_still() as state:
            if state.agreed and not ticket and _is_their_own(state.agreed, deletion):
                self._put_away()
            games = [(game, self._outbox.ticket_of(game.game)) for game in self._station.journal.games()]
        self._delete([game.game for game, dealt in games if not dealt and _is_their_own(game, deletion)])
        self._outbox.doom(
            {dealt for game, dealt in games if dealt and _was_dealt_to(game, deletion, spared=dealt in spare)}
        )
        journal = self._station.journal.folder
        with database.explained(journal / database.FILE_NAME):
            delete_set_aside(journal, None)  # all, since a name may be in a part that cannot be read

    def _search_the_family(self, deletions: Collection[Deletion]) -> None:
        owed = [one for one in deletions if one.name not in self._searched_at_home]
        try:
            if owed:
                prints = {one for deletion in owed for one in deletion.prints}
                delete_namesakes(
                    self._station.folder, self._station.journal, lambda name: as_typed(name) in prints
                )
                self.latest = token()
        except FamilyError as error:
            self.trouble = why(error)
        else:
            self.trouble = None
            self._searched_at_home.update(one.name for one in owed)

    def _delete(self, games: Collection[int]) -> None:
        self._station.journal.delete_any(games)
        self.latest = token()


def _is_their_own(game: Agree | PastGame, deletion: Deletion) -> bool:
    """A seat that nobody named has its animal's name, which is no pupil's."""
    typed = {as_typed(name) for name in game.names if name not in MASCOTS}
    return any(child.id in deletion.children for child in game.children) or bool(typed & {*deletion.prints})


def _was_dealt_to(game: PastGame, deletion: Deletion, *, spared: bool) -> bool:
    """Two pupils may have one name, so it decides only for a game that the register has for nobody else."""
    by_name = not spared and any(as_dealt(name) in deletion.prints for name in game.names)
    return by_name or any(child in deletion.children for child in game.ids)
