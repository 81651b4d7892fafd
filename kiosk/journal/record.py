"""A past game as the text record that `wartable judge` reads."""

from kiosk.journal.history import History
from referee.record import Record, write_record


def as_record(history: History) -> str:
    summary = history.summary
    moves = tuple(move for deal in history.moves for move in deal)
    return f"date: {summary.started:%Y-%m-%d %H:%M}\n" + write_record(
        Record(summary.rules, summary.names, moves)
    )
