"""The likely accounts of the table. In each, a face is a seat's play, a later flip's, or no play."""

import math
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Literal, NamedTuple

from referee.inference.faces import SETTLED, Face
from referee.inference.odds import Weights
from referee.inference.seats import Played, Seats
from referee.inference.whose import Whose
from referee.rules import Rules
from referee.rulings import Seats as Due

# How often each happens, against an ordinary flip.
EXTRA = 4e-4  # a child flips twice
_LONE = 3e-3  # a flip is gathered before every seat's card was seen
_PILED = 0.1  # the next flip lands while this one still lies there
_LEFT_BEHIND = 0.005  # one card of a flip is taken away, and another is left lying
_SQUARELY_ON_TOP = 0.003  # one seat's card lands exactly on another's
_NAMESAKE = 0.01  # two faces in view read as the one card, and both were really laid
_NEGLIGIBLE = 3e-6
_MOST_WAYS = 128
_MOST_SKIPPED = 2  # cards too many, among several a seat

_GATHERING = 1.2  # seconds
NEXT_FLIP = 0.45  # seconds: no flip begins sooner than this after the last

State = Literal["none", "begun", "whole", "spoilt"]
Faces = tuple[Face, ...]


class Account(NamedTuple):
    weight: float
    played: Played
    """By slot."""
    state: State
    """`whole` is every seat's cards, which lay there together. More watching cannot mend a `spoilt` flip."""
    extra: Faces = ()
    later: Faces = ()


def explain(
    weights: Mapping[Face, Weights], rules: Rules, due: Due, seats: Seats, time: float
) -> list[Account]:
    """The likeliest first. Their weights add up to 1."""
    faces = sorted(weights, key=lambda face: face.since)
    total = math.prod(one.idle for one in weights.values())
    accounts, whose = [Account(total, {}, "none")], Whose(weights, rules, due, seats)
    whole, skipped = len(rules.slots(due)), len(faces) if rules.cards_each == 1 else _MOST_SKIPPED
    # Each way to choose the faces that were really laid, and the most that it can weigh.
    ways: list[tuple[float, Faces]] = [(1.0, ())]
    for face in faces:
        best, namesakes = max(1, weights[face].best), _namesakes(face, faces, rules)
        as_laid = [
            (most * best * (1 if namesakes.isdisjoint(laid) else _NAMESAKE), (*laid, face))
            for most, laid in ways
        ]
        ways = [(most * weights[face].idle, laid) for most, laid in ways] + as_laid
        ways = sorted(ways, key=lambda way: -way[0])[:_MOST_WAYS]
    for most, laid in ways:
        landed = [face.since for face in laid]
        for flip in (
            flip for many in range(whole, 0, -1) for flip in combinations(laid[: many + skipped], many)
        ):
            too_many = bisect_left(landed, flip[-1].since + NEXT_FLIP) - len(flip)
            if most * EXTRA**too_many < _NEGLIGIBLE * total:
                continue
            draft = _with_the_rest(flip, laid, weights, whole, time)
            if most * draft.weight <= _NEGLIGIBLE * total:
                continue
            for weight, played in whose.ways(flip, least=_NEGLIGIBLE * total / (most * draft.weight)):
                weight *= math.prod(
                    max(weights[face].seconds[rules.seat_of(slot)] for slot in played) for face in draft.extra
                )
                accounts.append(Account(most * draft.weight * weight, played, *draft[2:]))
                total += accounts[-1].weight
    likely = (Account(one.weight / total, *one[1:]) for one in accounts if one.weight > _NEGLIGIBLE * total)
    return sorted(likely, key=lambda account: -account.weight)


def _namesakes(face: Face, faces: Sequence[Face], rules: Rules) -> set[Face]:
    if not (face.name and face.name.suit and rules.copies(face.name) == 1):
        return set()
    return {one for one in faces if one.name == face.name and one.track in face.twins}


def _with_the_rest(
    flip: Faces, laid: Faces, weights: Mapping[Face, Weights], due: int, time: float
) -> Account:
    """Each other card is one too many, or a play of a later flip. No seats are given yet."""
    following = next((face.since for face in laid if face.since - flip[-1].since >= NEXT_FLIP), math.inf)
    weight, state = _timing(flip, due, time, following)
    later = tuple(face for face in laid if face.since - flip[-1].since >= NEXT_FLIP and state != "begun")
    extra = tuple(face for face in laid if face not in later and face not in flip)
    weight *= math.prod(min(1, weights[face].best) for face in flip + extra)
    for face in extra:  # it is seldom laid before the cards that count, or taken back at once
        early = _waited(flip[0].since - face.since) * _waited(flip[-1].since - face.since)
        weight *= 1 / due if state == "begun" else 1  # any one of the seats may be the late one
        weight *= EXTRA * early * (1 if face.shown or face.lain(time) > 1 else 0.1)
    for start in range(0, len(later), due):
        lifted = all(face.hidden <= later[start].since + NEXT_FLIP for face in flip)
        weight *= _timing(later[start : start + due], due, time)[0] * (1 if lifted else _PILED)
    return Account(weight, {}, state, extra, later)


def _timing(flip: Faces, due: int, time: float, following: float = math.inf) -> tuple[float, State]:
    """How likely cards are to come and go as these did, if they are one flip and more are `following`."""
    whole, gone = len(flip) == due, min(face.gone for face in flip)
    weight = _waited((flip[-1].since if whole else min(time, gone)) - flip[0].since)
    together = whole and all(_lay_together(*pair) for pair in combinations(flip, 2))
    # A trick is gathered card by card, but a card that is only passing leaves the others lying.
    gathering = _GATHERING if together and all(face.lain(time) > SETTLED for face in flip) else 0.2
    cleared = min(gone + gathering, following if following >= gone else math.inf)
    if any(min(time, face.hidden) > cleared for face in flip):
        weight *= _LEFT_BEHIND
    if any(face.is_double and face.under in flip for face in flip):
        weight *= _SQUARELY_ON_TOP
    if together:
        return weight, "whole"
    if gone < math.inf:
        return weight * _LONE * (0.1 if whole else 1), "spoilt"
    return weight, "begun"


def _waited(seconds: float) -> float:
    """Most players flip together, some a second apart, and now and then one takes any time at all."""
    seconds = max(0.0, seconds)
    return 0.67 * math.exp(-seconds / 0.35) + 0.3 * math.exp(-seconds / 1.3) + 0.03


def _lay_together(first: Face, second: Face) -> bool:
    if first.hidden > second.since:
        return True
    # A hand may rest on its card until it gathers both, and one card may land on the other.
    gathered = second.hidden <= first.gone + _GATHERING / 2 < math.inf
    return first.gone > second.since and (gathered or first.gap(second) < 0.6)
