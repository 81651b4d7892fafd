"""Text that people typed, however their editor saved it."""

import codecs
import re
import sys
from contextlib import nullcontext
from pathlib import Path

from kiosk.errors import InputError

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f]")


def read_text(path: Path, *, most_bytes: int) -> str:
    """The file's text with plain line ends. The path `-` is standard input."""
    try:
        with nullcontext(sys.stdin.buffer) if str(path) == "-" else path.open("rb") as file:
            content = b""
            while len(content) <= most_bytes and (block := file.read(len(content) + 4096)):
                content += block
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the name and the folder.") from error
    if len(content) > most_bytes:
        raise InputError(f"{path} is larger than the limit of {most_bytes:,} bytes. Is it the right file?")
    text = decode(content)
    if text is None or _CONTROL_CHARACTER.search(text):
        raise InputError(f"{path} is not plain text, or is damaged. Save it again as plain text in UTF-8.")
    if not text.strip():
        raise InputError(f"{path} is empty.")
    return re.sub(r"\r{1,2}\n|[\r\x85\u2028\u2029]", "\n", text)


def decode(content: bytes, old_encoding: str | None = "cp1252") -> str | None:
    """`old_encoding` is tried for bytes that are not Unicode."""
    for encoding in _encodings(content, old_encoding):
        try:
            # Joined files have byte order marks in the middle, and DOS editors end with Ctrl-Z.
            return content.decode(encoding).replace("\ufeff", "").rstrip("\x1a\x00")
        except UnicodeDecodeError:
            continue
    return None


def _encodings(content: bytes, old: str | None) -> tuple[str, ...]:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if content.startswith(mark):
            return (encoding,)
    if 5 * content.rstrip(b"\0").count(0) > len(content):
        # UTF-16 without a mark shows in the zero byte of each plain letter.
        return ("utf-16-be" if content[::2].count(0) > content[1::2].count(0) else "utf-16-le",)
    return ("utf-8", old) if old else ("utf-8",)
