"""How a table's pupils are getting on with their answers."""

from kiosk.classroom.wire import Progress
from kiosk.station import State
from referee.quizzing.learning import missed_in_a_row


def progress_of(state: State) -> tuple[Progress, ...]:
    """Of each seat, while a maths game is being played."""
    table = state.snapshot and state.snapshot.table
    if not (table and table.match.rules.kind.is_maths and state.in_play) or state.over:
        return ()
    waiting = table.quiz.waiting if table.quiz else ()
    return tuple(
        Progress(
            thinking=seat in waiting,
            missed=missed_in_a_row(
                (mark for mark in table.marks if mark.seat == seat),
                (skip for skip in table.skips if skip.seat == seat),
            ),
        )
        for seat in table.match.rules.seats
    )
