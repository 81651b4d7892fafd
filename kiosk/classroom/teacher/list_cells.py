"""A class list's text or sheet, as a grid of plain cells."""

import csv
import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from kiosk.errors import InputError
from kiosk.storage.workbooks import Sheet
from languages import Text

Row = list[str]

NO_NAMES = Text("I found no names in that. Give one name a line, or a column headed Name.")
_MOST_ROWS, _MOST_COLUMNS = 1100, 50
_OPEN_QUOTE = Text("That list has a quotation mark that is never closed. Take it out, or close it.")
_BLANK = ("n/a", "N/A", "#N/A", "null", "NULL", "-")
_ADDRESS = r" ?<[^<>\s@]+@[^<>\s]+>"


class Grid(NamedTuple):
    cells: list[Row]
    """No row or column is empty, and every row is as long as the others."""
    hidden_rows: set[int]
    hidden_columns: set[int]
    struck_rows: set[int]
    bold_rows: set[int]
    after_gap: set[int]
    """The rows that have an empty one above them."""


def grid_of(sheet: Sheet) -> Grid:
    texts = {(at, column): text for at, row in sheet.rows.items() for column, text in enumerate(row) if text}
    filled = {place: cell for place, text in (texts | sheet.formulas).items() if (cell := _cell(text))}
    rows, columns = (sorted({place[axis] for place in filled}) for axis in (0, 1))
    if not rows:
        raise InputError(NO_NAMES)
    if len(rows) > _MOST_ROWS or len(columns) > _MOST_COLUMNS:
        raise InputError(
            Text(
                "A list is at most {rows} rows of {columns} columns. Copy just the names.",
                rows=_MOST_ROWS,
                columns=_MOST_COLUMNS,
            )
        )

    def renumbered(some: set[int], kept: list[int]) -> set[int]:
        return {new for new, old in enumerate(kept) if old in some}

    return Grid(
        [[filled.get((row, column), "") for column in columns] for row in rows],
        renumbered(sheet.hidden_rows, rows),
        renumbered(sheet.hidden_columns, columns),
        renumbered(sheet.struck_rows, rows),
        renumbered(sheet.bold_rows, rows),
        {at for at in range(1, len(rows)) if rows[at] > rows[at - 1] + 1},
    )


def sheet_of(text: str) -> Sheet:
    # An email's "To" line has a pupil before each address.
    text = re.sub(rf"({_ADDRESS})[;,] *(?=[^\t\r\n<]+{_ADDRESS})", r"\1\n", text.replace("\ufeff", ""))
    lines = re.sub(rf"(?<=[^\s,;|]){_ADDRESS}", "", text.replace("\r\r\n", "\n")).splitlines()
    told = re.fullmatch(r'"?sep=(.)"?\W*', lines[0], re.IGNORECASE) if lines else None
    lines = lines[bool(told) :]
    if max(map(len, lines), default=0) > csv.field_size_limit():
        raise InputError(Text("That has a line far too long for a class list. Is it the right file?"))
    try:
        tables = [_split(lines, separator) for separator in (told[1] if told else "\t;|,")]
        # Columns that were copied from a printed page are kept apart by spaces.
        tables.append(_split([re.sub(" {3,}", "\t", line.strip()) for line in lines], "\t"))
    except (csv.Error, ValueError) as error:
        raise InputError(_OPEN_QUOTE) from error
    if sum(line.count('"') for line in lines) % 2 and any(re.search('(^|[,;\t|])"', line) for line in lines):
        raise InputError(_OPEN_QUOTE)
    # The separator is the one that splits most rows. "Lovelace, Ada;3B" is why a comma loses a tie.
    rows = max(tables, key=lambda rows: sum(len(row) > 1 for row in rows.values()))
    if len(rows) == 1 and len(line := list(filter(None, *rows.values()))) > 2:  # names along one line
        rows = {at: [cell] for at, cell in enumerate(line)}
    return Sheet(rows)


def row_text(row: Row) -> str:
    return ", ".join(filter(None, row))[:80]


def plain(text: str) -> str:
    """Control characters, and those that reverse text, would garble the sentences round a name."""
    visible = re.sub("[\xad\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]", "", text)
    spaced = re.sub("[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", visible)
    return " ".join(unicodedata.normalize("NFC", spaced).split())


def _split(lines: Sequence[str], separator: str) -> dict[int, Row]:
    rows = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)
    return {at: row for at, row in enumerate(rows) if any(map(str.strip, row))}


def _cell(text: str) -> str:
    cell = plain(re.sub(r'^="(.*)"$', r"\1", text))
    return "" if cell in _BLANK else cell
