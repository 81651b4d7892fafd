"""The working of a maths flip that has been ruled: each seat's sum, how they compare, and the marks."""

from collections.abc import Sequence
from typing import Literal, Self

from kiosk.screen.models import Shown
from kiosk.screen.words import MARKS
from kiosk.web.readers import Said, reader, said_in
from languages import verbatim
from referee.games.maths import Picture, Working, written
from referee.games.moves import Flip
from referee.quizzing.levels import Sum as Fact
from referee.quizzing.quiz import Mark, Verdict, hands, workings
from referee.rules import Rules
from referee.rulings import Cards


class MarkView(Shown):
    verdict: Verdict | Literal["passed"]
    text: Said


class Sum(Shown):
    seat: int
    text: Said
    """The fact that the child was asked, or else the cards' own sum. Such as `3 + 4 = 7`."""
    picture: Picture
    terms: tuple[int, ...]
    value: Said
    worth: Said
    """What the cards count for in the trick."""
    of_the_cards: Said | None = None
    """The sum that gives that worth, if the child was asked another."""
    sign: Literal["<", "=", ">"] | None = None
    """Between the worth before it and its own."""
    mark: MarkView | None
    gap: int | None = None
    """Which term was the missing number."""
    locale: str | None = None
    """Of its words, if they are in a child's own language."""

    def in_language(self, code: str) -> Self:
        if code == reader().code:
            return self
        mark = self.mark and MarkView(verdict=self.mark.verdict, text=said_in(code, self.mark.text))
        words = {"text": said_in(code, self.text), "value": said_in(code, self.value), "mark": mark}
        return self.model_copy(update=words | {"locale": code})


class WorkingView(Shown):
    sums: list[Sum]
    """Of the seats whose cards are all known."""


def working_view(rules: Rules, cards: Cards, marks: Sequence[Mark] = ()) -> WorkingView | None:
    """`marks` are those of this flip."""
    known = workings(rules, rules.seats, Flip(cards))
    if not known:
        return None
    # An answer to other cards, before the flip was taken back, stands but is not shown with these.
    laid = hands(rules, rules.seats, Flip(cards))
    marked = {mark.seat: mark for mark in marks if mark.hand == laid.get(mark.seat)}
    sums = [
        sum_view(seat, working, marked.get(seat), before)
        for (seat, working), before in zip(known.items(), [None, *known.values()], strict=False)
    ]
    return WorkingView(sums=sums)


def sum_view(seat: int, working: Working, mark: Mark | None = None, before: Working | None = None) -> Sum:
    shown = mark.working if mark else working
    is_another = len(working.terms) > 1 and Fact.of(shown) != Fact.of(working)
    return Sum(
        seat=seat,
        text=shown.text,
        picture=shown.game.picture,
        terms=shown.terms,
        value=verbatim(written(shown.value)),
        worth=verbatim(written(working.value)),
        of_the_cards=working.text if is_another else None,
        sign=before and _sign(before, working),
        mark=mark and _mark(mark),
        gap=mark.gap if mark else None,
    )


def _sign(left: Working, right: Working) -> Literal["<", "=", ">"]:
    return "=" if left.value == right.value else "<" if left.value < right.value else ">"


def _mark(mark: Mark) -> MarkView:
    given = mark.given[-1]
    if given is None:
        return MarkView(verdict="passed", text=MARKS["passed"])
    text = MARKS[mark.verdict].format(given=written(given))
    return MarkView(verdict=mark.verdict, text=text)
