"""The class's results as a sheet, and all its work as a workbook."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import get_args

from kiosk.classroom.teacher.games import Outcome
from kiosk.classroom.teacher.register import Register
from kiosk.classroom.teacher.results import Score, scores
from kiosk.storage.answer_sheets import class_sheets, facts_sheet
from kiosk.storage.spreadsheets import Cell, Name, Separator, Sheet, as_csv
from languages import Text, in_context, joined
from referee.quizzing.learning import learning

_FIRST_HEADINGS = (
    in_context("spreadsheet heading", "Round"),
    in_context("spreadsheet heading", "Date"),
    in_context("spreadsheet heading", "Table"),
    in_context("spreadsheet heading", "Pupil"),
    in_context("spreadsheet heading", "Against"),
    in_context("spreadsheet heading", "Result"),
    in_context("spreadsheet heading", "Cards"),
    in_context("spreadsheet heading", "Margin"),
    in_context("spreadsheet heading", "Flips"),
    in_context("spreadsheet heading", "Wars"),
)
_HEADINGS = (
    *_FIRST_HEADINGS,
    in_context("spreadsheet heading", "Rules"),
    in_context("spreadsheet heading", "Corrected"),
)
_OUTCOMES: dict[Outcome, Text] = {
    "won": in_context("result", "won"),
    "drew": in_context("result", "drew"),
    "lost": in_context("result", "lost"),
    "unfinished": in_context("result", "unfinished"),
    "no result": in_context("result", "no result"),
    "void": in_context("result", "void"),
    "absent": in_context("result", "absent"),
    "ended early": in_context("result", "ended early"),
    "to check": in_context("result", "to check"),
    "not played": in_context("result", "not played"),
}
_YES = in_context("was it corrected?", "yes")


def workbook_of(register: Register) -> list[Sheet]:
    marks = register.marks_by_pupil()
    pupils = [(pupil.name, marks[pupil.id]) for pupil in register.everyone]
    return [results_sheet(scores(register)), *(class_sheets(pupils) if any(marks.values()) else ())]


def results_sheet(results: Iterable[Score]) -> Sheet:
    """One row for each pupil in each round."""

    def row(score: Score) -> list[Cell]:
        names = Name(score.pupil), Name(joined(score.opponents, " & "))
        figures = score.cards, score.margin, score.flips, score.wars
        place, corrected = (score.round, score.date, score.table), _YES if score.corrected else ""
        return [*place, *names, _OUTCOMES[score.outcome], *figures, score.rules, corrected]

    return Sheet(Text("Results"), _HEADINGS, list(map(row, results)))


def is_replaceable(path: Path, *, answers: bool = False) -> bool:
    """Whether it is empty, or begins exactly as such a CSV does. One with a column added does not."""
    results = results_sheet(())
    kinds = [facts_sheet(learning(()))] if answers else [results, results._replace(headings=_FIRST_HEADINGS)]
    lines = (as_csv(sheet, mark) for mark in get_args(Separator) for sheet in kinds)
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.readline(1000) in (b"", *lines)
    return False
