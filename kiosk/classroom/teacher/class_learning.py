"""What the answers in the register come to."""

from collections.abc import Iterator
from datetime import date

from kiosk.classroom.teacher.register import Register
from referee.quizzing.learning import Learning, learning
from referee.quizzing.quiz import Mark


def class_learning(register: Register, day: date | None = None) -> Learning:
    """Of one day's rounds, or of all. Pupils come in the list's order, and then any who have left it."""
    marks: dict[str, list[Mark]] = {pupil.name: [] for pupil in register.pupils}
    for given_on, pupil, mark in _marks(register):
        if day in (None, given_on):
            marks.setdefault(pupil, []).append(mark)
    return learning(marks.items())


def days_with_answers(register: Register) -> list[date]:
    """The latest comes first."""
    days = {played.date for played in register.rounds for game in played.dealt if game.counted_answers}
    return sorted(days, reverse=True)


def _marks(register: Register) -> Iterator[tuple[date, str, Mark]]:
    for played in register.rounds:
        for game in played.dealt:
            for answer in game.counted_answers:
                yield played.date, game.pupils[answer.seat - 1], answer.marked()
