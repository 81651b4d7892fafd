"""Text on the wire. It travels as its message and parts, so each side says it in its reader's language."""

from typing import Annotated, Any

from pydantic import PlainSerializer, PlainValidator

from languages import Text, verbatim
from languages.sending import MOST_LETTERS, packed, unpacked
from languages.text import Run

NOTHING = verbatim("")
_LARGEST = 1e9


def _read(sent: Any) -> Text:
    if isinstance(sent, Text):
        return sent
    if not _can_be_said(text := unpacked(sent)):
        raise ValueError("This text has a number that cannot be said.")  # english
    return text


def _can_be_said(part: object) -> bool:
    """English can say NaN, or a plural with no number. A reader's catalogue would raise an error."""
    if isinstance(part, Run):
        return all(map(_can_be_said, part.items))
    if isinstance(part, Text):
        is_counted = not part.message.plural or isinstance(part.parts.get("n"), int | float)
        return is_counted and all(map(_can_be_said, part.parts.values()))
    return not isinstance(part, int | float) or abs(part) < _LARGEST


def _write(text: Text) -> Any:
    """One that is too long would have its whole letter refused."""
    return packed(text if len(text) <= MOST_LETTERS else text[:MOST_LETTERS])


Words = Annotated[Text, PlainValidator(_read), PlainSerializer(_write)]
