"""Where cards land at a table with no zones."""

import math
from collections.abc import Mapping
from itertools import count
from random import Random

from simulator.motion import Pose
from simulator.rows import Row, all_show, are_plainly_rows
from simulator.seating import Landing, Point, Seating

# Card widths.
_WANDER = (1.4, 0.6)  # how far the middle strays, across and down
_ANYWHERE = (1.7, 1.1)

_TRIES = 150
_CARELESS_START = 0.3


class Places:
    def __init__(self, seating: Seating, random: Random) -> None:
        self._seating, self._random = seating, random
        xs, ys = zip(*(seat.spot for seat in seating.seats), strict=True)
        self._centre = sum(xs) / len(xs), sum(ys) / len(ys)
        self._strayed = (0.0, 0.0)
        self.lying: list[Pose] = []
        """New cards keep clear of these."""
        self._opening: dict[int, Pose] = {}  # where each seat's first card of this trick landed

    def flip(
        self, numbers: Mapping[int, int], rows: dict[int, Row], at_war: bool, heap: bool, neat: bool
    ) -> dict[int, list[Pose]]:
        """Places for each seat's backs, one fewer than its number, then its row. Each face shows an index.

        `rows` are drawn closer where there is no room for them.
        """
        # The first flip mostly shows where everyone sits.
        landing = self._seating.landing if self._opening or self._random.random() < _CARELESS_START else "own"
        at_war = at_war and all(seat in self._opening for seat in numbers)
        self._wander()
        for attempt in count():
            loose = 0.02 * attempt
            places = {
                seat: self._war(seat, many, heap, loose)
                if at_war
                else [self._first(seat, landing, neat, loose)] * many
                for seat, many in numbers.items()
            }
            middles = {
                seat: self._with_room(seat, poses[-1], rows[seat], loose) for seat, poses in places.items()
            }
            faces = {seat: rows[seat].about(middle, self._random) for seat, middle in middles.items()}
            plain = landing == "middle" or attempt > _TRIES or are_plainly_rows(faces, rows)
            framed = attempt > 2 * _TRIES or all(map(self._is_in_the_picture, faces.values()))
            numbered = bool(self._opening) or self._numbers_the_seats(middles)
            if plain and framed and numbered and all_show(faces, rows, self._seating.mirrored):
                break
            rows |= {seat: row.closer(0.02) for seat, row in rows.items() if attempt > _TRIES / 5}
        if not at_war:
            self._opening |= middles
        return {seat: poses[:-1] + faces[seat] for seat, poses in places.items()}

    def _numbers_the_seats(self, middles: Mapping[int, Pose]) -> bool:
        """Of two at one edge, seat 1 is by definition whoever first lays further left, or further up."""
        if self._seating.name not in ("side-by-side", "dealer") or len(middles) < 2:
            return True
        return max(middles[2].x - middles[1].x, middles[2].y - middles[1].y, key=abs) > 0

    def _is_in_the_picture(self, row: list[Pose]) -> bool:
        """A row may be longer than the area that its middle is kept to."""
        width, height = self._seating.width, self._seating.height
        return all(0 < one.x < width and 0 < one.y < height for one in row)

    def _with_room(self, seat: int, middle: Pose, row: Row, loose: float) -> Pose:
        """Rows that meet are moved apart, and none runs into the stacks."""
        if row.cards == 1:
            return middle
        (left, top, right, bottom), spot = self._seating.area, self._seating.seats[seat - 1].spot
        way, out = (
            math.atan2(spot[1] - self._centre[1], spot[0] - self._centre[0]),
            min(3 * loose, row.half + 0.3),
        )
        across, down = abs(row.half * math.cos(middle.angle)), abs(row.half * math.sin(middle.angle))
        x, y = middle.x + out * math.cos(way), middle.y + out * math.sin(way)
        return middle._replace(
            x=min(right - across, max(left + across, x)), y=min(bottom - down, max(top + down, y))
        )

    def _first(self, seat: int, landing: Landing, neat: bool, loose: float) -> Pose:
        random, chair = self._random, self._seating.seats[seat - 1]
        if self.lying:
            outwards = math.atan2(chair.spot[1] - self._centre[1], chair.spot[0] - self._centre[0])
            way, far = outwards + random.gauss(0, 0.4), 0.0
            while any(math.dist(_along(chair.spot, way, far), one[:2]) < 1.1 for one in self.lying):
                far += 0.3
            return self._about(seat, _along(chair.spot, way, far + random.random()), 0.1 + loose)
        if landing == "own":
            return self._about(seat, chair.spot, (0.02 if neat else 0.3) + loose)
        x, y = self._centre
        if landing == "anywhere":
            across, down = (random.uniform(-most, most) for most in _ANYWHERE)
            return self._about(seat, (x + across, y + down), 0.3 + loose)
        way = math.atan2(chair.spot[1] - y, chair.spot[0] - x)
        half = 0.5 * abs(math.cos(way - chair.angle)) + 0.7 * abs(math.sin(way - chair.angle))
        reach = (min(half, 0.7) * random.uniform(0.9, 1.15) + loose) * (len(self._seating.seats) / 2) ** 0.8
        x, y = x + self._strayed[0] + reach * math.cos(way), y + self._strayed[1] + reach * math.sin(way)
        return self._about(seat, (x, y), 0.12 + loose)

    def _war(self, seat: int, many: int, heap: bool, loose: float) -> list[Pose]:
        x, y, *_ = self._opening[seat]
        if heap:
            return [self._about(seat, (x, y), 0.25 + loose) for _ in range(many)]
        chair = self._seating.seats[seat - 1]
        across, down = chair.line_end[0] - chair.spot[0], chair.line_end[1] - chair.spot[1]
        parts = [step / max(2, many) for step in range(1, many + 1)]
        return [self._about(seat, (x + across * part, y + down * part), 0.08 + loose) for part in parts]

    def _wander(self) -> None:
        x, y = (
            min(most, max(-most, now + self._random.gauss(0, most / 3)))
            for now, most in zip(self._strayed, _WANDER, strict=True)
        )
        self._strayed = x, y

    def _about(self, seat: int, point: Point, by: float) -> Pose:
        left, top, right, bottom = self._seating.area
        angle = self._seating.seats[seat - 1].angle
        x, y, angle = (value + self._random.uniform(-by, by) for value in (*point, angle))
        return Pose(min(right, max(left, x)), min(bottom, max(top, y)), angle)


def _along(point: Point, way: float, far: float) -> Point:
    return point[0] + far * math.cos(way), point[1] + far * math.sin(way)
