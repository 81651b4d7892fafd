"""The letters of a class list. Excel saves CSV in its country's old code page, without saying which."""

from contextlib import suppress

from kiosk.errors import InputError
from kiosk.storage.text_files import decode
from kiosk.storage.workbooks import is_workbook, sheets_of

CODE_PAGES = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "mac_roman": "Mac",
    "cp1254": "Turkish",
    "cp1257": "Baltic",
    "cp850": "DOS",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp932": "Japanese",
    "gb18030": "Chinese",
    "cp950": "Traditional Chinese",
    "cp949": "Korean",
}
_DOCUMENTS = (b"%PDF", b"{\\rtf")
_MOST_UNPACKED = 8_000_000


def readings(content: bytes) -> dict[str, str]:
    """Each different way to read the file, by its encoding's or its sheet's title, the likeliest first."""
    if is_workbook(content):
        sheets = sheets_of(content, "That file", most_bytes=_MOST_UNPACKED)
        return {title: f"sep=,\n{text}" for title, text in sheets.items()} or {"Sheet": ""}
    if content.startswith(_DOCUMENTS):
        raise InputError("That is a document. Save it as CSV, or copy the names and paste them.")
    if not (decoded := decode(content, list(CODE_PAGES))):
        raise InputError("That is not a text or CSV file, or it is damaged. Save it again as CSV.")
    encoding, likeliest = decoded
    if encoding not in CODE_PAGES:
        return {"Unicode": likeliest}
    titles: dict[str, str] = {}
    for page, title in CODE_PAGES.items():
        with suppress(UnicodeDecodeError):
            titles.setdefault(content.decode(page).rstrip("\x1a\x00"), title)
    return {titles[text]: text for text in (likeliest, *titles)}
