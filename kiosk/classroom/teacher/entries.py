"""What one class's register holds, and how things are looked up in it."""

from collections.abc import Iterable
from datetime import date
from functools import cached_property
from typing import Self

from pydantic import Field

from kiosk.classroom.channel import token
from kiosk.classroom.stored import Part
from kiosk.classroom.teacher.games import DELETED, DELETED_LABEL, Game
from kiosk.classroom.teacher.pupils import Pupil
from kiosk.classroom.teacher.rounds import Round
from kiosk.classroom.teacher.totals import Totals
from kiosk.classroom.wire import Timer, Token
from kiosk.errors import InputError
from languages import Text, verbatim
from referee.quizzing.quiz import Mark
from referee.rules import Rules

_GONE = Text("That pupil is no longer on the class list.")


class Entries(Part):
    """Where a method takes `who`, that is a pupil's id or name."""

    id: Token = Field(default_factory=token)
    name: str = ""
    pupils: tuple[Pupil, ...] = ()
    leavers: tuple[Pupil, ...] = ()
    """Those who are off the list, but in past rounds."""
    rules: Rules = Rules(minutes=7)
    rounds: list[Round] = Field(default_factory=list, exclude=True)
    turn: int = 0
    lesson: Token | None = None
    apart: list[tuple[Token, Token]] = Field(default_factory=list)
    """Pupils who are never to share a table."""
    table_rules: dict[int, Rules] = Field(default_factory=dict)
    """Of the tables that have their own. The minutes are always the class's."""
    top_it: bool = False
    """The class plays with no word of war."""

    def draft(self) -> Self:
        """A copy to change. It shares all rounds but the last, until `open_round` copies one."""
        copies = {"rounds": [*self.rounds], "table_rules": {**self.table_rules}, "_totals": self._totals}
        draft = self.model_copy(update=copies)
        if draft.rounds:
            draft.open_round(-1)
        return draft

    def open_round(self, index: int) -> Round:
        self.rounds[index] = self.rounds[index].draft()
        return self.rounds[index]

    @property
    def title(self) -> Text:
        return verbatim(self.name) if self.name else Text("My class")

    @property
    def round(self) -> Round | None:
        return self.rounds[-1] if self.rounds else None

    @property
    def everyone(self) -> tuple[Pupil, ...]:
        return (*self.pupils, *self.leavers)

    @property
    def present(self) -> list[str]:
        return [pupil.id for pupil in self.pupils if pupil.present]

    @property
    def totals(self) -> Totals:
        """Drafts share them, so in a running classroom hold the room's lock."""
        self._totals.follow(self.rounds)
        return self._totals

    @property
    def by_id(self) -> dict[str, Pupil]:
        """Made again only when the pupils have changed."""
        found: dict[str, Pupil]
        pupils, leavers, found = self.__dict__.get("_by_id", (None, None, {}))
        if pupils is not self.pupils or leavers is not self.leavers:
            found = {pupil.id: pupil for pupil in self.everyone}
            self.__dict__["_by_id"] = self.pupils, self.leavers, found
        return found

    def known(self, who: str) -> Pupil | None:
        return self.by_id.get(who) or next((pupil for pupil in self.everyone if pupil.name == who), None)

    def pupil(self, who: str) -> Pupil:
        """Listed or not."""
        if not (pupil := self.known(who)):
            raise InputError(_GONE)
        return pupil

    def names(self, ids: Iterable[str]) -> tuple[str, ...]:
        """For a reader."""
        pupils = self.by_id
        return tuple(DELETED_LABEL if one == DELETED else pupils[one].name for one in ids)

    def timer(self, now: float) -> Timer:
        if not self.round:
            return Timer(turn=self.turn)
        return Timer(phase=self.round.phase, seconds_left=self.round.left(now), turn=self.turn)

    def find(self, ticket: str) -> tuple[Round, Game] | None:
        for played in reversed(self.rounds):
            for game in played.dealt:
                if game.ticket == ticket:
                    return played, game
        return None

    def to_change(self, ticket: str) -> tuple[Round, Game] | None:
        """In a draft, a game of an earlier round is changed only through this."""
        if (found := self.find(ticket)) and found[0] is not self.round:
            self.open_round(next(at for at, played in enumerate(self.rounds) if played is found[0]))
            return self.find(ticket)
        return found

    def marks_by_pupil(self, day: date | None = None) -> dict[str, list[tuple[date, Mark]]]:
        """The answers that count, oldest first, of one day's rounds or of all."""
        marks: dict[str, list[tuple[date, Mark]]] = {pupil.id: [] for pupil in self.everyone}
        for played in self.rounds:
            for game in played.dealt if day in (None, played.date) else ():
                for answer in game.counted_answers:
                    marks[game.pupils[answer.seat - 1]].append((played.date, answer.marked()))
        return marks

    def check_between_rounds(self, now: float) -> None:
        if self.round and self.round.phase != "ready" and not self.round.is_over(now):
            raise InputError(Text("A round is being played. End it first."))

    @cached_property
    def _totals(self) -> Totals:
        return Totals()

    def _listed(self, who: str) -> Pupil:
        if (pupil := self.pupil(who)) in self.leavers:
            raise InputError(_GONE)
        return pupil

    def _round_in_hand(self, now: float) -> Round:
        if not self.round or self.round.is_over(now):
            raise InputError(Text("No round is being played."))
        return self.round
