"""Whether play may have gone on while the table was paused, blind or switched off.

A paused table can still see, so it knows whether new cards were laid. A blind one must assume that they
were, unless the last cards that it saw are still lying there.
"""

import math
from collections.abc import Iterable

from referee.cards import Card
from referee.inference.faces import Face
from referee.inference.lying import Lying
from referee.inference.observations import Blind, Sighted, View
from referee.inference.seats import Seats
from referee.rulings import War
from referee.table.questions import ABOUT_A_FLIP
from referee.table.state import Table

# Seconds.
_A_WHOLE_FLIP = 1.5  # from the first card to the clear table, in a hurry
_FINDING = 0.55  # for the cards to be found again, once sight is back
_LONG_AGO = -math.inf

_NOTICED_LATE = ("frozen", "no-camera")  # by then there has been time for a flip already


class _Break:
    """What lay on the table when play stopped being followed, and what has been laid there since."""

    def __init__(self, table: Table, lying: Lying, seats: Seats) -> None:
        rules, question = table.game.rules, table.question
        self._whole = len(rules.slots(table.expected or rules.people))
        self._there = {face: face.name for face in lying.old if face.shown}
        in_hand = [face.name for face in _in_play(lying, seats) if face.shown and face in lying.new]
        flips = [one.flip.cards for one in table.latest]
        flips += [question.cards] if question and question.kind in ABOUT_A_FLIP else []
        last = [card for slot, card in enumerate(flips[-1] if flips else (), 1) if _is_laid(table, slot)]
        self._last = [card for card in in_hand or last if card]
        # The cards of a flip that was taken back are the very ones that will be flipped next.
        done_with = (face.name for face in (*self._there, *lying.last) if face.scored)
        self._known = {*done_with, *in_hand}.union(*flips)
        self._laid: set[int] = set()
        self._unscored: dict[int, Face] = {}  # by track: new cards that were taken for a part of the table
        self._is_broken = self._war_is_gone = False
        self._war: War | None = None

    def see(self, table: Table, lying: Lying, seats: Seats) -> None:
        for face in self._laid_since(lying, seats):
            self._laid.add(face.track)
            if face not in lying.new and self._is_new(face):
                self._unscored[face.track] = face
        war, left = table.game.war, (face for face in _in_play(lying, seats) if not face.has_gone)
        lies = war and any(_is_among(face.name, war.cards) for face in left)
        self._war = war if lies else self._war
        self._war_is_gone = war is not None and war == self._war and not lies

    def wake(self, lying: Lying, seats: Seats) -> None:
        """A new flip in view may lie on any number of others."""
        names = [face.name for face in _in_play(lying, seats) if face.shown]
        as_left = self._last and all(_is_among(card, names) for card in self._last)
        new = {face.track for face in self._laid_since(lying, seats) if self._is_new(face)}
        self._is_broken |= not as_left or len(new) >= self._whole

    def give_up(self) -> None:
        """Whatever lies there afterwards, only the players can say what was played."""
        self._is_broken = True

    def _laid_since(self, lying: Lying, seats: Seats) -> list[Face]:
        shown = (face for face in lying.new + lying.old if face.shown and not seats.on_a_pile(face))
        return [face for face in shown if face not in self._there or self._there[face] != face.name]

    @property
    def hides_play(self) -> bool:
        has_a_flip = bool(self._unscored) and len(self._laid) >= self._whole
        return self._is_broken or self._war_is_gone or has_a_flip

    def end(self, lying: Lying, seats: Seats) -> None:
        """A flip that is only half made stays in hand. The players are asked about any that is whole."""
        begun = [
            face
            for face in (*lying.new, *self._unscored.values())
            if face.shown and seats.in_play(face) > 0.5
        ]
        begun = begun if len(begun) < self._whole else []
        if self.hides_play:
            lying.retire([face for face in lying.new if face not in begun])
        lying.take_up([face for face in begun if face in lying.old])

    def _is_new(self, face: Face) -> bool:
        if face.name:
            return not _is_among(face.name, self._known)
        return face.view > View.PART and None not in self._known


class Unseen:
    """Call `before` and `after` round each look, and `hear` for what it says of the table's sight."""

    def __init__(self, *, starts_late: bool = False) -> None:
        self.is_owed = False
        """A break has ended in doubt, and the players have not been asked yet."""
        self._break: _Break | None = None
        self._is_blind = self._has_seen = False
        self._began: float | None = None
        self._blind_since = _LONG_AGO if starts_late else None
        self._woke: float | None = None

    @property
    def is_waking(self) -> bool:
        return self._woke is not None

    def doubts(self, time: float) -> bool:
        """Whether play may have gone on, as far as can be told now."""
        blind = self._blind_since is not None and time - self._blind_since >= _A_WHOLE_FLIP
        return self.is_owed or blind or self.is_waking or bool(self._break and self._break.hides_play)

    def before(self, table: Table, lying: Lying, seats: Seats, *, playing: bool) -> None:
        if not self._break and (not playing or self._blind_since is not None):
            self._break = _Break(table, lying, seats)

    def hear(self, seen: Blind | Sighted, time: float) -> None:
        self._is_blind = isinstance(seen, Blind)
        if isinstance(seen, Sighted):
            self._blind_since = None if seen.idle and self._blind_since != _LONG_AGO else self._blind_since
        elif not self._has_seen:
            return  # a camera that is warming up, or a film that fades in
        elif self.is_waking or seen.why in _NOTICED_LATE:
            self._blind_since, self._woke = _LONG_AGO, None
        elif self._blind_since is None:
            self._blind_since = time

    def after(self, table: Table, time: float, lying: Lying, seats: Seats) -> None:
        # A game is first told what lies there already, and no frame need have come for that.
        self._began = time if self._began is None else self._began
        sees = time > self._began and not self._is_blind
        self._has_seen |= sees
        if not self._break:
            return
        self._break.see(table, lying, seats)
        if self._blind_since is not None and table.question and table.question.kind == "unseen":
            # Their answers may tell of the very flip that will be lying there, and it must not count twice.
            self._break.give_up()
            self._blind_since = _LONG_AGO
        if sees and self._blind_since is not None:
            self._woke = time if time - self._blind_since >= _A_WHOLE_FLIP else None
            self._blind_since = None
        if self._woke is not None and time - self._woke >= _FINDING:
            self._break.wake(lying, seats)
            self._woke = None

    def play_on(self, lying: Lying, seats: Seats) -> bool:
        """Whether that ends a break in doubt."""
        if not self._break or self._blind_since is not None or self.is_waking:
            return False
        self._break.end(lying, seats)
        hides_play, self._break = self._break.hides_play, None
        self.is_owed |= hides_play
        return hides_play

    def begin_again(self) -> None:
        """A flip has been taken back, so other cards are new now. Any doubt so far stands."""
        self.is_owed |= bool(self._break and self._break.hides_play)
        self._break = None

    def settle(self, time: float) -> None:
        """The players have been asked, or have counted. If the table is still blind, a new break begins."""
        self.is_owed, self._break, self._woke = False, None, None
        self._blind_since = time if self._is_blind else None


def _in_play(lying: Lying, seats: Seats) -> list[Face]:
    return [face for face in lying.new + lying.old if seats.in_play(face) > 0.5]


def _is_laid(table: Table, slot: int) -> bool:
    return table.game.rules.seat_of(slot) in table.game.rules.people


def _is_among(card: Card | None, cards: Iterable[Card | None]) -> bool:
    return card is not None and any(one and (one.is_a(card) or card.is_a(one)) for one in cards)
