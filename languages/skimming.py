"""A few entries from every language's file, for a command that cannot wait for Babel to read them all."""

import re
from ast import literal_eval
from collections.abc import Iterator
from contextlib import suppress
from importlib.resources import files

_STRING = r'((?:".*"\s*)+)'
_ENTRY = re.compile(rf"^(#,.*\bfuzzy\b.*\n(?:#.*\n)*)?msgctxt {_STRING}msgid {_STRING}msgstr {_STRING}", re.M)


def translations_in(context: str) -> Iterator[tuple[str, str]]:
    """The English of each message with this context, and one language's finished translation of it."""
    for file in files(__package__).iterdir():
        if file.name.endswith(".po"):
            with suppress(ValueError, SyntaxError):  # a broken file is named when its language is asked for
                yield from skim(file.read_text(encoding="utf-8-sig"), context)


def skim(source: str, context: str) -> Iterator[tuple[str, str]]:
    unwrapped = source.replace('"\n"', "")
    likely = "\n\n".join(entry for entry in unwrapped.split("\n\n") if context in entry)
    for fuzzy, its_context, english, translation in _ENTRY.findall(likely):
        if not fuzzy and _unquoted(its_context) == context and (said := _unquoted(translation)):
            yield _unquoted(english), said


def _unquoted(strings: str) -> str:
    return str(literal_eval(f"({strings})"))
