"""One language's translations, from its .po file. docs/reference/extending.md says how to write one."""

import gettext
import sys
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from babel import Locale, localedata, negotiate_locale
from babel.lists import format_list
from babel.messages import Catalog
from babel.numbers import format_decimal

from languages.reading import BrokenFile, entries_of
from languages.text import Language, ListStyle, Message, Text

FOLDER = Path(__file__).parent
SOURCE = "en"
TOP_IT = "Top It"
"""The context of a message's other wording, for a class that plays with no word of war."""

Forms = Mapping[str, str]
"""A translation by the name of its case or agreement. The plain one is under the empty name."""
_PLAIN = {str, int, float, bool, type(None)}  # most of a view, and not worth a call each


class Catalogue(Language):
    """A message that it lacks, or that is marked fuzzy, is said in English."""

    def __init__(self, code: str, *, top_it: bool = False) -> None:
        self.code, self.top_it = code, top_it
        self.tag = code.replace("_", "-")  # as a browser writes it
        # The source lists things as the British do.
        self.locale = Locale.parse("en_GB" if code == SOURCE else code)
        entries = _read_or_empty(code)
        wordings = _translations(entries, top_it=False)
        if top_it:
            # Where the other wording is unfinished, the English one has no word of war either.
            english = _translations(_read_or_empty(SOURCE), top_it=True)
            own = _translations(entries, top_it=True)
            wordings |= {key: own.get(key) or english.get(key, []) for key in english | own}
        self.translations = {key: forms for key, forms in wordings.items() if forms}
        # Babel and browsers name a number's plural form, and gettext numbers it.
        index = gettext.c2py(entries.plural_expr)
        self.plural_index = {self.locale.plural_form(n): index(n) for n in range(200, -1, -1)}

    def say(self, text: str) -> str:
        return text.said_in(self) if isinstance(text, Text) else text

    def say_all(self, value: Any) -> Any:
        """JSON with texts anywhere in it."""
        if isinstance(value, dict):
            return {key: one if type(one) in _PLAIN else self.say_all(one) for key, one in value.items()}
        if isinstance(value, list | tuple):
            return [one if type(one) in _PLAIN else self.say_all(one) for one in value]
        return self.say(value)

    def template(self, message: Message, n: Any, form: str) -> str:
        if not (translation := self.translations.get((message.context, message.english))):
            return super().template(message, n, form)
        is_counted = message.plural and isinstance(n, int | float)
        index = self.plural_index.get(self.locale.plural_form(n), -1) if is_counted else -1
        forms = translation[min(index, len(translation) - 1)]
        return forms.get(form, forms[""])

    def number(self, number: float, *, grouped: bool) -> str:
        if isinstance(number, int) and not grouped:
            return str(number)
        return format_decimal(number, locale=self.locale, group_separator=grouped)

    def listed(self, items: Sequence[str], style: ListStyle) -> str:
        return format_list(items, style, self.locale)


@cache
def catalogue(code: str, *, top_it: bool = False) -> Catalogue:
    return Catalogue(code, top_it=top_it)


@cache
def codes() -> tuple[str, ...]:
    """Of every language that has a file. A spare copy of one, under another name, is passed over."""
    return tuple(sorted(path.stem for path in FOLDER.glob("*.po") if localedata.exists(path.stem)))


def best_of(wanted: Iterable[str]) -> str | None:
    """The first language that is spoken here, of tags such as `fr-CA` or `de_AT.UTF-8`."""
    tags = (tag.strip().partition(".")[0].replace("-", "_") for tag in wanted)
    found = negotiate_locale(tags, codes(), aliases={})
    return next((code for code in codes() if found and code.lower() == found.lower()), None)


def own_name(code: str) -> str:
    """Such as: Deutsch."""
    name = Locale.parse(code).get_display_name() or code
    return name[0].upper() + name[1:]


@cache
def read_file(code: str) -> Catalog:
    return entries_of(FOLDER / f"{code}.po")


def _read_or_empty(code: str) -> Catalog:
    try:
        return read_file(code)
    except BrokenFile as error:
        print(f"wartable: {error}\nUntil it is mended, its readers get English.", file=sys.stderr)  # english
        return Catalog(code)


def forms_of(translation: str) -> Forms:
    """Of `der König | acc: den König`."""
    plain, *others = translation.split(" | ")
    return {"": plain} | {name: form.strip() for name, _, form in (one.partition(":") for one in others)}


def _translations(entries: Catalog, *, top_it: bool) -> dict[tuple[str, str], list[Forms]]:
    """The usual or the other wordings, by context and English: one for each plural form, or none yet."""
    found = {}
    for entry in entries:
        english, context = entry.id if isinstance(entry.id, str) else entry.id[0], entry.context or ""
        strings = [entry.string] if isinstance(entry.string, str) else list(entry.string or ())
        if english and context.startswith(TOP_IT) == top_it:
            forms = list(map(forms_of, strings)) if all(strings) and not entry.fuzzy else []
            found[context.removeprefix(TOP_IT).removeprefix(": "), english] = forms
    return found
