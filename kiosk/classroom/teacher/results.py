"""What the register's results come to: each pupil's scores, the standings, and the class's wars."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache
from typing import Literal, NamedTuple

from kiosk.classroom.teacher.games import Excuse, Game
from kiosk.classroom.teacher.register import Register
from kiosk.classroom.teacher.rounds import Round
from kiosk.classroom.wire import Result
from kiosk.classroom.words import NOTHING
from kiosk.screen.titles import title
from languages import Text
from referee.games.ties import chance_of_tie
from referee.rules import Rules

Outcome = Literal["won", "drew", "lost", "unfinished", "no result"] | Excuse  # english


class Score(NamedTuple):
    """One pupil's game."""

    round: int
    date: date
    table: int
    pupil: str
    opponents: tuple[str, ...]
    outcome: Outcome
    cards: int | None = None
    margin: int | None = None
    """Over the best opponent, so a loser's is negative."""
    flips: int | None = None
    wars: int | None = None
    rules: Text = NOTHING
    corrected: bool = False
    """By the teacher."""


@dataclass
class Standing:
    pupil: str
    place: int = 0
    won: int = 0
    drew: int = 0
    lost: int = 0
    margin: int = 0

    @property
    def merit(self) -> tuple[int, int]:
        return 2 * self.won + self.drew, self.margin


class Wars(NamedTuple):
    """The class's totals after one more game."""

    flips: int
    wars: int
    expected: float


def scores(register: Register) -> Iterator[Score]:
    for number, played in enumerate(register.rounds, 1):
        for game in played.games if played.phase != "ready" else ():
            rules = rules_title(played.rules_of(game))
            for seat in range(len(game.pupils)):
                yield _score(number, played, game, seat)._replace(rules=rules)


def standings(register: Register) -> list[Standing]:
    """Of the listed pupils who have finished a game. Equals share a place."""
    listed = {pupil.name for pupil in register.pupils}
    rows: dict[str, Standing] = {}
    for score in scores(register):
        if score.pupil in listed and score.margin is not None:
            row = rows.setdefault(score.pupil, Standing(score.pupil))
            row.won += score.outcome == "won"
            row.drew += score.outcome == "drew"
            row.lost += score.outcome == "lost"
            row.margin += score.margin
    ranked = sorted(rows.values(), key=lambda row: row.merit, reverse=True)
    places: dict[tuple[int, int], int] = {}
    for place, row in enumerate(ranked, 1):
        row.place = places.setdefault(row.merit, place)
    return ranked


def wars_so_far(register: Register) -> Iterator[Wars]:
    """Pairs only: three cards tie more often than two."""
    flips, wars, expected = 0, 0, 0.0
    for played in register.rounds:
        for game in played.games:
            if len(game.pupils) == 2 and game.result and game.result.flips and not game.void:
                flips, wars = flips + game.result.flips, wars + game.result.wars
                expected += game.result.flips * chance_of_war(played.rules_of(game))
                yield Wars(flips, wars, expected)


def chance_of_war(rules: Rules) -> float:
    return chance_of_tie(replace(rules, minutes=None))


@lru_cache
def rules_title(rules: Rules) -> Text:
    """Without the minutes, which are the round's."""
    return title(replace(rules, minutes=None))


def _score(number: int, played: Round, game: Game, seat: int) -> Score:
    names = game.names
    opponents = names[:seat] + names[seat + 1 :]
    who, result = (number, played.date, game.table, names[seat], opponents), game.final
    if game.excuse or result is None:
        return Score(*who, game.excuse or "no result")  # english
    cards = result.counts[seat]
    margin = cards - max(result.counts[:seat] + result.counts[seat + 1 :]) if result.finished else None
    return Score(
        *who, _outcome(result, seat), cards, margin, result.flips, result.wars, corrected=bool(game.corrected)
    )


def _outcome(result: Result, seat: int) -> Outcome:
    if not result.finished:
        return "unfinished"
    if result.winner:
        return "won" if result.winner == seat + 1 else "lost"
    return "drew" if len(result.counts) == 2 or result.counts[seat] == max(result.counts) else "lost"
