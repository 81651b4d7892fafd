"""A flip that waits for the children's answers. Nothing here tells a value, or who is right."""

from collections.abc import Sequence
from typing import Literal

from kiosk.screen.models import Shown
from kiosk.screen.words import QUIZ
from kiosk.web.readers import Said
from languages import Text, joined, verbatim
from referee.formats.events import by_seat
from referee.games.maths import written
from referee.quizzing.quiz import Quiz
from referee.rules import Rules
from referee.text.sums import terms_of
from referee.text.wording import Wording


class Offered(Shown):
    value: str
    tried: bool


class Asked(Shown):
    seat: int
    cards: str | None
    """None while they are only the camera's guess."""
    question: Said
    """Such as `3 + 4`. Empty for one card, for a guess, or for a seat that is not asked."""
    state: Literal["asked", "again", "answered", "watching", "unread"]
    tries: int
    choices: list[Offered]
    """With none, there is a keypad."""


class QuizView(Shown):
    ask: Said
    is_guess: bool
    """The answers must come from the real cards, so that they can bear the guess out."""
    may_skip: bool
    extra_key: Literal["−", "/"] | None
    seats: list[Asked]


def quiz_view(quiz: Quiz) -> QuizView:
    rules = quiz.rules
    hands = enumerate(by_seat(quiz.flip.cards, rules.players), 1)
    return QuizView(
        ask=QUIZ["ask.guess" if quiz.doubt else f"ask.{_variant(rules)}"],
        is_guess=bool(quiz.doubt),
        may_skip=quiz.may_skip,
        extra_key="−" if rules.kind.by_colour else "/" if "fractions" in rules.kind.settings else None,
        seats=[_asked(quiz, seat, cards) for seat, cards in hands if cards or seat in quiz.unread],
    )


def announce(wording: Wording, quiz: Quiz) -> Text:
    """Who is passed over, and what the others are to do."""
    unread = [QUIZ["unread"].format(who=wording.seat(seat)) for seat in quiz.unread]
    return joined([*unread, *([quiz_view(quiz).ask] if quiz.waiting else [])])


def ask_aloud(wording: Wording, seat: int, numbers: Sequence[int]) -> Text:
    """Such as: Fox, what is 3 plus 4? A guess has no `numbers` to tell."""
    if not numbers:
        return QUIZ["aloud.guess"].format(who=wording.seat(seat))
    name = wording.rules.game
    *first, last = map(written, numbers)
    return QUIZ[f"aloud.{name}"].format(who=wording.seat(seat), first=terms_of(wording, first), last=last)


def _variant(rules: Rules) -> str:
    return rules.game + ".improper" * (rules.fractions == "improper")


def _asked(quiz: Quiz, seat: int, laid: str | None) -> Asked:
    cards = None if quiz.doubt and seat in quiz.rules.people else laid
    if seat not in quiz.problems:
        if seat in quiz.unread:
            cards = cards or "+".join("?" * quiz.rules.cards_each)
            return Asked(seat=seat, cards=cards, question=verbatim(""), state="unread", tries=0, choices=[])
        return Asked(seat=seat, cards=cards, question=verbatim(""), state="watching", tries=0, choices=[])
    given, waiting = quiz.given.get(seat, ()), seat in quiz.waiting
    choices = quiz.problems[seat].choices if waiting else ()
    tried = [written(one) for one in given if one is not None]
    return Asked(
        seat=seat,
        cards=cards,
        question=quiz.problems[seat].question if cards else verbatim(""),
        state="answered" if not waiting else "again" if given else "asked",
        tries=len(given),
        choices=[Offered(value=one, tried=one in tried) for one in choices],
    )
