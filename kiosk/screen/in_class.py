"""What a table's screen leaves to the teacher."""

from kiosk.errors import InputError
from kiosk.screen.models import Shown
from kiosk.station import State
from kiosk.station.commands import Hold
from languages import Text


class TeacherView(Shown):
    dealt: bool
    hold: Hold | None
    decides: bool
    """The result is in, and only the teacher may change it."""
    shared_timer: bool
    erasure: str | None


def teacher_view(state: State) -> TeacherView:
    return TeacherView(
        dealt=state.teacher.dealt,
        hold=state.teacher.hold,
        decides=teacher_decides(state),
        shared_timer=state.shared_timer,
        erasure=state.erasure,
    )


def teacher_decides(state: State) -> bool:
    return state.teacher.dealt and state.over


def check_may_change(state: State) -> None:
    if teacher_decides(state):
        raise InputError(Text("Only your teacher can change the result now. Tap Argument! to ask."))
