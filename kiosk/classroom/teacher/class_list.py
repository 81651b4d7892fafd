"""Which cells of a class list are names.

The guess is the columns that are headed as names, or else the first column of words. The teacher sees it as
ticks on a table, and can change them.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kiosk.classroom.teacher.list_cells import Row, cells_of, plain
from kiosk.errors import InputError
from referee.formats.record import LONGEST_NAME

MOST_BYTES = 256 * 1024
MOST_PUPILS = 1000

# Headings, without their accents and spaces, in the order in which their parts of a name are said.
_WHOSE = "(?:(?:student|pupil|child|learner|legal|preferred|full|display)s?)*"
_HEADINGS = {
    "given": f"{_WHOSE}(first|given|fore|christian)(names?)?|prenoms?|vornamen?|rufname|voornaam|roepnaam"
    "|nombres?|nome|imie|jmeno|fornamn|fornavn|имя",
    "particle": "tussenvoegsels?|voorvoegsels?",
    "whole": f"{_WHOSE}names?|nameof(student|pupil|child)|nom|nometprenom|nomprenom|nomdeleleve|namen|naam"
    "|namn|navn|фио",
    "family": f"{_WHOSE}(last|family|sur)(name)?|nomdefamille|nachname|familienname|achternaam|apellidos?"
    "|cognome|sobrenome|apelido|nazwisko|prijmeni|efternamn|efternavn|фамилия",
    "pupil": "students?|pupils?|children|learners?|eleves?|schuler(in|innen)?|leerling(en)?|alumn[oa]s?"
    "|alunos?|ученик|ученица",
}
_NUMBERING = re.compile(r"^(\d{1,4}\s*[.):]\s*|\d{1,4}\s+(-\s+)?|[-*•–]\s+)(?=[^\W\d])")
_LABEL = re.compile(r":|^#|^[\W\d]*$|^(class|year|grade|total)\b(.*\d|$)", re.IGNORECASE)


class ClassList(NamedTuple):
    names: list[str]
    left_out: list[str]
    """Lines that were taken for a title, a heading or a total."""


class Ticks(NamedTuple):
    columns: Sequence[int]
    """In the order in which they are joined."""
    rows: Sequence[int]
    each: bool
    """Each ticked cell is a pupil. Otherwise a row's cells are joined into one name."""


def read_class_list(text: str) -> ClassList:
    """Where there is nobody to check the guess, so a doubt is an error."""
    cells = cells_of(text)
    ticks, doubt = guess(cells)
    if doubt:
        raise InputError(f"{doubt} Choose on the teacher's page, or give one column headed Name.")
    found = names_by_row(cells, ticks)
    if not any(found):
        raise InputError("I found no names in that. Give one name a line, or a column headed Name.")
    left_out = [
        ", ".join(filter(None, row))[:80] for row, names in zip(cells, found, strict=True) if not names
    ]
    return ClassList(checked_names(name for names in found for name in names), left_out)


def guess(cells: Sequence[Row], each: bool | None = None) -> tuple[Ticks, str | None]:
    """The likeliest ticks, and what else the list could mean. `each` is the teacher's choice, if made."""
    heading = _heading(cells)
    titles = [""] * len(cells[0]) if heading is None else cells[heading]
    body = {at: row for at, row in enumerate(cells) if heading is None or (at > heading and row != titles)}
    words = [at for at in range(len(titles)) if _holds_words([row[at] for row in body.values()])] or [0]
    named = _named_columns(titles)
    distinct = [at for at in named if titles.index(titles[at]) == at]  # lists may stand side by side
    if each is None:
        each = len(distinct) == 1 < len(named) or (len(cells) == 1 and len(words) > 2)
    columns = (named or words) if each else (distinct or words[:1])
    rows = [at for at, row in body.items() if any(_is_name(row[column]) for column in columns)]
    # What stands in a column with no heading may be more pupils, the rest of a name, or a private note.
    unsure = [at for at in (*words, *named) if at not in columns and (at in named or not titles[at])]
    other = next((cells[at][column] for column in unsure for at in body if cells[at][column]), None)
    doubt = other and f'I cannot tell whether "{other[:40]}" is a pupil, part of a name, or neither.'
    return Ticks(columns, rows, each), doubt


def names_by_row(cells: Sequence[Row], ticks: Ticks) -> list[list[str]]:
    found, ticked = [], set(ticks.rows)
    for at, row in enumerate(cells):
        parts = [_NUMBERING.sub("", row[column]) for column in ticks.columns if column < len(row)]
        parts = list(filter(None, parts)) if at in ticked else []
        found.append(parts if ticks.each or not parts else [" ".join(parts)])
    return found


def checked_names(typed: Iterable[str]) -> list[str]:
    """Tidied, and with a number for a second pupil of the same name."""
    names: dict[str, str] = {}
    for name in filter(None, map(plain, typed)):
        if len(name) > LONGEST_NAME:
            raise InputError(f'"{name[:30]}…" is longer than a name\'s {LONGEST_NAME} letters. Shorten it.')
        if len(names) == MOST_PUPILS:
            raise InputError(f"A class is at most {MOST_PUPILS} pupils. Is it the right list?")
        unique, number = name, 1
        while unique.casefold() in names:
            number += 1
            unique = f"{name[: LONGEST_NAME - 7]} ({number})"
        names[unique.casefold()] = unique
    return list(names.values())


def _heading(cells: Sequence[Row]) -> int | None:
    """Of the rows that name most columns, the last: one above it is a form, such as "Name: Mrs Smith"."""

    def headed(row: Row) -> int:
        # A word that other rows have in its column, such as "Student", is no heading.
        return sum(all(other[at] != row[at] or other == row for other in cells) for at in _named_columns(row))

    most, last = max((headed(row), at) for at, row in enumerate(cells[:30]))
    return cells.index(cells[last]) if most else None


def _named_columns(row: Row) -> list[int]:
    """Those that a heading row calls names. "Preferred name" beside "Name" is no part of it."""
    words = ["".join(filter(str.isalnum, unicodedata.normalize("NFD", cell.casefold()))) for cell in row]
    given, particle, whole, family, pupil = (
        [at for at, word in enumerate(words) if re.fullmatch(pattern, word)] for pattern in _HEADINGS.values()
    )
    # Beside "Vorname" or "Prénom", a plain "Name" or "Nom" is the family's. "Student" may head the numbers.
    bare = [at for at in whole if words[at] in ("name", "nom", "naam")]
    parts = (given, particle, family or bare) if given else (whole or pupil, family)
    return [at for part in parts for at in part if words[at] == words[part[0]]]


def _holds_words(column: Sequence[str]) -> bool:
    filled = [_NUMBERING.sub("", cell) for cell in column if cell]
    return 2 * sum(bool(re.search(r"[^\W\d]{2}", cell)) and "@" not in cell for cell in filled) > len(filled)


def _is_name(cell: str) -> bool:
    return not _LABEL.search(_NUMBERING.sub("", cell))
