"""What is said while the camera is aimed, when there is no advice to give."""

from kiosk.station import State
from referee.text.english import ENGLISH

AIMING = {"empty": "Lay two cards face up, where you will play.", "fine": "I can read every card I see."}


def why_no_picture(state: State) -> str:
    if state.by_taps:
        return "I have no camera yet."
    if state.sight in ("hidden", "offline", "refused"):
        return ENGLISH[f"blind.{state.sight}"]
    return "The camera gives no picture. Check its cable or its app."
