"""Each request is answered in its own device's language. Texts are translated only as they are sent."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Annotated, Any

from pydantic import PlainSerializer, PlainValidator, WithJsonSchema
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from languages import Text, verbatim
from languages.catalogue import SOURCE, Catalogue, best_of, catalogue

COOKIE = "wartable-locale"
"""A browser keeps it for all of a computer's ports, so the table and the classroom agree."""

_reader: ContextVar[Callable[[], Catalogue]] = ContextVar("reader", default=lambda: catalogue(SOURCE))


def reader() -> Catalogue:
    """Of the request in hand."""
    return _reader.get()()


@contextmanager
def reading_in(code: str) -> Iterator[Catalogue]:
    """For what is meant for a child with a language of their own."""
    language = catalogue(code, top_it=reader().top_it)
    token = _reader.set(lambda: language)
    try:
        yield language
    finally:
        _reader.reset(token)


def said_in(code: str, text: Text) -> Text:
    """In that language, whoever the reader is."""
    return text if code == reader().code else verbatim(catalogue(code, top_it=reader().top_it).say(text))


def language_of(request: HTTPConnection) -> str:
    """That which a page is showing for a child, or else this device's choice, or else its browser's best."""
    accepted = (tag.partition(";")[0] for tag in request.headers.get("accept-language", "").split(","))
    showing = request.headers.get("x-locale", "")
    return best_of([showing, request.cookies.get(COOKIE, ""), *accepted]) or SOURCE


class Readers:
    """Middleware. `top_it` is asked at each use, since a teacher may change it while a stream is open."""

    def __init__(self, app: ASGIApp, top_it: Callable[[Scope], bool]) -> None:
        self._app, self._top_it = app, top_it

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        code = language_of(HTTPConnection(scope)) if scope["type"] == "http" else SOURCE
        token = _reader.set(lambda: catalogue(code, top_it=self._top_it(scope)))
        try:
            await self._app(scope, receive, send)
        finally:
            _reader.reset(token)


def _for_the_reader(value: Any) -> Any:
    return reader().say_all(value)


Said = Annotated[
    Text,
    PlainValidator(lambda text: text),  # pydantic's own would make it a plain string
    PlainSerializer(_for_the_reader, when_used="json"),
    WithJsonSchema({"type": "string"}),
]
"""A model's field, or a route's answer, that is sent in the reader's language."""

Reply = Annotated[dict[str, Any], PlainSerializer(_for_the_reader, dict[str, Any], when_used="json")]
"""The answer of a route that has no model. Every text in it is sent in the reader's language."""
