"""The children's answers in a past maths game."""

from datetime import date

from kiosk.journal.history import History
from referee.quizzing.learning import Learning, learning
from referee.quizzing.quiz import Mark, after_swap


def marks_of(history: History) -> tuple[Mark, ...]:
    """Those that stand, each at the seat of the child who gave it."""
    marks = tuple[Mark, ...]()
    for moment in history.moments:
        marks = after_swap(marks, moment.swapped)
        marks += tuple(one.as_mark(moment.deal, moment.flip or 0) for one in moment.marks if one.stands)
    return marks


def answers_by_name(history: History) -> list[tuple[str, list[tuple[date, Mark]]]]:
    summary, marks = history.summary, marks_of(history)
    day, words = summary.started.date(), summary.wording
    return [
        (words.seat(seat), [(day, one) for one in marks if one.seat == seat]) for seat in summary.rules.people
    ]


def learning_in(history: History) -> Learning:
    return learning((name, [mark for _, mark in answers]) for name, answers in answers_by_name(history))
