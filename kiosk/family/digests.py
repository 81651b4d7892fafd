"""What the family keeps of each game, so that no screen has to read a thousand histories."""

import json
from collections.abc import Iterator
from datetime import date
from functools import lru_cache
from sqlite3 import Connection
from typing import Any, Literal, NamedTuple

from kiosk.family.store import as_stored
from kiosk.journal import History, marks_of
from referee.games.maths import Terms, Working
from referee.quizzing.levels import Sum
from referee.quizzing.quiz import Mark
from referee.rulings import leader

Outcome = Literal["won", "drew", "lost"]


class Digest(NamedTuple):
    game: int
    last: str
    """The stamp of the journal's last entry, from before the game was read."""
    outcomes: dict[int, Outcome]
    """By seat. Empty until the game or the match is over."""
    ties: int
    """In a row, in its longest war."""
    marks: tuple[Mark, ...]

    @classmethod
    def of(cls, history: History, last: str) -> "Digest":
        game = history.summary
        if game.rules.kind.for_adults:
            return cls(game.game, last, {}, 0, ())
        return cls(game.game, last, _outcomes(history), max(_wars(history), default=0), marks_of(history))


def keep(connection: Connection, digest: Digest) -> None:
    """Nothing is kept of a game or a member that has been deleted since."""
    game = digest.game
    connection.execute("UPDATE games SET last = ?, ties = ? WHERE game = ?", (digest.last, digest.ties, game))
    connection.execute("DELETE FROM answers WHERE game = ?", (game,))
    seats = "SELECT seat, member, first, started FROM seats JOIN games USING (game) WHERE game = ?"
    for seat, member, first, started in connection.execute(seats, (game,)).fetchall():
        connection.execute(
            "UPDATE seats SET outcome = ? WHERE game = ? AND seat = ?",
            (digest.outcomes.get(seat), game, seat),
        )
        # Answers that outlived their game must not count twice if a backup brings it back.
        connection.execute(
            "DELETE FROM answers WHERE member = ? AND started = ? AND first = ? AND game IS NULL",
            (member, started, first),
        )
        connection.executemany(
            "INSERT INTO answers VALUES (?, ?, ?, ?, ?)",
            [(member, game, first, started, _written(mark)) for mark in digest.marks if mark.seat == seat],
        )


def read_answers(connection: Connection, member: str) -> list[tuple[date, Mark]]:
    """Oldest first. Each has the day on which its game began."""
    rows = connection.execute(
        "SELECT started, mark FROM answers WHERE member = ? ORDER BY started, game, rowid", (member,)
    ).fetchall()
    with as_stored():
        marks = json.loads(f"[{','.join(mark for _, mark in rows)}]")
        return [(date.fromtimestamp(row[0]), _read(*mark)) for row, mark in zip(rows, marks, strict=True)]


def _written(mark: Mark) -> str:
    fact = mark.working.game.name, mark.working.terms
    told = mark.deal, mark.flip, mark.seat, *fact, mark.given, mark.verdict, mark.form, mark.seconds, mark.gap
    return json.dumps(told, separators=(",", ":"))


def _read(deal: int, flip: int, seat: int, game: str, terms: list[int], given: list[int], *rest: Any) -> Mark:
    return Mark(deal, flip, seat, _working(game, tuple(terms)), tuple(given), *rest)


@lru_cache(maxsize=4096)
def _working(game: str, terms: Terms) -> Working:
    return Sum(game, terms).working


def _outcomes(history: History) -> dict[int, Outcome]:
    game = history.summary
    if not game.over:
        return {}
    if game.winner:
        return {seat: "won" if seat == game.winner else "lost" for seat in game.rules.seats}
    level = game.rules.seats if game.rules.players == 2 else _level_at_the_top(history)
    return {seat: "drew" if seat in level else "lost" for seat in game.rules.seats}


def _level_at_the_top(history: History) -> tuple[int, ...]:
    """As a match is decided: by wins, and then by cards."""
    rules, finals = history.summary.rules, [lead[-1][1] for lead in history.leads]
    winners = list(map(leader, finals)) if rules.best_of > 1 else []
    scores = {seat: (winners.count(seat), sum(final[seat - 1] for final in finals)) for seat in rules.seats}
    return tuple(seat for seat, score in scores.items() if score == max(scores.values()))


def _wars(history: History) -> Iterator[int]:
    """After each flip that stands, how many ties there have been in a row."""
    ties, deal = 0, 1
    for flip in history.flips:
        if not flip.taken_back:
            ties, deal = flip.tied and 1 + ties * (flip.deal == deal), flip.deal
            yield int(ties)
            if flip.counts:  # a tie that was settled on the spot
                ties = 0
