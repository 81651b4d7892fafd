"""CSV that Excel opens by a double click, with accents whole and text as text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import Literal

from referee.quizzing.learning import FactTally, Learner, Learning, Tally

Separator = Literal[",", ";"]

TALLY_HEADINGS = ("Tried", "Right first time", "Second try", "Missed")
FACT_HEADINGS = ("Name", "Game", "Fact", *TALLY_HEADINGS, "Given instead")
PUPIL_HEADINGS = ("Name", *TALLY_HEADINGS, "To practise")
_EVERYONE = "(everyone)"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_NOT_READ_AS_TEXT = re.compile(rf"(?!\(deleted\))[\W\d_]|(?:true|false)$|{_MONTH}\W*\d", re.IGNORECASE)
# A spreadsheet that expects the other separator begins a new cell here.
_FORMULA_WITHIN = re.compile(r"""([,;][\s"]*)(?=[=+\-@])""")


def sheet_of(headings: Sequence[str], rows: Iterable[Sequence[object]], separator: Separator) -> bytes:
    """Without the byte order mark, Excel would not expect UTF-8."""
    sheet = io.StringIO()
    csv.writer(sheet, delimiter=separator).writerows([headings, *rows])
    return sheet.getvalue().encode("utf-8-sig", "replace")


def as_text(text: str) -> str:
    """An apostrophe stops it from being run as a formula, or turned into a number or a date."""
    text = _FORMULA_WITHIN.sub(r"\1'", text)
    return f"'{text}" if _NOT_READ_AS_TEXT.match(text) else text


def facts_sheet(learning: Learning, separator: Separator = ",") -> bytes:
    """A row for each fact that anyone tried, the hardest first, and then the same for each child."""

    def row(name: str, fact: FactTally) -> list[object]:
        return [name, fact.game, as_text(fact.fact), *_figures(fact.tally), as_text(" | ".join(fact.said))]

    rows = [row(_EVERYONE, fact) for fact in learning.facts]
    rows += [row(as_text(child.name), fact) for child in learning.learners for fact in child.facts]
    return sheet_of(FACT_HEADINGS, rows, separator)


def tallies_sheet(learning: Learning, separator: Separator = ",") -> bytes:
    """A row for each child."""

    def row(child: Learner) -> list[object]:
        to_practise = " | ".join(fact.fact for fact in child.facts if fact.tally.slips)
        return [as_text(child.name), *_figures(child.tally), as_text(to_practise)]

    return sheet_of(PUPIL_HEADINGS, map(row, learning.learners), separator)


def _figures(tally: Tally) -> tuple[int, ...]:
    return tally.tried, tally.right, tally.second_try, tally.missed
