"""CSV that Excel opens by a double click, with accents whole and text as text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import Literal

from languages import Text, in_context, joined, verbatim
from languages.text import ENGLISH, Language
from referee.quizzing.learning import FactTally, Learner, Learning, Tally

Separator = Literal[",", ";"]

_NAME = in_context("spreadsheet heading", "Name")
TALLY_HEADINGS = (
    in_context("spreadsheet heading", "Tried"),
    in_context("spreadsheet heading", "Right first time"),
    in_context("spreadsheet heading", "Second try"),
    in_context("spreadsheet heading", "Missed"),
)
FACT_HEADINGS = (
    _NAME,
    in_context("spreadsheet heading", "Game"),
    in_context("spreadsheet heading", "Fact"),
    *TALLY_HEADINGS,
    in_context("spreadsheet heading", "Given instead"),
)
PUPIL_HEADINGS = (_NAME, *TALLY_HEADINGS, in_context("spreadsheet heading", "To practise"))
_EVERYONE = Text("(everyone)")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_ASIDE = r"\([^\W\d]+\)"  # such as (deleted), in any language
_NOT_READ_AS_TEXT = re.compile(rf"(?!{_ASIDE})[\W\d_]|(?:true|false)$|{_MONTH}\W*\d", re.IGNORECASE)
# A spreadsheet that expects the other separator begins a new cell here.
_FORMULA_WITHIN = re.compile(r"""([,;][\s"]*)(?=[=+\-@])""")


def sheet_of(
    headings: Sequence[str],
    rows: Iterable[Sequence[object]],
    separator: Separator,
    language: Language = ENGLISH,
) -> bytes:
    """Without the byte order mark, Excel would not expect UTF-8."""
    sheet = io.StringIO()
    said = (
        [cell.said_in(language) if isinstance(cell, Text) else cell for cell in row]
        for row in (headings, *rows)
    )
    csv.writer(sheet, delimiter=separator).writerows(said)
    return sheet.getvalue().encode("utf-8-sig", "replace")


def as_text(text: str, language: Language = ENGLISH) -> str:
    """An apostrophe stops it from being run as a formula, or turned into a number or a date."""
    text = _FORMULA_WITHIN.sub(r"\1'", verbatim(text).said_in(language))
    return f"'{text}" if _NOT_READ_AS_TEXT.match(text) else text


def facts_sheet(learning: Learning, separator: Separator = ",", language: Language = ENGLISH) -> bytes:
    """A row for each fact that anyone tried, the hardest first, and then the same for each child."""

    def row(name: str, fact: FactTally) -> list[object]:
        given = as_text(joined(fact.said, " | "), language)
        return [name, fact.game, as_text(fact.fact, language), *_figures(fact.tally), given]

    rows = [row(_EVERYONE, fact) for fact in learning.facts]
    rows += [row(as_text(child.name, language), fact) for child in learning.learners for fact in child.facts]
    return sheet_of(FACT_HEADINGS, rows, separator, language)


def tallies_sheet(learning: Learning, separator: Separator = ",", language: Language = ENGLISH) -> bytes:
    """A row for each child."""

    def row(child: Learner) -> list[object]:
        to_practise = joined((fact.fact for fact in child.facts if fact.tally.slips), " | ")
        return [as_text(child.name, language), *_figures(child.tally), as_text(to_practise, language)]

    return sheet_of(PUPIL_HEADINGS, map(row, learning.learners), separator, language)


def _figures(tally: Tally) -> tuple[int, ...]:
    return tally.tried, tally.right, tally.second_try, tally.missed
