"""A pupil's answer, as it is sent to the teacher and kept in the register."""

from typing import Annotated, NamedTuple

from pydantic import Field

from referee.games.maths import Maths, Working
from referee.quizzing.quiz import Mark, Verdict
from referee.rules import Rules

_LONGEST = 24
_Value = Annotated[str, Field(pattern=r"^-?[0-9]+(/[1-9][0-9]*)?$", max_length=_LONGEST)]


class Answer(NamedTuple):
    seat: Annotated[int, Field(ge=1, le=3)]
    terms: Annotated[tuple[Annotated[int, Field(ge=-13, le=13)], ...], Field(min_length=1, max_length=3)]
    given: Annotated[tuple[_Value | None, ...], Field(min_length=1, max_length=2)]
    """Such as `-4` or `2/3`. None is "I don't know"."""
    verdict: Verdict

    def fits(self, rules: Rules) -> bool:
        signs_fit = rules.kind.by_colour or min(self.terms) >= 0
        return rules.kind.is_maths and len(self.terms) == rules.cards_each and signs_fit

    def marked(self, game: Maths) -> Mark:
        working = Working(game, self.terms, game.work_out(self.terms))
        return Mark(0, 0, self.seat, working, self.given, self.verdict)


def answer_in(mark: Mark) -> Answer:
    given = tuple(None if value is None else str(value) for value in mark.given)
    return Answer(mark.seat, mark.working.terms, given, mark.verdict)
