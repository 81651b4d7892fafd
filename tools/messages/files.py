"""What each language's file must hold, and what is wrong with it."""

import gettext
import re
from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO

from babel.messages import Catalog
from babel.messages import Message as Entry
from babel.messages.pofile import write_po

from languages.catalogue import SOURCE, TOP_IT, forms_of
from languages.text import PLACEHOLDER, Message
from tools.messages.finding import Found

WORDS_OF_WAR = Message(
    "war, wars, fight*, fought, battle*",
    context="The words that Top It must not use. A * stands for any letters.",
)
_COUNTS = {"n", "number"}


def wanted(code: str, found: Iterable[Found], entries: Catalog) -> dict[Message, list[Found]]:
    """With where each is used. English has only its other wordings, since the rest is in the source."""
    used: dict[Message, list[Found]] = {}
    for one in found:
        if one.message:
            used.setdefault(one.message, []).append(one)
    in_english, in_this = _words_of_war(Catalog()), _words_of_war(entries)
    messages: dict[Message, list[Found]] = {} if code == SOURCE else {WORDS_OF_WAR: []}
    for message, places in used.items():
        if code != SOURCE:
            messages[message] = places
        said = " ".join(_strings(entries, message))
        english = f"{message.english} {message.plural}".replace("W, A, R", "war")
        if in_english.search(english) or in_this.search(_words(said)):
            context = f"{TOP_IT}: {message.context}" if message.context else TOP_IT
            messages[message._replace(context=context)] = places
    return messages


def renewed(code: str, found: Iterable[Found], entries: Catalog) -> bytes:
    """The file with an empty entry for each new message, and none for a message that has gone."""
    fresh = Catalog(code, fuzzy=False, project="wartable", version=" ")
    fresh.header_comment = entries.header_comment if len(entries) else ""
    fresh.mime_headers = [one for one in entries.mime_headers if one[0] == "Plural-Forms"]
    for message, places in wanted(code, found, entries).items():
        old, strings = _entry(entries, message), _strings(entries, message)
        entry = fresh.add(
            (message.english, message.plural) if message.plural else message.english,
            strings or ("",) * fresh.num_plurals if message.plural else "".join(strings[:1]),
            locations=[(file, 0) for file in dict.fromkeys(place.file for place in places)],
            auto_comments=[place.key for place in places if place.key],
            user_comments=old.user_comments if old else (),
            context=message.context or None,
        )
        # Not Python's format: an editor would refuse `{card:acc}`.
        entry.flags = {"fuzzy"} if old and old.fuzzy else set()
    file = BytesIO()
    write_po(file, fresh, width=0, include_lineno=False)
    return _without_blank_headers(file.getvalue()).strip() + b"\n"


def faults(code: str, found: Iterable[Found], entries: Catalog) -> Iterator[str]:
    messages, of_war = wanted(code, found, entries), _words_of_war(entries)
    listed = {(message.context, message.english, message.plural) for message in messages}
    defined = {","} | {form for entry in entries for one in _all(entry.string) for form in forms_of(one)}
    for entry in entries:
        english, *plural = _all(entry.id)
        if english and (entry.context or "", english, "".join(plural)) not in listed:
            yield f"stale: {english}"
    for message in messages:
        entry_now, strings = _entry(entries, message), _strings(entries, message)
        forms = entries.num_plurals if message.plural else 1
        name = f"{message.english} ({message.context})" if message.context else message.english
        if not entry_now or entry_now.fuzzy or len(list(filter(None, strings))) != forms:
            yield f"missing: {name}"
            continue
        if _placeholders_differ(message, strings, entries):
            yield f"its placeholders differ: {name}"
        if unknown := {form for one in strings for _, form in PLACEHOLDER.findall(one) if form} - defined:
            yield f"no translation has the form {', '.join(sorted(unknown))}: {name}"
        if message.context.startswith(TOP_IT) and of_war.search(_words(" ".join(strings))):
            yield f"it still speaks of war: {name}"


def _placeholders_differ(message: Message, strings: Sequence[str], entries: Catalog) -> bool:
    """A plural form that is for one number only may say that number in a word of its own."""
    english = _names(f"{message.english} {message.plural}")
    index = gettext.c2py(entries.plural_expr)
    for place, string in enumerate(strings):
        is_for_one_number = message.plural and sum(index(n) == place for n in range(200)) == 1
        may_go = _COUNTS if is_for_one_number else _COUNTS - _names(message.english) if not place else set()
        plain, *others = map(_names, forms_of(string).values())
        if not english - may_go <= plain <= english or any(other - english for other in others):
            return True
        if re.search("[{}]", PLACEHOLDER.sub("", string)) and not re.search("[{}]", _words(message.english)):
            return True
    return False


def _names(template: str) -> set[str]:
    return {name for name, _ in PLACEHOLDER.findall(template)}


def _words(template: str) -> str:
    return PLACEHOLDER.sub(" ", template)


def _words_of_war(entries: Catalog) -> re.Pattern[str]:
    words = "".join(_strings(entries, WORDS_OF_WAR)) or WORDS_OF_WAR.english
    either = "|".join(re.escape(word.strip()).replace(r"\*", r"\w*") for word in words.split(","))
    return re.compile(rf"(?<!\{{)\b({either})\b", re.IGNORECASE)


def _entry(entries: Catalog, message: Message) -> Entry | None:
    return entries.get(message.english, message.context or None)


def _strings(entries: Catalog, message: Message) -> tuple[str, ...]:
    entry = _entry(entries, message)
    return _all(entry.string) if entry else ()


def _all(strings: str | Sequence[str] | None) -> tuple[str, ...]:
    return (strings,) if isinstance(strings, str) else tuple(strings or ())


def _without_blank_headers(file: bytes) -> bytes:
    """Babel fills them with the time, and with placeholders for people."""
    blank = rb'(?m)^"(Report-Msgid-Bugs-To|PO[\w-]+Date|Last-Translator|Language-Team|Generated-By):.*\n'
    return re.sub(blank, b"", file)
