"""What a page is made of: its files, and its messages in the reader's language."""

import json
from functools import cache
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Body, Response
from fastapi.responses import FileResponse, HTMLResponse
from fastapi.staticfiles import StaticFiles
from jinja2 import Template
from starlette.types import Scope

from kiosk.errors import InputError
from kiosk.web.guard import PAIRED_FOR
from kiosk.web.readers import COOKIE, reader, reading_in
from languages import Text, in_context, listed
from languages.catalogue import Catalogue, codes, own_name
from referee.cards import BLACK, JOKER, RANK_CODES, RED, SUITS, Card
from referee.text.card_names import card_label

router = APIRouter()


class PageFiles(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        if path.endswith(".svg"):  # or the art is fetched again whenever an icon is drawn
            response.headers["Cache-Control"] = "max-age=600"
        if not isinstance(response, FileResponse):
            return response
        file = Path(response.path)
        if file.suffix == ".html":
            return HTMLResponse(html(file, reader()), response.status_code)
        # A page is some ninety small files, and streaming each from a thread costs more than reading it.
        del response.headers["Accept-Ranges"]
        return Response(file.read_bytes(), response.status_code, response.headers)


@router.get("/catalogue.js", include_in_schema=False)
def messages() -> Response:
    """As a module, so that it is there before any other script runs."""
    return Response(f"export default {catalogue_json(reader())};\n", media_type="text/javascript")  # english


@router.get("/catalogue.json", include_in_schema=False)
def other_messages(locale: str) -> Response:
    """A child's, which the page takes up with no reload."""
    with reading_in(_spoken_here(locale)) as language:
        return Response(catalogue_json(language), media_type="application/json")


@router.post("/api/locale")
def choose_language(locale: Annotated[str, Body(embed=True, max_length=20)], response: Response) -> None:
    """For this device. Safari would forget within a week a cookie that the page set itself."""
    response.set_cookie(COOKIE, _spoken_here(locale), PAIRED_FOR, samesite="lax")


def _spoken_here(locale: str) -> str:
    if locale not in codes():
        raise InputError(Text("Choose one of these languages: {codes}.", codes=listed(codes(), "or")))
    return locale


@cache
def html(file: Path, language: Catalogue) -> str:
    page = Template(file.read_text(encoding="utf-8"), autoescape=True, finalize=language.say)
    words = {"t": Text, "inContext": in_context}
    return str(page.render(words, tag=language.tag))


@cache
def catalogue_json(language: Catalogue) -> str:
    cards = [JOKER, *(Card(rank, suit) for rank in RANK_CODES for suit in ("", RED, BLACK, *SUITS))]
    whole = {
        "code": language.code,
        "tag": language.tag,
        "topIt": language.top_it,
        "languages": {code: own_name(code) for code in codes()},
        "pluralIndex": language.plural_index,
        "cards": {str(card): language.say(card_label(card)) for card in cards},
        "messages": {
            f"{context}|{english}": [forms[""] for forms in translation]
            for (context, english), translation in language.translations.items()
        },
    }
    return json.dumps(whole, ensure_ascii=False)
