"""The results as CSV."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import get_args

from kiosk.classroom.teacher.results import Score
from kiosk.storage.spreadsheets import FACT_HEADINGS, Separator, as_text, sheet_of

_FIRST_HEADINGS = ("Round", "Date", "Table", "Pupil", "Against", "Result", "Cards", "Margin", "Flips", "Wars")
_HEADINGS = (*_FIRST_HEADINGS, "Rules", "Corrected")


def as_csv(scores: Iterable[Score], separator: Separator = ",") -> bytes:
    """One row for each pupil in each round."""
    rows = (
        [
            number,
            day,
            table,
            as_text(pupil),
            as_text(" & ".join(others)),
            *figures,
            "yes" if corrected else "",
        ]
        for number, day, table, pupil, others, *figures, corrected in scores
    )
    return sheet_of(_HEADINGS, rows, separator)


def is_replaceable(path: Path, *, answers: bool = False) -> bool:
    """Whether it is empty, or begins exactly as such an export does. One with a column added does not."""
    kinds = (FACT_HEADINGS,) if answers else (_HEADINGS, _FIRST_HEADINGS)
    lines = (sheet_of(headings, (), mark) for mark in get_args(Separator) for headings in kinds)
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.readline(1000) in (b"", *lines)
    return False
