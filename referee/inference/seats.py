"""Where each player sits and lays their cards, as the flips so far have shown it."""

import cmath
import math
from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import combinations, product, starmap

from referee.inference.faces import Face
from referee.inference.observations import Place, Reach
from referee.inference.reading import Reading
from referee.inference.shoulders import Shoulders

Played = Mapping[int, Face]
"""By seat here. An account has them by slot, which is the same with one card a seat."""
Remembered = Mapping[int, tuple[Place, tuple[Reach, ...]]]
"""Of one flip, by seat: where its card lay, and the hands that may have brought it."""

_WRONG_ZONE = 3e-4
_WRONG_TAKER = 3e-4  # low, since a ruling that follows the taker at least follows the cards
UNSEEN_HAND = 2e-3  # the fit of a hand that was never seen at the card
_FAINT = 0.03  # ... and of one that may only have been near
_STREWN = 1e-3  # one row reaches past the start of another
_MISNUMBERED = 1e-5
_NO_HAND = (Reach(0, 0),)
_MEMORY = 8  # flips

# Card widths.
_OWN_SIDES = 4.2  # between two arms that plainly come from different sides
_A_LINE = 2.0  # how much further out the line of a war may run
_SWING = 1.3  # of one player's arm, where it enters the picture


class Seats:
    def __init__(self, lost: bool = False) -> None:
        self.are_lost = lost  # cards have been ruled, so numbering the seats afresh might swap them
        self._reaches: dict[int, deque[Sequence[Reach]]] = defaultdict(lambda: deque(maxlen=_MEMORY))
        self._roots: dict[int, complex] = {}
        self._spots: dict[int, complex] = {}
        self._sample: Place | None = None  # for the size of a card, and of the picture
        self._landings: deque[complex] = deque(maxlen=6 * _MEMORY)
        self._flips = self._crossings = 0
        self._uncrossed = 0  # flips since cards last landed across each other
        self._taken_by_others = 0.01  # the share of recent tricks
        self._piles: list[Place] = []
        self.sides, self.shoulders = self._sides(), Shoulders()
        self.remembered: tuple[Remembered, ...] = ()
        """The latest flips that it has learned from."""

    @classmethod
    def recalled(cls, flips: Sequence[Remembered]) -> "Seats":
        seats = cls(lost=True)
        for flip in flips:
            played = {
                seat: Face(0, Reading.of(None), 0.0, 0.0, place=place, hands=hands)
                for seat, (place, hands) in flip.items()
            }
            seats.note_landings(played.values())
            seats.learn(played)
        return seats

    def _sides(self) -> tuple[tuple[float, float], ...]:
        if not self._sample:
            return ()
        frame, points = self._sample.frame, self._roots if self._have_own_sides() else self._spots
        return tuple((at.real / frame.real, at.imag / frame.imag) for _, at in sorted(points.items()))

    @property
    def knows_arms(self) -> bool:
        return bool(self._roots)

    def swap(self, one: int, other: int) -> None:
        to = {one: other, other: one}
        self.shoulders.swap(one, other)
        self.remembered = tuple({to.get(s, s): laid for s, laid in flip.items()} for flip in self.remembered)
        self._reaches[one], self._reaches[other] = self._reaches[other], self._reaches[one]
        self._roots, self._spots = (
            {to.get(seat, seat): at for seat, at in known.items()} for known in (self._roots, self._spots)
        )
        self.sides = self._sides()

    def owns(self, seat: int, face: Face) -> float:
        """How well its zone and the hand that brought it fit this seat: 1 for the seat that fits best."""
        return (1 if face.zone in (seat, None) else _WRONG_ZONE) * self._reached(seat, face.hands)

    def missed_the_hand(self, face: Face) -> bool:
        """No hand was seen to bring it, at a table where one usually is."""
        if _is_seen(face.hands):
            return False
        lately = [_is_seen(hands) for reaches in self._reaches.values() for hands in reaches]
        return 2 * sum(lately) > len(lately)

    def took(self, winners: Sequence[int], trick: Collection[Face]) -> float:
        """How well the hand that took these fits this outcome. At some tables one adult takes them all."""
        return (
            _WRONG_TAKER
            + self._taken_by_others
            + max(math.prod(self._reached(s, face.takers) for face in trick) for s in winners)
        )

    def note_taker(self, trick: Collection[Face], winner: int | None) -> None:
        fits = {seat: math.prod(self._reached(seat, face.takers) for face in trick) for seat in self._spots}
        seat = next((seat for seat in fits if fits[seat] > 0.995 * sum(fits.values())), None)
        if seat and winner:
            self._taken_by_others = (self._taken_by_others + (seat != winner)) / 2

    def arranged(self, ways: Sequence[Played]) -> list[float]:
        """How well the same cards lie, one against another, for each way to give them to seats."""
        places = {face: face.place for face in ways[0].values() if face.place and face.zone is None}
        if len(places) < max(2, len(ways[0])) or self.are_lost:
            return [1.0] * len(ways)
        if not self._spots:
            fits = _numberings(places)
            return [fits[tuple(way[seat] for seat in sorted(way))] for way in ways]
        arms = [face.hands[0].root for face in places if face.hands]
        usual = cache(lambda a, b: self._as_usual({a[0]: places[a[1]], b[0]: places[b[1]]}, arms))
        return [math.prod(starmap(usual, combinations(way.items(), 2))) for way in ways]

    def side_by_side(self, rows: Mapping[int, Sequence[Face]], whole: Played) -> float:
        """How plainly each row keeps to its own side of the others. `whole` has each as one face."""
        strewn, fit = _STREWN + self._crossings / max(1, self._flips), 1.0
        for one, other in combinations(rows, 2):
            ends = [self._spots.get(seat) or (whole[seat].hands or _NO_HAND)[0].root for seat in (one, other)]
            places = [
                [face.place for face in rows[seat] if face.place and not face.zone] for seat in (one, other)
            ]
            if not (all(ends) and all(places)):
                continue
            line, width = ends[1] - ends[0], places[0][0].width
            if self._spots or are_apart(ends, width):
                mine, theirs = (
                    [(at.at * abs(line) / (line or 1)).real / width for at in row] for row in places
                )
                room = max(min(theirs) - max(mine), min(mine) - max(theirs))
                fit *= min(1, strewn + 1 / (1 + math.exp(min(50, (-0.1 - room) / 0.12))))
        return fit

    def in_play(self, face: Face) -> float:
        """Near 1 where cards are flipped, and near 0 out where stacks and won piles lie."""
        place = face.place
        if not place or place.zoned:
            return 1.0
        beyond = place.gap(place.frame / 2) - 0.3 * abs(place.frame) / place.width
        if self._landings:
            gap = min(abs(place.at - at) for at in self._landings) / place.width
            beyond = gap - 1.2 - 2 / math.sqrt(len(self._landings))
        return 1 / (1 + math.exp(min(50, 4 * (beyond - _A_LINE * face.in_a_war))))

    def on_a_pile(self, face: Face) -> bool:
        return any(face.place and pile.gap(face.place.at) < 0.7 for pile in self._piles)

    def note_pile(self, face: Face) -> None:
        if face.place and not self.on_a_pile(face):
            self._piles = [*self._piles[-7:], face.place]

    def note_landings(self, faces: Iterable[Face]) -> None:
        for place in (face.place for face in faces if face.place):
            self._landings.append(place.at)
            self._piles = [pile for pile in self._piles if pile.gap(place.at) > 1]

    def learn(self, played: Played) -> None:
        places = {seat: face.place for seat, face in played.items() if face.place}
        if len(places) < 2:
            return
        self.shoulders.learn(played)
        flip = {seat: (place, played[seat].hands) for seat, place in places.items()}
        self.remembered = (*self.remembered, flip)[-_MEMORY:]
        crossed = any(self._in_line(*pair, places) < 0.1 for pair in combinations(places, 2))
        self._crossings, self._uncrossed = self._crossings + crossed, 0 if crossed else self._uncrossed + 1
        self._flips, self.are_lost = self._flips + 1, False
        pace = 1 / min(self._flips, _MEMORY)
        self._sample = first = next(iter(places.values()))
        for seat, place in places.items():
            self._spots[seat] = _towards(self._spots.get(seat, place.at), place.at, pace)
            self._reaches[seat].append(played[seat].hands)
        reached = [seat for seat in places if _is_seen(played[seat].hands)]
        self._roots |= {seat: self._root(seat, first.width) for seat in reached}
        self.sides = self._sides()

    def _root(self, seat: int, width: float) -> complex:
        """Where the arm enters that has most often been at this seat's cards, and not at the others'."""

        def often(one: int, root: complex) -> float:
            fits = (
                hand_fit(hands, root, width) / (hands[0].fit + _FAINT)
                for hands in self._reaches[one]
                if hands
            )
            return sum(fits) * (1 if one == seat else -0.5 / max(1, len(self._reaches) - 1))

        likeliest = self._reaches[seat][-1]
        roots = [*(hand.root for hand in likeliest), self._roots.get(seat, likeliest[0].root)]
        return max(roots, key=lambda root: sum(often(one, root) for one in self._reaches))

    def _reached(self, seat: int, hands: Sequence[Reach]) -> float:
        if not (hands and self._sample and self._roots):
            return 1.0
        fits = {one: hand_fit(hands, at, self._sample.width) for one, at in self._roots.items()}
        fits |= {one: hands[0].fit / 3 for one in self._spots if one not in fits}  # it may be any arm
        return (UNSEEN_HAND + fits.get(seat, hands[0].fit)) / (UNSEEN_HAND + max(fits.values()))

    def _have_own_sides(self) -> bool:
        roots = list(self._roots.values())
        return bool(self._sample and len(roots) == len(self._spots) and are_apart(roots, self._sample.width))

    def _as_usual(self, places: Mapping[int, Place], arms: Sequence[complex]) -> float:
        """For two seats. Where hands cannot tell, even the players go by place, so they keep to theirs."""
        one, other = places
        roots = [self._roots[seat] for seat in places if seat in self._roots]
        pairs = [roots] if len(roots) != 1 else [[*roots, arm] for arm in arms]
        by_hand = any(are_apart(pair, places[one].width) for pair in pairs)
        careless = 0.001 + 0.4 * 0.5**self._flips if by_hand else 1e-4
        # There a single crossing is likelier a wrong answer than a habit, so it is soon forgotten.
        crossings = 0.3**self._uncrossed if self._crossings == 1 and not by_hand else self._crossings
        strays = min(0.5, careless + crossings / self._flips)
        return strays + (1 - 2 * strays) * self._in_line(one, other, places)

    def _in_line(self, one: int, other: int, places: Mapping[int, Place]) -> float:
        """Only the direction from one card to another counts, since the middle wanders."""
        if one not in self._spots or other not in self._spots:
            return 0.5
        line = (places[one].at - places[other].at) / places[one].width
        turn = cmath.phase(line) - cmath.phase(self._spots[one] - self._spots[other])
        return 1 / (1 + math.exp((0.2 - math.cos(turn) * min(1, abs(line) / 0.6)) / 0.08))


