"""The class's joint work in maths, for the projector. It has no names and no times."""

from collections.abc import Iterable
from datetime import date

from kiosk.classroom.teacher.games import DELETED
from kiosk.classroom.teacher.register import Register
from kiosk.classroom.wire import Report


class Together:
    """What is stored is added up once. The tables' reports are added to it each time."""

    def __init__(self, register: Register) -> None:
        totals, playing = register.totals, register.round
        self._tried, self._right = totals.tried.copy(), totals.right.copy()
        self._known = sum(totals.summary(pupil.id).known for pupil in register.pupils)
        begun = playing.dealt if playing and playing.phase != "ready" else []
        self._awaited = {game.ticket: game for game in begun if not (game.result or game.void)}
        self._begun_on = playing and playing.date

    def with_reports(self, reports: Iterable[Report], today: date) -> dict[str, object]:
        tried = right = 0
        for report in reports:
            if game := self._awaited.get(report.ticket or ""):
                for pupil, seat in zip(game.pupils, report.progress, strict=False):
                    if pupil != DELETED and pupil not in game.absent:
                        tried, right = tried + seat.tried, right + seat.right
        is_todays = self._begun_on == today
        return {
            "today": {
                "tried": self._tried[today] + tried * is_todays,
                "right": self._right[today] + right * is_todays,
            },
            "all": {"tried": self._tried.total() + tried, "right": self._right.total() + right},
            "known": self._known,
        }


def is_maths_lesson(register: Register) -> bool:
    playing = register.round
    rules = [playing.rules, *(game.rules for game in playing.games)] if playing else [register.rules]
    return any(one.kind.is_maths for one in rules if one)
