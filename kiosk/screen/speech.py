"""A message as it is spoken: its sentences, each in the pieces that the message is made of."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple, Self

from languages import Text, in_context, plural
from languages.text import Language, Run, slots
from referee.text.card_names import NUMBERS

MINUS = in_context("a negative number, spoken", "minus {number}")
OVER = in_context("a fraction, spoken", "{first} over {last}")
FRACTIONS = {
    "1": plural("{number} whole", "{number} wholes"),
    "2": plural("{number} half", "{number} halves"),
    "3": plural("{number} third", "{number} thirds"),
    "4": plural("{number} quarter", "{number} quarters"),
    "5": plural("{number} fifth", "{number} fifths"),
    "6": plural("{number} sixth", "{number} sixths"),
    "7": plural("{number} seventh", "{number} sevenths"),
    "8": plural("{number} eighth", "{number} eighths"),
    "9": plural("{number} ninth", "{number} ninths"),
    "10": plural("{number} tenth", "{number} tenths"),
    "11": plural("{number} eleventh", "{number} elevenths"),
    "12": plural("{number} twelfth", "{number} twelfths"),
    "13": plural("{number} thirteenth", "{number} thirteenths"),
}
"""By denominator. A voice would read `3/4` as a date."""

_SIGNED = re.compile(r"−([\d/]*)")
_FRACTION = re.compile(r"(\d*)/(\d*)")
# After a sentence, and after an ending that belongs to the part before it, as in `{who}'s`.
_CUT = re.compile(r"(?<=[.!?] )(?![a-z»])|(?<=^'s)")
_ENDS_A_SENTENCE = (". ", "! ", "? ", ".", "!", "?")
_ORDINAL = re.compile(r"(?<=\d)\.$")  # as a German voice would take it


class Name(Run):
    """A player's. Recordings cannot say it, so they say the seat's `animal`."""

    animal: Text

    def __new__(cls, name: Text, animal: Text) -> Self:
        named = super().__new__(cls, [name], "")
        named.animal = animal
        return named

    def format(self, *_: object, **parts: object) -> Text:
        return self


class Piece(NamedTuple):
    words: str
    key: str
    """What its recording is found by: its message, and which of that message's words it has.

    A number or a letter is its own key, and punctuation has none.
    """
    is_last: bool = False


Sentence = list[Piece]


def sentences_of(text: str, language: Language, *, animals: bool = False) -> list[Sentence]:
    """Only a message's own words end a sentence, so a name may have a full stop."""
    sentences: list[Sentence] = [[]]
    for piece in _pieces(text, language, "", animals):
        sentences[-1].append(piece)
        if piece.is_last:
            sentences.append([])
    return [pieces for pieces in sentences if any(piece.key for piece in pieces)]


def to_read(sentence: Sentence) -> str:
    words = "".join(piece.words for piece in sentence).strip()
    return _ORDINAL.sub("", words[:1].upper() + words[1:])


def _in_words(written: str) -> str:
    """A number with a sign or a stroke, which may be half typed. Anything else is as it was."""
    if signed := _SIGNED.fullmatch(written):
        return MINUS.format(number=signed[1])
    if not (fraction := _FRACTION.fullmatch(written)):
        return written
    over, under = fraction.groups()
    if not (over and under in FRACTIONS):
        return OVER.format(first=over, last=under)
    n = int(over)
    return FRACTIONS[under].format(n=n, number=n and NUMBERS.get(n, n))


def _pieces(part: object, language: Language, form: str, animals: bool) -> Iterator[Piece]:
    def filled(context: str, template: str, parts: Mapping[str, object]) -> Iterator[Piece]:
        for before, name, asked in _fixed(context, template):
            yield from before
            if name:
                yield from _pieces(parts.get(name, ""), language, asked or form * name.isdecimal(), animals)

    match part:
        case Name() if animals:
            yield from _pieces(part.animal, language, form, animals)
        case Name():
            yield Piece(part.said_in(language, form), part)
        case Run():
            items = {str(place): item for place, item in enumerate(part.items)}
            places = [f"{{{place}}}" for place in items]
            style = part.style if len(places) > 1 else None
            row = language.listed(places, style) if style else part.separator.join(places)
            yield from filled("", row, items)
        case Text():
            template = language.template(part.message, part.parts.get("n"), form)
            yield from filled(part.message.context, template, part.parts)
        case int() | float():
            yield Piece(language.number(part, grouped=False), f"{part:g}")
        case _ if isinstance(said := _in_words(str(part)), Text):
            yield from _pieces(said, language, form, animals)
        case _:
            yield Piece(str(part), str(part))


@lru_cache(maxsize=4096)
def _fixed(context: str, template: str) -> list[tuple[list[Piece], str, str]]:
    """A template's own words before each placeholder, with its name and form, and then after the last."""
    found, rest = slots(template)
    stretches = [*((slot.before, slot.name, slot.form) for slot in found), (rest, "", "")]
    # Every list is joined by the same word, however long it is.
    message = "" if found and found[0].name.isdecimal() else f"{context}|{template}"

    def piece(words: str) -> Piece:
        key = f"{message}|{words.strip()}" if any(map(str.isalnum, words)) else ""
        return Piece(words, key, words.endswith(_ENDS_A_SENTENCE))

    return [([*map(piece, filter(None, _CUT.split(words)))], name, form) for words, name, form in stretches]
