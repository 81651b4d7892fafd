"""Which pupils are stuck just now. It is for the teacher alone, so it is no part of the room's view."""

from collections.abc import Iterator
from typing import NamedTuple

from kiosk.classroom.teacher.room import Line, Room

LONG_WAIT = 30  # seconds
MANY_MISSES = 3


class Stuck(NamedTuple):
    table: int
    pupil: str
    seconds: int | None
    """That their answer has been awaited, if that is long."""
    missed: int | None
    """Or skipped, in a row, if that is many."""


def stuck(room: Room) -> list[Stuck]:
    with room.lock:
        register, now = room.folder.register, room.clock()
        playing = register.round
        pupils = {game.ticket: register.names(game.pupils) for game in playing.games} if playing else {}
        return [
            one
            for line in filter(room.is_connected, room.lines)
            for one in _at_table(line, pupils.get(line.report.ticket or "", ()), now)
        ]


def _at_table(line: Line, pupils: tuple[str, ...], now: float) -> Iterator[Stuck]:
    waited = int(now - line.asked_at)
    for pupil, progress in zip(pupils, line.report.progress, strict=False):
        seconds = waited if progress.thinking and waited >= LONG_WAIT else None
        missed = progress.missed if progress.missed >= MANY_MISSES else None
        if seconds or missed:
            yield Stuck(line.number, pupil, seconds, missed)
