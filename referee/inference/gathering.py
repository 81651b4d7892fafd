"""Who takes each trick away, and whether one that went to the wrong player is handed over.

A trick is called misgathered only if one player's arm alone was at its cards as they went, and that arm
then went home. An arm that goes on to the winner's side is passing the trick along.

Hands cross the table to flip and to gather too, so a reach is a hand-over only until the next card lands.
"""

import math
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, product

from referee.inference.faces import Face
from referee.inference.observations import Arm
from referee.inference.shoulders import Shoulders
from referee.rulings import Trick
from referee.table.facts import Gathered, Gathering, HandedOver, Misgathered
from referee.table.state import Table

# Seconds.
_KEPT = 4.0
_UNSEEN = 1.6  # a card that was hidden for longer may have gone at any moment
_LAG = 0.35  # from a hand reaching a card to the card being missed
_LANDING = 0.15  # a card that lands hides the one under it before it comes to rest
_CARRYING = 1.5
_LOST = 0.25  # an arm that is missing for this long has left
_CALM = 0.7  # with no card landing this near to it, a reach across the table was no flip

# Card widths.
_HAND = 1.0  # from the fingertips to a card that they hold
_ON_TOP = 1.5
_BACK = 0.7  # by which an arm is shorter once it has left the cards
_SWAY = 2.0  # of an arm's root, from one look to the next

_NEARER = 0.5  # a hand is at a side when this much nearer to it than to the other
_ENOUGH = 1.5  # looks in which an arm was at the cards
_RIVALS = 0.3  # as a share of those, for all other arms


@dataclass(eq=False)
class _Watched:
    trick: Trick
    faces: list[Face]
    since: float
    is_ruled: bool = True
    shown_at: complex | None = None
    """Where one of its cards has since landed face up, out of play."""

    def leave_out(self, buried: Sequence[Face], since: float = math.inf) -> None:
        """A card that was taken unseen seems to lie under the next flip, and to go with the hand at that."""
        self.faces = [face for face in self.faces if face.gone < since or face not in buried]


