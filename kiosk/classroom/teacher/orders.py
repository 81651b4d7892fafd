"""What the register has to say to each table."""

from kiosk.classroom.teacher.classes import Classes
from kiosk.classroom.wire import Deal, FullResult, Orders, Verdict


class Teller:
    """For the classes as they were saved at one moment, so that each heartbeat need not work it out again."""

    def __init__(self, classes: Classes) -> None:
        self.classes = classes
        self._forget: dict[int, tuple[str, ...]] = {}
        self._tickets = []
        for totals in (register.totals for register in classes.all):
            self._tickets.append(totals.tickets)
            for table, tickets in totals.forgotten.items():
                self._forget[table] = (*self._forget.get(table, ()), *sorted(tickets))
        playing = classes.current.round
        self._games = {game.table: game for game in playing.games} if playing else {}
        self._deals: dict[int, Deal | None] = {}

    def orders(
        self, table: int, now: float, verdict: Verdict | None, photo: str | None, kept: tuple[FullResult, ...]
    ) -> Orders:
        classes, register = self.classes, self.classes.current
        if table in self._games and table not in self._deals:
            self._deals[table] = register.deal(self._games[table])
        deletions = tuple(one.deletion for one in classes.pending if table not in one.done_at)
        return Orders(
            table=table,
            muted=classes.muted,
            top_it=register.top_it,
            lesson=register.lesson,
            deal=self._deals.get(table),
            timer=register.timer(now),
            verdict=verdict,
            has_photo_of=photo,
            kept=kept,
            erasure=classes.erasure,
            forget=self._forget.get(table, ()),
            deletions=deletions,
            spare=self._to_spare(table) if deletions else (),
        )

    def _to_spare(self, table: int) -> tuple[str, ...]:
        return tuple(sorted(ticket for tickets in self._tickets for ticket in tickets[table]))
