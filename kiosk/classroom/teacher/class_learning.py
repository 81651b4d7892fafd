"""What the answers in the register come to."""

from datetime import date

from kiosk.classroom.teacher.register import Register
from referee.quizzing.learning import Learning, learning


def class_learning(register: Register, day: date | None = None) -> Learning:
    """Of one day's rounds, or of all. Pupils come in the list's order, and then any who have left it."""
    marks = register.marks_by_pupil(day)
    return learning((pupil.name, [mark for _, mark in marks[pupil.id]]) for pupil in register.everyone)
