"""The working of a maths flip that has been ruled: each seat's sum, how they compare, and the marks."""

from collections.abc import Sequence
from typing import Literal

from kiosk.screen.models import Shown
from kiosk.screen.words import MARKS
from kiosk.web.readers import Said
from referee.games.maths import Picture, Working, written
from referee.games.moves import Flip
from referee.quizzing.quiz import Mark, Verdict, workings
from referee.rules import Rules
from referee.rulings import Cards


class MarkView(Shown):
    verdict: Verdict | Literal["passed"]
    text: Said


class Sum(Shown):
    seat: int
    text: Said
    """Such as `3 + 4 = 7`."""
    terms: tuple[int, ...]
    value: str
    sign: Literal["<", "=", ">"] | None
    """Between the value before it and its own."""
    mark: MarkView | None


class WorkingView(Shown):
    picture: Picture
    sums: list[Sum]
    """Of the seats whose cards are all known."""


def working_view(rules: Rules, cards: Cards, marks: Sequence[Mark] = ()) -> WorkingView | None:
    """`marks` are those of this flip."""
    known = workings(rules, rules.seats, Flip(cards))
    if not known:
        return None
    in_order = list(known.values())
    # An answer to other cards, before the flip was taken back, stands but is not shown with these.
    asked = {(seat, working.fact) for seat, working in known.items()}
    marked = {mark.seat: _mark(mark) for mark in marks if (mark.seat, mark.working.fact) in asked}
    sums = [
        Sum(
            seat=seat,
            text=working.text,
            terms=working.terms,
            value=written(working.value),
            sign=before and _sign(before, working),
            mark=marked.get(seat),
        )
        for (seat, working), before in zip(known.items(), [None, *in_order], strict=False)
    ]
    return WorkingView(picture=in_order[0].game.picture, sums=sums)


def _sign(left: Working, right: Working) -> Literal["<", "=", ">"]:
    return "=" if left.value == right.value else "<" if left.value < right.value else ">"


def _mark(mark: Mark) -> MarkView:
    given = mark.given[-1]
    if given is None:
        return MarkView(verdict="passed", text=MARKS["passed"])
    text = MARKS[mark.verdict].format(given=written(given))
    return MarkView(verdict=mark.verdict, text=text)
