"""Which cards were laid and taken in a film of any card game. It is judged with hindsight."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from operator import mul
from statistics import median
from typing import Literal, NamedTuple

from referee.inference.observations import A_MOMENT, LIKELY, Laid, Observation, Reach
from referee.inference.scorer import Scorer, log, odds, soft

Edge = Literal["left", "right", "top", "bottom"]


class Happening(NamedTuple):
    time: float
    event: Literal["laid", "taken"]
    card: str | None
    """A name, a rank alone, or "back"."""
    at: complex
    """In the pixels of the eye's scene."""
    edge: Edge | None
    """Where the arm came from."""


class Happenings:
    def __init__(self, scorer: Scorer) -> None:
        self._scorer = scorer
        self._tracks: dict[int, Laid] = {}
        self._start, self._end = math.inf, 0.0

    def hear(self, time: float, observations: Iterable[Observation]) -> None:
        self._start, self._end = min(self._start, time), time
        self._tracks |= {seen.track: seen for seen in observations if isinstance(seen, Laid)}

    def in_order(self) -> list[Happening]:
        """One card may have been found in several places: in a hand, where it was laid, and once shifted."""
        cards, first = defaultdict[int, list[Laid]](list), dict[int, int]()
        for laid in self._tracks.values():
            # A face that was not read may seem to join two cards that read differently.
            same = first[laid.was] if laid.was and laid.sameness > LIKELY else laid.track
            fits = max((one.reading for one in cards.get(same, [laid])), key=lambda one: one.likeliest[1])
            first[laid.track] = same if fits.likeness(laid.reading) > LIKELY / 10 else laid.track
            cards[first[laid.track]].append(laid)
        usual = median([laid.place.width for laid in self._tracks.values()] or [1])
        return sorted(
            (one for card in cards.values() for one in self._of(card, usual)), key=lambda one: one.time
        )

    def _of(self, card: Sequence[Laid], usual_width: float) -> Iterator[Happening]:
        chances = [self._chance_laid(card, nth, usual_width) for nth in range(len(card))]
        likeliest, name = chances.index(max(chances)), _name(card)
        lay = [one for one in card if one.held < LIKELY and self._lain(one) > 2 * A_MOMENT]
        if sum(chances) > LIKELY:
            laid = card[likeliest]
            lay = [laid, *(one for one in lay if one.since > laid.since)]
            yield Happening(laid.since, "laid", name, laid.place.at, _edge(laid.hands))
        if lay and card[-1].gone < math.inf and lay[-1].gone < math.inf:
            left = max(lay[-1].hidden, lay[-1].gone - 2 * A_MOMENT)
            yield Happening(left, "taken", name, lay[-1].place.at, _edge(lay[-1].takers))

    def _chance_laid(self, card: Sequence[Laid], nth: int, usual_width: float) -> float:
        laid, earlier, later = card[nth], card[:nth], card[nth + 1 :]
        return self._scorer.whether(
            "laid",
            laid,
            back=laid.back,
            no_face=odds(laid.reading.other),
            unread=log(1 - max(laid.reading.ranks)),
            held=odds(laid.held),
            visible=laid.visible,
            fresh=laid.fresh,
            lain=soft(2 * self._lain(laid)),
            larger=math.log(laid.place.width / usual_width),
            brought=sum(hand.chance for hand in laid.hands),
            taken=sum(hand.chance for hand in laid.takers),
            gone_soon=1 - soft(laid.gone - laid.since),
            at_the_start=laid.since - self._start < A_MOMENT,
            sameness=laid.sameness,
            lay_before=max(map(self._lay, earlier), default=0),
            seen_before=max(((1 - one.held) * one.visible for one in earlier), default=0),
            came=soft(laid.place.gap(earlier[0].place.at)) if earlier else 0,
            stepped=soft(laid.place.gap(earlier[-1].place.at)) if earlier else 0,
            lay_after=max(map(self._lay, later), default=0),
            moved_on=soft(laid.place.gap(later[0].place.at)) if later else 0,
        )

    def _lay(self, laid: Laid) -> float:
        """How plainly it lay on the table, from 0 to 1."""
        return soft(2 * self._lain(laid)) * (1 - laid.held) * laid.visible

    def _lain(self, laid: Laid) -> float:
        return min(laid.hidden, self._end) - laid.since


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


def _edge(hands: Sequence[Reach]) -> Edge | None:
    """By the way that an arm points, since one that comes past a corner may cross either edge."""
    chances = defaultdict[Edge, float](float)
    for arm, chance in hands:
        if abs(arm.way.real) > abs(arm.way.imag):
            chances["right" if arm.way.real > 0 else "left"] += chance
        else:
            chances["bottom" if arm.way.imag > 0 else "top"] += chance
    return next((edge for edge, chance in chances.items() if chance > LIKELY), None)
