"""Each new face, judged by itself: whether it is a play, and whose."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import permutations

from referee.inference.expected import Expected
from referee.inference.faces import Face
from referee.inference.observations import A_MOMENT, LIKELY
from referee.inference.reading import NAMES, Reading
from referee.inference.scorer import PLAIN, RISK, Scorer, log, mean, odds, soft
from referee.inference.seats import Seats, centre, seen
from referee.inference.tabletop import Faces


class Plays:
    """For one moment. Stories share these judgements, so each is made once."""

    def __init__(self, scorer: Scorer, expected: Expected, faces: Faces, seats: Seats, time: float) -> None:
        self.scorer, self.expected, self.faces, self.seats, self.time = scorer, expected, faces, seats, time
        self._table, self._rules = expected.table, expected.table.game.rules
        self.backs = [back for back in faces.backs if back.in_play > LIKELY > back.laid.sameness]
        self.anybody = sorted({*expected.due, *self._table.expected})
        self.whose, self.seating, self.slip = cache(self._whose), cache(self._seating), cache(self._slip)

    def cards(self) -> dict[Face, float]:
        """The face that shows each card best, and the chance that the card is a play."""
        cards: dict[Face, float] = {}
        for face in sorted(self.faces.new, key=self._plainness, reverse=True):
            card = next((one for one in cards if self._is_one_card(one, face)), face)
            cards[card] = max(cards.get(card, 0), self._play(face))
        return {face: chance * (1 - self.slip(face)) for face, chance in cards.items()}

    def _plainness(self, face: Face) -> tuple[float, ...]:
        return face.name in NAMES, face.in_play > LIKELY, face.lain(self.time)

    def _is_one_card(self, one: Face, other: Face) -> bool:
        in_turn = min(one.laid.hidden, other.laid.hidden) <= max(one.since, other.since)
        if (
            (in_turn or one.gap(other) < LIKELY)
            and one.name
            and one.name == other.name in NAMES
            and self._rules.copies(one.name) == 1
        ):
            return True
        return one.chance_of_being(other) > PLAIN

    def _play(self, face: Face) -> float:
        """That it has just been laid, and is not an old card, a poor view of a new one, or no card."""
        laid, before, last, table = face.laid, face.before, self.faces.last, self._table
        # A card that was taken back is as good as new, once it has been lifted.
        turns = ((one, c) for one, c in face.earlier() if one.played and (one.scored or not one.has_gone))
        old, played = next(turns, (face, 0.0))
        idle = (c * soft(one.lain(self.time)) for one, c in face.earlier() if one not in self.faces.new)
        flips = [one.flip.cards for one in table.latest]
        flips += [table.question.cards] if table.question and self.expected.is_behind else []
        recent = [Reading.of(card) for flip in flips for card in flip if card]
        lifted = max((min(one.laid.hidden, self.time) for one in last), default=-math.inf)
        better = [
            face.chance_of_being(one)
            for one in self.faces.new
            if one.name in NAMES and face.name not in NAMES
        ]
        copies, beneath = self._rules.copies(laid.reading.likeliest[0]) > 1, self.faces.beneath(face)
        just_won = self.expected.chance_just_played(laid.reading)
        is_new = 1 - LIKELY * played if copies else (1 - played) * (1 - just_won)
        return self.scorer.whether(
            "play",
            (self, face),
            (is_new + RISK) / (1 - is_new + RISK),
            in_play=odds(face.in_play),
            no_face=odds(laid.reading.other),
            unread=log(1 - max(laid.reading.ranks)),
            named=face.name in NAMES,
            visible=laid.visible,
            held=odds(laid.held),
            fresh=laid.fresh,
            lain=soft(2 * face.lain(self.time)),
            hidden_for=soft(max(0, self.time - laid.hidden)),
            gone=face.has_gone,
            brought=seen(laid.hands),
            carried=sum(hand.chance * hand.arm.holding for hand in laid.hands),
            taken=seen(laid.takers),
            hands_seen=self.seats.hands_seen,
            no_arms=self.faces.no_arms(face),
            zoned=laid.place.zoned,
            baseline=laid.baseline,
            was_played=odds(played),
            was_just_played=played * (old in last),
            played_ago=played * soft((face.since - min(old.laid.hidden, face.since)) / 2),
            was_idle=max(idle, default=0),
            sameness=laid.sameness,
            was_in_play=laid.sameness * before.in_play if before else 0,
            away=laid.sameness * soft(face.since - min(before.laid.hidden, face.since)) if before else 0,
            shifted=laid.sameness * soft(face.gap(before)) if before else 0,
            found_again=face.after.laid.sameness if face.after else 0,
            read_better=odds(max(better, default=0)),
            just_played=max((math.log1p(one.likeness(laid.reading)) for one in recent), default=0),
            ledger=log(max(self.expected.fits(laid.reading).values())),
            copies=copies,
            few_left=1 / max(1, min(table.game.counts[seat - 1] for seat in self.expected.due)),
            on_a_play=any(one.played for one in beneath),
            on_a_pile=max((1 - one.in_play for one in beneath), default=0),
            after_the_flip=soft(face.since - self.faces.last_landed),
            after_the_trick=soft(face.since - lifted),
            trick_gone=mean([one.laid.gone <= face.since for one in last]),
            heap=len(table.latest) > 1,
            behind=self.expected.is_behind,
        )

    def _slip(self, face: Face) -> float:
        """That it is one of a war's face-down cards, laid face up."""
        due, now = max(self._table.game.face_down, default=0), face.now
        if not due or self.expected.is_behind or not self.faces.heeds_backs:
            return 0.0
        seat, earlier = next(iter(self.whose(face))), [back for back in self.backs if back.since < face.since]

        def own(back: Face) -> float:
            return back.laid.zone == seat if back.laid.zone else self.seats.share(seat, back.laid.hands)

        rest = [
            one for one in self.faces.new if one.in_play > LIKELY > one.chance_of_being(face) and one.name
        ]
        rivals = ((1 - self.whose(one)[seat]) * (1 - soft(abs(one.since - face.since) / 2)) for one in rest)
        return self.scorer.whether(
            "slip",
            (self, face),
            1 + RISK - (own_backs := min(1, sum(map(own, earlier)) / due)),
            due=soft(due),
            own_backs=own_backs,
            other_backs=soft(sum(1 - own(back) for back in self.backs) / due),
            time_for_backs=soft((face.since - self.faces.last_landed) / (1 + due) / 2),
            tie_hidden=mean([one.now.laid.hidden < face.since - A_MOMENT for one in self.faces.last]),
            backs_after=soft(sum(own(back) for back in self.backs if back.since > face.since)),
            under_a_back=any(one.since > face.since and face.gap(one) < LIKELY for one in self.backs),
            followed=max((self.whose(one)[seat] for one in rest if one.since > face.since), default=0),
            rival=max(rivals, default=0),
            lain=soft(min(self.time, now.laid.hidden) - face.since),
            hidden=not now.shown,
            tie_gone=mean([one.now.has_gone for one in self.faces.last]),
            no_arms=self.faces.no_arms(face),
        )

    def _whose(self, face: Face) -> dict[int, float]:
        """The chance of each seat, if it is a play."""
        seen_as = [(face, 1.0)]
        for one, chance in face.earlier():
            if one.played or one.laid.hidden < face.since - 1:
                break
            seen_as.append((one, chance))
        options = {seat: [self.scorer.term("whose", **self._own(seat, seen_as))] for seat in self.anybody}
        return self.scorer.choose("whose", (self, face), options)

    def _own(self, seat: int, seen_as: Sequence[tuple[Face, float]]) -> dict[str, float]:
        """A card may have been seen in the air first, and the hand that moved it last may be another's."""
        seats, table, (face, _), laid = self.seats, self._table, seen_as[0], seen_as[0][0].laid
        others, spot = [one for one in seats.spots if one != seat], seats.spots.get(seat, laid.place.at)
        first, link = next((one, chance) for one, chance in reversed(seen_as) if chance > LIKELY)
        nearest = min((laid.place.gap(seats.spots[one]) for one in others), default=0)

        def lead(one: Face) -> float:
            """How much likelier it is that this seat's hand brought it than another's."""
            own, other = (
                seats.share(seat, one.laid.hands),
                sum(seats.share(s, one.laid.hands) for s in others),
            )
            return log(own + (unknown := (1 - own - other) / len(self.anybody))) - log(other + unknown)

        return {
            "due": seat in self.expected.due,
            "hand": lead(face),
            "came": seats.lead(seat, laid.came, laid.place.at),
            "came_from_it": log(seats.pointing(laid.came, laid.place.at).get(seat, 1)),
            "first_came": link * seats.lead(seat, first.laid.came, first.laid.place.at),
            "has_bearing": bool(laid.came),
            "thrown": sum(hand.chance * soft(laid.place.gap(hand.arm.tip)) for hand in laid.hands),
            "muddled": seats.muddled,
            "wander": seats.wander,
            "own_hand": seats.share(seat, laid.hands),
            "first_hand": link * lead(first),
            "every_hand": sum(chance * lead(one) for one, chance in seen_as) / math.sqrt(len(seen_as)),
            "first_side": link * seats.nearness(seat, first.laid.place.at),
            "first_in_play": first.in_play,
            "side": seats.nearness(seat, laid.place.at),
            "moved": link * (first is not face),
            "no_arms": self.faces.no_arms(face),
            "own_zone": laid.zone == seat,
            "other_zone": laid.zone not in (seat, None),
            "from_its_spot": soft(laid.place.gap(spot)),
            "nearer_to_it": soft(nearest - laid.place.gap(spot)) if others else 0,
            "strewn": soft(mean([place.gap(spot) for place in seats.places.get(seat, ())])),
            "kept_apart": soft(
                min((abs(spot - seats.spots[one]) for one in others), default=0) / seats.width
            ),
            "flips_known": soft(len(seats.remembered)),
            "arms_apart": soft(seats.apart / 2),
            "ledger": log(self.expected.fits(laid.reading)[seat]),
            "lies_next": bool(face.name and table.ledger.allows(table.game, seat, face.name, deeper=1)),
        }

    def _seating(self, first: Face, second: Face) -> dict[tuple[int, int], float]:
        """If they are rivals in one flip: how much likelier each way round is than the faces alone say."""
        seats, line = self.seats, (first.laid.place.at - second.laid.place.at) / first.laid.place.width
        alone, options = {}, {}
        for one, other in permutations(self.anybody, 2):
            usual = seats.lines(one, other)
            ahead = [(line / way).real for way in usual]
            alone[one, other] = (self.whose(first)[one] + RISK**2) * (self.whose(second)[other] + RISK**2)
            term = self.scorer.term(
                "rivals",
                alone[one, other],
                alone=log(alone[one, other]),
                as_usual=soft(mean(ahead)),
                ever_so=soft(max(ahead, default=0)),
                always_so=soft(min(ahead, default=0)),
                tidy=abs(centre(usual)),
                gap=soft(abs(line)),
                later=soft(abs(second.since - first.since)),
                arms_apart=soft(seats.apart / 2),
                flips_known=soft(len(seats.remembered)),
                no_arms=self.faces.no_arms(first),
                crowd=len(self.expected.due) > 2,
            )
            options[one, other] = [term]
        chances, total = self.scorer.choose("seating", (self, first, second), options), sum(alone.values())
        return {pair: chance * total / alone[pair] for pair, chance in chances.items()}
