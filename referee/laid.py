"""The cards of a flip that has not been ruled yet, and what to ask if they do not make a clean one."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations

from referee.cards import Card
from referee.observations import Covered, Gone, Landed, Moved, Observation, Reread, Revealed, Uncovered, View
from referee.questions import Kind, Question
from referee.rulings import Cards, Seats

_MOST_READINGS = 8
_STILL_SLIDING = 0.6  # seconds


@dataclass(slots=True, eq=False)
class Laid:
    track: int
    seat: int | None
    card: Card | None
    since: float
    changed: float
    view: View = View.PART
    needs: View | None = None
    """How plainly a suspect must be seen before it counts as played."""
    flash: bool = False
    """It is suspect only because cards that nobody has read are being lifted."""
    barred: bool = False
    """It passes for an old card, but on weak evidence: it may be asked about, and is never ruled."""
    double: bool = False
    """It may be an old card, or a new one that hides it exactly: it is asked about, and never ruled."""
    may_be_old: bool = False
    """It is unread, and lies where an old card did. A nudge can slide a card into the glare."""
    held_over: bool = False
    """An open question will say whether it belongs to that flip or to this."""
    missed: bool = False
    """It landed during a pause, or while the table was blind."""
    found_at: int | None = None
    """The zone in which it turned up after the watcher lost it."""
    withdrawn: bool = False
    covered_at: float | None = None
    gone: bool = False

    @property
    def shown(self) -> bool:
        return self.covered_at is None

    def lasted(self, time: float) -> float:
        return self._last_shown(time) - self.since

    def lay_with(self, other: "Laid", time: float) -> float:
        """For how long both were on the table, up to `time`."""
        return min(self._last_shown(time), other._last_shown(time)) - max(self.since, other.since)

    def update(self, seen: Observation, time: float) -> None:
        match seen:
            case Moved() if not self.double:
                if self.needs is not None:
                    self.seat, self.since, self.view = seen.seat, time, View.PART
                elif seen.seat != self.seat:
                    # A card that crosses to another zone after it has lain a while could be anybody's.
                    sliding = self.seat is None or time - self.since < _STILL_SLIDING
                    self.seat = seen.seat if sliding else None
            case Covered():
                self.covered_at = time
            case Uncovered():
                self.covered_at, self.withdrawn = None, False
            case Revealed():
                self.view = seen.view
            case Reread():
                self.card = seen.card
            case Gone():
                self.gone, self.covered_at = True, self._last_shown(time)
        self.changed = time

    def turn_up(self, seen: Landed, time: float) -> None:
        """The watcher lost this card, and has found it again."""
        self.update(Moved(seen.track, seen.seat), time)
        self.track, self.view, self.found_at = seen.track, seen.view, seen.seat
        self.covered_at, self.gone, self.withdrawn = None, False, False

    def _last_shown(self, time: float) -> float:
        return time if self.covered_at is None else min(time, self.covered_at)


def lay_together(laid: Sequence[Laid]) -> bool:
    """Whether each was still in view when the last came to rest."""
    last = max(one.since for one in laid)
    return all(one.covered_at is None or one.covered_at > last for one in laid)


def first_flip(laid: Sequence[Laid], due: Seats, rivals: Sequence[Laid], at_war: bool) -> list[Laid]:
    """Leaves out the cards that came after the others were collected, or after a whole but doubtful flip."""
    for many, card in enumerate(laid[1:], 1):
        earlier = laid[:many]
        left = all(one.lay_with(card, card.since + 1) <= 0 for one in earlier)
        one_each = len(earlier) == len(due) and is_whole(earlier, due)
        unread = one_each and any(one.card is None for one in earlier)
        rest = stand_ins(earlier, due, rivals)
        in_turn = one_each and not at_war and card.since - earlier[-1].since > _STILL_SLIDING
        next_round = card.seat in {one.seat for one in earlier} and (rest or in_turn)
        if (left and any(one.gone for one in earlier)) or unread or next_round:
            return list(earlier)
    return list(laid)


def stand_ins(laid: Sequence[Laid], due: Seats, rivals: Sequence[Laid]) -> list[Laid]:
    """The suspects that would make this flip whole, if there is one for each seat that it lacks."""
    lacking = set(due) - {one.seat for one in laid}
    found = {one.seat: one for one in rivals if one.seat in lacking}
    return list(found.values()) if len(found) == len(lacking) else []


def perhaps_next(laid: Sequence[Laid]) -> list[Laid]:
    """The cards of a question that are the next flip's, if a suspect was played or an unread card was not."""
    taken = {one.seat for one in laid if one.needs is not None}
    nudged = min((one.since for one in laid if one.may_be_old and one.card is None), default=math.inf)
    played = (one for one in laid if one.needs is None)
    return [one for one in played if one.seat in taken or one.since - nudged > _STILL_SLIDING]


def certain(laid: Sequence[Laid], seats: Seats) -> Cards:
    """In seat order, each card that is alone in its zone."""
    zones = [[one.card for one in laid if one.seat == seat] for seat in seats]
    return tuple(cards[0] if len(cards) == 1 else None for cards in zones)


def is_whole(laid: Sequence[Laid], due: Seats) -> bool:
    """Whether no more cards are to come: every seat has one, counting those on the line."""
    empty = set(due) - {one.seat for one in laid}
    return len(empty) <= sum(one.seat is None for one in laid)


def trouble(laid: Sequence[Laid], due: Seats) -> Kind | None:
    places = [one.seat for one in laid]
    if any(seat not in due for seat in places):
        return "whose-card"
    if len(set(places)) < len(places):
        return "extra-card"
    if any(one.card is None for one in laid):
        return "unreadable"
    return "lone-card" if any(one.gone or one.missed for one in laid) else None


def question_about(kind: Kind, time: float, laid: Sequence[Laid], due: Seats, seats: Seats) -> Question:
    cards = tuple(
        card if seat in due else None for seat, card in zip(seats, certain(laid, seats), strict=True)
    )
    places = [one.seat for one in laid]
    doubted = {
        "extra-card": [seat for seat in due if places.count(seat) > 1],
        "unreadable": [one.seat for one in laid if one.seat and one.card is None],
    }.get(kind, [seat for seat in due if cards[seat - 1] is None])
    return Question(kind, time, cards, tuple(doubted), _readings(laid, due, cards))


def _readings(laid: Sequence[Laid], due: Seats, cards: Cards) -> tuple[Cards, ...]:
    """Every way of giving the doubtful cards to the seats that lack one, those that move no card first."""
    if any(one.card is None for one in laid):
        return ()
    lacking = [seat for seat in due if cards[seat - 1] is None]
    loose = [one for one in laid if one.seat not in due or cards[one.seat - 1] is None][:4]
    if not loose:
        return (cards,) if not lacking else ()
    blanks: list[Laid | None] = [] if is_whole(laid, due) else [None] * (len(lacking) - 1)
    ways = [dict(zip(lacking, way, strict=True)) for way in permutations([*loose, *blanks], len(lacking))]
    ways.sort(key=lambda way: sum(one is not None and one.seat != seat for seat, one in way.items()))
    flips = (
        tuple(one.card if (one := way.get(seat)) else card for seat, card in enumerate(cards, 1))
        for way in ways
    )
    return tuple(dict.fromkeys(flips))[:_MOST_READINGS]
