"""The results as CSV that Excel opens by a double click, with accents whole and names as text."""

import csv
import io
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Literal, get_args

from kiosk.classroom.teacher.results import Score

Separator = Literal[",", ";"]

_RELEASED = ("Round", "Date", "Table", "Pupil", "Against", "Result", "Cards", "Margin", "Flips", "Wars")
_HEADINGS = (*_RELEASED, "Rules", "Corrected")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_NOT_READ_AS_TEXT = re.compile(rf"(?!\(deleted\))[\W\d_]|(?:true|false)$|{_MONTH}\W*\d", re.IGNORECASE)
# A spreadsheet that expects the other separator begins a new cell here.
_FORMULA_WITHIN = re.compile(r"""([,;][\s"]*)(?=[=+\-@])""")


def as_csv(scores: Iterable[Score], separator: Separator = ",") -> bytes:
    """One row for each pupil in each round. Without the byte order mark, Excel would not expect UTF-8."""
    sheet = io.StringIO()
    writer = csv.writer(sheet, delimiter=separator)
    writer.writerow(_HEADINGS)
    for number, day, table, pupil, opponents, *figures, corrected in scores:
        names = _text(pupil), _text(" & ".join(opponents))
        writer.writerow([number, day, table, *names, *figures, "yes" if corrected else ""])
    return sheet.getvalue().encode("utf-8-sig")


def is_replaceable(path: Path) -> bool:
    """Whether it is empty, or begins exactly as an export does. One with a column added does not."""
    lines = (mark.join(headings) for mark in get_args(Separator) for headings in (_HEADINGS, _RELEASED))
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.readline(1000) in (b"", *(f"{line}\r\n".encode("utf-8-sig") for line in lines))
    return False


def _text(name: str) -> str:
    """An apostrophe stops a name from being run as a formula, or turned into a number or a date."""
    name = _FORMULA_WITHIN.sub(r"\1'", name)
    return f"'{name}" if _NOT_READ_AS_TEXT.match(name) else name
