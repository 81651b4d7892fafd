"""A table's profile, and how it is learned from a picture of one card in each seat's place."""

import math
from collections.abc import Sequence
from itertools import combinations, permutations
from statistics import median
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, field_validator

from calibration.errors import CalibrationError
from languages import Text, joined, plural
from vision.language import Language
from vision.reading.sighting import Sighting
from vision.zones import Zone

# Card widths.
_OUTWARD = 1.7  # room for a war's second row; stacks and won piles lie beyond it
_HALF_STRIP = 0.1
_CLOSEST = 1.1

_Fraction = Annotated[float, Field(ge=0, le=1)]


class Profile(BaseModel):
    """Sizes are fractions of the frame, so they hold at any resolution. The default suits any table."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    version: Literal[1] = 1
    zones: tuple[Zone, ...] = Field(default=(), max_length=4)
    card_width: float | None = Field(default=None, gt=0.01, lt=1)
    language: Language = Language.EN
    camera: str | None = Field(default=None, max_length=2000)
    stacks: tuple[tuple[_Fraction, _Fraction], ...] = Field(default=(), max_length=4)
    """Where each seat is asked to keep its stack. Only the players use these."""
    mat: bool = False
    surroundings: str | None = Field(default=None, max_length=10_000)

    @field_validator("zones")
    @classmethod
    def _check_zones(cls, zones: tuple[Zone, ...]) -> tuple[Zone, ...]:
        return checked_zones(zones)

    def places_for(self, seats: int) -> tuple[Zone, ...]:
        """The zones to play by: none, unless they were saved for this number of seats."""
        return self.zones if len(self.zones) == seats else ()

    def with_places(self, zones: Sequence[Zone] = ()) -> "Profile":
        """With these zones or none, and nothing that was remembered about the old ones."""
        return self.model_copy(
            update={"zones": tuple(zones), "stacks": (), "mat": False, "surroundings": None}
        )


def checked_zones(zones: Sequence[Zone]) -> tuple[Zone, ...]:
    for (first, one), (second, other) in combinations(enumerate(zones, 1), 2):
        if one.overlaps(other):
            raise ValueError(
                Text(
                    "the zones of seats {first} and {second} overlap; give each seat its own",
                    first=first,
                    second=second,
                )
            )
    return tuple(zone.checked() for zone in zones)


def learn(sightings: Sequence[Sighting], size: tuple[int, int], seats: int | None = None) -> Profile:
    faces = [seen for seen in sightings if not seen.back and (seen.card or seen.visible > 0.7)]
    if len(faces) != seats if seats else not 2 <= len(faces) <= 4:
        raise CalibrationError(_wrong_number(len(faces), seats))
    width = median(seen.width for seen in faces)
    spots = _in_seat_order([seen.centre for seen in faces], width)
    if any(max(abs(a[0] - b[0]), abs(a[1] - b[1])) < _CLOSEST * width for a, b in combinations(spots, 2)):
        raise CalibrationError(
            Text("The cards are too close together. Leave two fingers' room between them.")
        )
    return Profile(zones=_zones(spots, width, size), card_width=round(width / size[0], 4))


def _wrong_number(faces: int, seats: int | None) -> Text:
    seen = plural("I see {n} face-up card.", "I see {n} face-up cards.", n=faces)
    if not seats:
        return joined([seen, Text("Lay one where each player will flip, and take the others out of view.")])
    fix = plural(
        "Lay one where the {n} player will flip, and take the others out of view.",
        "Lay one where each of the {n} players will flip, and take the others out of view.",
        n=seats,
    )
    return joined([seen, fix])


_Point = tuple[float, float]


def _spread(spots: Sequence[_Point], axis: int) -> float:
    return max(spot[axis] for spot in spots) - min(spot[axis] for spot in spots)


def _line_of(spots: Sequence[_Point], width: float) -> int | None:
    """The axis along which the cards lie, if they lie in a row."""
    axis = int(_spread(spots, 1) > _spread(spots, 0))
    return axis if len(spots) == 2 or _spread(spots, 1 - axis) < width else None


def _in_seat_order(spots: list[_Point], width: float) -> list[_Point]:
    """Along a row from the left or the top; round a table, clockwise from the left."""
    if (axis := _line_of(spots, width)) is not None:
        return sorted(spots, key=lambda spot: spot[axis])
    x, y = (sum(spot[axis] for spot in spots) / len(spots) for axis in (0, 1))
    return sorted(spots, key=lambda spot: (math.atan2(y - spot[1], x - spot[0]) + math.pi / 5) % math.tau)


def _zones(spots: Sequence[_Point], width: float, size: tuple[int, int]) -> tuple[Zone, ...]:
    line = _line_of(spots, width)
    reach = [_OUTWARD * width if line in (axis, None) else math.inf for axis in (0, 1)]
    # The zones cover the middle of the table between them, however far apart the cards lie.
    lows = [min(spot[axis] for spot in spots) - reach[axis] for axis in (0, 1)]
    highs = [max(spot[axis] for spot in spots) + reach[axis] for axis in (0, 1)]
    edges = {spot: [*lows, *highs] for spot in spots}
    for mine, theirs in permutations(spots, 2):
        axis = int(abs(mine[1] - theirs[1]) > abs(mine[0] - theirs[0]))
        middle = (mine[axis] + theirs[axis]) / 2
        if mine[axis] < theirs[axis]:
            edges[mine][axis + 2] = min(edges[mine][axis + 2], middle - _HALF_STRIP * width)
        else:
            edges[mine][axis] = max(edges[mine][axis], middle + _HALF_STRIP * width)
    return tuple(
        Zone(*(round(min(1, max(0, edge / size[i % 2])), 3) for i, edge in enumerate(edges[spot])))
        for spot in spots
    )
