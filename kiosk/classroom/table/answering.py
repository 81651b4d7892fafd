"""How a table's pupils are getting on with their answers."""

from collections import Counter

from kiosk.classroom.wire import Progress
from kiosk.station import State
from referee.quizzing.learning import missed_in_a_row
from referee.table.state import Table


def progress_of(state: State) -> tuple[Progress, ...]:
    """Of each seat, while a maths game is on the table. Nobody is stuck in a pause, or after the end."""
    table = state.snapshot and state.snapshot.table
    if not (table and table.match.rules.kind.is_maths):
        return ()
    playing = state.in_play and not state.over
    return tuple(_at_seat(table, seat, playing=playing) for seat in table.match.rules.seats)


def _at_seat(table: Table, seat: int, *, playing: bool) -> Progress:
    marks = [mark for mark in table.marks if mark.seat == seat]
    skips = (skip for skip in table.skips if skip.seat == seat)
    verdicts = Counter(mark.verdict for mark in marks)
    awaited = table.warm_up.problems if table.warm_up else table.quiz.waiting if table.quiz else ()
    return Progress(
        thinking=playing and seat in awaited,
        missed=missed_in_a_row(marks, skips) if playing else 0,
        tried=len(marks) - verdicts["unmarked"],
        right=verdicts["right"],
        second_try=verdicts["second-try"],
    )
