"""Opening a class list's file. Excel saves CSV in its country's old code page, without saying which."""

from typing import NamedTuple

from kiosk.classroom.teacher.list_cells import NO_NAMES, Grid, grid_of, sheet_of
from kiosk.errors import InputError
from kiosk.storage.text_files import UNICODE, decode, document_kind
from kiosk.storage.workbooks import is_workbook, sheets_of
from languages import Text, in_context, verbatim
from languages.text import ENGLISH

_LABELS = {
    "cp1252": in_context("code page", "Western European"),
    "cp1250": in_context("code page", "Central European"),
    "mac-roman": in_context("code page", "Mac"),
    "cp1254": in_context("code page", "Turkish"),
    "cp1257": in_context("code page", "Baltic"),
    "cp850": verbatim("DOS"),
    "cp1251": in_context("code page", "Cyrillic"),
    "cp1253": in_context("code page", "Greek"),
    "cp1255": in_context("code page", "Hebrew"),
    "cp1256": in_context("code page", "Arabic"),
    "cp932": in_context("code page", "Japanese"),
    "gb18030": in_context("code page", "Chinese"),
    "big5hkscs": in_context("code page", "Traditional Chinese"),
    "cp949": in_context("code page", "Korean"),
}
CODE_PAGES = {label.said_in(ENGLISH): page for page, label in _LABELS.items()}
"""By the titles that choose them, which are the same in every language."""
_UNICODE = "Unicode"  # english
_MOST_UNPACKED = 8_000_000


class Reading(NamedTuple):
    grid: Grid
    title: str
    """Of the sheet or the encoding."""
    titles: list[str]
    """All that the teacher may choose from."""


def label_of(title: str) -> Text:
    return _LABELS[CODE_PAGES[title]] if title in CODE_PAGES else verbatim(title)


def read_file(content: bytes, title: str | None) -> Reading:
    """With no title, it is the first sheet or the likeliest encoding."""
    if is_workbook(content):
        if not (sheets := sheets_of(content, Text("That file"), most_bytes=_MOST_UNPACKED)):
            raise InputError(NO_NAMES)
        title = title if title in sheets else next(iter(sheets))
        return Reading(grid_of(sheets[title]), title, list(sheets))
    if kind := document_kind(content):
        raise InputError(
            Text(
                "That is {kind}, whatever its name says. "
                "Open it, and copy the names here or save them as CSV.",
                kind=kind,
            )
        )
    if not (decoded := decode(content, list(CODE_PAGES.values()))):
        raise InputError(Text("That is not a text or CSV file, or it is damaged. Save it again as CSV."))
    encoding, text = decoded
    if encoding in UNICODE or content.isascii():
        return Reading(grid_of(sheet_of(text)), _UNICODE, [_UNICODE])
    if title in CODE_PAGES:
        text = content.decode(CODE_PAGES[title], "replace")
    else:
        title = next(title for title, page in CODE_PAGES.items() if page == encoding)
    return Reading(grid_of(sheet_of(text)), title, list(CODE_PAGES))
