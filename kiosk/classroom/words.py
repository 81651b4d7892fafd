"""Text on the wire. It travels as its message and parts, so each side says it in its reader's language."""

from typing import Annotated, Any

from pydantic import PlainSerializer, PlainValidator

from languages import Text, verbatim
from languages.sending import MOST_LETTERS, packed, unpacked

NOTHING = verbatim("")


def _read(sent: Any) -> Text:
    return sent if isinstance(sent, Text) else unpacked(sent)


def _write(text: Text) -> Any:
    """One that is too long would have its whole letter refused."""
    return packed(text if len(text) <= MOST_LETTERS else text[:MOST_LETTERS])


Words = Annotated[Text, PlainValidator(_read), PlainSerializer(_write)]