class Gatherings:
    def __init__(self) -> None:
        self._looks: deque[tuple[float, Sequence[Arm]]] = deque()
        self._watched: list[_Watched] = []
        self._early: list[Gathered | Misgathered] = []  # of a trick that waits for its ruling
        self._helpers: set[int] = set()  # seats that were last seen to pass a trick to its winner
        self._taken = math.inf  # when the latest trick was taken, until another card lands in play
        self._reached = math.inf  # when it may have been handed over

    def watch(self, trick: Trick, faces: Sequence[Face], *, is_ruled: bool = True) -> None:
        """Children may take a trick before they give their answers. Nothing is told until `hear_ruling`."""
        if placed := [face for face in faces if face.place]:
            # A trick may be gathered as the next is flipped, but no later.
            watched = _Watched(trick, placed, max(face.since for face in placed), is_ruled)
            self._watched = [*self._watched[-1:], watched]

    def hear_ruling(self, trick: Trick | None) -> list[Gathering]:
        """A wrong answer may have given the trick to another, or left a tie and no trick."""
        early, self._early = self._early, []
        self._watched = [
            replace(one, trick=trick, is_ruled=True) if trick and not one.is_ruled else one
            for one in self._watched
            if trick or one.is_ruled
        ]
        return [_held_by(taken.seat, trick) for taken in early if trick]

    def forget(self) -> None:
        self._watched, self._early, self._taken, self._reached = [], [], math.inf, math.inf

    def see(self, time: float, arms: Sequence[Arm], landed: Sequence[Face], aside: Sequence[Face]) -> None:
        """`landed` are the new faces in play, and `aside` those out where won piles lie."""
        self._looks.append((time, arms))
        while time - self._looks[0][0] > _KEPT:
            self._looks.popleft()
        if landed:
            self._taken = self._reached = math.inf
        for watched, top in product(self._watched, aside):
            if top.place and top.name and top.name.suit and top.name in watched.trick.cards:
                watched.shown_at = top.place.at
        for watched, later in product(self._watched, landed):
            if later.name and later.name not in watched.trick.cards:
                under = [face for face in watched.faces if face.gap(later) < _ON_TOP]
                watched.leave_out(under, later.since - _LANDING)

    def facts(self, table: Table, shoulders: Shoulders) -> Iterator[Gathering]:
        time, arms = self._looks[-1]
        for trick in (one for one in table.owed if one.flip == table.game.flips and not table.question):
            if time - self._taken > _CALM and _is_handing(trick, arms, shoulders):
                self._reached = time
            if time - self._reached >= _CALM:
                self._taken = self._reached = math.inf
                yield HandedOver(trick.flip)
        for watched in self._watched:
            if table.question or table.game.flips > watched.trick.flip:
                watched.leave_out(watched.faces)
            if not all(face.has_gone or face.takers or not face.shown for face in watched.faces):
                continue
            if not (left := [face for face in watched.faces if face.has_gone]):
                continue
            seats = table.game.rules.seats if shoulders.can_tell(len(table.game.counts)) else ()
            seat = self._taker(watched, left, shoulders) if seats else None
            owner, waited = watched.trick.winner, time - max(face.gone for face in left) >= _CARRYING
            if home := _side_of(watched.shown_at, seats, shoulders):
                seat = seat or home
            elif seat != owner and not waited and len(left) < len(watched.faces):
                continue
            else:
                home = self._carried_to(seat, owner, left, shoulders) if seat and seat != owner else seat
            if seats and not home and not waited:
                continue
            self._watched = [other for other in self._watched if other is not watched]
            if seat:
                self._taken = time
                verdict = list(self._verdict(table, watched.trick, seat, home))
                if watched.is_ruled:
                    yield from verdict
                else:
                    self._early = verdict

    def _verdict(
        self, table: Table, trick: Trick, seat: int, home: int | None
    ) -> Iterator[Gathered | Misgathered]:
        """`seat` picked the trick up, and took it to `home`.

        A hand that passed the last such trick on may have done so again, too quickly to be seen.
        """
        was_helping = seat in self._helpers
        if home == trick.winner:
            self._helpers |= {seat} - {trick.winner}
            yield _held_by(trick.winner, trick)
        elif home:
            self._helpers -= {seat}
            if not (was_helping or table.game.outcome):
                yield _held_by(seat, trick)

    def _taker(self, watched: _Watched, left: Sequence[Face], shoulders: Shoulders) -> int | None:
        seen = [face for face in left if face.gone - face.hidden <= _UNSEEN]
        votes = Counter(shoulders.whose(arm) for face in seen for _, arm in self._at(face, watched.since))
        nobody = votes.pop(None, 0)
        seat, most = next(iter(votes.most_common(1)), (None, 0))
        if seat != watched.trick.winner and 2 * len(seen) <= len(left):
            return None
        return seat if most >= max(_ENOUGH, nobody) and votes.total() - most <= _RIVALS * most else None

    def _at(self, face: Face, since: float = -math.inf) -> Iterator[tuple[float, Arm]]:
        """The arms that were at a card as it went."""
        assert face.place
        start = max(since, face.gone - _UNSEEN, face.hidden - _LAG)
        for (_, before), (time, arms) in pairwise(self._looks):
            # A shape that stays just as it was may be only a change in the light.
            moving = (arm for arm in arms if all(abs(arm.tip - one.tip) > 2 for one in before))
            if start <= time <= face.gone:
                yield from ((time, arm) for arm in moving if face.place.gap(arm.tip) < _HAND)

    def _carried_to(self, seat: int, owner: int, left: Sequence[Face], shoulders: Shoulders) -> int | None:
        """Follows the arm from the last card that it took. None while it is still on its way."""
        last = max(left, key=lambda face: face.hidden)
        held = (
            (time, arm)
            for time, arms in self._looks
            for arm in arms
            if any(face.place and face.place.gap(arm.tip) < _HAND for face in left)
            and shoulders.whose(arm) == seat
        )
        seen, arm = min(held, key=lambda one: abs(one[0] - last.hidden))
        own, other = shoulders.side(seat), shoulders.side(owner)
        for time, arms in [look for look in self._looks if look[0] > seen]:
            near = [one for one in arms if abs(one.root - arm.root) < _SWAY * shoulders.width]
            if not near:
                if time - seen >= _LOST:
                    return seat if abs(arm.tip - own) < abs(arm.tip - other) else None
                continue
            seen, arm = time, min(near, key=lambda one: abs(one.root - arm.root) + abs(one.tip - arm.tip) / 4)
            if _is_at(arm.tip, other, own) and all(_is_past(arm.tip, face, other) for face in left):
                return owner
            if _is_at(arm.tip, own, other) and _is_drawn_back(arm, last, own):
                return seat
        return None


def _held_by(seat: int, trick: Trick) -> Gathered | Misgathered:
    if seat == trick.winner:
        return Gathered(trick.flip, seat)
    return Misgathered(trick.flip, seat, trick.winner, trick.taken)


def _is_at(tip: complex, side: complex, other: complex) -> bool:
    return abs(tip - side) < _NEARER * abs(tip - other)


def _side_of(at: complex | None, seats: Sequence[int], shoulders: Shoulders) -> int | None:
    for seat in seats if at else ():
        if at and all(_is_at(at, shoulders.side(seat), shoulders.side(one)) for one in seats if one != seat):
            return seat
    return None


def _is_drawn_back(arm: Arm, face: Face, side: complex) -> bool:
    """An arm swings as it goes home, so it is measured from where it now enters the picture."""
    assert face.place
    reach = min(abs(arm.tip - side), abs(arm.tip - arm.root))
    return reach < abs(face.place.at - side) - _BACK * face.place.width


def _is_past(tip: complex, face: Face, side: complex) -> bool:
    """A won pile lies off to one side, so it may be hardly nearer to its owner than their own card was."""
    assert face.place
    return face.place.gap(tip) > _HAND and abs(tip - side) < abs(face.place.at - side)


def _is_handing(trick: Misgathered, arms: Sequence[Arm], shoulders: Shoulders) -> bool:
    """One of the two reaches over to the other's side, or their hands meet."""
    tips = {
        seat: arm.tip for arm in arms if (seat := shoulders.whose(arm)) in (trick.seat, trick.owner) and seat
    }
    if len(tips) == 2 and abs(tips[trick.seat] - tips[trick.owner]) < 1.5 * _HAND * shoulders.width:
        return True
    return any(
        _is_at(tip, shoulders.side(trick.seat + trick.owner - seat), shoulders.side(seat))
        for seat, tip in tips.items()
    )
