"""What `play` does differently in a classroom. A table at home never loads the classroom's libraries."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from kiosk.station import Station
from kiosk.storage.tables import has_joined
from kiosk.terminal.closing import closing_as_ctrl_c
from kiosk.terminal.streams import warn

if TYPE_CHECKING:
    from kiosk.classroom.table.membership import Membership
    from kiosk.classroom.table.outbox import Outbox


def joined_classroom(home: Path) -> "Membership | None":
    if not has_joined(home):
        return None
    from kiosk.classroom.table.membership import membership

    return membership(home)


@contextmanager
def following_the_teacher(station: Station) -> Iterator[None]:
    with ExitStack() as stack:
        if joined := joined_classroom(station.folder):
            from kiosk.classroom.table.link import TeacherLink

            stack.enter_context(closing_as_ctrl_c())
            stack.callback(_delete_class_photos, station)
            stack.enter_context(TeacherLink(station, joined, warn).running())
        yield


def is_the_teachers_game(station: Station) -> bool:
    return _outbox(station).ticket_of(station.state.game) is not None


def _delete_class_photos(station: Station) -> None:
    """Except those of a game that is being argued about."""
    disputed = station.state.game if station.state.argument else None
    for past in _outbox(station).of_the_class():
        station.journal.delete_photos(past.game, but=disputed)


def _outbox(station: Station) -> "Outbox":
    from kiosk.classroom.table.membership import classroom_folder
    from kiosk.classroom.table.outbox import Outbox

    return Outbox(classroom_folder(station.folder), station.journal)
