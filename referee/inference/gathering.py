"""Who takes each trick away, and whether one that went to the wrong player is handed over."""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from referee.games.moves import Count
from referee.inference.faces import Face
from referee.inference.observations import A_MOMENT, A_WHOLE_FLIP, LIKELY, LONG_PATIENCE, Arm
from referee.inference.scorer import PLAIN, RISK, Scorer, Term, mean, odds, soft
from referee.inference.seats import Seats, seen
from referee.rulings import Trick
from referee.table.facts import (
    Corrected,
    Dealt,
    Fact,
    Gathered,
    Gathering,
    HandedOver,
    Misgathered,
    Posed,
    Revealed,
    Undone,
)
from referee.table.folding import after
from referee.table.state import Table


@dataclass(eq=False)
class Watched:
    trick: Trick
    faces: Sequence[Face]
    is_ruled: bool = True


class Gatherings:
    def __init__(self, scorer: Scorer) -> None:
        self._scorer = scorer
        self._looks: deque[tuple[float, Sequence[Arm]]] = deque([(-math.inf, ())])
        self._watched: list[Watched] = []
        self._early: int | None = None  # who has taken a trick that waits for its ruling
        self._helpers: set[int] = set()  # seats that were last seen to pass a trick to its winner
        self._by_winners = 0.0  # how plainly each trick has been taken by its winner of late, from 0 to 1
        self._taken = math.inf  # when the latest trick was taken, until another card lands in play

    def note(self, before: Table, fact: Fact, table: Table, faces: Sequence[Face]) -> list[Gathering]:
        """Children may take a trick before they give their answers. Nothing is told until its ruling."""
        if isinstance(fact, Count | Undone | Corrected | Dealt):
            self.forget()
        elif isinstance(fact, Posed) and not fact.doubt:
            self._watch(after(table, Revealed())[0].last_ruling, faces, is_ruled=False)
        elif before.quiz and not before.quiz.doubt and not table.quiz:
            # A wrong answer may have given the trick to another, or left a tie and no trick.
            trick = None if table.game.outcome or table.question else table.last_ruling
            early, waiting, self._early = (
                self._early,
                [one for one in self._watched if not one.is_ruled],
                None,
            )
            self._watched = [one for one in self._watched if one.is_ruled]
            self._watch(trick, waiting[0].faces if waiting else (), is_ruled=True)
            return [_held_by(early, trick)] if early and isinstance(trick, Trick) else []
        elif table.game.flips == before.game.flips + 1:
            self._watch(table.last_ruling, faces, is_ruled=True)
        return []

    def _watch(self, trick: object, faces: Sequence[Face], *, is_ruled: bool) -> None:
        if faces and isinstance(trick, Trick):  # it may be gathered as the next is flipped, but no later
            self._watched = [*self._watched[-1:], Watched(trick, faces, is_ruled)]

    def forget(self) -> None:
        self._watched, self._early, self._taken = [], None, math.inf

    def see(self, time: float, arms: Sequence[Arm], flipped: bool) -> None:
        """Hands cross the table to play too, so no reach is a hand-over once a card is `flipped`."""
        self._looks.append((time, arms))
        while time - self._looks[0][0] > 2 * LONG_PATIENCE:
            self._looks.popleft()
        self._taken = math.inf if flipped else self._taken

    def arms_since(self, time: float) -> Iterator[Arm]:
        return (arm for then, arms in self._looks if then > time for arm in arms)

    def facts(self, table: Table, seats: Seats) -> Iterator[Gathering]:
        time = self._looks[-1][0]
        for trick in (one for one in table.owed if one.flip == table.game.flips and not table.question):
            if time > self._taken and self._is_handed_over(trick, seats):
                self._taken = math.inf
                yield HandedOver(trick.flip)
        for watched in self._watched:
            # A card may be ruled in the air, or be picked up and laid again.
            watched.faces = [
                [face, *(one for one in face.later() if _lay(one, time))][-1] for face in watched.faces
            ]
            left = [face.laid.gone for face in watched.faces if face.has_gone]
            if not left or any(face.now.shown and face.now.in_play > LIKELY for face in watched.faces):
                continue
            chances, winner = self.who_has(watched.faces, seats), watched.trick.winner
            seat, chance = next(iter(chances.items()))
            takers = _takers(watched.faces, seats)
            # A child is accused only of what their own arm did, and never just after passing a trick on.
            is_grab = (
                takers.get(seat or 0, 0) > LIKELY
                and seat not in self._helpers
                and chances.get(winner, 1) < RISK
            )
            is_plain = chance > PLAIN and (seat == winner or is_grab)
            if (seat and is_plain) or time - max(left) > LONG_PATIENCE:
                self._watched = [other for other in self._watched if other is not watched]
                by_winner, by_another = takers.pop(winner, 0), sum(takers.values())
                self._by_winners += (1 - self._by_winners) * by_winner / 2 - self._by_winners * by_another / 2
                helped = {one for one in takers if takers[one] > LIKELY}
                self._helpers = self._helpers | helped if seat == winner else self._helpers - helped
            if seat and is_plain and (seat == winner or not table.game.outcome):
                self._taken = time
                if watched.is_ruled:
                    yield _held_by(seat, watched.trick)
                else:
                    self._early = seat

    def who_has(self, faces: Sequence[Face], seats: Seats) -> dict[int | None, float]:
        """The chance that these cards have gone to each seat, or to none. It knows nothing of who won."""
        takers = _takers(faces, seats)
        options: dict[int | None, list[Term]] = {None: []}
        options |= {seat: [self._has_it(seat, faces, takers, seats)] for seat in takers}
        return self._scorer.choose("gathering", faces, options)

    def _has_it(self, seat: int, faces: Sequence[Face], takers: dict[int, float], seats: Seats) -> Term:
        """Follows the arm that took the last of the cards."""
        time = self._looks[-1][0]
        last = max(faces, key=lambda face: (bool(face.laid.takers), face.laid.hidden)).laid
        number = last.takers[0].arm.number if last.takers else None
        every = [
            (then, arm)
            for then, arms in self._looks
            if 0 <= then - last.hidden < A_WHOLE_FLIP
            for arm in arms
        ]
        path = [(then, arm) for then, arm in every if arm.number == number]
        # An arm may be lost on its way and found again, so the others are followed too.
        sides = [(seats.owners(arm).get(seat, 0), seats.nearness(seat, arm.tip)) for _, arm in every]
        near, carried = [seats.nearness(seat, arm.tip) for _, arm in path], 0.0
        for nearness, (_, arm) in zip(near, path, strict=True):
            carried += (nearness - carried) * arm.holding
        found = [face.now for face in faces if face.now.in_play < LIKELY and face.now.shown]
        return self._scorer.term(
            "gathering",
            took=odds(takers[seat]),
            took_the_last=odds(seats.share(seat, last.takers)),
            others_took=odds(sum(takers.values()) - takers[seat]),
            others_took_the_last=odds(sum(seats.share(one, last.takers) for one in takers if one != seat)),
            seen_taken=mean([seen(face.laid.takers) for face in faces]),
            helper=any(takers.get(one, 0) > LIKELY for one in self._helpers),
            by_winners=self._by_winners,
            nearest=max(near, default=0),
            farthest=min(near, default=0),
            carried=carried,
            visited=max(((1 - own) * (1 + nearness) for own, nearness in sides), default=0),
            went_over=max((own * (1 - nearness) for own, nearness in sides), default=0),
            latest=near[-1] if near else 0,
            holding=path[-1][1].holding if path else 0,
            followed=soft(len(path)),
            arm_left=soft(time - path[-1][0]) if path else 0,
            found=mean([seats.nearness(seat, face.laid.place.at) * soft(face.lain(time)) for face in found]),
            gone=mean([face.has_gone for face in faces]),
            unseen=soft(max(0, *(min(face.laid.gone, time) - face.laid.hidden for face in faces))),
            waited=soft(time - min(time, max(face.laid.hidden for face in faces))),
            arms_apart=soft(seats.apart / 2),
            hands_seen=seats.hands_seen,
        )

    def _is_handed_over(self, trick: Misgathered, seats: Seats) -> bool:
        """One of the two reaches over to the other's side, or their hands meet, and no card follows."""
        time = self._looks[-1][0]
        for arms in (
            arms for then, arms in self._looks if self._taken + A_MOMENT < then < time - 2 * A_MOMENT
        ):
            givers, owners = ([a.tip for a in arms if seats.whose(a) == s] for s in (trick.seat, trick.owner))
            reaches = [seats.nearness(trick.owner, tip) for tip in givers]
            reaches += [seats.nearness(trick.seat, tip) for tip in owners]
            meet = any(abs(one - other) < seats.width for one in givers for other in owners)
            if meet or max(reaches, default=0) > LIKELY:
                return True
        return False


def _takers(faces: Sequence[Face], seats: Seats) -> dict[int, float]:
    return {seat: mean([seats.share(seat, face.laid.takers) for face in faces]) for seat in seats.spots}


def _lay(face: Face, time: float) -> bool:
    return face.in_play > LIKELY and face.lain(time) > A_MOMENT


def _held_by(seat: int, trick: Trick) -> Gathered | Misgathered:
    if seat == trick.winner:
        return Gathered(trick.flip, seat)
    return Misgathered(trick.flip, seat, trick.winner, trick.taken)
