"""How long each child has had their question in front of them."""

from collections.abc import Hashable

from referee.table.state import Table


class Stopwatch:
    def __init__(self, table: Table) -> None:
        """Nobody knows how long the questions that are already on this table have been there."""
        self._unknown = set(_unanswered(table).values())
        self._seconds: dict[Hashable, float] = {}

    def run(self, table: Table, seconds: float) -> None:
        for question in _unanswered(table).values():
            self._seconds[question] = self._seconds.get(question, 0.0) + seconds

    def read(self, table: Table, seat: int) -> float | None:
        """None unless this is the seat's first try."""
        question = _unanswered(table).get(seat)
        if question is None or question in self._unknown:
            return None
        return round(self._seconds.get(question, 0.0), 2)


def _unanswered(table: Table) -> dict[int, Hashable]:
    """A name for each seat's question, which it keeps if its flip is taken back and made again."""
    if warm_up := table.warm_up:
        return {seat: (seat, warm_up.place(seat)) for seat in warm_up.waiting}
    if quiz := table.quiz:
        asked = quiz.problems.items()
        return {seat: (seat, quiz.deal, quiz.number, one) for seat, one in asked if seat not in quiz.given}
    return {}
