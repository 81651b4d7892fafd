"""Shows any screen of an English test in every other language, so that no test need be run four times.

It hears each message as the server or the page says it. So it can put the same message in its place.
"""

import re
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from starlette.responses import Response

from kiosk.screen import page_files
from languages import Text, joined, listed
from languages.catalogue import SOURCE, Catalogue, catalogue, codes
from languages.text import PLACEHOLDER, Message

IN_THE_PAGE = Path(__file__).with_suffix(".js")
_SPY = (
    b"\nif (window.interpreter) [inContext, plural, listed] = interpreter.hear(inContext, plural, listed);\n"
)
_WORD = re.compile(r"[\w'’]+|\S")
# Names and dates have capitals, and addresses have other signs.
_ENGLISH = re.compile(r"(?<![^\s(])[a-z]{2,}(?![^\s.,!?)]|\.\w)")

_heard = {}


@contextmanager
def listening():
    say, get_response = Catalogue.say, page_files.PageFiles.get_response

    def heard(language, text):
        said = say(language, text)
        if isinstance(text, Text) and language.code == SOURCE:
            _heard[said] = text
            if value := getattr(text, "parts", {}).get("value"):  # a sum's is set apart, in bold
                _heard[said.removesuffix(f" {value}")] = text.format(value="")
        return said

    async def with_a_spy(files, path, scope):
        response = await get_response(files, path, scope)
        return (
            Response(response.body + _SPY, media_type="text/javascript") if path == "words.js" else response
        )

    with (
        patch.object(Catalogue, "say", heard),
        patch.object(page_files.PageFiles, "get_response", with_a_spy),
    ):
        # What an earlier test had made would never be heard.
        page_files.html.cache_clear()
        page_files.catalogue_json.cache_clear()
        yield


def translations(page):
    """By language, what each text on the page becomes. Then the texts with words that no message holds."""
    seen = page.evaluate("interpreter.seen()")
    if not seen:  # the page is not in English, or another process serves it
        return {}, []
    said = dict(seen["said"])
    texts = {english: _as_messages(english, said) for english in seen["texts"]}
    languages = [catalogue(code, top_it=seen["topIt"]) for code in codes() if code != SOURCE]
    return (
        {one.code: {english: text.said_in(one) for english, text in texts.items()} for one in languages},
        [english for english, text in texts.items() if _ENGLISH.search(" ".join(_left_over(text)))],
    )


def _as_messages(english, said):
    """The longest messages that it is made of, and whatever lies between them."""
    words, pieces, done = list(_WORD.finditer(english)), [], 0
    for place, first in enumerate(words):
        for last in reversed(words[place:] * (first.start() >= done)):
            if message := _message(english[first.start() : last.end()], said):
                pieces += [english[done : first.start()], message]
                done = last.end()
                break
    return joined([*pieces, english[done:]], "")


def _message(english, said):
    if english not in said:
        return _heard.get(english)
    others = {key: value for key, value in said.items() if key != english}
    match said[english]:
        case {"items": items, "type": kind}:
            return listed(
                [_as_messages(item, others) for item in items], "or" if kind == "disjunction" else "standard"
            )
        case {"message": message, "parts": parts, **rest}:
            filling = {
                name: _as_messages(one, others) if isinstance(one, str) else one
                for name, one in parts.items()
            }
            whole = Text.of(Message(*message), filling)
            return _Piece(english, whole, rest["piece"]) if rest else whole


class _Piece(Text):
    """The words between two elements of a sentence."""

    def __new__(cls, english, whole, place):
        piece = str.__new__(cls, english)
        piece.whole, piece.place = whole, place
        return piece

    def said_in(self, language, form=""):
        return PLACEHOLDER.split(self.whole.said_in(language))[3 * self.place].strip()


def _left_over(part):
    if not isinstance(part, Text):
        yield str(part)
    elif '"{' in getattr(part, "message", [""])[0]:
        return  # it quotes what somebody typed
    for inner in (*getattr(part, "items", ()), *getattr(part, "parts", {}).values()):
        yield from _left_over(inner)
