"""A class list's text, as rows of plain cells."""

import csv
import re
import unicodedata
from collections.abc import Sequence

from kiosk.errors import InputError

Row = list[str]

_MOST_ROWS, _MOST_COLUMNS = 1100, 50
_OPEN_QUOTE = "That list has a quotation mark that is never closed. Take it out, or close it."
_BLANK = ("n/a", "#n/a", "null", "-")


def cells_of(text: str) -> list[Row]:
    """No row or column is empty, and every row is as long as the others."""
    lines = text.replace("\ufeff", "").splitlines()
    told = re.fullmatch(r'"?sep=(.)"?\W*', lines[0], re.IGNORECASE) if lines else None
    lines = lines[bool(told) :]
    try:
        tables = [_split(lines, separator) for separator in (told[1] if told else "\t;|,")]
    except (csv.Error, ValueError) as error:
        raise InputError(_OPEN_QUOTE) from error
    if sum(line.count('"') for line in lines) % 2 and any(re.search('(^|[,;\t|])"', line) for line in lines):
        raise InputError(_OPEN_QUOTE)
    # The separator is the one that splits most rows. "Lovelace, Ada;3B" is why a comma loses a tie.
    rows = max(tables, key=lambda rows: sum(len(row) > 1 for row in rows))
    used = sorted({at for row in rows for at, cell in enumerate(row) if cell})
    if not rows:
        raise InputError("I found no names in that. Give one name a line, or a column headed Name.")
    if len(rows) > _MOST_ROWS or len(used) > _MOST_COLUMNS:
        raise InputError(
            f"A list is at most {_MOST_ROWS} rows of {_MOST_COLUMNS} columns. Copy just the names."
        )
    return [[row[at] if at < len(row) else "" for at in used] for row in rows]


def plain(text: str) -> str:
    """Control characters, and those that reverse text, would garble the sentences round a name."""
    visible = re.sub("[\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]", "", text)
    spaced = re.sub("[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", visible)
    return " ".join(unicodedata.normalize("NFC", spaced).split())


def _split(lines: Sequence[str], separator: str) -> list[Row]:
    cells = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)
    rows = ([_cell(cell) for cell in row] for row in cells)
    return [row for row in rows if any(row)]


def _cell(text: str) -> str:
    cell = plain(re.sub(r'^="(.*)"$', r"\1", text))
    return "" if cell.casefold() in _BLANK else cell
