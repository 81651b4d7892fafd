"""One table's game in a round: what the table reported, and what the teacher has made of it."""

from collections.abc import Iterable
from typing import Literal

from kiosk.classroom.answers import Answer
from kiosk.classroom.channel import token
from kiosk.classroom.stored import Part
from kiosk.classroom.teacher.seating import Group
from kiosk.classroom.wire import Result, Token
from kiosk.errors import InputError
from referee.rules import Rules
from referee.rulings import Counts, leader

DELETED = "(deleted)"

Excuse = Literal["void", "absent", "ended early", "not played"]


class Game(Part):
    ticket: Token
    table: int
    pupils: Group
    result: Result | None = None
    """The table's latest word. The teacher never changes it, so every decision can be taken back."""
    rules: Rules | None = None
    """If they are not the round's."""
    late: bool = False
    """Its pupils were seated after the round began."""
    absent: Group = ()
    void: bool = False
    early: bool = False
    """The pupils called time themselves, and the teacher has not let that count."""
    earlier: Result | None = None
    """What the result was until the pupils changed it, while the teacher has not seen that."""
    corrected: Result | None = None
    answers: tuple[Answer, ...] = ()

    @property
    def final(self) -> Result | None:
        return self.corrected or self.result

    @property
    def is_finished(self) -> bool:
        return bool(self.final and self.final.finished and not self.early)

    @property
    def excuse(self) -> Excuse | None:
        """Why it scores for nobody."""
        if self.void:
            return "void"
        if self.corrected:
            return None
        if self.absent:
            return "absent"
        if self.early:
            return "ended early"
        result = self.result
        untouched = result and result.finished and not result.flips and len(set(result.counts)) == 1
        return "not played" if untouched else None

    @property
    def counted_answers(self) -> tuple[Answer, ...]:
        """Whoever answered for an absent pupil may have been somebody else."""
        present = (answer for answer in self.answers if self.pupils[answer.seat - 1] not in self.absent)
        return () if self.void else tuple(present)

    def answers_to_keep(self, answers: Iterable[Answer], rules: Rules) -> tuple[Answer, ...]:
        """None of a deleted pupil's, and none that these rules cannot have asked for."""
        seats = [seat for seat, pupil in enumerate(self.pupils, 1) if pupil != DELETED]
        return tuple(answer for answer in answers if answer.seat in seats and answer.fits(rules))

    def afresh(self) -> "Game":
        """With a new ticket, so that the table deals again."""
        return Game(ticket=token(), table=self.table, pupils=self.pupils, rules=self.rules, late=self.late)

    def keep(self, result: Result, *, early: bool, by_teacher: bool) -> None:
        """`early` is for one that came before the buzzer, with cards still to play."""
        before = self.earlier or self.result
        if not (before and before.finished):
            self.early = early
        elif by_teacher:
            self.earlier = self.corrected = None
        elif not (self.corrected or self.excuse == "void" or self.early):
            self.earlier = before if _score(before) != _score(result) else None
        self.result = result

    def make_void(self) -> None:
        self.void, self.early, self.earlier = True, False, None

    def accept(self) -> None:
        """The table's word stands."""
        self._decide(None)

    def go_back(self) -> None:
        if not self.earlier:
            raise InputError("That has been settled already.")
        self._decide(self.earlier)

    def correct(self, counts: Counts) -> None:
        if len(counts) != len(self.pupils):
            raise InputError(f"Give a number for each of the {len(self.pupils)} pupils.")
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
        self.corrected, self.absent, self.void, self.early, self.earlier = corrected, (), False, False, None


def had_cards_left(result: Result, rules: Rules) -> bool:
    """Whether only time can have ended it. A result has no cause, since released tables send none."""
    if not (result.finished and rules.kind.has_stacks):
        return False
    if rules.won_cards == "aside":
        return rules.dealt * rules.players - sum(result.counts) >= rules.cards_each * rules.players
    drawn_short = rules.out_of_cards == "draw" and result.winner is None
    return not drawn_short and sum(count >= rules.cards_each for count in result.counts) > 1


def _score(result: Result) -> object:
    return result.finished, result.winner, result.counts
