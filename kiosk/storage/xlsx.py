"""Writes sheets as an Excel workbook, in which numbers are numbers and text stays text."""

import io
import re
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from typing import Any

from kiosk.errors import InputError
from kiosk.storage.causes import cannot_save
from kiosk.storage.spreadsheets import Cell, Name, Share, Sheet
from languages import Text
from languages.text import ENGLISH, Language

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

_MOST_ROWS = 1_048_575  # Excel's, below the headings
_WIDEST = 60  # letters
_DATE = "mm-dd-yy"  # Excel shows this one format in its reader's own way
_NOT_IN_A_TITLE = re.compile(r"[\[\]:*?/\\]|^'|'$")
# XML cannot hold these signs, so a workbook spells them as _x0007_, and must escape what looks like that.
_SPELT_OUT = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{1,4}_)")


def as_xlsx(sheets: Sequence[Sheet], language: Language = ENGLISH) -> bytes:
    from openpyxl import Workbook  # slow to import, and few commands need it

    if any(len(sheet.rows) > _MOST_ROWS for sheet in sheets):
        raise InputError(Text("That is more rows than Excel can hold. Export one day at a time."))
    book = Workbook(write_only=True)
    book.properties.creator = "wartable"
    content = io.BytesIO()
    try:
        for sheet in sheets:
            title = _NOT_IN_A_TITLE.sub(" ", sheet.title.said_in(language))[:31]
            _fill(book.create_sheet(title), sheet, language)
        book.save(content)
    except OSError as error:
        for page in book.worksheets:
            _discard(page)
        raise InputError(cannot_save(error.filename or tempfile.tempdir, error)) from error
    return content.getvalue()


def _discard(page: Any) -> None:
    """Until a book is saved, openpyxl keeps each sheet, with its names, among the temporary files."""
    if writer := page._writer:
        with suppress(Exception):  # whatever its XML writer makes of the full disk
            page.close()
        with suppress(OSError):
            writer.cleanup()


def _fill(page: Any, sheet: Sheet, language: Language) -> None:
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    headings = [heading.said_in(language) for heading in sheet.headings]
    rows = [[_said(cell, language) for cell in row] for row in sheet.rows]
    for number, (heading, *cells) in enumerate(zip(headings, *rows, strict=True), 1):
        longest = max((len(str(cell)) for cell in cells if isinstance(cell, str | date)), default=0)
        width = max(len(heading) + 5, min(longest + 3, _WIDEST))  # a filter's button follows each heading
        page.column_dimensions[get_column_letter(number)].width = width
    page.freeze_panes = "A2"
    page.auto_filter.ref = f"A1:{get_column_letter(len(headings))}{len(rows) + 1}"
    top = [_typed(page, heading) for heading in headings]
    for cell in top:
        cell.font = Font(name="Calibri", size=11, bold=True)  # english
    page.append(top)
    for row in rows:
        page.append([_typed(page, cell) for cell in row])


def _said(cell: Cell, language: Language) -> Cell:
    return cell.said_in(language) if isinstance(cell, Name | Text) else cell


def _typed(page: Any, value: Any) -> Any:
    from openpyxl.cell import WriteOnlyCell

    if value is None or value == "" or isinstance(value, int):
        return value if isinstance(value, int) else None
    if isinstance(value, str):
        whole = value.encode(errors="replace").decode()
        cell = WriteOnlyCell(page, _SPELT_OUT.sub(lambda found: f"_x{ord(found[0]):04X}_", whole))
        cell.data_type = "s"  # openpyxl takes =1+1 for a formula, and #N/A for an error
        if not value[0].isalpha():
            cell.quotePrefix = True  # so that it is still text once somebody has edited it
    elif isinstance(value, Share):
        cell = WriteOnlyCell(page, value.part / value.whole if value.whole else None)
        cell.number_format = "0%"
    else:
        cell = WriteOnlyCell(page, value)
        cell.number_format = _DATE if isinstance(value, date) else "0.0"
    return cell
