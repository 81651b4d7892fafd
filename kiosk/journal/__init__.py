"""The table's memory: every fact of every game in SQLite, with photos. See docs/reference/formats.md.

    with Journal.open() as journal:              # one program a folder; show `journal.notices` once
        writer = journal.resume() or journal.start(rules, names, zones, children)
        loop = TableLoop(writer.rules, outputs, journal=writer)

A `GameWriter` belongs to the loop's thread, except for `photo_name`. Everything on `Journal`, and on the
`Archive` that it extends, may be called from any thread while the loop writes:

    journal.games()                              # newest first
    history = journal.history(writer.game)     # each flip, its ruling, its rule and its photo's name
    journal.photo(history.flips[-1].photo)       # a JPEG, or None
    journal.photo(writer.photo_name(question.time))
    as_record(history), as_report(history, journal.photo)
    journal.delete(game), journal.delete_photos(), journal.delete_everything()

Whatever goes wrong is a `JournalError`, whose message can be shown as it is.
"""

from kiosk.journal.answers import learning_in, marks_of
from kiosk.journal.archive import Archive, Stamp
from kiosk.journal.errors import JournalError, NoRoom, NoSuchGame
from kiosk.journal.history import History, Moment, PastGame
from kiosk.journal.journal import Journal
from kiosk.journal.photos import PhotoLimits
from kiosk.journal.record import as_record
from kiosk.journal.report import as_report
from kiosk.journal.tablets import delete_tablets_games, delete_tablets_photos
from kiosk.journal.writer import GameWriter

__all__ = [
    "Archive",
    "GameWriter",
    "History",
    "Journal",
    "JournalError",
    "Moment",
    "NoRoom",
    "NoSuchGame",
    "PastGame",
    "PhotoLimits",
    "Stamp",
    "as_record",
    "as_report",
    "delete_tablets_games",
    "delete_tablets_photos",
    "learning_in",
    "marks_of",
]
