"""What the eight digits read for a state. The sketch's layout.cpp does the same.

In the text, a full stop is the decimal point of the digit before it.
"""

from firmware_bridge.board import BoardState, Phase

DASHES = "--------"


def digits(state: BoardState) -> str:
    match len(state.counts):
        case 3:
            return " ".join(_count(state, seat, width=2) for seat in (1, 2, 3))
        case 4:
            return ".".join(_number(count, width=2) for count in state.counts)
    left = _count(state, 1, width=3)
    right = _count(state, 2, width=3) if len(state.counts) == 2 else "  "
    return left + _gap(state, beside=left) + _middle(state) + _gap(state, beside=right) + right


def _count(state: BoardState, seat: int, width: int) -> str:
    return _number(state.counts[seat - 1], width) + ("." if seat == state.seat else "")


def _gap(state: BoardState, beside: str) -> str:
    if len(beside.rstrip(".")) == 3:
        return ""  # a long count takes the gap's digit
    return "=" if state.phase is Phase.WAR else " "


def _middle(state: BoardState) -> str:
    match state.phase:
        case Phase.QUESTION:
            return "??"
        case Phase.PAUSED:
            return "PA"
        case Phase.OVER:
            return f"P{state.seat}" if state.seat else "=="
    if state.seconds_left is not None:
        minutes, seconds = divmod(state.seconds_left, 60)
        return _number(minutes, width=2) + "." if minutes else f"{seconds:02}"
    return _number(state.stake, width=2) if state.phase is Phase.WAR else "  "


def _number(value: int, width: int) -> str:
    """Two digits, or up to `width` if it needs them."""
    text = f"{value:2}"
    if len(text) > width:
        return "HI" if value > 0 else "LO"
    return text
