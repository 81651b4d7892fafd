"""Where each player sits and lays their cards, as the latest flips have shown it."""

import cmath
import math
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache, partial
from itertools import combinations

from referee.inference.faces import Face
from referee.inference.observations import (
    ARMS_LENGTH,
    LIKELY,
    Arm,
    Bearing,
    Laid,
    Place,
    Reach,
    favour,
    shoulder_gap,
)
from referee.inference.scorer import Scorer, Term, log, mean, odds, soft

Rows = Mapping[int, Sequence[Face]]
"""Each seat's faces."""
Remembered = Mapping[int, tuple[Place, tuple[Reach, ...]]]
"""Of one flip, by seat: where its cards lay, and the hands that may have brought them."""

_MEMORY = 8  # flips
_UNKNOWN = 0.02  # flips' worth of belief that a player may be anywhere


class Seats:
    """A value: learning from a flip gives new seats."""

    def __init__(self, scorer: Scorer, flips: Sequence[Remembered] = (), *, lost: bool = False) -> None:
        self._scorer, self.remembered = scorer, tuple(flips[-_MEMORY:])
        self.are_lost = lost and not flips
        """Cards have been ruled, so numbering the seats afresh might swap them."""
        seats = sorted({seat for flip in self.remembered for seat in flip})
        laid = {seat: [flip[seat] for flip in self.remembered if seat in flip] for seat in seats}
        self.places = {seat: [place for place, _ in laid[seat]] for seat in seats}
        self.spots = {seat: centre([place.at for place in self.places[seat]]) for seat in seats}
        self._hands = {seat: [hand for _, hands in laid[seat] for hand in hands[:1]] for seat in seats}
        self.width = mean([place.width for places in self.places.values() for place in places]) or 1.0
        self.hands_seen = mean([seen(hands) for seat in seats for _, hands in laid[seat]])
        arms = {
            seat: [hand.arm for hand in hands if hand.chance > LIKELY] for seat, hands in self._hands.items()
        }
        usual = {
            seat: min(some, key=lambda one: sum(abs(one.root - other.root) for other in arms[seat]))
            for seat, some in arms.items()
            if some
        }
        self.homes = {seat: arm.root for seat, arm in usual.items()}
        """Where each seat's arm enters the picture. Its stack and its won cards are near there."""
        self.apart = min(
            (shoulder_gap(*pair, self.width) for pair in combinations(usual.values(), 2)), default=0.0
        )
        strays = [
            hand.chance * (usual.get(seat) is not min(usual.values(), key=partial(self._gap, hand.arm)))
            for seat in usual
            for hand in self._hands[seat]
        ]
        self.muddled = mean(strays)
        """The share of cards that seemed to come from another seat's arm. If it is high, arms tell little."""
        self.wander = mean(
            [
                hand.chance * soft(self._gap(hand.arm, usual[seat]) / 2)
                for seat in usual
                for hand in self._hands[seat]
            ]
        )
        self._shoulders = {
            seat: [(hand.arm.shoulder(self.width), hand.chance) for hand in hands]
            for seat, hands in self._hands.items()
        }
        self.pointing = lru_cache(maxsize=_MEMORY**2)(self._pointing)
        self.owners = lru_cache(maxsize=_MEMORY**2)(self._owners)

    def after(self, rows: Rows) -> "Seats":
        flip = {seat: as_one(row) for seat, row in rows.items()}
        return Seats(self._scorer, (*self.remembered, flip)) if flip else self

    def swapped(self, one: int, other: int) -> "Seats":
        to = {one: other, other: one}
        flips = [{to.get(seat, seat): laid for seat, laid in flip.items()} for flip in self.remembered]
        return Seats(self._scorer, flips, lost=self.are_lost)

    @property
    def sides(self) -> tuple[tuple[float, float], ...]:
        """Where each seat is, in fractions of the frame."""
        if len(self.places) < 2:
            return ()
        frame = next(iter(self.places.values()))[0].frame
        points = self.homes if len(self.homes) == len(self.spots) and self.apart > ARMS_LENGTH else self.spots
        return tuple((at.real / frame.real, at.imag / frame.imag) for at in points.values())

    def whose(self, arm: Arm) -> int | None:
        seat, chance = next(iter(self.owners(arm).items()))
        return seat if chance > (1 + LIKELY) / 2 else None

    def share(self, seat: int, hands: Iterable[Reach]) -> float:
        """The chance that one of these hands did it, and is this seat's."""
        return sum(hand.chance * self.owners(hand.arm).get(seat, 0.0) for hand in hands)

    def lead(self, seat: int, bearing: Bearing, at: complex) -> float:
        """How much likelier a bearing makes this seat than its nearest rival."""
        fits = self.pointing(bearing, at)
        return log(fits.get(seat, 1)) - log(max((fits[one] for one in fits if one != seat), default=1))

    def nearness(self, seat: int, point: complex) -> float:
        """From 1 at this seat's side of the table, to -1 at another's."""
        others = [abs(point - home) for one, home in self.homes.items() if one != seat]
        if seat not in self.homes or not others:
            return 0.0
        own = abs(point - self.homes[seat])
        return (min(others) - own) / (min(others) + own + 1)

    def lines(self, one: int, other: int) -> list[complex]:
        """The ways in which this seat's cards have lain from that one's."""
        flips = (flip for flip in self.remembered if one in flip and other in flip)
        return [cmath.rect(1, cmath.phase(flip[one][0].at - flip[other][0].at)) for flip in flips]

    def in_play(self, face: Face, beneath: Sequence[Face], at_war: bool, no_arms: float) -> float:
        """The chance that a card lies where cards are flipped, and not in a hand, a stack or a won pile."""
        laid, place = face.laid, face.laid.place
        gaps, off = (
            [place.gap(one.at) for places in self.places.values() for one in places],
            place.at - place.frame / 2,
        )
        return self._scorer.whether(
            "in_play",
            face,
            zoned=place.zoned,
            flips_known=len(self.remembered) / _MEMORY,
            from_a_play=soft(min(gaps, default=0)),
            from_most_plays=soft(mean(gaps) / 2),
            from_a_home=soft(min(map(place.gap, self.homes.values()), default=0) / 2),
            outwards=2 * max(abs(off.real) / place.frame.real, abs(off.imag) / place.frame.imag),
            from_the_middle=soft(abs(off) / place.width / 2),
            larger=math.log(place.width / self.width) if gaps else 0,
            held=odds(laid.held),
            back=laid.back,
            at_war=at_war,
            no_arms=no_arms,
            brought=seen(laid.hands),
            moved=laid.sameness * soft(face.gap(face.before)) if face.before else 0,
            was_aside=laid.sameness * (1 - face.before.in_play) if face.before else 0,
            on_a_pile=max((1 - one.in_play for one in beneath), default=0),
        )

    def _gap(self, one: Arm, other: Arm) -> float:
        return shoulder_gap(one, other, self.width)

    def _pointing(self, bearing: Bearing, at: complex) -> dict[int, float]:
        """By seat: how well a bearing from this point fits where that player's shoulder has been."""
        return {
            seat: (sum(chance * favour(bearing, shoulder - at) for shoulder, chance in some) + _UNKNOWN)
            / (sum(chance for _, chance in some) + _UNKNOWN)
            for seat, some in self._shoulders.items()
        }

    def _owners(self, arm: Arm) -> dict[int | None, float]:
        """The chance that an arm is each seat's, or nobody's who plays."""
        options: dict[int | None, list[Term]] = {None: []}
        for seat, hands in self._hands.items():
            known = sum(hand.chance for hand in hands)
            gaps = [soft(self._gap(arm, hand.arm) / 2) for hand in hands]
            shares = [hand.chance / known for hand in hands]
            term = self._scorer.term(
                "arm",
                known=soft(known),
                nearest=min(
                    (1 - hand.chance * (1 - gap) for hand, gap in zip(hands, gaps, strict=True)), default=1
                ),
                usual=sum(share * gap for share, gap in zip(shares, gaps, strict=True)),
                alike=sum(
                    share * (arm.way / hand.arm.way).real for share, hand in zip(shares, hands, strict=True)
                ),
                from_home=soft(abs(arm.root - self.homes.get(seat, arm.root)) / self.width / 2),
                apart=soft(self.apart / 2),
                muddled=self.muddled,
                wander=self.wander,
            )
            options[seat] = [term]
        return self._scorer.choose("arm", arm, options)


