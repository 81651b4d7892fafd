"""The figures of one child or of a class, week by week."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import accumulate

from kiosk.progress.grids import KnownGrid, known_grids
from kiosk.progress.summary import Answers, Effort, summary_of

MOST_WEEKS = 53


@dataclass(frozen=True, slots=True)
class Week:
    monday: date
    tried: int
    right: int
    """First time."""
    seconds: float | None
    """The median time to answer. None if no answer was timed."""


@dataclass(frozen=True, slots=True)
class Progress:
    children: int
    tried: int
    """In all, even before the weeks that are shown."""
    right: int
    weeks: tuple[Week, ...]
    """From the first answer to the last, with the empty weeks between, but no more than the latest year."""
    grids: tuple[KnownGrid, ...]


def progress_of(*children: Answers) -> Progress:
    """Of one child, or of several together."""
    summaries = [summary_of(answers) for answers in children]
    efforts: dict[date, list[Effort]] = {}
    for summary in summaries:
        for monday, effort in summary.weeks.items():
            efforts.setdefault(monday, []).append(effort)
    span = min((max(efforts) - min(efforts)).days // 7 + 1, MOST_WEEKS) if efforts else 0
    mondays = (max(efforts) - timedelta(weeks=back) for back in reversed(range(span)))
    return Progress(
        len(summaries),
        sum(summary.answered for summary in summaries),
        sum(effort.right for week in efforts.values() for effort in week),
        tuple(_week(monday, efforts.get(monday, ())) for monday in mondays),
        known_grids(summaries),
    )


def latest_week(answers: Answers) -> Week | None:
    """The last in which this child answered."""
    weeks = summary_of(answers).weeks
    return _week(max(weeks), [weeks[max(weeks)]]) if weeks else None


def every_week(answers: Answers) -> list[Week]:
    """Those with answers, the oldest first."""
    return [_week(monday, [effort]) for monday, effort in sorted(summary_of(answers).weeks.items())]


def _week(monday: date, efforts: Sequence[Effort]) -> Week:
    tenths: dict[int, int] = defaultdict(int)  # a Counter's `update` takes twice as long
    for effort in efforts:
        for tenth, answers in effort.tenths.items():
            tenths[tenth] += answers
    tried, right = sum(one.tried for one in efforts), sum(one.right for one in efforts)
    return Week(monday, tried, right, _median(tenths) / 10 if tenths else None)


def _median(counts: dict[int, int]) -> float:
    values = sorted(counts)
    up_to = list(accumulate(counts[value] for value in values))
    low, high = (values[bisect_right(up_to, place)] for place in ((up_to[-1] - 1) // 2, up_to[-1] // 2))
    return (low + high) / 2
