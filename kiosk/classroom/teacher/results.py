"""What the register's results come to: each pupil's scores, the standings, and the class's wars."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from kiosk.classroom.teacher.games import DELETED, Game, Outcome, margin_of, outcome_of
from kiosk.classroom.teacher.register import Register
from kiosk.classroom.teacher.rounds import Round
from kiosk.classroom.teacher.totals import Wars
from kiosk.classroom.words import NOTHING
from kiosk.screen.titles import title
from languages import Text
from referee.rules import Rules

_MOST_POINTS = 300  # of the wars' chart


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
    pupil_id: str | None = None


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


def scores(register: Register) -> Iterator[Score]:
    for number, played in enumerate(register.rounds, 1):
        for game in played.games if played.phase != "ready" else ():
            rules, names = rules_title(played.rules_of(game)), register.names(game.pupils)
            for seat, pupil in enumerate(game.pupils):
                score = _score(number, played, game, names, seat)
                yield score._replace(rules=rules, pupil_id=None if pupil == DELETED else pupil)


def standings(register: Register) -> list[Standing]:
    """Of the listed pupils who have finished a game other than maths. Equals share a place."""
    points = register.totals.points
    rows = [
        Standing(pupil.name, 0, theirs["won"], theirs["drew"], theirs["lost"], theirs["margin"])
        for pupil in register.pupils
        if (theirs := points.get(pupil.id)) and (theirs["won"] or theirs["drew"] or theirs["lost"])
    ]
    ranked = sorted(rows, key=lambda row: row.merit, reverse=True)
    places: dict[tuple[int, int], int] = {}
    for place, row in enumerate(ranked, 1):
        row.place = places.setdefault(row.merit, place)
    return ranked


def wars_so_far(register: Register) -> Iterator[Wars]:
    """The class's totals after each game, or each round. Pairs only: three cards tie more often than two."""
    flips, wars, expected = 0, 0, 0.0
    for more in register.totals.wars(_MOST_POINTS):
        flips, wars, expected = flips + more.flips, wars + more.wars, expected + more.expected
        yield Wars(flips, wars, expected)


@lru_cache
def rules_title(rules: Rules) -> Text:
    """Without the minutes, which are the round's."""
    return title(replace(rules, minutes=None))


def _score(number: int, played: Round, game: Game, names: tuple[str, ...], seat: int) -> Score:
    opponents = names[:seat] + names[seat + 1 :]
    who, result = (number, played.date, game.table, names[seat], opponents), game.final
    if game.excuse or result is None:
        return Score(*who, game.excuse or "no result")  # english
    figures = (
        result.counts[seat],
        margin_of(result, seat) if result.finished else None,
        result.flips,
        result.wars,
    )
    return Score(*who, outcome_of(result, seat), *figures, corrected=bool(game.corrected))
