"""Which of the journal's games were the classroom's, and which of their results the teacher still lacks.

A result is never written down here to be sent. It is read from the journal, so no crash can come between
a game's end and its being owed.
"""

import math
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

from pydantic import Field, field_serializer

from kiosk.classroom.answers import answer_in
from kiosk.classroom.stored import Part, Stored
from kiosk.classroom.wire import MOST_ANSWERS, MOST_RESULTS, Result, Token
from kiosk.journal import Journal, NoSuchGame, PastGame, marks_of
from kiosk.station import State


class Played(Part):
    ticket: Token
    game: int
    delivered: Result | None = None
    closed: bool = False
    """The game is put away and the teacher has its last word."""

    @field_serializer("delivered")
    def _without_answers(self, delivered: Result | None) -> Result | None:
        """So after a restart they are sent once more, unless the game is closed."""
        return delivered and delivered.bare


class Games(Stored):
    erasure: Token | None = None
    played: list[Played] = Field(default_factory=list)


class Outbox:
    def __init__(self, folder: Path, journal: Journal) -> None:
        self._path, self._journal = folder / "games.json", journal
        self._games = Games.load(self._path) or Games()
        self._unsaved = False
        self._read: dict[int, tuple[object, Result]] = {}
        self._forgotten: set[int] = set()

    @property
    def erasure(self) -> str | None:
        return self._games.erasure

    def ticket_of(self, game: int | None) -> str | None:
        return next((one.ticket for one in reversed(self._games.played) if one.game == game), None)

    def has_played(self, ticket: str) -> bool:
        return any(one.ticket == ticket for one in reversed(self._games.played))

    def begin(self, ticket: str, game: int) -> None:
        self._games.played.append(Played(ticket=ticket, game=game))
        self._unsaved = True

    def owed(self, state: State) -> tuple[Result, ...]:
        """A result that an undo or a recount has changed is owed again. Only the last can have answers."""
        owed = []
        for played in self._games.played:
            on_the_table = played.game == state.game
            if played.closed or (on_the_table and not state.over):
                continue
            result = self._result(played, state.snapshot.table if on_the_table and state.snapshot else None)
            if result and result != played.delivered:
                owed.append(result)
                if result.answers:  # those of many games might not fit in a letter
                    break
            elif not on_the_table:
                played.closed = self._unsaved = True
                self._read.pop(played.game, None)
        return tuple(owed[:MOST_RESULTS])

    def note_kept(self, results: Iterable[Result]) -> None:
        for result in results:
            for played in self._games.played:
                if played.ticket == result.ticket and played.delivered != result:
                    played.delivered, self._unsaved = result, True

    def of_the_class(self) -> list[PastGame]:
        """Those that were dealt, and any that the same pupils played again while no teacher was heard."""
        dealt = {played.game for played in self._games.played}
        games = self._journal.games()
        first = {game.names: game.game for game in games if game.game in dealt}  # the newest come first
        return [game for game in games if game.game >= first.get(game.names, math.inf)]

    def erase(self, erasure: str) -> None:
        """Delete the classroom's games from the journal, with their names and photos."""
        for game in self.of_the_class():
            with suppress(NoSuchGame):
                self._journal.delete(game.game)
        self._games, self._read, self._unsaved = Games(erasure=erasure), {}, True

    def forget(self, tickets: Collection[str]) -> None:
        """Delete these games from the journal, if they are closed."""
        for played in self._games.played if tickets else ():
            if played.closed and played.ticket in tickets and played.game not in self._forgotten:
                with suppress(NoSuchGame):
                    self._journal.delete(played.game)
                self._forgotten.add(played.game)

    def save(self) -> None:
        """After an `InputError`, the next call tries again."""
        if self._unsaved:
            self._games.save(self._path)
            self._unsaved = False

    def _result(self, played: Played, table: object) -> Result | None:
        """The journal is read again only when `table` has changed."""
        if played.game not in self._read or self._read[played.game][0] is not table:
            try:
                history = self._journal.history(played.game)
            except NoSuchGame:
                return None
            game = history.summary
            self._read[played.game] = (
                table,
                Result(
                    ticket=played.ticket,
                    finished=game.over,
                    winner=game.winner,
                    counts=game.counts,
                    flips=game.flips,
                    wars=sum(flip.tied and not flip.taken_back for flip in history.flips),
                    answers=tuple(map(answer_in, marks_of(history)[:MOST_ANSWERS])),
                ),
            )
        return self._read[played.game][1]
