"""When a child is ready to move up. It only suggests: the teacher or parent decides."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from kiosk.progress.summary import Answers, Score, Summary, Work, summary_of
from referee.quizzing.levels import FORMS, TABLES, Form, Level

TABLE_ORDER = (2, 5, 10, 3, 4, 8, 6, 7, 9, 11, 12)
"""As English schools teach them, from Year 2 to Year 4."""


class Bar(NamedTuple):
    answers: int
    percent: int


_TYPED = Bar(20, 90)
_PICKED = Bar(30, 95)
"""One guess in three is right, so picks must show more."""
_PICKS: tuple[Form, ...] = ("counting", "choices")
_ENOUGH = 5
"""Answers on each of two days, and in each of the tables."""
_MOST_TABLES = 3
"""More than these are taken for the luck of the cards, where the rules chose."""
_HARDEST_FORM: dict[tuple[str, int], Form] = {
    ("addition", 2): "missing",
    ("subtraction", 2): "missing",
    ("integer", 2): "missing",
    ("multiplication", 2): "division",
}
"""By the kind of fact and its number of terms. The others end at the keypad."""

_Day = dict[int | None, Score]


def suggestion(level: Level, answers: Answers) -> Level | None:
    """The next form or the next times table, once the child's latest work at this level is good enough."""
    summary = summary_of(answers)
    if not (last := latest_work(summary, level.form)):
        return None
    days: Iterable[_Day] = _days_of(summary, last)
    tables = level.tables if last.table else ()
    if tables:
        days = ({table: day[table] for table in tables if table in day} for day in days)
    elif tables := tables_practised(summary, last):
        days = (day for day in days if day.keys() <= set(tables))
    if not _is_ready(days, tables, _PICKED if last.form in _PICKS else _TYPED):
        return None
    later = TABLE_ORDER[max(map(TABLE_ORDER.index, tables)) + 1 :] if tables else ()
    if later and last.form not in _PICKS:
        return replace(level, tables=tuple(sorted((*tables, later[0]))) if len(tables) > 1 else later[:1])
    harder = FORMS[FORMS.index(last.form) + 1 : FORMS.index(_HARDEST_FORM.get(last[:2], "keypad")) + 1]
    return replace(level, form=harder[0]) if harder else None


def latest_work(summary: Summary, form: Form | None = None) -> Work | None:
    works = (work for day in reversed([*summary.recent.values()]) for work in reversed([*day]))
    return next((work for work in works if form in (None, work.form)), None)


def tables_practised(summary: Summary, like: Work) -> tuple[int, ...]:
    """On the last day of such work. There are none if the cards chose both numbers."""
    met = next(_days_of(summary, like))
    tables = tuple(table for table in TABLES if table in met)
    return tables if len(tables) == len(met) <= _MOST_TABLES else ()


def _days_of(summary: Summary, like: Work) -> Iterator[_Day]:
    """The scores in each table, the latest day first."""
    for day in reversed([*summary.recent.values()]):
        if scores := {work.table: score for work, score in day.items() if work[:3] == like[:3]}:
            yield scores


def _is_ready(days: Iterable[_Day], tables: tuple[int, ...], bar: Bar) -> bool:
    """Whole days are taken, from the latest back, until they hold enough answers to go by."""
    tried = right = full_days = 0
    in_table = dict.fromkeys(tables, 0)
    for day in days:
        before = tried
        for table, score in day.items():
            tried, right = tried + score.tried, right + score.right
            if table in in_table:
                in_table[table] += score.tried
        full_days += tried - before >= _ENOUGH
        if full_days >= 2 and tried >= bar.answers and all(some >= _ENOUGH for some in in_table.values()):
            return 100 * right >= bar.percent * tried
    return False
