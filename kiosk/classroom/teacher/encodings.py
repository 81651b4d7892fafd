"""The letters of a class list. Excel saves CSV in its country's old code page, without saying which."""

import re
import unicodedata
from contextlib import suppress
from itertools import pairwise

from kiosk.errors import InputError
from kiosk.text_files import decode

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
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f]")


def readings(content: bytes) -> dict[str, str]:
    """Each different way to read the file, by its encoding's title, with the likeliest first."""
    if content.startswith(_WORKBOOKS):
        raise InputError(
            "That is a workbook or a document. Save it as CSV, or copy the names and paste them."
        )
    if (text := decode(content, old_encoding=None)) is not None:
        found = {text: "Unicode"}
    else:
        found = {}
        for page, title in CODE_PAGES.items():
            with suppress(UnicodeDecodeError):
                found.setdefault(content.decode(page).rstrip("\x1a\x00"), title)
    texts = sorted((text for text in found if not _CONTROL.search(text)), key=_oddness)
    if not texts:
        raise InputError("That is not a text or CSV file, or it is damaged. Save it again as CSV.")
    return {found[text]: text for text in texts}


def _oddness(text: str) -> int:
    """How little it looks like names. Statistical detectors need more letters than a class list has."""
    oddness = 0
    for word in re.findall(r"[^\x00-@\[-`{-\x7f\xa0’–]+", text[:20_000]):
        if not word.isascii():
            kinds = [unicodedata.category(letter) for letter in word]
            scripts = {unicodedata.name(letter, "?").split()[0] for letter in word}
            accented = sum(not letter.isascii() for letter in word)
            oddness += 3 * sum(kind not in ("Lu", "Ll", "Lo") for kind in kinds)
            oddness += 2 * sum(pair == ("Ll", "Lu") for pair in pairwise(kinds))
            oddness += 3 * (len(scripts) > 1 and "LATIN" in scripts) + 3 * ("HALFWIDTH" in scripts)
            oddness += 3 * (scripts == {"LATIN"} and accented == len(word) > 2) + (kinds[0] == "Ll")
    return oddness
