"""Which cards were laid and taken in a film of any card game. It is judged with hindsight."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from operator import itemgetter, mul
from typing import Literal, NamedTuple

from referee.inference.observations import (
    A_MOMENT,
    A_WHOLE_FLIP,
    LIKELY,
    Arm,
    Edge,
    Laid,
    Observation,
    Reach,
    arms_in,
)
from referee.inference.scorer import Scorer, log, mean, odds, soft


class Happening(NamedTuple):
    time: float
    event: Literal["laid", "taken"]
    card: str | None
    """A name, a rank alone, or "back"."""
    at: complex
    """In the pixels of the eye's scene."""
    edge: Edge | None
    """Where the arm came from."""


class Stay(NamedTuple):
    """The tracks of one card for as long as it stays in about one place, on the table or in a hand."""

    tracks: Sequence[Laid]
    since: float
    until: float
    plainest: Laid
    hands: Sequence[tuple[float, float]]
    """How far off the nearest hand was, in each of its first looks."""

    @property
    def rest(self) -> float:
        """How plainly it lay on the table, from 0 to 1."""
        left_alone = max((gap for _, gap in self.hands), default=0)
        return soft(2 * (self.until - self.since)) * (1 - self.plainest.held) ** 2 * min(1, left_alone / 2)

    @property
    def gone(self) -> float:
        return max(laid.gone for laid in self.tracks)

    def gap(self, other: "Stay") -> float:
        return self.plainest.place.gap(other.plainest.place.at)


