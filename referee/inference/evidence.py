"""What tells for and against a story, beyond each face by itself: how its flips are made up, and end."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import combinations, product

from referee.inference.faces import Face
from referee.inference.gathering import Gatherings
from referee.inference.observations import A_MOMENT, LIKELY, shoulder_gap
from referee.inference.plays import Plays
from referee.inference.scorer import RISK, Term, given, log, mean, odds, soft
from referee.inference.seats import Rows, as_one, in_order, seen
from referee.rulings import Seats as Winners

FAINTEST = 1e-5  # a face or a story with less chance than this is left out
_MISPLAY = 0.002  # of flips have a card too many, and as many are given up with one too few
_FITTED_PAIRS = 4  # between two seats' cards, in the games that the scorer was fitted on


class Evidence:
    """Stories share most of their terms, so each is worked out once."""

    def __init__(self, plays: Plays, gatherings: Gatherings) -> None:
        self.plays, self._scorer, self._time, self._due = plays, plays.scorer, plays.time, plays.expected.due
        self._game, self._seats, self._backs = plays.expected.table.game, plays.seats, plays.backs
        cards = plays.cards() if self._due else {}
        self.cards = {face: odds(chance) for face, chance in cards.items() if chance > FAINTEST}
        """The log odds that each is a play."""
        self.may_hide_a_card = any(
            face.now.shown and (not face.name or self._game.rules.copies(face.reading.likeliest[0]) > 1)
            for face in plays.faces.last
        )
        """A new card may pass for one of the last flip that still lies there, unread or with a double."""
        self._arms_since = gatherings.arms_since
        self._has_it = cache(lambda faces: gatherings.who_has(faces, plays.seats))
        self._apart = cache(self._widest_step)
        self.play, self.pair, self.twice = cache(self._play), cache(self._pair), cache(self._twice)

    def _play(self, face: Face, seat: int) -> Term:
        """A seat's cards come in one hand, so together they tell whose they are only once.

        A zone tells it of each card afresh.
        """
        each, whose = 1 if face.laid.zone else self._game.rules.cards_each, self.plays.whose(face)
        share = (whose[seat] / max(whose.values())) ** (1 / each) * max(whose.values())
        return given(math.exp(self.cards[face]) * (share + RISK**2))

    def _twice(self, first: Face, second: Face) -> Term:
        """That both are plays, though they may be one card that has been found twice."""
        return given(1 - first.chance_of_being(second) + RISK**2)

    def _pair(self, first: Face, one: int, second: Face, other: int) -> list[Term]:
        """That two faces are of one flip, and these seats'."""
        left, last_seen = (first.left, second.left), max(first.now.laid.hidden, second.now.laid.hidden)
        arms = [
            (a.chance * b.chance, soft(shoulder_gap(a.arm, b.arm, first.laid.place.width) / 2))
            for a, b in product(first.laid.hands, second.laid.hands)
        ]
        clues = {
            "later": soft(second.since - first.since),
            "hidden_before": soft(max(0, second.since - first.now.laid.hidden)),
            "gone_before": soft(max(0, second.since - first.left)),
            "left_behind": soft(max(0, min(self._time, last_seen, max(left)) - min(left))),
            "gap": soft(first.gap(second)),
            "neighbours": self._are_neighbours(first, second),
            "one_arm": sum(chance * (1 - gap) for chance, gap in arms),
            "two_arms": sum(chance * gap for chance, gap in arms),
            "several": self._game.rules.cards_each > 1,
        }
        if one == other:
            return [self._scorer.term("row", RISK if self._is_found_twice(first, second) else 1, **clues)]
        seating = self.plays.seating(first, second)[one, other] + RISK**3
        crowd = len(self._game.rules.slots(self._due)) > 2  # the pairs of a crowd tell much the same thing
        terms = [given(seating), self._scorer.term("pair", seating=log(seating) * crowd, **clues)]
        pairs = self._game.rules.cards_each**2
        if pairs <= _FITTED_PAIRS:
            return terms
        # Two long rows make many pairs that tell the same thing, and would make the table far too sure.
        score = sum(term.score for term in terms) * _FITTED_PAIRS / pairs
        return [Term(score, score)]

    def _is_found_twice(self, first: Face, second: Face) -> bool:
        """In an overlapping row, one card may be found in two places at once."""
        rules, name = self._game.rules, first.name
        return bool(rules.cards_each > 1 and name and name == second.name and rules.copies(name) == 1)

    def _are_neighbours(self, first: Face, second: Face) -> float:
        """Where a seat has several cards: how much nearer these are than the last card of any other row."""
        rest = self._game.rules.cards_each - 1
        others = [one for one in self.cards if self.cards[one] > 0 and one not in (first, second)]
        if not 0 < rest <= len(others):
            return 0.0
        rivals = (
            sorted(self._apart(face, one, rest) for one in others)[rest - 1] for face in (first, second)
        )
        return mean([soft(2 * (gap - self._apart(first, second, rest))) for gap in rivals])

    def _widest_step(self, first: Face, second: Face, steps: int) -> float:
        """On the best way from card to card. So the ends of a row are as near as any two of its cards."""
        between = (one for one in self.cards if steps > 1 and self.cards[one] > 0 and one is not first)
        ways = (max(self._apart(first, one, 1), self._apart(one, second, steps - 1)) for one in between)
        return min([first.gap(second), *ways])

    def ending(self, rows: Rows, *, over: bool, until: float | None) -> Term:
        """That a flip has just these cards, `until` the next began. It is `over` if no more will come."""
        faces, each = [face for row in rows.values() for face in row], self._game.rules.cards_each
        missing = sum(max(0, each - len(rows.get(seat, ()))) for seat in self._due)
        time, weakest = until or self._time, min(self.cards[face] for face in faces)
        waited, prior = time - max(face.since for face in faces), _MISPLAY if over else 1
        clues = {
            "weakest": soft(weakest / 4),
            "at_war": self._game.at_war,
            "followed": until is not None,
            "waited": soft(waited),
            "gone": mean([face.left <= time for face in faces]),
            "taken": mean([seen(face.now.laid.takers) for face in faces]),
        }
        if any(len(row) > each for row in rows.values()):
            return self._scorer.term("extra", _MISPLAY, short=missing > 0, **clues)
        if not missing:
            lain = min(face.lain(time) for face in faces)
            return self._scorer.term("whole", crowd=len(faces) > 2, lain=soft(lain), **clues)
        # A flip in plain view is not over, unless its last card has passed for the one that it lies on.
        if over and all(face.now.shown for face in faces):
            prior *= RISK + self.may_hide_a_card * (waited / A_MOMENT) ** 2 * 2
        return self._scorer.term(
            "lost" if over else "begun",
            prior,
            missing=math.log(missing),
            hidden=mean([face.now.laid.hidden <= time for face in faces]),
            gone_for=soft(max(0, self._time - max(face.left for face in faces))),
            **clues,
        )

    def numbering(self, rows: Rows) -> list[Term]:
        """The first flip numbers the seats: by where the arms come from, or else by how the cards lie.

        That is a convention, so there is nothing to fit.
        """
        place = next(iter(rows.values()))[0].laid.place
        if self._seats.remembered or self._seats.are_lost or place.zoned or len(rows) < 2:
            return []
        laid = {seat: as_one(row) for seat, row in rows.items()}
        arms = Counter[bool | None]()  # in order, out of order, or from one edge, which says nothing
        for hands in product(*(hands[:2] for _, hands in laid.values())):
            apart = len({hand.arm.edge(place.frame) for hand in hands}) == len(hands)
            order = in_order(
                {seat: hand.arm.root for seat, hand in zip(laid, hands, strict=True)}, place.width
            )
            arms[order if apart else None] += math.prod(hand.chance for hand in hands)  # type: ignore[assignment]
        by_cards: float = in_order({seat: one.at for seat, (one, _) in laid.items()}, place.width)
        # An arm from yet another side may have thrown one of the cards, and then their order says nothing.
        ways = [hand.arm.way for _, hands in laid.values() for hand in hands[:1]]
        others = self._arms_since(min(face.since for row in rows.values() for face in row) - 1)
        if ways and sum(all((arm.way / way).real < LIKELY for way in ways) * arm.sure for arm in others) > 1:
            by_cards = LIKELY
        seen_all = arms.total() > LIKELY / 2
        chance = (arms[True] + arms[None] * by_cards) / arms.total() if seen_all else by_cards
        return [given(chance + RISK**2)]

    def outcome(self, faces: Sequence[Face], winners: Winners, chance: float) -> list[Term]:
        """That these seats won: the players take a trick away, and play on over a tie."""
        has_it: dict[int | None, float] = (
            self._has_it(tuple(faces)) if any(face.laid.takers for face in faces) else {None: 1.0}
        )
        taken = has_it[None] + (len(winners) == 1) * len(self._due) * has_it.get(winners[0], 0)
        backs = soft(sum(back.since > max(face.since for face in faces) for back in self._backs))
        term = self._scorer.term(
            "outcome",
            taken + RISK,
            taken=log(taken + RISK),
            part_read=soft(-log(chance) / 4) * (1 - min(face.laid.visible for face in faces)),
            tie=len(winners) > 1,
            tie_gone=(len(winners) > 1) * mean([face.now.has_gone for face in faces]),
            tie_backs=(len(winners) > 1) * backs,
            backs=backs,
            may_surrender=self._game.rules.kind.may_surrender,
        )
        return [given(chance), term]

    def line_is_wrong(self, tie: Sequence[Face]) -> bool:
        """Whether a war's face-down cards plainly number more or fewer than agreed."""
        agreed, backs = sum(self._game.face_down), self._backs
        # Only a line can be counted, and a back or two may be missed even there.
        apart = all(one.gap(other) > 1 for one, other in combinations((*tie, *backs), 2))
        is_even = len(backs) % len(self._due) == 0
        in_a_line = agreed and tie and backs and apart and is_even and all(back.now.shown for back in backs)
        return bool(in_a_line) and not agreed / 2 < len(backs) <= agreed
