"""Opening a class list's file. Excel saves CSV in its country's old code page, without saying which."""

from typing import NamedTuple

from kiosk.classroom.teacher.list_cells import NO_NAMES, Grid, grid_of, sheet_of
from kiosk.errors import InputError
from kiosk.storage.text_files import UNICODE, decode, document_kind
from kiosk.storage.workbooks import is_workbook, sheets_of

CODE_PAGES = {
    "Western European": "cp1252",
    "Central European": "cp1250",
    "Mac": "mac-roman",
    "Turkish": "cp1254",
    "Baltic": "cp1257",
    "DOS": "cp850",
    "Cyrillic": "cp1251",
    "Greek": "cp1253",
    "Hebrew": "cp1255",
    "Arabic": "cp1256",
    "Japanese": "cp932",
    "Chinese": "gb18030",
    "Traditional Chinese": "big5hkscs",
    "Korean": "cp949",
}
_MOST_UNPACKED = 8_000_000


class Reading(NamedTuple):
    grid: Grid
    title: str
    """Of the sheet or the encoding."""
    titles: list[str]
    """All that the teacher may choose from."""


def read_file(content: bytes, title: str | None) -> Reading:
    """With no title, it is the first sheet or the likeliest encoding."""
    if is_workbook(content):
        if not (sheets := sheets_of(content, "That file", most_bytes=_MOST_UNPACKED)):
            raise InputError(NO_NAMES)
        title = title if title in sheets else next(iter(sheets))
        return Reading(grid_of(sheets[title]), title, list(sheets))
    if kind := document_kind(content):
        raise InputError(
            f"That is {kind}, whatever its name says. Open it, and copy the names here or save them as CSV."
        )
    if not (decoded := decode(content, list(CODE_PAGES.values()))):
        raise InputError("That is not a text or CSV file, or it is damaged. Save it again as CSV.")
    encoding, text = decoded
    if encoding in UNICODE or content.isascii():
        return Reading(grid_of(sheet_of(text)), "Unicode", ["Unicode"])
    if title in CODE_PAGES:
        text = content.decode(CODE_PAGES[title], "replace")
    else:
        title = next(title for title, page in CODE_PAGES.items() if page == encoding)
    return Reading(grid_of(sheet_of(text)), title, list(CODE_PAGES))
