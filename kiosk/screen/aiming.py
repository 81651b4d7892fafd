"""What is shown and said while the camera is aimed, beside the advice."""

import math

from calibration.places import Point
from calibration.room import Room, Size, war_needs
from kiosk.screen.models import Sent
from kiosk.station import Source, State
from languages import Text
from referee.text.phrases import PHRASES

AIMING = {
    "empty": Text("Lay two cards face up, where you will play."),
    "fine": Text("A war fits. I can read every card I see."),
}


class ClearTable(Sent):
    size: Size
    """In card widths, the longer side first."""
    needs: Size
    fits: bool
    corners: list[Point]
    """In fractions of the frame."""


def clear_table(room: Room, seats: int, frame: tuple[int, int]) -> ClearTable:
    """Rounded down to halves, so that it never seems enough when it is not."""
    return ClearTable(
        size=Size(*sorted((math.floor(2 * side) / 2 for side in room.clear.size), reverse=True)),
        needs=war_needs(seats),
        fits=room.clear.wars >= 1,
        corners=(room.clear.corners / frame).round(3).tolist(),
    )


def camera_trouble(source: Source, state: State) -> Text | None:
    """Why a game could not be watched now."""
    sees = not source.live or state.sight in ("watching", "hand", "bumped")
    return None if sees else PHRASES[f"blind.{state.sight}"]


def why_no_picture(state: State) -> Text:
    if state.by_taps:
        return Text("I have no camera yet.")
    if state.sight in ("hidden", "offline", "refused"):
        return PHRASES[f"blind.{state.sight}"]
    return Text("The camera gives no picture. Check its cable or its app.")
