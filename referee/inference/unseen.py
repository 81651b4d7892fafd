"""Whether play may have gone on while the table was paused, blind or switched off.

A paused table can still see, so it knows whether new cards were laid. A blind one must assume that they
were, unless the last cards that it saw are still lying there.
"""

import math
from collections.abc import Iterable

from referee.cards import Card
from referee.inference.faces import Face
from referee.inference.observations import A_MOMENT, A_WHOLE_FLIP, LIKELY, Blind, Sighted
from referee.inference.tabletop import Faces
from referee.rulings import War
from referee.table.questions import ABOUT_A_FLIP
from referee.table.state import Table

_LONG_AGO = -math.inf
_NOTICED_LATE = ("frozen", "no-camera")  # by then there has been time for a flip already


class _Break:
    """What lay on the table when play stopped being followed, and what has been laid there since."""

    def __init__(self, table: Table, faces: Faces) -> None:
        rules, question = table.game.rules, table.question
        self._whole = len(rules.slots(table.expected or rules.people))
        self._there = {face: face.name for face in faces.old if face.shown}
        in_hand = [face.name for face in faces.in_play if face.shown and face in faces.new]
        flips = [one.flip.cards for one in table.latest]
        flips += [question.cards] if question and question.kind in ABOUT_A_FLIP else []
        last = [card for slot, card in enumerate(flips[-1] if flips else (), 1) if _is_laid(table, slot)]
        self._last = [card for card in in_hand or last if card]
        # The cards of a flip that was taken back are the very ones that will be flipped next.
        done_with = (face.name for face in (*self._there, *faces.last) if face.scored)
        self._known = {*done_with, *in_hand}.union(*flips)
        self._laid: set[Face] = set()
        self._unscored: set[Face] = set()  # new cards that were taken for a part of the table
        self._is_broken = self._war_is_gone = False
        self._war: War | None = None

    def see(self, table: Table, faces: Faces) -> None:
        for face in self._laid_since(faces):
            self._laid.add(face)
            if face not in faces.new and self._is_new(face):
                self._unscored.add(face)
        war, left = table.game.war, (face for face in faces.in_play if not face.has_gone)
        lies = war and any(_is_among(face.name, war.cards) for face in left)
        self._war = war if lies else self._war
        self._war_is_gone = war is not None and war == self._war and not lies

    def wake(self, faces: Faces) -> None:
        """A new flip in view may lie on any number of others."""
        names = [face.name for face in faces.in_play if face.shown]
        as_left = self._last and all(_is_among(card, names) for card in self._last)
        new = {face for face in self._laid_since(faces) if self._is_new(face)}
        self._is_broken |= not as_left or len(new) >= self._whole

    def give_up(self) -> None:
        """Whatever lies there afterwards, only the players can say what was played."""
        self._is_broken = True

    def _laid_since(self, faces: Faces) -> list[Face]:
        return [face for face in faces.in_play if face.shown and self._there.get(face, 0) != face.name]

    @property
    def hides_play(self) -> bool:
        has_a_flip = bool(self._unscored) and len({face.now for face in self._laid}) >= self._whole
        return self._is_broken or self._war_is_gone or has_a_flip

    def end(self, faces: Faces) -> None:
        """A flip that is only half made stays in hand. The players are asked about any that is whole."""
        begun = [face for face in faces.in_play if face.shown and face in (*faces.new, *self._unscored)]
        begun = begun if len(begun) < self._whole else []
        if self.hides_play:
            faces.retire([face for face in faces.new if face not in begun])
        faces.take_up([face for face in begun if face in faces.old])

    def _is_new(self, face: Face) -> bool:
        if face.name:
            return not _is_among(face.name, self._known)
        return face.laid.visible > LIKELY > face.laid.sameness and None not in self._known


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
        blind = self._blind_since is not None and time - self._blind_since >= A_WHOLE_FLIP
        return self.is_owed or blind or self.is_waking or bool(self._break and self._break.hides_play)

    def before(self, table: Table, faces: Faces, *, playing: bool) -> None:
        if not self._break and (not playing or self._blind_since is not None):
            self._break = _Break(table, faces)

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

    def after(self, table: Table, time: float, faces: Faces) -> None:
        # A game is first told what lies there already, and no frame need have come for that.
        self._began = time if self._began is None else self._began
        sees = time > self._began and not self._is_blind
        self._has_seen |= sees
        if not self._break:
            return
        self._break.see(table, faces)
        if self._blind_since is not None and table.question and table.question.kind == "unseen":
            # Their answers may tell of the very flip that will be lying there, and it must not count twice.
            self._break.give_up()
            self._blind_since = _LONG_AGO
        if sees and self._blind_since is not None:
            self._woke = time if time - self._blind_since >= A_WHOLE_FLIP else None
            self._blind_since = None
        if self._woke is not None and time - self._woke >= 2 * A_MOMENT:  # the cards have been found again
            self._break.wake(faces)
            self._woke = None

    def play_on(self, faces: Faces) -> bool:
        """Whether that ends a break in doubt."""
        if not self._break or self._blind_since is not None or self.is_waking:
            return False
        self._break.end(faces)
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


def _is_laid(table: Table, slot: int) -> bool:
    return table.game.rules.seat_of(slot) in table.game.rules.people


def _is_among(card: Card | None, cards: Iterable[Card | None]) -> bool:
    return card is not None and any(one and (one.is_a(card) or card.is_a(one)) for one in cards)
