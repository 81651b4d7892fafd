"""A message with its parts. It is an English string, which remembers enough to be said in another language.

So English needs no catalogue, and whatever is stored or logged is the same for every reader.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from gettext import NullTranslations
from typing import Any, Literal, NamedTuple, Self

PLACEHOLDER = re.compile(r"\{(\w+)(?::([\w,-]+))?\}")
_BEFORE_A_SENTENCE = re.compile(r"(?:^|[.!?] )[¿¡]?$")

ListStyle = Literal["standard", "or"]


class Message(NamedTuple):
    """What a catalogue looks up: gettext's msgid, msgid_plural and msgctxt."""

    english: str
    plural: str = ""
    context: str = ""


class Slot(NamedTuple):
    """A placeholder, with the fixed words before it."""

    before: str
    name: str
    form: str
    opens_a_sentence: bool


class Language:
    """English, as the source has it. A catalogue overrides each of these."""

    def template(self, message: Message, n: Any, form: str) -> str:
        if not message.plural:
            return message.english
        return NullTranslations().ngettext(message.english, message.plural, n)

    def number(self, number: float, *, grouped: bool) -> str:
        return format(number, "," * grouped + "g" * isinstance(number, float))

    def listed(self, items: Sequence[str], style: ListStyle) -> str:
        from babel.lists import format_list  # slow to import, and most games list nothing

        return format_list(items, style, "en_GB")


ENGLISH = Language()


class Text(str):
    """`Text("{who} won.", who=name)`. With no parts it is a template, which `format` fills later.

    Adding to it, or putting it in an f-string, gives plain English. Use a part, `joined` or `listed`.
    """

    message: Message
    parts: Mapping[str, object]

    def __new__(cls, english: str, /, **parts: object) -> Self:
        return cls.of(Message(english), parts)

    @classmethod
    def of(cls, message: Message, parts: Mapping[str, object]) -> Self:
        used = placeholders(message)
        parts = {name: part for name, part in parts.items() if name in used}
        text = str.__new__(cls, _filled(ENGLISH, message, parts, ""))
        text.message, text.parts = message, parts
        return text

    def format(self, *_: object, **parts: object) -> "Text":
        return Text.of(self.message, {**self.parts, **parts})

    def said_in(self, language: Language, form: str = "") -> str:
        """`form` is a case or an agreement that a translation asks of its part, as in `{card:acc}`."""
        return _filled(language, self.message, self.parts, form)

    def __str__(self) -> str:
        return self  # so that `str(error)` can still be translated

    def __reduce__(self) -> tuple[Any, ...]:
        return Text.of, (self.message, self.parts)

    def __deepcopy__(self, _: object) -> Self:
        return self  # it never changes, and `asdict` would word every one again


class Run(Text):
    """Several texts in a row, with a separator between them or as the language lists things."""

    items: tuple[object, ...]
    separator: str
    style: ListStyle | None

    def __new__(cls, items: Iterable[object], separator: str, style: ListStyle | None = None) -> Self:
        items = tuple(item for item in items if item not in ("", None))
        run = str.__new__(cls, _in_a_row(ENGLISH, items, separator, style, ""))
        run.items, run.separator, run.style = items, separator, style
        return run

    def format(self, *_: object, **parts: object) -> Text:
        filled = (item.format(**parts) if isinstance(item, Text) else item for item in self.items)
        return Run(filled, self.separator, self.style)

    def said_in(self, language: Language, form: str = "") -> str:
        return _in_a_row(language, self.items, self.separator, self.style, form)

    def __reduce__(self) -> tuple[Any, ...]:
        return Run, (self.items, self.separator, self.style)


def plural(one: str, many: str, /, **parts: object) -> Text:
    """The part `n` chooses among as many forms as the reader's language has."""
    return Text.of(Message(one, many), parts)


def in_context(context: str, english: str, /, **parts: object) -> Text:
    """For a short text that English spells like another, or that a translator could not place."""
    return Text.of(Message(english, context=context), parts)


def joined(items: Iterable[object], separator: str = " ") -> Text:
    """Whole sentences, or labels. Empty ones are left out."""
    return Run(items, separator)


def listed(items: Iterable[object], style: ListStyle = "standard") -> Text:
    """Such as: Mia, Theo and Grandma."""
    return Run(items, "", style)


def verbatim(text: str) -> Text:
    """A name, or anything else that is the same in every language. A `Text` stays as it is."""
    return text if isinstance(text, Text) else Run([text], "")


def why(error: BaseException) -> Text:
    return verbatim(str(error))


@lru_cache(maxsize=8192)
def slots(template: str) -> tuple[tuple[Slot, ...], str]:
    """Its placeholders, and the words after the last."""
    found, end = [], 0
    for match in PLACEHOLDER.finditer(template):
        opens = template.endswith((".", "!", "?")) and _BEFORE_A_SENTENCE.search(template[: match.start()])
        found.append(Slot(template[end : match.start()], match[1], match[2] or "", bool(opens)))
        end = match.end()
    return tuple(found), template[end:]


@lru_cache(maxsize=8192)
def placeholders(message: Message) -> frozenset[str]:
    names = {slot.name for template in (message.english, message.plural) for slot in slots(template)[0]}
    return frozenset(names | {"n"} if message.plural else names)


def _filled(language: Language, message: Message, parts: Mapping[str, object], form: str) -> str:
    found, rest = slots(language.template(message, parts.get("n"), form))
    pieces = []
    for before, name, asked, opens_a_sentence in found:
        part = parts.get(name, f"{{{name}}}")
        said = _part(language, part, asked)
        is_raised = opens_a_sentence and isinstance(part, Text)  # a path or a code keeps its case
        pieces += [before, said[:1].upper() + said[1:] if is_raised else said]
    return "".join([*pieces, rest])


def _in_a_row(
    language: Language, items: Sequence[object], separator: str, style: ListStyle | None, form: str
) -> str:
    said = [_part(language, item, form) for item in items]
    return language.listed(said, style) if style and len(said) > 1 else separator.join(said)


def _part(language: Language, part: object, form: str) -> str:
    if isinstance(part, int | float):
        return language.number(part, grouped=form == ",")
    said = str(part)
    if not isinstance(said, Text):
        return said
    return str.__str__(said) if language is ENGLISH else said.said_in(language, form)
