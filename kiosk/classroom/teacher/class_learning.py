"""What the answers in the register come to."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from itertools import chain

from kiosk.classroom.teacher.register import Register
from referee.quizzing.learning import Grid, Learner, Learning, grids, learners, learning

PUPILS_A_PAGE = 40


@dataclass(frozen=True, slots=True)
class AnswersPage:
    grids: tuple[Grid, ...]
    unmarked: int
    learners: tuple[Learner, ...]
    """Of this page, each with only the facts that were not right first time."""
    page: int
    pages: list[tuple[str, str]]
    """The first and last name on each."""


def class_learning(register: Register, day: date | None = None) -> Learning:
    """Of one day's rounds, or of all. Pupils come in the list's order, and then any who have left it."""
    marks = register.marks_by_pupil(day)
    return learning((pupil.name, [mark for _, mark in marks[pupil.id]]) for pupil in register.everyone)


def answers_page(register: Register, day: date, page: int) -> AnswersPage:
    """It reads no stored answer. Past the last page it gives the last, as pupils may have been deleted."""
    marks = register.totals.marks_on(day)
    pupils = [
        (pupil.name, marks[pupil.id])
        for pupil in register.everyone
        if any(mark.verdict != "unmarked" for mark in marks.get(pupil.id, ()))
    ]
    pages = [pupils[first : first + PUPILS_A_PAGE] for first in range(0, len(pupils), PUPILS_A_PAGE)]
    page, together = max(0, min(page, len(pages) - 1)), Counter(chain(*marks.values())).items()
    return AnswersPage(
        grids([*together]),
        sum(times for mark, times in together if mark.verdict == "unmarked"),
        learners(pages[page] if pages else (), only_slips=True),
        page,
        [(some[0][0], some[-1][0]) for some in pages],
    )
