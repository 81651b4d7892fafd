"""A child's answer, as the history has it."""

from collections.abc import Sequence
from dataclasses import dataclass

from kiosk.journal.entries import Json
from languages import Text
from referee.formats.typed_cards import read_cards
from referee.games.maths import Maths, Terms
from referee.quizzing.learning import as_said
from referee.quizzing.levels import Form, Sum
from referee.quizzing.quiz import Given, Mark, Verdict
from referee.rules import Rules


@dataclass(frozen=True, slots=True)
class PastMark:
    """A fraction or a decimal is text, such as `2/3`."""

    seat: int
    fact: str
    value: int | str
    given: Given
    verdict: Verdict
    sum: str
    """A key of `SUMS`."""
    terms: Terms
    form: Form
    gap: int | None
    hand: Terms
    seconds: float | None
    stands: bool = True
    """It counts. If its flip was taken back, it does so unless the cards were misread."""

    @classmethod
    def read(cls, mark: Json, rules: Rules, cards: Sequence[str | None]) -> "PastMark":
        if "form" not in mark:
            mark = mark | _before_version_6(rules, cards[mark["seat"] - 1] or "")
        answer = mark["seat"], mark["fact"], mark["value"], tuple(mark["given"]), mark["verdict"]
        asked = mark["sum"], tuple(mark["terms"]), mark["form"], mark["gap"]
        return cls(*answer, *asked, tuple(mark["hand"]), mark["seconds"])

    @property
    def question(self) -> Text:
        return self.as_mark(0, 0).question

    @property
    def said(self) -> Text:
        return as_said(self.given)

    @property
    def names(self) -> set[tuple[int, object]]:
        """What a `marks-stand` event may call it. Before version 6 that was by its fact."""
        return {(self.seat, self.hand), (self.seat, self.fact)}

    def as_mark(self, deal: int, flip: int) -> Mark:
        answer = self.given, self.verdict, self.form, self.seconds
        return Mark(deal, flip, self.seat, Sum(self.sum, self.terms).working, *answer, self.gap, self.hand)


def stand_in(event: Json) -> set[tuple[int, object]]:
    return {(seat, name if isinstance(name, str) else tuple(name)) for seat, name in event["stand"]}


def _before_version_6(rules: Rules, hand: str) -> Json:
    """Everyone was asked the sum of their own cards, in the form that the rules gave."""
    kind, cards = rules.kind, [card for card in read_cards(hand.replace("+", " ")) if card]
    assert isinstance(kind, Maths)
    working, numbers = kind.working(rules, cards), sorted(kind.number(rules, card) for card in cards)
    asked = {"sum": working.game.name, "terms": working.terms, "form": rules.answers, "gap": None}
    return asked | {"hand": numbers, "seconds": None}
