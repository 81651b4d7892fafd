"""Where each seat flips its cards."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from languages import Text

_LINE = 0.12  # a card whose centre is this close to two zones, in card widths, lies on the line
_STRIP = 0.5  # so does one between two zones that reaches into both


class Zone(NamedTuple):
    """In fractions of the frame, from its top left."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def parse(cls, text: str) -> "Zone":
        try:
            return cls(*map(float, text.split(","))).checked()
        except (TypeError, ValueError):
            raise ValueError(
                f"{text!r} is not a zone. Give X0,Y0,X1,Y1 in fractions of the frame from its top left, "
                "with X0 < X1 and Y0 < Y1, such as 0,0,0.5,1."
            ) from None  # english

    def checked(self) -> "Zone":
        if not (0 <= self.left < self.right <= 1 and 0 <= self.top < self.bottom <= 1):
            raise ValueError(Text("a zone lies within 0 to 1, from its top left to its bottom right"))
        return self

    def gap_to(self, point: tuple[float, float], size: tuple[int, int]) -> float:
        """In pixels; 0 inside."""
        (x, y), (width, height) = point, size
        across = max(self.left * width - x, 0, x - self.right * width)
        return math.hypot(across, max(self.top * height - y, 0, y - self.bottom * height))

    def overlaps(self, other: "Zone") -> bool:
        across = min(self.right, other.right) - max(self.left, other.left)
        return min(across, min(self.bottom, other.bottom) - max(self.top, other.top)) > 0.02


def default_zones(seats: int) -> tuple[Zone, ...]:
    """Equal columns from the left; for four seats, quarters clockwise from the top left."""
    if seats == 4:
        return tuple(Zone(x, y, x + 0.5, y + 0.5) for x, y in ((0, 0), (0.5, 0), (0.5, 0.5), (0, 0.5)))
    return tuple(Zone(seat / seats, 0, (seat + 1) / seats, 1) for seat in range(seats))


def seats_at(
    zones: Sequence[Zone], centre: tuple[float, float], card_width: float, size: tuple[int, int]
) -> list[int]:
    """One seat for a card in its zone, several for a card on the line, none for a card outside."""
    gaps = [zone.gap_to(centre, size) / card_width for zone in zones]
    inside = min(gaps) == 0
    seats = [seat for seat, gap in enumerate(gaps, 1) if gap < (_LINE if inside else _STRIP)]
    return seats if inside or len(seats) > 1 else []
