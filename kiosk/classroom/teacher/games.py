"""One table's game in a round: what the table reported, and what the teacher has made of it."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from pydantic import Field, TypeAdapter

from kiosk.classroom.answers import Answer
from kiosk.classroom.channel import token
from kiosk.classroom.stored import Part
from kiosk.classroom.teacher.changes import must_be_seen
from kiosk.classroom.teacher.seating import Group
from kiosk.classroom.wire import Change, Position, Result, Token
from kiosk.errors import InputError
from languages import Text, in_context, plural
from referee.quizzing.levels import Sum
from referee.rules import Rules
from referee.rulings import Counts, leader

DELETED = "(deleted)"
"""In place of a pupil's id."""
DELETED_LABEL = in_context("in place of a pupil's name", "(deleted)")

Excuse = Literal["void", "absent", "ended early", "to check", "not played"]  # english
"""These are keys. The page and the spreadsheet have their labels."""
Outcome = Literal["won", "drew", "lost", "unfinished", "no result"] | Excuse  # english

ANSWERS = TypeAdapter(tuple[Answer, ...])


class Game(Part):
    ticket: Token
    table: int
    pupils: Group
    """Their ids."""
    result: Result | None = None
    """The table's latest word. The teacher never changes it, so every decision can be taken back."""
    rules: Rules | None = None
    """If they are not the round's."""
    late: bool = False
    """Its pupils were seated after the round began."""
    absent: Group = ()
    void: bool = False
    earlier: Result | None = None
    """What the result was until the pupils changed it, while the teacher has not seen that."""
    corrected: Result | None = None
    answered: bytes = Field(default=b"[]", exclude=True)
    """The answers as JSON, since a term's would fill the memory as objects."""
    changes: tuple[Change, ...] = ()
    """Those behind the result."""
    seen: int = 0
    """The teacher has decided on the changes whose `entry` is below this."""
    opening: Position | None = None
    """If it was moved here from another table."""
    carried: tuple[Change, ...] = ()
    """The changes behind that opening, each as entry 0."""
    warm_ups: tuple[tuple[Sum, ...], ...] | None = None
    """Each seat's, or none at all. None until they have been fixed."""

    @property
    def answers(self) -> tuple[Answer, ...]:
        return read_answers(self.answered)

    @property
    def final(self) -> Result | None:
        return self.corrected or self.result

    @property
    def unseen(self) -> list[Change]:
        return [change for change in (*self.carried, *self.changes) if change.entry >= self.seen]

    @property
    def is_held(self) -> bool:
        """Whether it waits for the teacher to see what its pupils have changed."""
        return bool(
            self.result and not (self.void or self.corrected) and must_be_seen(self.unseen, self.result)
        )

    @property
    def is_finished(self) -> bool:
        return bool(self.final and self.final.finished and not self.is_held)

    @property
    def excuse(self) -> Excuse | None:  # english
        """Why it scores for nobody."""
        if self.void:
            return "void"
        if self.corrected:
            return None
        if self.absent:
            return "absent"
        if not (self.result and self.result.finished):
            return None
        if self.is_held:
            return "ended early" if any(change.kind == "finish" for change in self.unseen) else "to check"
        untouched = not (self.result.flips or self.opening) and len(set(self.result.counts)) == 1
        return "not played" if untouched else None

    @property
    def counted_answers(self) -> tuple[Answer, ...]:
        """Whoever answered for an absent pupil may have been somebody else."""
        answers = () if self.void else self.answers
        return tuple(answer for answer in answers if self.pupils[answer.seat - 1] not in self.absent)

    def answers_to_keep(self, answers: Iterable[Answer], rules: Rules) -> tuple[Answer, ...]:
        """None of a deleted pupil's, and none that these rules cannot have asked for."""
        seats = [seat for seat, pupil in enumerate(self.pupils, 1) if pupil != DELETED]
        return tuple(answer for answer in answers if answer.seat in seats and answer.fits(rules))

    def keep_answers(self, answers: Iterable[Answer], rules: Rules) -> None:
        self.answered = ANSWERS.dump_json(self.answers_to_keep(answers, rules))

    def afresh(self) -> "Game":
        """With a new ticket, so that the table deals again."""
        return Game(ticket=token(), table=self.table, pupils=self.pupils, rules=self.rules, late=self.late)

    def keep(self, result: Result, changes: tuple[Change, ...]) -> None:
        fresh = [change for change in changes if change not in self.changes and change.overrules]
        before = self.earlier or (self.result if self.is_finished else None)
        if self.result and any(change.by_teacher and change.kind != "leave" for change in fresh):
            self.earlier = self.corrected = None  # the teacher's later word replaces the earlier one
        elif (fresh or self.earlier) and not (self.corrected or self.void):
            self.earlier = before if before and _score(before) != _score(result) else None
        self.result, self.changes = result, changes

    def make_void(self) -> None:
        self.void, self.earlier = True, None

    def accept(self) -> None:
        """The table's word stands."""
        self._decide(None)

    def go_back(self) -> None:
        if not self.earlier:
            raise InputError(Text("That has been settled already."))
        self._decide(self.earlier)

    def correct(self, counts: Counts) -> None:
        if len(counts) != len(self.pupils):
            raise InputError(
                plural(
                    "Give a number for the {n} pupil.",
                    "Give a number for each of the {n} pupils.",
                    n=len(self.pupils),
                )
            )
        flips, wars = (self.result.flips, self.result.wars) if self.result else (0, 0)
        self._decide(
            Result(
                ticket=self.ticket,
                finished=True,
                winner=leader(counts),
                counts=counts,
                flips=flips,
                wars=wars,
            )
        )

    def _decide(self, corrected: Result | None) -> None:
        self.corrected, self.absent, self.void, self.earlier = corrected, (), False, None
        self.seen = max((change.entry + 1 for change in self.unseen), default=self.seen)


@lru_cache(maxsize=4)
def read_answers(answered: bytes) -> tuple[Answer, ...]:
    return ANSWERS.validate_json(answered)


def outcome_of(result: Result, seat: int) -> Outcome:
    """Seats count from 0."""
    if not result.finished:
        return "unfinished"
    if result.winner:
        return "won" if result.winner == seat + 1 else "lost"
    return "drew" if len(result.counts) == 2 or result.counts[seat] == max(result.counts) else "lost"


def margin_of(result: Result, seat: int) -> int:
    return result.counts[seat] - max(result.counts[:seat] + result.counts[seat + 1 :])


def _score(result: Result) -> object:
    return result.finished, result.winner, result.counts
