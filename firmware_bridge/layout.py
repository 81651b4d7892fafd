"""What the digits read for a score. In the text, a full stop is the point of the digit before it."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from firmware_bridge.board import MODULE_DIGITS


class Phase(Enum):
    PLAYING = auto()
    WAR = auto()
    QUESTION = auto()
    PAUSED = auto()
    OVER = auto()


@dataclass(frozen=True, slots=True)
class Score:
    counts: tuple[int, ...]
    """Of two to four seats."""
    seconds_left: int | None = None
    phase: Phase = Phase.PLAYING
    seat: int | None = None
    """Who takes the trick. Once the game is over, the winner, or None for a draw."""
    stake: int = 0
    wins: tuple[int, ...] = ()
    """Each seat's games, in a match of more than one."""
    points: bool = False
    """The counts are casino points, not cards."""
    hint: str = ""
    """Up to eight glyphs on why the table has stopped."""
    end: str = "END"
    """The word for a game that is over."""


class Faces(NamedTuple):
    front: str
    back: str


def of_score(score: Score, modules: int) -> Faces:
    hint, notice = score.hint and _left(score.hint), _notice(score)
    if modules == 2:
        counts = _counts(score, middle="  ")
        return Faces(counts + notice, counts + (hint or notice))
    if len(score.counts) > 2:
        return Faces(_counts(score), hint or (notice if notice.strip() else _counts(score)))
    front = _counts(score, _middle(score))
    if score.phase is Phase.WAR and score.seconds_left is not None:
        return Faces(front, _counts(score, _short_clock(score.seconds_left)))
    return Faces(front, hint or (notice if score.phase is Phase.OVER and score.wins else front))


def of_words(label: str, value: str, detail: str, modules: int) -> Faces:
    """A label on the left and its value on the right. With one module, the detail takes turns with them."""
    line = _apart(label, value)
    return (
        Faces(*[line + _left(detail)] * 2) if modules == 2 else Faces(line, _left(detail) if detail else line)
    )


def _counts(score: Score, middle: str = "") -> str:
    match len(score.counts):
        case 3:
            return " ".join(_count(score, seat, width=2) for seat in (1, 2, 3))
        case 4:
            return ".".join(_number(count) for count in score.counts)  # no digit is left for gaps
    left, right = _count(score, 1, width=3), _count(score, 2, width=3)
    return left + _gap(score, beside=left) + middle + _gap(score, beside=right) + right


def _count(score: Score, seat: int, width: int) -> str:
    return _number(score.counts[seat - 1], width) + ("." if seat == score.seat else "")


def _gap(score: Score, beside: str) -> str:
    if _width(beside) == 3:
        return ""  # a long count takes the gap's digit
    return "=" if score.phase is Phase.WAR else " "


def _sign(score: Score) -> str:
    match score.phase:
        case Phase.QUESTION:
            return "??"
        case Phase.PAUSED:
            return "PA"
        case Phase.WAR:
            return _number(score.stake)
        case Phase.OVER:
            return f"P{score.seat}" if score.seat else "=="
    return "PT" if score.points else "  "


def _middle(score: Score) -> str:
    if score.phase is Phase.PLAYING and score.seconds_left is not None:
        return _short_clock(score.seconds_left)
    return _sign(score)


def _notice(score: Score) -> str:
    """What is happening, and the clock or the match score."""
    sign = _sign(score)
    if score.phase is Phase.OVER:
        wins = ("-" if len(score.wins) == 2 else ".").join(_number(won).strip() for won in score.wins)
        return _apart(sign, wins or score.end)
    if score.phase is Phase.WAR:
        sign = f"={sign}="
    elif score.seat and not score.points:
        sign = f"P{score.seat}"
    return _apart(sign, "" if score.seconds_left is None else _clock(score.seconds_left))


def _short_clock(seconds_left: int) -> str:
    minutes, seconds = divmod(seconds_left, 60)
    return _number(minutes) + "." if minutes else f"{seconds:02}"


def _clock(seconds_left: int) -> str:
    minutes, seconds = divmod(seconds_left, 60)
    return f"{minutes}.{seconds:02}" if minutes < 100 else f"{_number(minutes // 60)}H"


def _number(value: int, width: int = 2) -> str:
    """Two digits, or up to `width` if it needs them."""
    text = f"{value:2}"
    return text if len(text) <= width else "HI"


def _apart(left: str, right: str) -> str:
    """One module's worth. If both do not fit, the left gives way."""
    room = MODULE_DIGITS - _width(right)
    return left[:room].ljust(room) + right


def _left(text: str) -> str:
    return _apart(text, "")


def _width(text: str) -> int:
    return len(text.replace(".", ""))
