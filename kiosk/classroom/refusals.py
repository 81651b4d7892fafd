"""Why a table and the teacher cannot work together, as the table tells it."""

from kiosk.classroom.wire import EDITION
from languages import Text, plural, verbatim

MOST_TABLES = 400

REMOVED = Text("The teacher has removed this table. Join again, or run: wartable classroom leave")
CLOSED = Text('This classroom is closed. Ask the teacher to turn on "New tables may join".')
FULL = plural(
    "A classroom holds {n} table. Ask the teacher to remove one.",
    "A classroom holds {n} tables. Ask the teacher to remove one.",
    n=MOST_TABLES,
)
_OLD_TABLE = Text(
    "Upgrade wartable on this table. It is older than on the teacher's computer, "
    "so they cannot work together."
)
_OLD_TEACHER = Text(
    "Upgrade wartable on the teacher's computer. It is older than on this table, "
    "so they cannot work together."
)


def to_upgrade(*, table: int = EDITION, teacher: int = EDITION) -> Text:
    """Of two editions that differ."""
    return _OLD_TABLE if table < teacher else _OLD_TEACHER


def recognised(reason: str) -> Text:
    """`TurnedAway` can carry only English, since every edition must read it."""
    known = (REMOVED, CLOSED, FULL, _OLD_TABLE, _OLD_TEACHER)
    return next((text for text in known if text == reason), verbatim(reason))
