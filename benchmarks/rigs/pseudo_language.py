"""A language made from the source's messages, with no Latin letter in it. Whatever is left is English."""

import json
import re
import shutil
import string
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from babel.messages import Catalog
from babel.messages.pofile import write_po

from kiosk.screen import page_files
from languages import catalogue
from tools.messages.finding import in_the_product

PSEUDO = "bg"
"""It passes for Bulgarian, so that lists and dates are in Cyrillic too."""

_CYRILLIC = "абцдефгхижклмнопярстувшчйз"
_LETTERS = str.maketrans(string.ascii_letters, _CYRILLIC + _CYRILLIC.upper())
READ_BACK = (
    f"window.PSEUDO = '{PSEUDO}';"
    f"window.PSEUDO_LETTERS = {json.dumps({chr(ours): chr(latin) for latin, ours in _LETTERS.items()})};"
)
"""A script, by which a page's visitor can still tell what a button says."""


def in_pseudo(english: str) -> str:
    pieces = re.split(r"(\{.*?\})", english)
    return "".join(piece if place % 2 else piece.translate(_LETTERS) for place, piece in enumerate(pieces))


def english_in(text: str) -> list[str]:
    """Its words of three Latin letters or more."""
    return re.findall(r"[A-Za-z]{3,}", text)


@contextmanager
def pseudo_language() -> Iterator[str]:
    """While it lasts, every server in this process speaks it to whoever asks for its code."""
    with TemporaryDirectory() as folder, patch.object(catalogue, "FOLDER", Path(folder)):
        for file in Path(catalogue.__file__).parent.glob("*.po"):
            shutil.copy(file, folder)
        (Path(folder) / f"{PSEUDO}.po").write_bytes(_file())
        _look_again()
        try:
            yield PSEUDO
        finally:
            _look_again()


def _look_again() -> None:
    catalogue.codes.cache_clear()
    page_files.catalogue_json.cache_clear()


@cache
def _file() -> bytes:
    """In order, since a random user takes a text for the first message that fits it."""
    entries, file = Catalog(PSEUDO, fuzzy=False), BytesIO()
    for english, plural, context in sorted({found.message for found in in_the_product() if found.message}):
        if plural:
            entries.add((english, plural), (in_pseudo(english), in_pseudo(plural)), context=context or None)
        else:
            entries.add(english, in_pseudo(english), context=context or None)
    write_po(file, entries, width=0)
    return file.getvalue()
