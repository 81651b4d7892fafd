"""How a child's question is put to them, on their desk and aloud."""

from kiosk.screen.words import QUIZ
from languages import Text, joined, listed
from referee.games.maths import Working, written
from referee.quizzing.problems import Problem
from referee.quizzing.quiz import Marked, Quiz, is_of_the_cards
from referee.text.sums import say_mark, say_working, terms_of
from referee.text.wording import Wording

_TO_COUNT = {"subtraction": "count.left", "bonds": "count.empty"}
_WRITTEN_OUT = ("addition", "subtraction", "multiplication", "integer")
"""With no cards to speak of, their sum says it all."""


def is_counted(problem: Problem, quiz: Quiz | None) -> bool:
    """With no `quiz` it is in the warm-up, where a picture stands in for a single card."""
    return problem.form == "counting" or (not quiz and problem.working.game.name == "compare")


def instruction(problem: Problem, quiz: Quiz | None) -> Text:
    name, terms = problem.working.game.name, problem.working.terms
    if quiz and quiz.doubt:
        return QUIZ["ask.guess"]
    if is_counted(problem, quiz):
        return QUIZ[f"ask.{_TO_COUNT.get(name, 'count')}"]
    if problem.gap is not None or (name == "bonds" and not quiz):
        return QUIZ["ask.missing"]
    if name == "division" or (name in _WRITTEN_OUT and not quiz):
        return QUIZ["ask.sum"]
    if name == "fraction" and (quiz.rules.fractions == "improper" if quiz else terms[0] > terms[1]):
        return QUIZ["ask.fraction.improper"]
    return QUIZ["ask.times" if quiz and "tables" in quiz.rules.kind.settings else f"ask.{name}"]


def shared_instruction(quiz: Quiz) -> Text | None:
    each = {instruction(problem, quiz) for problem in quiz.problems.values()}
    return each.pop() if len(each) == 1 else None


def announce(wording: Wording, quiz: Quiz) -> Text:
    """Who is passed over, and what the others are to do. Whoever is counting is asked by name."""
    unread = [QUIZ["unread"].format(who=wording.seat(seat)) for seat in quiz.unread]
    is_for_readers = any(not is_counted(quiz.problems[seat], quiz) for seat in quiz.waiting)
    return joined([*unread, shared_instruction(quiz) if is_for_readers else None])


def ask_aloud(wording: Wording, seat: int, problem: Problem, quiz: Quiz | None, *, by_ear: bool) -> Text:
    """Such as: Fox, what is 3 plus 4? Whoever goes `by_ear` has no picture to count."""
    who, name = wording.seat(seat), problem.working.game.name
    if quiz and quiz.doubt:
        return QUIZ["aloud.guess"].format(who=who)
    *first, last = (
        QUIZ["something"] if place == problem.gap else written(term)
        for place, term in enumerate(problem.shown)
    )
    parts = {"first": terms_of(wording, name, first), "last": last} if first else {}
    if problem.gap is not None:
        told = wording.sentence(
            f"working.{name}", first=parts["first"], last=last, value=written(problem.working.value)
        )
        return joined([QUIZ["aloud.missing"].format(who=who), told])
    if is_counted(problem, quiz) and (name == "compare" or not by_ear):
        asked = QUIZ[f"aloud.{_TO_COUNT.get(name, 'count')}"].format(who=who)
    else:
        asked = QUIZ[f"aloud.{name}"].format(who=who, **parts)
    among = QUIZ["aloud.choices"].format(choices=listed(problem.choices, "or"))
    return joined([asked, among if problem.choices else None])


def put_right(wording: Wording, missed: Working) -> Text:
    return say_working(wording, missed) or QUIZ["aloud.answer"].format(value=written(missed.value))


def tell_marks(wording: Wording, marked: Marked) -> Text:
    """A miss is put right, unless the ruling will work out that very sum, or a warm-up's desk will."""
    told = []
    for mark in marked.marks:
        told.append(say_mark(wording, mark))
        if mark.flip and mark.verdict == "missed" and not is_of_the_cards(wording.rules, mark):
            told.append(put_right(wording, mark.working))
    return joined(told)
