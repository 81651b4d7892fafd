"""The cards on the table that are not part of the flip in hand: faces already played, and backs."""

from referee.cards import Card
from referee.game import AnyGame
from referee.observations import Covered, Gone, Landed, Observation, Reread, Uncovered
from referee.rulings import Seats
from referee.table import Table

_FLIPS_REMEMBERED = 2
_ENDGAME = 12
_LIFTING = 1.0  # seconds after a war's backs have gone in which their faces may still flash


class OldCards:
    """A card that the watcher lost under a hand turns up as a new track. Its name gives it away."""

    def __init__(self) -> None:
        self.lying: dict[int, Card | None] = {}
        self._collected: dict[Card, int] = {}

    def add(self, track: int, card: Card | None, gone: bool = False) -> None:
        self.lying[track] = card
        if gone:
            self.observe(Gone(track))

    def observe(self, seen: Observation) -> None:
        if isinstance(seen, Gone) and (card := self.lying.pop(seen.track, None)):
            self._collected[card] = _FLIPS_REMEMBERED
        elif isinstance(seen, Reread) and seen.track in self.lying:
            self.lying[seen.track] = seen.card

    def age(self) -> None:
        self._collected = {card: left - 1 for card, left in self._collected.items() if left > 1}

    def is_old(self, table: Table, seen: Landed) -> bool:
        card, seat, game = seen.card, seen.seat, table.game
        if card is None or seen.twin or not (card in self._collected or card in self.lying.values()):
            return False
        if seat is None or not table.ledger.allows(game, seat, card):
            return True
        # A ledger in doubt, or one that is behind the table, allows too much.
        return (table.ledger.doubtful or bool(table.held)) and game.counts[seat - 1] > _ENDGAME


class Backs:
    """The face-down cards laid since the last flip."""

    def __init__(self) -> None:
        self.trusted = True  # until the players say that what looked like a short line was right
        self._seats: dict[int, int | None] = {}
        self._unclear: set[int] = set()
        self._ever_seen = False
        self._heap: set[int] = set()
        self._heap_left = float("-inf")

    def observe(self, seen: Observation, time: float) -> None:
        if isinstance(seen, Landed) and seen.back:
            self._seats[seen.track] = seen.seat
        elif isinstance(seen, Covered | Gone) and seen.track in self._seats:
            self._unclear.add(seen.track)
        elif isinstance(seen, Uncovered):
            self._unclear.discard(seen.track)
        if isinstance(seen, Gone) and seen.track in self._heap:
            self._heap.remove(seen.track)
            self._heap_left = time

    def start_flip(self, after_war: bool) -> None:
        self._ever_seen |= after_war and bool(self._seats)
        self._heap = set(self._seats) if after_war else set()
        self._seats, self._unclear = {}, set()

    def count(self, seat: int) -> int:
        return list(self._seats.values()).count(seat)

    def heap_is_lifting(self, time: float) -> bool:
        return bool(self._heap) or time - self._heap_left < _LIFTING

    def lacking(self, game: AnyGame, due: Seats) -> list[int]:
        """Seats that should have laid a back and did not, at a table where backs do show."""
        if (
            game.rules.game == "casino"
            or not (self._seats or self._ever_seen)
            or None in self._seats.values()
        ):
            return []
        return [seat for seat in due if game.face_down[seat - 1] and not self.count(seat)]

    def miscounted(self, game: AnyGame, due: Seats) -> list[int]:
        """Only a line can be counted: in a heap, some back is covered."""
        if not (self.trusted and game.at_war) or game.rules.game == "casino":
            return []
        heaps = {self._seats[track] for track in self._unclear}
        return [
            seat for seat in due if seat not in heaps and 0 < self.count(seat) != game.face_down[seat - 1]
        ]
