"""The clues to a story of the table, at one moment. The scorer gives each term its weight."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import combinations, product

from referee.inference.expected import Expected
from referee.inference.faces import Face
from referee.inference.observations import ARMS_LENGTH, LIKELY, shoulder_gap
from referee.inference.reading import Reading
from referee.inference.scorer import RISK, Scorer, Term, given, log, mean, odds, soft
from referee.inference.seats import Rows, Seats, as_one, centre, in_order, seen
from referee.inference.tabletop import Faces
from referee.rulings import Seats as Winners


class Evidence:
    """Stories share most of their terms, so each is worked out once."""

    def __init__(self, scorer: Scorer, expected: Expected, faces: Faces, seats: Seats, time: float) -> None:
        self.scorer, self.expected, self.faces, self._seats, self.time = scorer, expected, faces, seats, time
        self._table, self._rules = expected.table, expected.table.game.rules
        self._backs = [back for back in faces.backs if back.in_play > LIKELY > back.laid.sameness]
        self._backs_due = max(self._table.game.face_down, default=0) * (not expected.is_behind)
        self._few_left = 1 / max(1, min((self._table.game.counts[s - 1] for s in expected.due), default=1))
        self.play, self.whose, self.pair = cache(self._play), cache(self._whose), cache(self._pair)
        self.twice, self._leaving = cache(self._twice), cache(self._when)

    def _play(self, face: Face) -> Term:
        """That it is a play at all, and not an old card, a face-down card that shows, or no card."""
        laid, before, last, table = face.laid, face.before, self.faces.last, self._table
        # A card that was taken back is as good as new, once it has been lifted.
        played = next(
            (c for one, c in face.earlier() if one.played and (one.scored or not one.has_gone)), 0.0
        )
        copies = self._rules.copies(laid.reading.likeliest[0]) > 1
        flips = [one.flip.cards for one in table.latest] + [
            one.cards for one in (table.question,) if one and self.expected.is_behind
        ]
        recent = [Reading.of(card) for flip in flips for card in flip if card]
        beneath = self.faces.beneath(face)
        lifted = max((min(one.laid.hidden, self.time) for one in last), default=-math.inf)
        return self.scorer.term(
            "play",
            1 - LIKELY * played
            if copies
            else (1 - played) * (1 - self.expected.chance_just_played(laid.reading)),
            in_play=odds(face.in_play),
            no_face=odds(laid.reading.other),
            unread=log(1 - max(laid.reading.ranks)),
            visible=laid.visible,
            held=odds(laid.held),
            fresh=laid.fresh,
            lain=soft(2 * face.lain(self.time)),
            shown=face.shown,
            gone=face.has_gone,
            brought=seen(laid.hands),
            hands_seen=self._seats.hands_seen,
            no_arms=self.faces.no_arms(face),
            baseline=laid.baseline,
            was_played=odds(played),
            was_new=sum(chance for one, chance in face.earlier() if one in self.faces.new) > 0
            and laid.sameness,
            was_in_play=laid.sameness * before.in_play if before else 0,
            sameness=laid.sameness,
            away=laid.sameness * soft(face.since - min(before.laid.hidden, face.since)) if before else 0,
            shifted=laid.sameness * soft(face.gap(before)) if before else 0,
            found_again=face.after.laid.sameness if face.after else 0,
            read_better=face.after.laid.sameness
            * (face.after.reading.likeliest[1] - laid.reading.likeliest[1])
            if face.after
            else 0,
            just_played=max((math.log1p(one.likeness(laid.reading)) for one in recent), default=0),
            copies=copies,
            few_left=self._few_left,
            on_a_play=any(one.played for one in beneath),
            on_a_pile=max((1 - one.in_play for one in beneath), default=0),
            after_the_flip=soft(face.since - self.faces.last_landed),
            after_the_trick=soft(face.since - lifted),
            trick_gone=mean([one.laid.gone <= face.since for one in last]),
            heap=len(table.latest) > 1,
            at_war=table.game.at_war,
            behind=self.expected.is_behind,
            under_a_back=any(one.since > face.since and face.gap(one) < LIKELY for one in self._backs),
        )

    def _whose(self, face: Face, seat: int, is_due: bool) -> Term:
        """That it is this seat's. One that is not due is a card too many, or a later flip's."""
        laid, seats, table = face.laid, self._seats, self._table
        own, spot = seats.share(seat, laid.hands), seats.spots.get(seat, laid.place.at)
        others = [one for one in seats.spots if one != seat]
        other = sum(seats.share(one, laid.hands) for one in others)
        nearest = min((laid.place.gap(seats.spots[one]) for one in others), default=0)
        backs = [back for back in self._backs if back.since < face.since]
        owned = sum(
            seats.share(seat, back.laid.hands) if back.laid.zone is None else back.laid.zone == seat
            for back in backs
        )
        return self.scorer.term(
            "whose",
            own + (1 - own - other) / len(self._rules.people),
            due=is_due,
            own_arm=odds(own),
            other_arm=odds(other),
            brought=seen(laid.hands),
            sameness=laid.sameness,
            no_arms=self.faces.no_arms(face),
            own_zone=laid.zone == seat,
            other_zone=laid.zone not in (seat, None),
            from_its_spot=soft(laid.place.gap(spot)),
            nearer_to_it=soft(nearest - laid.place.gap(spot)) if others else 0,
            strewn=soft(mean([place.gap(spot) for place in seats.places.get(seat, ())])),
            flips_known=soft(len(seats.remembered)),
            arms_apart=soft(seats.apart / 2),
            ledger=log(self.expected.fits(laid.reading)[seat]),
            lies_next=bool(
                not is_due and face.name and table.ledger.allows(table.game, seat, face.name, deeper=1)
            ),
            backs_due=soft(self._backs_due) * is_due,
            own_backs=min(1, owned / self._backs_due) if self._backs_due and is_due else 0,
            all_backs=soft(len(backs) / len(self.expected.due) / (self._backs_due or 1)),
            after_the_flip=soft((face.since - self.faces.last_landed) / (1 + self._backs_due)),
        )

    def _twice(self, first: Face, second: Face) -> Term:
        """That both are plays, though they may be one card that has been found twice."""
        chance, likeness = first.chance_of_being(second), first.reading.likeness(second.reading)
        if chance < RISK and likeness < 2:
            return given(1)
        return self.scorer.term(
            "twice",
            1 - chance,
            one_card=odds(chance),
            alike=math.log1p(likeness),
            copies=self._rules.copies(first.reading.likeliest[0]) > 1,
            side_by_side=soft(max(0, min(self.time, first.laid.hidden) - second.since)),
            away=soft(max(0, second.since - first.laid.hidden)),
            gap=soft(first.gap(second)),
            few_left=self._few_left,
        )

    def _pair(self, first: Face, one: int, second: Face, other: int) -> Term:
        """That two faces are of one flip, and these seats'."""
        a, b, time, seats = first.laid, second.laid, self.time, self._seats
        line, usual = (a.place.at - b.place.at) / a.place.width, seats.lines(one, other) * (one != other)
        arms = [
            (x.chance * y.chance, shoulder_gap(x.arm, y.arm, a.place.width)) for x in a.hands for y in b.hands
        ]
        ahead = [(line / way).real for way in usual]
        return self.scorer.term(
            "row" if one == other else "rivals",
            later=soft(b.since - a.since),
            hidden_before=soft(max(0, b.since - a.hidden)),
            gone_before=soft(max(0, b.since - a.gone)),
            left_behind=soft(max(0, min(time, max(a.hidden, b.hidden)) - min(a.gone, b.gone))),
            gap=soft(abs(line)),
            one_card=odds(first.chance_of_being(second)),
            alike=math.log1p(a.reading.likeness(b.reading)),
            copies=self._rules.copies(a.reading.likeliest[0]) > 1,
            both_brought=sum(chance for chance, _ in arms),
            arms_differ=sum(chance * soft(gap / 2) for chance, gap in arms),
            one_arm=log(sum(chance * (1 - soft(gap)) ** 2 for chance, gap in arms) + RISK),
            as_usual=soft(mean(ahead)),
            ever_so=soft(max(ahead, default=0)),
            tidy=abs(centre(usual)),
            flips_known=soft(len(usual)),
            arms_apart=soft(seats.apart / 2),
            zoned=a.place.zoned,
            no_arms=self.faces.no_arms(first),
            several=self._rules.cards_each > 1,
            crowd=len(self.expected.due) > 2,
        )

    def ending(self, rows: Rows, *, first: bool, over: bool, until: float | None) -> Term:
        """That a flip has just these cards, `until` the next began. It is `over` if no more will come."""
        faces, each = [face for row in rows.values() for face in row], self._rules.cards_each
        missing = sum(max(0, each - len(rows.get(seat, ()))) for seat in self.expected.due)
        time, (since, hidden, gone, aside, taken) = (
            until or self.time,
            zip(*map(self._leaving, faces), strict=True),
        )
        return self.scorer.term(
            "ending",
            first=first,
            short=missing > 0,
            missing=soft(missing),
            extra=sum(max(0, len(row) - each) for row in rows.values()),
            lost=over and missing > 0,
            followed=until is not None,
            waited=soft(time - max(since)),
            hidden=mean([then <= time for then in hidden]),
            gone=mean([then <= time for then in aside]),
            gone_for=soft(max(0, self.time - max(gone))),
            taken=mean(taken),
            at_war=self._table.game.at_war,
            crowd=len(self.expected.due) > 2,
        )

    @staticmethod
    def _when(face: Face) -> tuple[float, ...]:
        """When it landed, was hidden, left the table and left play, and the chance that a hand took it."""
        laid, now = face.laid, face.now
        return (
            laid.since,
            laid.hidden,
            now.laid.gone,
            now.laid.gone if now.in_play > LIKELY else now.since,
            seen(laid.takers),
        )

    def numbering(self, rows: Rows) -> list[Term]:
        """The first flip numbers the seats: by where the arms come from, or else by how the cards lie.

        That is a convention, so there is nothing to fit.
        """
        laid = {seat: as_one(row) for seat, row in rows.items()}
        place = next(iter(laid.values()))[0]
        if self._seats.remembered or self._seats.are_lost or place.zoned or len(rows) < 2:
            return []
        arms = Counter[bool | None]()  # in order, out of order, or too close together to say
        for hands in product(*(hands[:2] for _, hands in laid.values())):
            apart = min(
                shoulder_gap(one.arm, other.arm, place.width) for one, other in combinations(hands, 2)
            )
            order = in_order(
                {seat: hand.arm.root for seat, hand in zip(laid, hands, strict=True)}, place.width
            )
            arms[order if apart > ARMS_LENGTH else None] += math.prod(hand.chance for hand in hands)  # type: ignore[assignment]
        by_cards = in_order({seat: one.at for seat, (one, _) in laid.items()}, place.width)
        seen_all = arms.total() > LIKELY / 2
        chance = (arms[True] + arms[None] * by_cards) / arms.total() if seen_all else by_cards
        return [given(chance + RISK**2)]

    def outcome(self, faces: Sequence[Face], winners: Winners, chance: float, followed: bool) -> list[Term]:
        """That these seats won: the players take a trick away, and play on over a tie."""
        takers = {
            seat: mean([self._seats.share(seat, face.laid.takers) for face in faces])
            for seat in self._seats.spots
        }
        by_winner = sum(takers.get(seat, 0) for seat in winners)
        term = self.scorer.term(
            "outcome",
            read=log(chance),
            tie=len(winners) > 1,
            by_winner=by_winner,
            by_another=sum(takers.values()) - by_winner,
            as_usual=self.faces.winners_gather * (2 * by_winner - sum(takers.values())),
            arms_apart=soft(self._seats.apart / 2),
            gone=mean([face.now.has_gone for face in faces]),
            backs=soft(sum(back.since > max(face.since for face in faces) for back in self._backs)),
            followed=followed,
            may_surrender=self._rules.kind.may_surrender,
            visible=min(face.laid.visible for face in faces),
            reads=soft(min(face.laid.reads for face in faces) - 1),
        )
        return [given(chance), term]

    def line_is_wrong(self, tie: Sequence[Face]) -> bool:
        """Whether a war's face-down cards plainly number more or fewer than agreed."""
        agreed, backs = sum(self._table.game.face_down), self._backs
        # Only a line can be counted, and a back or two may be missed even there.
        apart = all(one.gap(other) > 1 for one, other in combinations((*tie, *backs), 2))
        is_even = len(backs) % len(self.expected.due) == 0
        in_a_line = agreed and tie and backs and apart and is_even and all(back.now.shown for back in backs)
        return bool(in_a_line) and not agreed / 2 < len(backs) <= agreed
