"""A past game as one HTML file that needs nothing else: no script, no font and no address."""

from base64 import b64encode
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from math import ceil

from jinja2 import Environment, StrictUndefined, Template

from kiosk.journal.answers import learning_in
from kiosk.journal.chart import chart
from kiosk.journal.history import History
from referee.text.agreement import agreement
from referee.text.wording import Wording

_SIGNS = str.maketrans("SHDC", "♠♥♦♣", "RB")


def as_report(history: History, photo: Callable[[str], bytes | None] | None = None) -> str:
    """`photo` is `Archive.photo`. Without it the report has no photos."""
    summary = history.summary
    wording = Wording(summary.rules, summary.names)
    flips = [flip for flip in history.flips if not flip.taken_back]
    names = {moment.photo for moment in history.moments if moment.photo}
    return _template().render(
        summary=summary,
        moments=history.moments,
        players=[wording.seat(seat) for seat in summary.rules.seats],
        agreement=agreement(wording),
        charts=[chart(lead) for lead in history.leads],
        learning=learning_in(history),
        flips=len(flips),
        wars=sum(flip.tied for flip in flips),
        questions=sum(moment.kind == "question" for moment in history.moments),
        photos={name: b64encode(jpeg).decode() for name in names if photo and (jpeg := photo(name))},
    )


@cache
def _template() -> Template:
    pages = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    pages.filters["face"] = lambda code: "Joker" if code == "JOKER" else code.translate(_SIGNS)
    pages.filters["clock"] = lambda seconds: "{}:{:02}".format(*divmod(ceil(seconds), 60))
    return pages.from_string(files(__package__).joinpath("report.html").read_text(encoding="utf-8"))
