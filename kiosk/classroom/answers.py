"""A pupil's answer, as it is sent to the teacher and kept in the register."""

from typing import Annotated, NamedTuple

from pydantic import Field

from referee.games.maths import SUMS
from referee.quizzing.levels import Form, Sum
from referee.quizzing.quiz import Mark, Verdict
from referee.rules import Rules

_LONGEST = 24
_MOST_TERMS = 4
_TERMS = range(-13, 13**3 + 1)
"""From a red king to the product of three kings, which a division undoes."""
_MOST_SECONDS = 24 * 60 * 60
_Value = Annotated[str, Field(pattern=r"^-?[0-9]+(/[1-9][0-9]*|\.[0-9]+)?$", max_length=_LONGEST)]
_Term = Annotated[int, Field(ge=_TERMS[0], le=_TERMS[-1])]


class Answer(NamedTuple):
    seat: Annotated[int, Field(ge=1, le=3)]
    terms: Annotated[tuple[_Term, ...], Field(min_length=1, max_length=_MOST_TERMS)]
    given: Annotated[tuple[_Value | None, ...], Field(min_length=1, max_length=2)]
    """Such as `-4`, `2/3` or `8.2`. None is "I don't know"."""
    verdict: Verdict
    game: Annotated[str, Field(max_length=_LONGEST)] = ""
    """The kind of fact, a key of `SUMS`. Registers up to version 5 have none of these last four."""
    form: Form = "keypad"
    seconds: Annotated[float, Field(ge=0, le=_MOST_SECONDS)] | None = None
    warm_up: bool = False

    def completed(self, rules: Rules) -> "Answer":
        """One that was stored with no kind of fact was asked as its game's rules say."""
        if self.game:
            return self
        return self._replace(game=rules.game, form="choices" if rules.answers == "choices" else "keypad")

    def fits(self, rules: Rules) -> bool:
        """Only one that does can be `marked`. A level or a warm-up may ask another game's facts."""
        return rules.kind.is_maths and is_a_fact(Sum(self.game, self.terms))

    def marked(self) -> Mark:
        """Its flip says only whether it was a warm-up."""
        given = tuple(int(one) if one and one.lstrip("-").isdigit() else one for one in self.given)
        working, flip = Sum(self.game, self.terms).working, 0 if self.warm_up else 1
        return Mark(1, flip, self.seat, working, given, self.verdict, self.form, self.seconds)


def answer_in(mark: Mark) -> Answer:
    given = tuple(None if value is None else str(value) for value in mark.given)
    seconds = None if mark.seconds is None else round(min(mark.seconds, _MOST_SECONDS), 2)
    game, terms = mark.working.game.name, mark.working.terms
    return Answer(mark.seat, terms, given, mark.verdict, game, mark.form, seconds, mark.flip == 0)


def is_a_fact(fact: Sum) -> bool:
    """Whether it can be worked out, written and asked again."""
    return fact.game in SUMS and SUMS[fact.game].could_ask(fact.terms)
