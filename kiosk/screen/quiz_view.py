"""A flip that waits for the children's answers. Nothing here tells a value, or who is right."""

from fractions import Fraction
from typing import Literal

from kiosk.screen.models import Shown
from kiosk.screen.words import QUIZ
from referee.formats.events import joined
from referee.games.maths import Working, written
from referee.quiz import Quiz
from referee.rules import Rules
from referee.text.wording import Wording


class Offered(Shown):
    value: str
    tried: bool


class Asked(Shown):
    seat: int
    cards: str | None
    """None while they are only the camera's guess."""
    question: str
    """Such as `3 + 4`. Empty for one card, for a guess, or for a seat that is only `watching`."""
    state: Literal["asked", "again", "answered", "watching"]
    tries: int
    choices: list[Offered]
    """With none, there is a keypad."""


class QuizView(Shown):
    ask: str
    is_guess: bool
    """The answers must come from the real cards, so that they can bear the guess out."""
    may_skip: bool
    extra_key: Literal["−", "/"] | None
    seats: list[Asked]


def quiz_view(quiz: Quiz) -> QuizView:
    rules = quiz.rules
    hands = enumerate(joined(quiz.flip.cards, rules.players), 1)
    return QuizView(
        ask=QUIZ["ask.guess" if quiz.doubt else f"ask.{_variant(rules)}"],
        is_guess=bool(quiz.doubt),
        may_skip=quiz.may_skip,
        extra_key="−" if rules.kind.by_colour else "/" if "fractions" in rules.kind.settings else None,
        seats=[_asked(quiz, seat, cards) for seat, cards in hands if cards],
    )


def ask_aloud(wording: Wording, seat: int, working: Working | None) -> str:
    """Such as: Fox, what is 3 plus 4? A guess has no `working` to tell."""
    if working is None:
        return QUIZ["aloud.guess"].format(who=wording.seat(seat))
    name = working.game.name
    *first, last = map(written, sorted(working.terms) if working.game.sign == "/" else working.terms)
    between = wording.phrases.get(f"working.{name}.sign", "")
    return QUIZ[f"aloud.{name}"].format(who=wording.seat(seat), first=between.join(first), last=last)


def _variant(rules: Rules) -> str:
    return rules.game + ".improper" * (rules.fractions == "improper")


def _asked(quiz: Quiz, seat: int, laid: str) -> Asked:
    cards = None if quiz.doubt and seat in quiz.rules.people else laid
    if seat not in quiz.workings:
        return Asked(seat=seat, cards=cards, question="", state="watching", tries=0, choices=[])
    given, waiting = quiz.given.get(seat, ()), seat in quiz.waiting
    choices = quiz.choices(seat) if waiting and quiz.rules.answers == "choices" else []
    return Asked(
        seat=seat,
        cards=cards,
        question=quiz.workings[seat].game.asked(quiz.shown(seat))
        if cards and quiz.rules.cards_each > 1
        else "",
        state="answered" if not waiting else "again" if given else "asked",
        tries=len(given),
        choices=[Offered(value=one, tried=Fraction(one.replace("−", "-")) in given) for one in choices],
    )
