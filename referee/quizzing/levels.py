"""What a table is told of the child at a seat, so that it can ask each their own question."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from referee import settings
from referee.games.maths import SUMS, Terms, Working

Form = Literal["counting", "choices", "keypad", "missing", "division"]
FORMS: tuple[Form, ...] = get_args(Form)
"""The easiest comes first."""

TABLES = settings.TABLES
MOST_IN_A_WARM_UP = 3


@dataclass(frozen=True, slots=True)
class Level:
    """What is left empty is as the rules say."""

    form: Form | None = None
    tables: tuple[int, ...] = ()


class Sum(NamedTuple):
    """One fact to be learnt, whichever game asked it and in whatever form."""

    game: str
    """A key of `SUMS`."""
    terms: Terms

    @classmethod
    def of(cls, working: Working) -> "Sum":
        """4 + 3 is the same fact as 3 + 4."""
        game, terms = working.game, working.terms
        return cls(game.name, tuple(sorted(terms)) if game.any_order else terms)

    @property
    def working(self) -> Working:
        game = SUMS[self.game]
        return Working(game, self.terms, game.work_out(self.terms))


@dataclass(frozen=True, slots=True)
class Child:
    id: str = ""
    """Of their record in the family or the class. A guest has none."""
    level: Level = Level()
    language: str | None = None
    """None is that of the screen."""
    warm_up: tuple[Sum, ...] = ()
    """Facts that they have missed, to be asked before the first flip."""
