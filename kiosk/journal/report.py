"""A past game as one HTML file that needs nothing else: no script, no font and no address."""

from base64 import b64encode
from collections.abc import Callable
from functools import cache, reduce
from importlib.resources import files
from math import ceil

from babel.dates import format_date, format_time
from jinja2 import Environment, StrictUndefined, Template

from kiosk.journal.answers import learning_in
from kiosk.journal.chart import chart
from kiosk.journal.history import History
from languages import Text, in_context, joined, plural
from languages.catalogue import SOURCE, Catalogue, catalogue
from referee.text.agreement import agreement
from vision.language import Language as Deck

_SIGNS = str.maketrans("SHDC", "♠♥♦♣", "RB")
_LETTERS = {Deck.EN: "JQKA", Deck.FR: "VDR1", Deck.DE: "BDKA", Deck.NL: "BVHA", Deck.RU: "ВДКТ"}


def as_report(
    history: History,
    photo: Callable[[str], bytes | None] | None = None,
    language: Catalogue | None = None,
    deck: Deck = Deck.EN,
) -> str:
    """`photo` is `Archive.photo`. Without it the report has no photos. `deck` gives the cards' letters."""
    summary, language = history.summary, language or catalogue(SOURCE)
    wording = summary.wording
    players = [wording.seat(seat) for seat in summary.rules.seats]
    signs = _SIGNS | str.maketrans(_LETTERS[Deck.EN], _LETTERS[deck])
    flips = [flip for flip in history.flips if not flip.taken_back]
    names = {moment.photo for moment in history.moments if moment.photo}
    return _template(language).render(
        tag=language.tag,
        date=format_date(summary.started, "long", language.locale),
        time=format_time(summary.started, "short", locale=language.locale),
        face=lambda code: in_context("on a card", "Joker") if code == "JOKER" else code.translate(signs),
        versus=reduce(lambda first, last: Text("{first} v {last}", first=first, last=last), players),
        summary=summary,
        moments=history.moments,
        players=players,
        agreement=agreement(wording),
        charts=[chart(lead) for lead in history.leads],
        learning=learning_in(history),
        flips=len(flips),
        wars=sum(flip.tied for flip in flips),
        questions=sum(moment.kind == "question" for moment in history.moments),
        photos={name: b64encode(jpeg).decode() for name in names if photo and (jpeg := photo(name))},
    )


@cache
def _template(language: Catalogue) -> Template:
    pages = Environment(
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=language.say,
    )
    pages.globals.update(t=Text, plural=plural, in_context=in_context, joined=joined)
    pages.filters["clock"] = lambda seconds: "{}:{:02}".format(*divmod(ceil(seconds), 60))
    return pages.from_string(files(__package__).joinpath("report.html").read_text(encoding="utf-8"))
