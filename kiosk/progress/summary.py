"""All that one child's answers come to. It is folded up answer by answer, so none need be read twice."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Literal, NamedTuple

from referee.quizzing.levels import Form, Sum
from referee.quizzing.quiz import Mark

DAYS_TO_KNOW = 2
RECENT_DAYS = 10
OF_A_TABLE = ("multiplication", "division")

Standing = Literal["known", "getting_there", "coming_back"]


class Learnt(NamedTuple):
    """How one fact stands."""

    slipped: bool = False
    """Whether it was ever not right first time."""
    right_on: tuple[date, ...] = ()
    """The first days on which it has been right first time since any slip."""
    asked: int = 0
    """When it was last answered, counted in the child's answers."""

    @property
    def standing(self) -> Standing:
        if len(self.right_on) >= DAYS_TO_KNOW:
            return "known"
        return "coming_back" if self.slipped else "getting_there"


class Work(NamedTuple):
    kind: str
    form: Form
    table: int | None
    """The second number of a product or a division."""


class Score(NamedTuple):
    tried: int = 0
    right: int = 0


@dataclass(slots=True)
class Effort:
    tried: int = 0
    right: int = 0
    tenths: Counter[int] = field(default_factory=Counter)
    """How many answers took each time, in tenths of a second."""


@dataclass(frozen=True, slots=True)
class Summary:
    answered: int = 0
    facts: Mapping[Sum, Learnt] = field(default_factory=dict)
    recent: Mapping[date, Mapping[Work, Score]] = field(default_factory=dict)
    """The latest days of play, without their warm-ups. In each, the work that was done last comes last."""
    weeks: Mapping[date, Effort] = field(default_factory=dict)
    """By their Mondays."""

    def after(self, answers: Iterable[tuple[date, Mark]]) -> "Summary":
        """With these later answers too, oldest first. This summary stays as it is."""
        answered, facts = self.answered, dict(self.facts)
        days: dict[date, dict[Work, Score]] = {}
        weeks: dict[date, Effort] = {}
        today, week, works = None, Effort(), dict[Work, Score]()
        for day, mark in answers:
            if mark.verdict == "unmarked":
                continue
            if day != today:
                today, monday = day, day - timedelta(day.weekday())
                before = self.weeks.get(monday, Effort())
                week = weeks.setdefault(monday, Effort(before.tried, before.right, before.tenths.copy()))
                works = days.setdefault(day, dict(self.recent.get(day, {})))
            answered += 1
            right, fact = mark.verdict == "right", Sum.of(mark.working)
            facts[fact] = _learnt(facts.get(fact, _NOT_MET), day if right else None, answered)
            week.tried += 1
            week.right += right
            if mark.seconds is not None:
                week.tenths[round(mark.seconds * 10)] += 1
            if mark.flip:  # a warm-up asks only the hardest facts, so it is no fair test of a level
                work = _work(mark)
                tried, good = works.pop(work, (0, 0))
                works[work] = Score(tried + 1, good + right)
        played = {**self.recent, **{day: done for day, done in days.items() if done}}
        recent = {day: played[day] for day in sorted(played)[-RECENT_DAYS:]}
        return Summary(answered, facts, recent, {**self.weeks, **weeks})


Answers = Summary | Iterable[tuple[date, Mark]]
"""One child's, oldest first, or their summary."""

_NOT_MET = Learnt()


def summary_of(answers: Answers) -> Summary:
    return answers if isinstance(answers, Summary) else Summary().after(answers)


def _learnt(before: Learnt, right_on: date | None, asked: int) -> Learnt:
    if right_on is None:
        return Learnt(True, (), asked)
    days = before.right_on
    if len(days) < DAYS_TO_KNOW and right_on not in days:
        days = (*days, right_on)
    return Learnt(before.slipped, days, asked)


def _work(mark: Mark) -> Work:
    kind, terms = mark.working.game.name, mark.working.terms
    return Work(kind, mark.form, terms[1] if kind in OF_A_TABLE and len(terms) == 2 else None)