class Happenings:
    def __init__(self, scorer: Scorer) -> None:
        self._scorer = scorer
        self._tracks: dict[int, Laid] = {}
        self._looks: list[tuple[float, Sequence[Arm]]] = []

    def hear(self, time: float, observations: Sequence[Observation]) -> None:
        self._looks.append((time, arms_in(observations)))
        self._tracks |= {seen.track: seen for seen in observations if isinstance(seen, Laid)}

    def in_order(self) -> list[Happening]:
        cards = [[self._stay(tracks) for tracks in card] for card in self._cards()]
        every = [stay for card in cards for stay in card]
        return sorted((one for card in cards for one in self._of(card, every)), key=itemgetter(0))

    def _cards(self) -> list[list[list[Laid]]]:
        """Each card's tracks, in a list for each place that it stayed in."""
        cards, first, named = defaultdict[int, list[list[Laid]]](list), dict[int, int](), dict[object, int]()
        for laid in self._tracks.values():
            name = laid.reading.name
            same = first[laid.was] if laid.was and laid.sameness > LIKELY else laid.track
            # A face that was not read may seem to join two cards that read differently.
            read = (one.reading for stay in cards.get(same, ()) for one in stay)
            surest = max(read, key=lambda reading: reading.likeliest[1], default=laid.reading)
            same = same if surest.likeness(laid.reading) > LIKELY else laid.track
            first[laid.track] = named.setdefault(name, same) if name and name.suit else same
            stays = cards[first[laid.track]]
            lately = (stay for stay in stays[-2:] if any(one.gone + A_MOMENT > laid.since for one in stay))
            if there := next((stay for stay in lately if laid.place.gap(stay[-1].place.at) < LIKELY), None):
                there.append(laid)
            else:
                stays.append([laid])
        return [*cards.values()]

    def _stay(self, tracks: Sequence[Laid]) -> Stay:
        until = min(self._looks[-1][0], max(one.hidden for one in tracks))
        since, plainest = tracks[0].since, min(tracks, key=lambda one: one.held - one.visible)
        looks, gap = self._between(since, min(until, since + 2 * A_WHOLE_FLIP)), plainest.place.gap
        hands = [(time, min((gap(arm.tip) for arm in arms), default=math.inf)) for time, arms in looks]
        return Stay(tracks, since, until, plainest, hands)

    def _of(self, card: Sequence[Stay], every: Sequence[Stay]) -> Iterator[Happening]:
        name, lies = _name([laid for stay in card for laid in stay.tracks]), False
        for nth, stay in enumerate(card):
            place, earlier, later = stay.plainest.place, card[:nth], card[nth + 1 :]
            near = [one for one in every if stay.gap(one) < 1 and one not in card]
            if self._chance_laid(stay, earlier, later, near, lies) > LIKELY:
                seen = (laid for one in (*earlier, stay) for laid in one.tracks)
                hands = [
                    hand for laid in seen if -A_MOMENT < stay.since - laid.since < 1 for hand in laid.hands
                ]
                free = (time for time, gap in stay.hands if gap > 1)
                time, lies = min(stay.since + A_MOMENT, next(free, math.inf)), True
                yield Happening(time, "laid", name, place.at, self._edge(hands, stay.since, place.frame))
            lies |= stay.rest > LIKELY
            gone, last = stay.gone, max(stay.tracks, key=lambda one: one.hidden)
            covered = any(stay.since < one.since < gone < one.until for one in near)
            shifted = any(one.rest > LIKELY and one.since < gone + A_WHOLE_FLIP for one in later)
            if lies and gone < math.inf and not shifted:
                time, lies = max(stay.until, gone - 2 * A_MOMENT), False
                if not covered:
                    yield Happening(time, "taken", name, place.at, self._edge(last.takers, time, place.frame))

    def _chance_laid(
        self, stay: Stay, earlier: Sequence[Stay], later: Sequence[Stay], near: Sequence[Stay], lies: bool
    ) -> float:
        first, plainest, hands = stay.tracks[0], stay.plainest, [gap for _, gap in stay.hands]
        before = [one for one in earlier if one.gone > stay.since - A_WHOLE_FLIP]
        after = [one for one in later if one.since < stay.until + A_MOMENT]
        beside = [one for one in near if max(one.since, stay.since) < min(one.until, stay.until)]
        return self._scorer.whether(
            "laid",
            stay,
            back=first.back,
            no_face=odds(min(laid.reading.other for laid in stay.tracks)),
            unread=log(1 - max(plainest.reading.ranks)),
            held=odds(min(laid.held for laid in stay.tracks)),
            visible=max(laid.visible for laid in stay.tracks),
            first_visible=first.visible,
            fresh=first.fresh,
            lain=soft(2 * (stay.until - stay.since)),
            brought=sum(hand.chance for hand in first.hands),
            left_alone=soft(max(hands, default=0)),
            in_reach=mean([gap < 1 for gap in hands]),
            gone_soon=1 - soft(stay.gone - stay.since),
            at_the_start=stay.since - self._looks[0][0] < A_MOMENT,
            lies=lies,
            lay_before=max((one.rest for one in before), default=0),
            lay_close_by=max((one.rest * (1 - soft(one.gap(stay) / 2)) for one in before), default=0),
            came=soft(before[-1].gap(stay)) if before else 0,
            went_on=max((one.rest for one in after), default=0),
            covered=max((one.rest for one in near if abs(one.since - stay.until) < A_MOMENT), default=0),
            among_held=soft(sum(one.plainest.held for one in beside)),
            among_moving=soft(sum(one.since > stay.since - A_MOMENT for one in beside)),
        )

    def _between(self, start: float, end: float) -> list[tuple[float, Sequence[Arm]]]:
        first, last = (bisect_left(self._looks, time, key=itemgetter(0)) for time in (start, end))
        return self._looks[first:last]

    def _edge(self, hands: Sequence[Reach], time: float, frame: complex) -> Edge | None:
        """By each arm's whole path, since one look may mistake the way that it points."""
        chances, looks = defaultdict[Edge, float](float), self._between(time - 1, time + 1)
        for hand in hands:
            path = [arm for _, arms in looks for arm in arms if arm.number == hand.arm.number] or [hand.arm]
            tip, way = sum(arm.tip for arm in path) / len(path), sum(arm.way * arm.sure for arm in path)
            chances[Arm.towards(tip, way, frame, 0, 1).edge(frame)] += hand.chance
        return next(
            (edge for edge in chances if chances[edge] > LIKELY * max(LIKELY, sum(chances.values()))), None
        )


def _name(card: Sequence[Laid]) -> str | None:
    """Readings that disagree name nothing."""
    if card[0].back:
        return "back"
    surest = {
        one.reading.likeliest[0]: one.reading
        for one in sorted(card, key=lambda one: one.reading.likeliest[1])
    }
    name = reduce(mul, surest.values()).name
    return name and str(name)
