"""The cards that have had their turn, and the ways in which one can pass for a new play."""

import math
from dataclasses import dataclass

from referee.cards import Card
from referee.observations import Covered, Gone, Observation, Reread, Uncovered, View
from referee.table import Table

_FLIPS_REMEMBERED = 2
_ENDGAME = 12  # a seat that holds more cards than this cannot be playing the trick that it has just won
_OUT_OF_SIGHT = 2.0  # seconds

# Seconds after leaving the table ...
_IN_HAND = 3.0  # in which a card may still be put down on its way
_LIFTING = 1.0  # in which a war's face-down cards may still flash


@dataclass(slots=True)
class Old:
    card: Card | None
    seat: int | None
    since: float
    gone: float | None = None
    hidden: float = math.inf
    flips: int = 0
    """How many have been made since."""
    unread: bool = False
    """The camera has not read it, though the players may have named it."""


class OldCards:
    """A card that the watcher lost under a hand turns up as a new track. Its name gives it away."""

    def __init__(self) -> None:
        self._cards: dict[int, Old] = {}
        self._heap: set[int] = set()
        self._heap_left = float("-inf")
        self._heap_flips_left = 0

    def any_lying(self, time: float) -> bool:
        """A place may never look bare again, as when the light has changed, so long unseen counts as gone."""
        return any(old.gone is None and time - old.hidden < _OUT_OF_SIGHT for old in self._cards.values())

    def add(self, track: int, card: Card | None, seat: int | None, time: float, gone: bool = False) -> None:
        self._cards[track] = Old(card, seat, time, time if gone else None, unread=card is None)
        if self._heap and not gone:
            self._heap.add(track)

    def observe(self, seen: Observation, time: float) -> None:
        if isinstance(seen, Reread) and seen.track in self._cards:
            self._cards[seen.track].card, self._cards[seen.track].unread = seen.card, False
        elif isinstance(seen, Covered | Uncovered) and seen.track in self._cards:
            self._cards[seen.track].hidden = time if isinstance(seen, Covered) else math.inf
        elif isinstance(seen, Gone):
            if seen.track in self._heap:
                self._heap.remove(seen.track)
                self._heap_left = time
            if old := self._cards.pop(seen.track, None):
                old.gone, old.flips = time, min(old.flips, 1)
                # One entry a name, however many cards are handled during a pause.
                self._cards = {n: o for n, o in self._cards.items() if o.gone is None or o.card != old.card}
                self._cards[seen.track] = old

    def name(self, track: int, card: Card) -> None:
        if old := self._cards.get(track):
            old.card = card

    def age(self) -> None:
        """Another flip is over."""
        for track, old in list(self._cards.items()):
            old.flips += 1
            if old.gone is not None and old.flips >= _FLIPS_REMEMBERED:
                del self._cards[track]
        self._heap_flips_left -= 1
        if self._heap_flips_left <= 0:
            self._heap = set()

    def heap_up(self, backs: set[int]) -> None:
        """What lies on the table now has faces among it that nobody has read."""
        self._heap |= backs | {track for track, old in self._cards.items() if old.gone is None}
        self._heap_flips_left = _FLIPS_REMEMBERED

    def may_flash(self, time: float) -> bool:
        return bool(self._heap) or time - self._heap_left < _LIFTING

    def get(self, track: int) -> Old | None:
        return self._cards.get(track)

    def lying_at(self, seat: int | None) -> list[Card | None]:
        """That seat's cards of the last flip that have not been seen to leave."""
        return [
            old.card for old in self._cards.values() if (old.seat, old.gone, old.flips) == (seat, None, 0)
        ]

    def knows(self, card: Card) -> bool:
        return any(old.card == card for old in self._cards.values())

    def resembles(self, card: Card) -> bool:
        """Whether a card that has not been seen to leave shares its rank or suit, as a misreading would."""
        lying = (old.card for old in self._cards.values() if old.gone is None)
        return any(other and (other.rank == card.rank or other.suit == card.suit) for other in lying)

    def rules_out(self, table: Table, seat: int | None, card: Card) -> bool:
        """Whether this was played a moment ago, and cannot be that seat's card now."""
        game, only_copy = table.game, table.game.rules.copies(card) <= 1
        if not self.knows(card):
            return False
        if seat is None or not table.ledger.allows(game, seat, card):
            return only_copy or any(old.card == card and old.flips <= 1 for old in self._cards.values())
        # A ledger in doubt, or one that is behind the table, allows too much.
        if table.question and only_copy and card in self.lying_at(seat):
            return True
        return (table.ledger.doubtful or bool(table.held)) and only_copy and game.counts[seat - 1] > _ENDGAME

    def proof_against(self, card: Card, time: float) -> View | None:
        """How plainly this must be seen, not to be an old card that is being collected.

        A card of the last flip is dragged with the rest of its trick. An older one is under those.
        """
        about = [
            old.flips
            for old in self._cards.values()
            if old.card == card and (old.gone is None or time - old.gone < _IN_HAND)
        ]
        return None if not about else View.WHOLE if min(about) else View.ALONE
