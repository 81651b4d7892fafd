"""A past game as the text record that `wartable judge` reads."""

from kiosk.journal.history import History
from referee.formats.record import LONGEST_NAME, Record, write_record
from referee.games.moves import Deal


def as_record(history: History) -> str:
    summary = history.summary
    names = tuple(_plain(name) or f"Seat {seat}" for seat, name in enumerate(summary.names, 1))  # english
    moves = tuple(move for deal in history.moves for move in (Deal(), *deal))[1:]
    return f"date: {summary.started:%Y-%m-%d %H:%M}\n{write_record(Record(summary.rules, names, moves))}"


def _plain(name: str) -> str:
    """A record is plain text, so it takes no control characters."""
    letters = (" " if letter < " " or "\x7f" <= letter <= "\x9f" else letter for letter in name)
    return "".join(letters).strip()[:LONGEST_NAME]
