"""A note beside the journal of its latest entry. Without it, a journal that has lost its end looks whole."""

from contextlib import suppress
from pathlib import Path

from kiosk.journal.entries import Entry, entries_in


def note_last(journal: Path, entry: Entry) -> None:
    """After the commit, so it is never ahead of the journal. If it lags or is torn, it only proves less."""
    with suppress(OSError):
        _note(journal).write_bytes(Entry.seal(entry.game, entry.number, {"version": 1}).line + b"\n")


def last_noted(journal: Path) -> set[tuple[int, int]]:
    """Its game and number, if they are known."""
    with suppress(OSError):
        return {(entry.game, entry.number) for entry in entries_in(_note(journal).read_bytes())}
    return set()


def forget_last(journal: Path) -> None:
    _note(journal).unlink(missing_ok=True)


def _note(journal: Path) -> Path:
    return journal.with_name("last-stored.json")
