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

    @property
    def standing(self) -> Standing:
        if len(self.right_on) >= DAYS_TO_KNOW:
            return "known"
        return "coming_back" if self.slipped else "getting_there"

    def right(self, day: date) -> "Learnt":
        is_news = len(self.right_on) < DAYS_TO_KNOW and day not in self.right_on
        return Learnt(self.slipped, (*self.right_on, day)) if is_news else self


class Work(NamedTuple):
    kind: str
    terms: int
    """How many numbers each question has."""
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
    known: int = 0
    """How many of the facts."""
    coming_back: Mapping[Sum, date | None] = field(default_factory=dict)
    """With any day on which each has since been right. The one that was asked longest ago comes first."""
    recent: Mapping[date, Mapping[Work, Score]] = field(default_factory=dict)
    """The latest days of play, without their warm-ups. In each, the work that was done last comes last."""
    weeks: Mapping[date, Effort] = field(default_factory=dict)
    """By their Mondays."""

    def after(self, answers: Iterable[tuple[date, Mark]]) -> "Summary":
        """With these later answers too, oldest first. This summary stays as it is."""
        answered, known = self.answered, self.known
        facts, coming_back = dict(self.facts), dict(self.coming_back)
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
            was = facts.get(fact, _NOT_MET)
            facts[fact] = now = was.right(day) if right else _SLIPPED
            known += (now.standing == "known") - (was.standing == "known")
            coming_back.pop(fact, None)
            if now.standing == "coming_back":
                coming_back[fact] = day if right else None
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
        return Summary(answered, facts, known, coming_back, recent, {**self.weeks, **weeks})


Answers = Summary | Iterable[tuple[date, Mark]]
"""One child's, oldest first, or their summary."""

_NOT_MET, _SLIPPED = Learnt(), Learnt(slipped=True)


def summary_of(answers: Answers) -> Summary:
    return answers if isinstance(answers, Summary) else Summary().after(answers)


def _work(mark: Mark) -> Work:
    kind, terms = mark.working.game.name, mark.working.terms
    return Work(kind, len(terms), mark.form, terms[1] if kind in OF_A_TABLE and len(terms) == 2 else None)
