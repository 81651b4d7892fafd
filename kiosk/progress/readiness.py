"""When a child is ready to move up. It only suggests: the teacher or parent decides."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from kiosk.progress.summary import Answers, Summary, Work, summary_of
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
_HARDEST_FORM: dict[str, Form] = {
    "addition": "missing",
    "subtraction": "missing",
    "integer": "missing",
    "multiplication": "division",
}


def suggestion(level: Level, answers: Answers) -> Level | None:
    """The next form or the next times table, once the child's latest work at this level is good enough."""
    summary = summary_of(answers)
    at_level = [work for day in summary.recent.values() for work in day if level.form in (None, work.form)]
    if not at_level:
        return None
    last = at_level[-1]

    def alike(work: Work) -> bool:
        return (work.kind, work.form) == (last.kind, last.form)

    tables = (level.tables or _tables_in(summary, alike)) if last.table else ()
    if not _is_ready(summary, alike, tables, _PICKED if last.form in _PICKS else _TYPED):
        return None
    if tables and last.form not in _PICKS:
        for table in TABLE_ORDER[max(map(TABLE_ORDER.index, tables)) + 1 :]:
            return replace(level, tables=tuple(sorted((*tables, table))) if len(tables) > 1 else (table,))
    harder = FORMS[FORMS.index(last.form) + 1 : FORMS.index(_HARDEST_FORM.get(last.kind, "keypad")) + 1]
    return replace(level, form=harder[0]) if harder else None


def _tables_in(summary: Summary, alike: Callable[[Work], bool]) -> tuple[int, ...]:
    """Those that the rules chose, on the last day of such work."""
    days = ({work.table or 0 for work in day if alike(work)} for day in reversed([*summary.recent.values()]))
    tables = next(filter(None, days))
    return tuple(sorted(tables)) if len(tables) <= _MOST_TABLES and tables <= set(TABLES) else ()


def _is_ready(summary: Summary, alike: Callable[[Work], bool], tables: tuple[int, ...], bar: Bar) -> bool:
    """Whole days are taken, from the latest back, until they hold enough answers to go by."""
    tried, right, days = Counter[int | None](), 0, 0
    for day in reversed([*summary.recent.values()]):
        before = tried.total()
        for work, score in day.items():
            if alike(work) and (not tables or work.table in tables):
                tried[work.table] += score.tried
                right += score.right
        days += tried.total() - before >= _ENOUGH
        if days >= 2 and tried.total() >= bar.answers and all(tried[one] >= _ENOUGH for one in tables):
            return 100 * right >= bar.percent * tried.total()
    return False
