"""Keeps a ruling from every output for a moment, so that the children can name the winner first."""

from dataclasses import replace

from kiosk.station.loop import Snapshot
from referee.rulings import Cards, Seats, Trick, War
from referee.table.facts import Dealt
from referee.table.folding import after
from referee.table.state import Table
from referee.text.table_talk import Told

_WAIT = 8.0  # seconds


class HiddenRuling:
    def __init__(self, table: Table) -> None:
        self._shown = table
        self._held: Snapshot | None = None
        self._ruling: Trick | War | None = None
        self._until = 0.0

    @property
    def riddle(self) -> Cards:
        return self._ruling.cards if self._ruling else ()

    def let_out(self) -> None:
        self._until = float("-inf")

    def guess(self, seats: Seats) -> bool | None:
        """Whether they were right, or None if the ruling is out already."""
        self.let_out()
        if isinstance(self._ruling, War):
            return len(seats) > 1
        return None if self._ruling is None else seats == (self._ruling.winner,)

    def tell(self, snapshot: Snapshot, *, hide: bool) -> Snapshot:
        """What may be shown of this snapshot. Any further news lets the last ruling out."""
        released: tuple[Told, ...] = ()
        if self._held and (snapshot.news or snapshot.buzzer or snapshot.time >= self._until):
            released, self._shown = self._held.news, self._held.table
            self._held = self._ruling = None
        first = snapshot.news[0] if snapshot.news else None
        if hide and isinstance(first, Trick | War) and not (snapshot.buzzer or snapshot.table.quiz):
            self._held, self._ruling, self._until = snapshot, first, snapshot.time + _WAIT
            if self._shown.outcome:  # this flip begins the next game of the match
                self._shown, _ = after(self._shown, Dealt())
        if self._held:
            return replace(snapshot, table=self._shown, news=released)
        self._shown = snapshot.table
        return replace(snapshot, news=released + snapshot.news)
