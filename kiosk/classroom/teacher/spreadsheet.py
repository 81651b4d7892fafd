"""The results as CSV."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import get_args

from kiosk.classroom.teacher.results import Outcome, Score
from kiosk.storage.spreadsheets import FACT_HEADINGS, Separator, as_text, sheet_of
from languages import Text, in_context, joined
from languages.text import ENGLISH, Language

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


def as_csv(scores: Iterable[Score], separator: Separator = ",", language: Language = ENGLISH) -> bytes:
    """One row for each pupil in each round."""

    def row(score: Score) -> list[object]:
        names = as_text(score.pupil, language), as_text(joined(score.opponents, " & "), language)
        figures = score.cards, score.margin, score.flips, score.wars
        place, corrected = (score.round, score.date, score.table), _YES if score.corrected else ""
        return [*place, *names, _OUTCOMES[score.outcome], *figures, score.rules, corrected]

    return sheet_of(_HEADINGS, map(row, scores), separator, language)


def is_replaceable(path: Path, *, answers: bool = False) -> bool:
    """Whether it is empty, or begins exactly as such an export does. One with a column added does not."""
    kinds = (FACT_HEADINGS,) if answers else (_HEADINGS, _FIRST_HEADINGS)
    lines = (sheet_of(headings, (), mark) for mark in get_args(Separator) for headings in kinds)
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.readline(1000) in (b"", *lines)
    return False
