"""Deletes what a classroom's tablets have stored on this computer."""

from pathlib import Path

from kiosk.journal.archive import Archive
from kiosk.journal.errors import InUse, JournalError
from kiosk.journal.journal import Journal
from kiosk.storage.tables import tablets_journals
from languages import Text, joined, why


def delete_tablets_photos(home: Path) -> int:
    """Says how many there were. A classroom may be running."""
    return sum(Archive(folder).delete_photos() for folder in tablets_journals(home))


def delete_tablets_games(home: Path) -> None:
    """All that can go does, before a `JournalError` says what is left."""
    delete_tablets_photos(home)
    cause = None
    for folder in tablets_journals(home):
        try:
            with Journal.open(folder) as journal:
                journal.delete_everything()
        except InUse:
            cause = Text(
                "The classroom is running. Stop it and delete again, or use Delete the class on its page."
            )
        except JournalError as error:
            cause = why(error)
    if cause:
        raise JournalError(
            joined([Text("Games of the classroom's tablets are left. The rest are deleted."), cause])
        )
