"""Each child's desk, while a flip or the warm-up waits. Nothing here tells an answer that is still due."""

from collections.abc import Mapping
from typing import Any, Literal

from kiosk.screen.models import Line, Shown
from kiosk.screen.narrator import line_for
from kiosk.screen.question_words import ask_aloud, instruction, is_counted, put_right, shared_instruction
from kiosk.screen.words import QUIZ
from kiosk.screen.working_view import Sum, sum_view
from kiosk.web.readers import Said, reader, said_in
from languages import verbatim
from referee.formats.events import by_seat
from referee.games.maths import Picture, written
from referee.quizzing.problems import Problem
from referee.quizzing.quiz import Quiz
from referee.quizzing.warm_up import WarmUp
from referee.table.state import Table
from referee.text.wording import Wording

ExtraKey = Literal["−", "/", "."]
_EXTRA_KEYS: dict[str, ExtraKey] = {"integer": "−", "fraction": "/", "decimal": "."}
_NOTHING = verbatim("")


class Offered(Shown):
    value: str
    tried: bool


class ToCount(Shown):
    picture: Picture
    terms: tuple[int, ...]


class Asked(Shown):
    seat: int
    locale: str
    """Of this desk's words."""
    state: Literal["asked", "again", "answered", "watching", "unread", "corrected", "done"]
    """The last two are in the warm-up."""
    cards: str | None = None
    """None while they are only the camera's guess."""
    ask: Said = _NOTHING
    """Empty if the heading says it for this child."""
    question: Said = _NOTHING
    """Such as `3 + 4` or `3 + ? = 7`. Empty for one card, for a guess, or for a seat that is not asked."""
    to_count: ToCount | None = None
    aloud: Line | None = None
    tries: int = 0
    """In the warm-up, the questions that are behind this child."""
    choices: list[Offered] = []  # noqa: RUF012  (pydantic copies it)
    """With none, there is a keypad."""
    extra_key: ExtraKey | None = None
    questions: int = 0
    """In this child's warm-up."""
    is_cheered: bool = False
    """Their latest answer in it was right."""
    correction: Sum | None = None


class QuizView(Shown):
    number: int
    """Of the flip. 0 is the warm-up."""
    ask: Said
    is_guess: bool = False
    """The answers must come from the real cards, so that they can bear the guess out."""
    may_skip: bool = True
    extra_key: ExtraKey | None
    """That the game's own sums need."""
    seats: list[Asked]


def quiz_view(table: Table, wording: Wording, locales: Mapping[int, str]) -> QuizView | None:
    rules = wording.rules
    extra_key = _EXTRA_KEYS.get(rules.game)
    if warm_up := table.warm_up:
        desks = [_warming_up(table, warm_up, wording, seat, locales[seat]) for seat in rules.people]
        return QuizView(number=0, ask=QUIZ["ask.warm-up"], extra_key=extra_key, seats=desks)
    if not (quiz := table.quiz):
        return None
    return QuizView(
        number=quiz.number,
        ask=shared_instruction(quiz) or QUIZ["ask.own"],
        is_guess=bool(quiz.doubt),
        may_skip=quiz.may_skip,
        extra_key=extra_key,
        seats=[
            _answering(quiz, wording, seat, locales.get(seat, reader().code), cards)
            for seat, cards in enumerate(by_seat(quiz.flip.cards, rules.players), 1)
            if cards or seat in quiz.unread
        ],
    )


def _answering(quiz: Quiz, wording: Wording, seat: int, locale: str, laid: str | None) -> Asked:
    cards = None if quiz.doubt and seat in quiz.rules.people else laid
    if seat not in quiz.problems:
        if seat in quiz.unread:
            cards = cards or "+".join("?" * quiz.rules.cards_each)
            return Asked(seat=seat, locale=locale, cards=cards, state="unread")
        return Asked(seat=seat, locale=locale, cards=cards, state="watching")
    problem, given, waiting = quiz.problems[seat], quiz.given.get(seat, ()), seat in quiz.waiting
    tried = [written(one) for one in given if one is not None]
    return Asked(
        **_posed(wording, seat, locale, problem, quiz),
        cards=cards,
        state="answered" if not waiting else "again" if given else "asked",
        tries=len(given),
        choices=[Offered(value=one, tried=one in tried) for one in problem.choices if waiting],
    )


def _warming_up(table: Table, warm_up: WarmUp, wording: Wording, seat: int, locale: str) -> Asked:
    latest = next((mark for mark in reversed(table.marks) if mark.seat == seat), None)
    so_far: dict[str, Any] = {
        "tries": warm_up.place(seat),
        "questions": len(warm_up.asked.get(seat, ())),
        "is_cheered": latest is not None and latest.verdict == "right",
    }
    if miss := warm_up.missed.get(seat):
        correction = sum_view(seat, miss.working, miss).in_language(locale)
        aloud = Line(**line_for(locale, put_right(wording, miss.working)))
        return Asked(
            seat=seat, locale=locale, state="corrected", correction=correction, aloud=aloud, **so_far
        )
    if not (problem := warm_up.problems.get(seat)):
        return Asked(seat=seat, locale=locale, state="done", **so_far)
    choices = [Offered(value=one, tried=False) for one in problem.choices]
    return Asked(**_posed(wording, seat, locale, problem, None), state="asked", choices=choices, **so_far)


def _posed(wording: Wording, seat: int, locale: str, problem: Problem, quiz: Quiz | None) -> dict[str, Any]:
    game, is_guess = problem.working.game, bool(quiz and quiz.doubt)
    is_in_the_heading = quiz and shared_instruction(quiz) and locale == reader().code
    return {
        "seat": seat,
        "locale": locale,
        "ask": _NOTHING if is_in_the_heading else said_in(locale, instruction(problem, quiz)),
        "question": _NOTHING if is_guess else said_in(locale, problem.question),
        "to_count": ToCount(picture=game.picture, terms=problem.shown) if is_counted(problem, quiz) else None,
        "aloud": Line(**line_for(locale, ask_aloud(wording, seat, problem, quiz, by_ear=False))),
        "extra_key": _EXTRA_KEYS.get(game.name),
    }
