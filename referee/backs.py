"""The face-down cards laid since the last flip, and what they say about a war."""

from referee.game import AnyGame
from referee.observations import Covered, Gone, Landed, Moved, Observation, Uncovered
from referee.rulings import Seats


class Backs:
    def __init__(self) -> None:
        self.trusted = True  # until the players say that what looked like a wrong line was right
        self.reliable = True  # ... or that a face with no back before it was meant to fight
        self._lying: dict[int, int | None] = {}
        self._new: dict[int, int | None] = {}
        self._whole: set[int] = set()
        self._hidden: set[int] = set()
        self._heaps: set[int | None] = set()
        self._stirred: set[int | None] = set()
        self._ever_seen = False

    def observe(self, seen: Observation) -> int | None:
        """The seat at which a back has just shown, if one has."""
        if isinstance(seen, Landed) and seen.back:
            self._lying[seen.track] = self._new[seen.track] = seen.seat
        elif not isinstance(seen, Covered | Uncovered | Moved | Gone) or seen.track not in self._lying:
            return None
        seat = self._lying.pop(seen.track) if isinstance(seen, Gone) else self._lying[seen.track]
        if isinstance(seen, Covered | Gone):
            self._hidden.add(seen.track)
            return None
        if isinstance(seen, Uncovered):
            # A back that is laid on a back looks like the first one, uncovered again.
            if seen.track in self._whole or seen.track not in self._new:
                self._heaps.add(seat)
            self._hidden.discard(seen.track)
        if isinstance(seen, Uncovered) or (isinstance(seen, Landed) and seen.view):
            self._whole.add(seen.track)
        self._stirred.add(seat)
        return seat

    def close(self, at_war: bool) -> set[int]:
        """The flip is over. These of its backs are still on the table."""
        self._ever_seen |= at_war and bool(self._new)
        lying = self._new.keys() & self._lying.keys()
        self._new, self._whole, self._hidden, self._heaps, self._stirred = {}, set(), set(), set(), set()
        return lying

    def count(self, seat: int) -> int:
        return list(self._new.values()).count(seat)

    def lacking(self, game: AnyGame) -> Seats:
        """Seats that should have laid a back and did not, at a table where backs do show."""
        showing = self.reliable and (self._new or self._ever_seen)
        if game.rules.game == "casino" or not showing or None in self._stirred:
            return ()
        return tuple(seat for seat in game.due if game.face_down[seat - 1] and seat not in self._stirred)

    def miscounted(self, game: AnyGame) -> Seats:
        """Only a line can be counted: in a heap, some back is covered."""
        if not (self.trusted and any(game.face_down)) or game.rules.game == "casino":
            return ()
        unclear = self._heaps | {seat for track, seat in self._new.items() if track in self._hidden}
        counted = (seat for seat in game.due if seat not in unclear and None not in self._stirred)
        return tuple(seat for seat in counted if 0 < self.count(seat) != game.face_down[seat - 1])
