"""The cards on the table: new faces, old ones that have had their turn, and backs."""

import math
from collections.abc import Iterable, Sequence

from referee.inference.faces import Face
from referee.inference.observations import LIKELY, MOST_KEPT, Laid
from referee.inference.scorer import soft
from referee.inference.seats import Seats


class Faces:
    def __init__(self) -> None:
        self.new: list[Face] = []
        """No flip or question has claimed these yet."""
        self.old: list[Face] = []
        self.backs: list[Face] = []
        """Those laid since the latest flip."""
        self.last: list[Face] = []
        """The faces of that flip."""
        self.arms_seen = -math.inf
        """When an arm was last over the table."""
        self.heeds_backs = True
        """Until the players say that a war which looked wrong was right."""

    def hear(self, laid: Laid, time: float, seats: Seats, *, at_war: bool, may_count: bool) -> Face | None:
        """Gives the card's face, if it has a name that it did not have before."""
        face = self._find(laid.track)
        if face and face.since == laid.since:  # a tracker that starts afresh numbers its tracks anew
            name, was = face.name, face.laid
            face.laid = laid
            if (name, was.hidden, was.gone) != (face.name, laid.hidden, laid.gone):
                face.changed = time
            if (laid.was, laid.sameness) != (was.was, was.sameness):
                self._link(face)
            if laid.held < was.held / 2 or laid.sameness != was.sameness:
                face.in_play = seats.in_play(face, self.beneath(face), at_war, self.no_arms(face))
            return face if face.name != name else None
        self._link(face := Face(laid, time))
        face.in_play = seats.in_play(face, self.beneath(face), at_war, self.no_arms(face))
        if not laid.back:
            (self.new if may_count else self.old).append(face)
        elif may_count and self.heeds_backs:
            self.backs = [*self.backs[-MOST_KEPT:], face]
        return face if face.before and face.before.name != face.name else None

    def beneath(self, face: Face) -> list[Face]:
        return [one for one in self.old if one.laid.gone > face.since > one.since and face.gap(one) < LIKELY]

    def no_arms(self, face: Face) -> float:
        """A clue that arms cannot be seen at this table, so that it means nothing if none brought a card."""
        return soft(max(0, face.since - self.arms_seen))

    def _link(self, face: Face) -> None:
        if face.before and face.before.after is face:
            face.before.after = None
        before = face.before = self._find(face.laid.was)
        if before and before.since <= face.since:
            before.after = max(face, before.after or face, key=lambda one: min(LIKELY, one.laid.sameness))

    def _find(self, track: int | None) -> Face | None:
        found = (face for face in (*self.new, *self.backs, *self.old) if face.laid.track == track)
        return max(found, key=lambda face: face.since, default=None)

    def close(self, faces: Iterable[Face], *, scored: bool) -> None:
        """These have had their turn, and so has every doubtful face that was there before them."""
        self.last = list(faces)
        for face in self.last:
            face.played, face.scored = True, scored
        self.backs = [back for back in self.backs if back.since > self.last_landed]
        self.retire([face for face in self.new if face.since < self.last_landed or face in self.last])

    def take_up(self, faces: Sequence[Face]) -> None:
        """These were put aside, but may have begun the next flip."""
        self.old = [face for face in self.old if face not in faces]
        self.new += [face for face in dict.fromkeys(faces) if face not in self.new]
        for face in faces:
            face.played = False

    @property
    def in_play(self) -> list[Face]:
        return [face for face in self.new + self.old if face.in_play > LIKELY]

    @property
    def last_landed(self) -> float:
        return max((face.since for face in self.last), default=-math.inf)

    def retire(self, faces: Sequence[Face]) -> None:
        self.new = [face for face in self.new if face not in faces]
        self.old += [face for face in faces if face not in self.old]
        for face in sorted(self.old, key=lambda face: face.shown)[:-MOST_KEPT]:
            self.old.remove(face)
            face.before = None
