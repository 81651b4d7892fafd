"""Whether a flip may have been made while the table was blind."""

from collections.abc import Sequence

from referee.inference.decide import PATIENCE
from referee.inference.faces import Face
from referee.table import Table

_A_WHOLE_FLIP = 1.5  # seconds from the first card to the clear table, in a hurry


class Unseen:
    def __init__(self) -> None:
        self._blind_since: float | None = None
        self._woke: float | None = None  # when sight came back, if there was time for a flip

    @property
    def is_pending(self) -> bool:
        return self._woke is not None

    def blind(self, time: float, *, in_play: bool) -> None:
        self._blind_since = self._blind_since or (time if in_play else None)

    def wake(self, time: float, *, may_have_played: bool) -> None:
        if may_have_played and self._blind_since and time - self._blind_since >= _A_WHOLE_FLIP:
            self._woke = time
        self._blind_since = None

    def is_due(self, time: float) -> bool:
        """True once after a long blindness, when the cards have had time to be found again."""
        if self._woke is None or time - self._woke < PATIENCE / 2:
            return False
        self._woke = None
        return True


def hides_a_flip(table: Table, in_play: Sequence[Face], last: Sequence[Face]) -> bool:
    """Cards in view show what was played, unless a war was gathered before them."""
    shown, war = [face for face in in_play if face.shown], table.game.war
    if not shown:
        return True
    if not (war and last and table.game.rules.kind.has_stacks):
        return False
    return all(face.has_gone for face in last) and not any(face.name in war.cards for face in shown)
