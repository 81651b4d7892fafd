"""Text that people typed, however their editor saved it."""

import re
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path

import chardet

from kiosk.errors import InputError
from kiosk.storage.causes import cause_of
from languages import Text, in_context, plural, verbatim

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f]")
_DOCUMENTS = {
    r"\{\\rtf": in_context("kind of file", "rich text (RTF)"),
    r"%PDF-": in_context("kind of file", "a PDF"),
    r"<\?xml": verbatim("XML"),
    r"MIME-Version:|<(!doctype|!--|html|head|meta|body|style|table|div)": in_context(
        "kind of file", "a web page (HTML)"
    ),
}


def read_text(path: Path, *, most_bytes: int) -> str:
    """The file's text with plain line ends. The path `-` is standard input."""
    return as_text(read_bytes(path, most_bytes=most_bytes), path)


def read_bytes(path: Path, *, most_bytes: int) -> bytes:
    try:
        with nullcontext(sys.stdin.buffer) if str(path) == "-" else path.open("rb") as file:
            content = b""
            while len(content) <= most_bytes and (block := file.read(len(content) + 4096)):
                content += block
    except OSError as error:
        raise InputError(
            Text(
                "Cannot read {path}: {cause}. Check the name and the folder.",
                path=path,
                cause=cause_of(error),
            )
        ) from error
    if len(content) > most_bytes:
        raise InputError(
            plural(
                "{path} is larger than the limit of {n:,} byte. Is it the right file?",
                "{path} is larger than the limit of {n:,} bytes. Is it the right file?",
                path=path,
                n=most_bytes,
            )
        )
    return content


def as_text(content: bytes, path: Path) -> str:  # english
    """For a file that a command names."""
    if kind := document_kind(content):
        raise InputError(
            f"{path} is {kind}, not plain text. Save it as plain text (in TextEdit: Format, Make Plain Text)."
        )
    if not (decoded := decode(content)):
        raise InputError(f"{path} is not plain text, or is damaged. Save it again as plain text in UTF-8.")
    if not decoded[1].strip():
        raise InputError(f"{path} is empty.")
    return re.sub(r"\r{1,2}\n|[\r\x85\u2028\u2029]", "\n", decoded[1])


def document_kind(content: bytes) -> Text | None:
    """What it is, if it is markup that would pass for text."""
    start = content[:400].decode("ascii", "ignore").replace("\0", "").lstrip()  # the same in any Unicode
    return next((kind for mark, kind in _DOCUMENTS.items() if re.match(mark, start, re.IGNORECASE)), None)


def decode(content: bytes, code_pages: Sequence[str] = ("cp1252",)) -> tuple[str, str] | None:
    """The likeliest encoding, of Unicode's and these, and the text. None if it is no text."""
    content = content.removesuffix(b"\x1a")  # DOS editors end with Ctrl-Z
    encoding = chardet.detect(
        content,
        max_bytes=len(content) + 1,
        include_encodings=[*UNICODE, *code_pages],
        compat_names=False,
        no_match_encoding=None,
    )["encoding"]
    if not encoding:
        return None
    try:
        # Joined files have byte order marks in the middle.
        text = content.decode(encoding).replace("\ufeff", "").rstrip("\x1a\x00")
    except UnicodeDecodeError:
        return None
    return None if _CONTROL_CHARACTER.search(text) else (encoding, text)
