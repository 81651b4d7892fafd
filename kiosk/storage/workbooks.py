"""An Excel workbook: its cells as text, and how Excel shows them."""

import csv
import io
import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import iterparse
from zipfile import ZipFile

from kiosk.errors import InputError
from languages import Text, plural

_MOST_COLUMNS = 50


@dataclass
class Sheet:
    """Rows and columns are numbered from 0."""

    rows: dict[int, list[str]] = field(default_factory=dict)
    """Those that are not empty."""
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    struck_rows: set[int] = field(default_factory=set)
    bold_rows: set[int] = field(default_factory=set)
    formulas: dict[tuple[int, int], str] = field(default_factory=dict)
    """Those that were saved without their values, by row and column. Their cells are empty."""


def is_workbook(content: bytes) -> bool:
    """Or any other office document, which `sheets_of` refuses."""
    return content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def as_csv(content: bytes, path: Path, *, most_bytes: int) -> str:  # english
    """Line numbers are those of the rows. `most_bytes` is for the unpacked workbook."""
    sheets = sheets_of(content, str(path), most_bytes=most_bytes)
    if len(sheets) > 1:
        raise InputError(f"{path} has several sheets: {', '.join(sheets)}. Save the game's one as CSV.")
    rows = next(iter(sheets.values()), Sheet()).rows
    return "".join(_line(rows[at]) if at in rows else "\n" for at in range(max(rows, default=-1) + 1))


def sheets_of(content: bytes, name: str, *, most_bytes: int) -> dict[str, Sheet]:
    """Each visible sheet that is not empty, by its title. An error calls the file by `name`."""
    from openpyxl import load_workbook  # slow to import, and few commands need it

    try:
        if sum(part.file_size for part in ZipFile(io.BytesIO(content)).infolist()) > most_bytes:
            raise InputError(
                plural(
                    "{file} holds more than the limit of {n:,} byte. Save it as CSV.",
                    "{file} holds more than the limit of {n:,} bytes. Save it as CSV.",
                    file=name,
                    n=most_bytes,
                )
            )
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            sheets = {one.title: _sheet(one) for one in book.worksheets if one.sheet_state == "visible"}
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise InputError(
            Text(
                "{file} is not an .xlsx workbook, or is damaged. Save it as .xlsx or CSV, with no password.",
                file=name,
            )
        ) from error
    return {title: sheet for title, sheet in sheets.items() if sheet.rows or sheet.formulas}


def _sheet(source: Any) -> Sheet:
    sheet = Sheet()
    source.reset_dimensions()  # other programs state them wrongly
    for at, row in enumerate(source.iter_rows()):
        if row and any(texts := [_text(cell.value) for cell in row[:_MOST_COLUMNS]]):
            sheet.rows[at] = texts
            fonts = [cell.font for cell, text in zip(row, texts, strict=False) if text]
            if any(font.strike for font in fonts):
                sheet.struck_rows.add(at)
            if all(font.bold for font in fonts):
                sheet.bold_rows.add(at)
    # openpyxl tells what is hidden only if it loads every cell, of which one merged column makes a million.
    with source._get_source() as xml:
        _note_what_is_not_shown(xml, sheet)
    return sheet


def _note_what_is_not_shown(xml: io.BufferedIOBase, sheet: Sheet) -> None:
    from openpyxl.utils.cell import coordinate_to_tuple

    number = 0
    for _, part in iterparse(xml):
        tag = part.tag.rpartition("}")[2]
        hidden = part.get("hidden") in ("1", "true") or part.get("ht", part.get("width")) == "0"
        if tag == "col" and hidden:
            last = min(int(part.attrib["max"]), _MOST_COLUMNS)
            sheet.hidden_columns.update(range(int(part.attrib["min"]) - 1, last))
        elif tag == "row":
            number = int(part.get("r", number + 1))
            if hidden:
                sheet.hidden_rows.add(number - 1)
            part.clear()
        # A formula whose value is an empty text has the type "str".
        elif tag == "c" and part.get("r") and part.get("t") != "str" and not part.findtext("{*}v"):
            row, column = coordinate_to_tuple(part.attrib["r"])
            if (formula := part.findtext("{*}f")) is not None and column <= _MOST_COLUMNS:
                sheet.formulas[row - 1, column - 1] = f"={formula}"


def _text(value: object) -> str:
    return "" if value is None else " ".join(str(value).split())


def _line(cells: Iterable[str]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="").writerow(cells)
    return line.getvalue().rstrip(",") + "\n"
