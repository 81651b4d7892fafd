"""A sheet of typed cells, and that sheet as CSV for programs."""

import csv
import io
import re
from collections.abc import Sequence
from datetime import date
from typing import Literal, NamedTuple

from languages import Text, verbatim
from languages.text import ENGLISH, Language

Separator = Literal[",", ";"]

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_ASIDE = r"\([^\W\d]+\)"  # such as (deleted), in any language
_NOT_READ_AS_TEXT = re.compile(rf"(?!{_ASIDE})[\W\d_]|(?:true|false)$|{_MONTH}\W*\d", re.IGNORECASE)
# A spreadsheet that expects the other separator begins a new cell here.
_FORMULA_WITHIN = re.compile(r"""([,;][\s"]*)(?=[=+\-@])""")


class Name(NamedTuple):
    """What somebody typed, which may be anything."""

    text: str

    def said_in(self, language: Language) -> str:
        return verbatim(self.text).said_in(language)


class Share(NamedTuple):
    part: int
    whole: int


Cell = Name | Share | str | int | float | date | None


class Sheet(NamedTuple):
    title: Text
    headings: Sequence[Text]
    rows: Sequence[Sequence[Cell]]
    not_in_csv: Sequence[Text] = ()
    """Headings. Programs rely on the places of a CSV's columns."""


def as_csv(sheet: Sheet, separator: Separator = ",", language: Language = ENGLISH) -> bytes:
    """Without the byte order mark, Excel would not expect UTF-8."""

    def said(cell: Cell) -> object:
        if isinstance(cell, Name):
            return _defused(cell.said_in(language))
        return cell.said_in(language) if isinstance(cell, Text) else cell

    columns = [at for at, heading in enumerate(sheet.headings) if heading not in sheet.not_in_csv]
    lines = io.StringIO()
    rows = ([said(row[at]) for at in columns] for row in (sheet.headings, *sheet.rows))
    csv.writer(lines, delimiter=separator).writerows(rows)
    return lines.getvalue().encode("utf-8-sig", "replace")


def _defused(name: str) -> str:
    """An apostrophe stops it from being run as a formula, or turned into a number or a date."""
    name = _FORMULA_WITHIN.sub(r"\1'", name)
    return f"'{name}" if _NOT_READ_AS_TEXT.match(name) else name
