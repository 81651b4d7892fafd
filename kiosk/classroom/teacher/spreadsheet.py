"""The results as CSV."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import get_args

from kiosk.classroom.teacher.games import DELETED, DELETED_LABEL
from kiosk.classroom.teacher.results import Outcome, Score
from kiosk.storage.spreadsheets import FACT_HEADINGS, Separator, as_text, sheet_of
from languages import Text, in_context
from languages.text import ENGLISH, Language

_FIRST_HEADINGS = (
    in_context("column", "Round"),
    in_context("column", "Date"),
    in_context("column", "Table"),
    in_context("column", "Pupil"),
    in_context("column", "Against"),
    in_context("column", "Result"),
    in_context("column", "Cards"),
    in_context("column", "Margin"),
    in_context("column", "Flips"),
    in_context("column", "Wars"),
)
_HEADINGS = (*_FIRST_HEADINGS, in_context("column", "Rules"), in_context("column", "Corrected"))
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

    def names(*pupils: str) -> str:
        return as_text(" & ".join(pupils)).replace(DELETED, DELETED_LABEL.said_in(language))

    def row(score: Score) -> list[object]:
        return [
            *(score.round, score.date, score.table, names(score.pupil), names(*score.opponents)),
            _OUTCOMES[score.outcome].said_in(language),
            *(score.cards, score.margin, score.flips, score.wars),
            score.rules.said_in(language),
            _YES.said_in(language) if score.corrected else "",
        ]

    return sheet_of([heading.said_in(language) for heading in _HEADINGS], map(row, scores), separator)


def is_replaceable(path: Path, *, answers: bool = False) -> bool:
    """Whether it is empty, or begins exactly as such an export does. One with a column added does not."""
    kinds = (FACT_HEADINGS,) if answers else (_HEADINGS, _FIRST_HEADINGS)
    lines = (sheet_of(headings, (), mark) for mark in get_args(Separator) for headings in kinds)
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.readline(1000) in (b"", *lines)
    return False