def centre(points: Sequence[complex]) -> complex:
    return sum(points) / max(1, len(points))


def seen(hands: Iterable[Reach]) -> float:
    return sum(hand.chance for hand in hands)


def as_one(row: Sequence[Face]) -> tuple[Place, tuple[Reach, ...]]:
    """The middle of a seat's cards, and the hands at the one whose hand was plainest."""
    hands = max((_bringers(face.laid) for face in row), key=lambda hands: hands[0].chance if hands else 0)
    return row[0].laid.place._replace(at=centre([face.laid.place.at for face in row])), hands


def _bringers(laid: Laid) -> tuple[Reach, ...]:
    """A thrown card may stop nearer to another's hand than its own, so the way that it came counts first."""
    if not (came := laid.came):
        return laid.hands
    place, peak = laid.place, came.index(max(came))
    points = [point % len(came) for point in (peak - 1, peak, peak + 1)]
    way = sum(cmath.rect(came[point], point * math.tau / len(came)) for point in points)
    hands = [
        Reach(arm, chance * (1 if favour(came, arm.shoulder(place.width) - place.at) > 1 else 1 - abs(way)))
        for arm, chance in laid.hands
    ]
    unseen = Reach(Arm.towards(place.at, way, place.frame, LIKELY, 1), abs(way) ** 2 * (1 - seen(hands)))
    return tuple(sorted((*hands, unseen), key=lambda hand: -hand.chance))


def in_order(points: Mapping[int, complex], width: float) -> bool:
    """Seats count from the left, or from the top if they are above one another. Four go clockwise."""
    xs, ys = [at.real for at in points.values()], [at.imag for at in points.values()]
    across, down, middle = max(xs) - min(xs), max(ys) - min(ys), centre(list(points.values()))
    keys = xs if across >= down else ys
    if len(points) > 3 and min(across, down) >= width:  # the first is at the left, or the top left
        turns = (math.atan2((middle - at).imag / down, (middle - at).real / across) for at in points.values())
        keys = [(turn + math.pi / len(points) / 2) % math.tau for turn in turns]
    return [seat for _, seat in sorted(zip(keys, points, strict=True))] == sorted(points)