def _is_seen(hands: Sequence[Reach]) -> bool:
    return any(hand.fit > _FAINT for hand in hands)


def _towards(old: complex, new: complex, pace: float) -> complex:
    return old + (new - old) * pace


@lru_cache(maxsize=256)
def hand_fit(hands: Sequence[Reach], root: complex, width: float) -> float:
    return max(fit * math.exp(-((abs(at - root) / width / _SWING) ** 2) / 2) for at, fit in hands)


def are_apart(roots: Sequence[complex], width: float) -> bool:
    """On the whole: at a table of four, neighbours sit closer than that."""
    gaps = [abs(one - other) / width for one, other in combinations(roots, 2)]
    return bool(gaps) and max(gaps) > _OWN_SIDES and min(gaps) > _OWN_SIDES / 2


def _numberings(places: Mapping[Face, Place]) -> Mapping[tuple[Face, ...], float]:
    """How well each order fits a first flip's seats: by where the arms come from, or else the cards lie."""
    faces, first = list(places), next(iter(places.values()))
    if first.zoned:
        return defaultdict(lambda: 1.0)
    by_place = _in_order(faces, [place.at for place in places.values()], first.width)
    if not all(face.hands for face in faces):
        return defaultdict(lambda: _MISNUMBERED, {by_place: 1.0})
    fits: dict[tuple[Face, ...], float] = defaultdict(lambda: _MISNUMBERED)
    best = math.prod(face.hands[0].fit for face in faces)
    for hands in product(*(face.hands[:3] for face in faces)):
        roots, fit = [hand.root for hand in hands], math.prod(hand.fit for hand in hands)
        by_hand = _in_order(faces, roots, first.width) if are_apart(roots, first.width) else None
        order = by_hand or by_place
        fits[order] = max(fits[order], _MISNUMBERED + fit * (1 if by_hand == by_place else 0.1) / best)
    return fits


def _in_order(faces: list[Face], points: list[complex], width: float) -> tuple[Face, ...]:
    """From the left, or from the top when they sit above one another. Four go clockwise from the top left."""
    xs, ys = [at.real for at in points], [at.imag for at in points]
    across, down, middle = max(xs) - min(xs), max(ys) - min(ys), sum(points) / len(points)
    keys = xs if across >= down else ys
    if len(points) > 3 and min(across, down) >= width:
        offsets = (middle - at for at in points)
        keys = [(math.atan2(to.imag / down, to.real / across) + math.pi / 8) % math.tau for to in offsets]
    return tuple(sorted(faces, key=dict(zip(faces, keys, strict=True)).__getitem__))
