"""Before the first flip, each child is asked some facts that they have missed, at their own pace."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from languages import Text
from referee.cards import Value
from referee.games.showdown import PlayError
from referee.quizzing.levels import MOST_IN_A_WARM_UP, Child
from referee.quizzing.problems import Problem, problem_again
from referee.quizzing.quiz import Mark, as_given, is_right
from referee.rules import Rules
from referee.rulings import Seats


@dataclass(frozen=True, slots=True)
class WarmUp:
    asked: Mapping[int, tuple[Problem, ...]]
    """All that each seat is asked, in order."""
    done: Mapping[int, int] = field(default_factory=dict)
    missed: Mapping[int, Mark] = field(default_factory=dict)
    """Those who are looking at the right answer, until they go on."""

    @property
    def problems(self) -> dict[int, Problem]:
        """The one that each is at. A seat that has finished has none."""
        return {seat: some[at] for seat, some in self.asked.items() if (at := self.place(seat)) < len(some)}

    @property
    def waiting(self) -> Seats:
        return tuple(seat for seat in self.problems if seat not in self.missed)

    def place(self, seat: int) -> int:
        """How many this seat has finished."""
        return self.done.get(seat, 0)

    def tried(self, seat: int, value: Value | str | None, seconds: float | None) -> tuple["WarmUp", Mark]:
        if seat in self.missed:
            raise PlayError(Text("That answer is in already."))
        if seat not in self.problems:
            raise PlayError(Text("That seat has nothing to answer."))
        problem, given = self.problems[seat], as_given(value)
        mark = Mark(1, 0, seat, problem.working, (given,), "right", problem.form, seconds, problem.gap)
        if is_right(given, problem.answer):
            return self._moved_on(seat), mark
        mark = mark._replace(verdict="missed")
        return replace(self, missed={**self.missed, seat: mark}), mark

    def went_on(self, seat: int) -> "WarmUp":
        if seat not in self.missed:
            raise PlayError(Text("That seat has nothing to answer."))
        return self._moved_on(seat)

    def _moved_on(self, seat: int) -> "WarmUp":
        missed = {other: mark for other, mark in self.missed.items() if other != seat}
        return WarmUp(self.asked, {**self.done, seat: self.place(seat) + 1}, missed)


def warm_up_for(rules: Rules, children: Sequence[Child], seed: int) -> dict[int, tuple[Problem, ...]]:
    """Empty if nobody has anything to be asked, or the game takes no answers."""
    if not rules.kind.is_maths or rules.answers == "none":
        return {}
    return {
        seat: tuple(
            problem_again(rules, child.level, missed, f"{seed} {child.id} {seat} {missed}")
            for missed in child.warm_up[:MOST_IN_A_WARM_UP]
        )
        for seat, child in enumerate(children, 1)
        if child.warm_up and seat in rules.people
    }


def warmed_up(children: Sequence[Child]) -> tuple[Child, ...]:
    return tuple(replace(child, warm_up=()) for child in children)
