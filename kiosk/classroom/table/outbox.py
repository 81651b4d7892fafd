"""Which of the journal's games were the classroom's, and which of their results the teacher still lacks.

A result is never written down here to be sent. It is read from the journal, so no crash can come between
a game's end and its being owed.
"""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from pydantic import Field, field_validator

from kiosk.classroom.answers import answer_in
from kiosk.classroom.stored import Part, Stored
from kiosk.classroom.wire import (
    MOST_ANSWERS,
    MOST_CARDS,
    MOST_CHANGES,
    MOST_RESULTS,
    Change,
    FullResult,
    Result,
    Token,
)
from kiosk.journal import Archive, NoSuchGame, PastGame, marks_of
from kiosk.journal.changes import ChangeLog

if TYPE_CHECKING:  # leaving a classroom need not load the camera's libraries
    from kiosk.station import State


class Played(Part):
    ticket: Token
    game: int
    delivered: Result | None = None
    """Only its score is stored, so after a restart it is sent once more, unless the game is closed."""
    closed: bool = False
    """The game is put away and the teacher has its last word."""
    by_teacher: list[int] = Field(default_factory=list)
    """The journal's entries that are changes of the teacher's. Any other change is the pupils'."""
    doomed: bool = False
    """One of its pupils has been deleted."""
    claims: list[Change] = Field(default_factory=list)
    """Each time that a tablet took the table over during it. Nothing proves whose tablet that was."""


class Games(Stored):
    version: Literal[4] = 4  # type: ignore[assignment]
    erasure: Token | None = None
    played: list[Played] = Field(default_factory=list)
    searched: list[Token] = Field(default_factory=list)
    """The deletions whose games have been looked for. A later game under such a name is somebody else's."""

    @field_validator("version", mode="before")
    @classmethod
    def _migrate(cls, version: object) -> object:
        """Later versions only added fields, each with a default."""
        return 4 if version in (1, 2, 3) else version


class Outbox:
    def __init__(self, folder: Path, journal: Archive) -> None:
        self._path, self._journal = folder / "games.json", journal
        self._games = Games.load(self._path) or Games()
        self._unsaved = False
        self._read: dict[int, tuple[object, FullResult]] = {}
        self._logs: dict[int, ChangeLog] = {}

    @property
    def erasure(self) -> str | None:
        return self._games.erasure

    @property
    def searched(self) -> list[str]:
        return self._games.searched

    @property
    def doomed(self) -> list[Played]:
        return [played for played in self._games.played if played.doomed]

    def ticket_of(self, game: int | None) -> str | None:
        return next((one.ticket for one in reversed(self._games.played) if one.game == game), None)

    def has_played(self, ticket: str) -> bool:
        return any(one.ticket == ticket for one in reversed(self._games.played))

    def begin(self, ticket: str, game: int, *, opened: bool) -> None:
        """A game that was `opened` has just been given its counts by the teacher."""
        teachers = [change.entry for change in self._log(game).read()] if opened else []
        self._games.played.append(Played(ticket=ticket, game=game, by_teacher=teachers))
        self._unsaved = True

    def changes(self, game: int) -> tuple[Change, ...]:
        """Of more than a letter holds, those that matter least are left out."""
        teachers = {entry for one in self._games.played if one.game == game for entry in one.by_teacher}
        changes = [
            Change(**found._asdict(), by_teacher=found.entry in teachers) for found in self._log(game).read()
        ]
        changes += [claim for one in self._games.played if one.game == game for claim in one.claims]
        changes.sort(key=lambda one: (one.overrules, one.before != one.after))
        return tuple(sorted(changes[-MOST_CHANGES:], key=lambda one: one.entry))

    def note_claim(self, state: State) -> None:
        """If one of the classroom's games is in play, its result will wait for the teacher."""
        played = next((one for one in reversed(self._games.played) if one.game == state.game), None)
        if played and state.table and not state.over:
            game = state.table.game
            entry = max((change.entry + 1 for change in self.changes(played.game)), default=0)
            claim = Change(entry=entry, kind="claim", flip=game.flips, before=game.counts, after=game.counts)
            played.claims.append(claim)
            self._unsaved = True

    @contextmanager
    def as_the_teacher(self, game: int | None) -> Iterator[None]:
        """Whatever is done to this game inside is the teacher's doing. The table must stand still."""
        played = next((one for one in reversed(self._games.played) if one.game == game), None)
        known = len(self._log(played.game).read()) if played else 0
        try:
            yield
        finally:
            if played and (made := self._log(played.game).read()[known:]):
                played.by_teacher += [change.entry for change in made]
                self._unsaved = True

    def owed(self, state: State, *, overdue: bool = False) -> tuple[FullResult, ...]:
        """A result that has changed is owed again. Only the last can have answers or changes.

        The game on the table has none until it is over, or `overdue`.
        """
        owed = []
        for played in self._games.played:
            on_the_table = played.game == state.game
            if played.closed or (on_the_table and not (state.over or overdue)):
                continue
            result = self._result(played, state.snapshot.table if on_the_table and state.snapshot else None)
            if result and result != played.delivered:
                owed.append(result)
                if result.answers or result.changes:  # those of many games might not fit in a letter
                    break
            elif not on_the_table:
                played.closed = self._unsaved = True
                self._read.pop(played.game, None)
                self._logs.pop(played.game, None)
        return tuple(owed[:MOST_RESULTS])

    def note_kept(self, results: Iterable[FullResult]) -> None:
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
        """The class's games have been deleted."""
        self._games = Games(erasure=erasure, searched=self.searched)
        self._read, self._logs, self._unsaved = {}, {}, True

    def note_searched(self, deletions: list[str]) -> None:
        if deletions != self.searched:
            self._games.searched, self._unsaved = deletions, True

    def doom(self, tickets: Collection[str]) -> None:
        for played in self._games.played:
            if played.ticket in tickets and not played.doomed:
                played.doomed = self._unsaved = True

    def drop(self, played: Played) -> None:
        """Its game has been deleted."""
        self._games.played.remove(played)
        self._unsaved = True

    def save(self) -> None:
        """After an `InputError`, the next call tries again."""
        if self._unsaved:
            self._games.save(self._path)
            self._unsaved = False

    def _log(self, game: int) -> ChangeLog:
        return self._logs.setdefault(game, ChangeLog(self._journal, game))

    def _result(self, played: Played, table: object) -> FullResult | None:
        """The journal is read again only when `table` has changed."""
        if played.game not in self._read or self._read[played.game][0] is not table:
            try:
                history = self._journal.history(played.game)
            except NoSuchGame:
                return None
            game = history.summary
            earlier = [lead[-1] for lead in history.leads[:-1]]  # each deal's flips and counts
            by_seat = zip(game.counts, *(counts for _, counts in earlier), strict=True)
            self._read[played.game] = (
                table,
                FullResult(
                    ticket=played.ticket,
                    finished=game.over,
                    winner=game.winner,
                    counts=tuple(min(sum(cards), MOST_CARDS) for cards in by_seat),
                    flips=game.flips + sum(flips for flips, _ in earlier),
                    wars=sum(flip.tied and not flip.taken_back for flip in history.flips),
                    answers=tuple(map(answer_in, marks_of(history)[:MOST_ANSWERS])),
                    changes=self.changes(played.game),
                ),
            )
        return self._read[played.game][1]
