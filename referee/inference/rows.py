"""Which faces are one player's, when each turns up several: they lie together, and one arm brought them."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import combinations, permutations, product, starmap

from referee.inference.faces import Face
from referee.inference.observations import Reach
from referee.inference.seats import UNSEEN_HAND, Played, are_apart, hand_fit
from referee.rules import Rules

Row = tuple[Face, ...]
"""One seat's faces, in the order in which they landed."""

_MOST_WAYS = 16
_NEGLIGIBLE = 1e-8
_STREWN = 1e-4  # a player's cards lie nowhere near each other
_MINGLED = 0.01  # another player's card lies between them

# Card widths.
_FAR = 2.0
_NEARER = 0.25  # each such step makes a neighbour e times likelier, where only places can tell


def rows_of(rules: Rules, played: Played) -> dict[int, Row]:
    """By seat, from faces by slot."""
    rows: dict[int, Row] = {}
    for slot, face in sorted(played.items()):
        rows[rules.seat_of(slot)] = (*rows.get(rules.seat_of(slot), ()), face)
    return rows


def by_seat(rules: Rules, played: Played) -> Played:
    return {seat: as_one(row) for seat, row in rows_of(rules, played).items()}


def as_one(row: Row) -> Face:
    """A row as a single face: in its middle, and brought by the arms that fit all its cards."""
    places = [face.place for face in row if face.place]
    if len(row) == 1 or not places:
        return row[-1]
    brought = [face for face in row if face.hands]
    fits = {
        hand.root: math.prod(hand_fit(one.hands, hand.root, places[0].width) + UNSEEN_HAND for one in brought)
        for face in brought
        for hand in face.hands
    }
    hands = list[Reach]()
    for root in sorted(fits, key=lambda root: -fits[root]):
        if all(abs(root - hand.root) > places[0].width for hand in hands):
            hands.append(Reach(root, fits[root] ** (1 / len(brought))))
    middle = places[0]._replace(at=sum(place.at for place in places) / len(places))
    return replace(row[-1], place=middle, hands=tuple(hands))


def groupings(
    faces: Row, most: int, each: int, one_hand: Callable[[Row], float]
) -> Iterator[tuple[float, tuple[Row, ...]]]:
    """The likelier ways to part faces into at `most` rows, and how well the cards lie in each."""
    arms = [face.hands[0].root for face in faces if face.was_brought]
    width = next((face.place.width for face in faces if face.place), 1.0)
    by_hand = any(are_apart(pair, width) for pair in combinations(arms, 2))
    lies = cache(lambda row: _together(row, by_hand))
    promise = cache(lambda row: lies(row) * one_hand(row))
    ways: list[tuple[Row, ...]] = [()]
    for face in faces:
        joined = [(*way[:at], (*row, face), *way[at + 1 :]) for way in ways for at, row in enumerate(way)]
        ways = [way for way in joined if max(map(len, way)) <= each] + [
            (*way, (face,)) for way in ways if len(way) < most
        ]
        ways = sorted(ways, key=lambda way: -math.prod(map(promise, way)))[: 4 * _MOST_WAYS]
    for way in ways[:_MOST_WAYS]:
        if math.prod(map(promise, way)) > _NEGLIGIBLE * math.prod(map(promise, ways[0])):
            yield math.prod(map(lies, way)) * (_MINGLED if _are_mingled(way) else 1), way


def same_arm(row: Row) -> float:
    """How well one arm fits all of a row, before anybody's side is known."""
    one, brought = as_one(row), [face for face in row if face.hands]
    if not (one.place and one.hands):
        return 1.0
    root, width = one.hands[0].root, one.place.width
    return math.prod(
        (hand_fit(face.hands, root, width) + UNSEEN_HAND) / (face.hands[0].fit + UNSEEN_HAND)
        for face in brought
    )


def _together(row: Row, by_hand: bool) -> float:
    """Where hands cannot tell, even the players go by place, so each keeps their own cards closest."""
    if len(row) < 2 or not all(face.place and face.zone is None for face in row):
        return 1.0
    gaps = sorted(one.gap(other) for one, other in combinations(row, 2))[: len(row) - 1]
    near = math.prod(_STREWN + 1 / (1 + (gap / _FAR) ** 8) for gap in gaps)
    return (
        near if by_hand else near * math.prod(_STREWN + math.exp(min(0, 1 - gap) / _NEARER) for gap in gaps)
    )


def _are_mingled(rows: Sequence[Row]) -> bool:
    """Whether the way from a card to its neighbour passes over, or between, another row's."""
    points = [
        tuple(face.place.at / face.place.width for face in row if face.place and not face.zone)
        for row in rows
    ]
    return any(starmap(_passes, permutations(points, 2)))


@lru_cache(maxsize=4096)
def _passes(row: tuple[complex, ...], other: tuple[complex, ...]) -> bool:
    return any(_crosses(*one, *two) for one, two in product(combinations(row, 2), product(other, repeat=2)))


def _crosses(start: complex, end: complex, one: complex, other: complex) -> bool:
    if not (length := abs(end - start)):
        return False
    a, b = ((point - start) * length / (end - start) for point in (one, other))  # along it, and off it
    if a == b:
        return 0.3 < a.real < length - 0.3 and abs(a.imag) < 0.4
    return a.imag * b.imag < 0 and 0 < a.real + (b.real - a.real) * a.imag / (a.imag - b.imag) < length
