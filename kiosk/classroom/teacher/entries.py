"""What the teacher's register holds, and how things are looked up in it."""

from itertools import chain
from typing import Literal

from pydantic import Field, field_validator

from kiosk.classroom.stored import Part, Stored
from kiosk.classroom.teacher.games import DELETED
from kiosk.classroom.teacher.rounds import Round
from kiosk.classroom.wire import Deletion, Timer, Token
from kiosk.errors import InputError
from languages import Text
from referee.rules import Rules


class Pupil(Part):
    name: str
    present: bool = True


class Pending(Part):
    """A deletion that some table has yet to carry out."""

    deletion: Deletion
    done_at: list[int] = Field(default_factory=list)


class Entries(Stored):
    version: Literal[5] = 5  # type: ignore[assignment]
    pupils: list[Pupil] = Field(default_factory=list)
    rules: Rules = Rules(minutes=7)
    rounds: list[Round] = Field(default_factory=list)
    turn: int = 0
    muted: bool = False
    lesson: Token | None = None
    erasure: Token | None = None
    apart: list[tuple[str, str]] = Field(default_factory=list)
    """Pupils who are never to share a table."""
    table_rules: dict[int, Rules] = Field(default_factory=dict)
    """Of the tables that have their own. The minutes are always the class's."""
    renamed: dict[str, list[Token]] = Field(default_factory=dict)
    """The prints of each pupil's earlier names, which a table may still hold."""
    pending: list[Pending] = Field(default_factory=list)
    deletions: int = 0
    """How many there have been."""
    top_it: bool = False
    """The class plays with no word of war."""

    @field_validator("version", mode="before")
    @classmethod
    def _migrate(cls, version: object) -> object:
        """Later versions added fields, each with a default. `Game` turns the one that has gone."""
        return 5 if version in (1, 2, 3, 4) else version

    @property
    def round(self) -> Round | None:
        return self.rounds[-1] if self.rounds else None

    @property
    def present(self) -> list[str]:
        return [pupil.name for pupil in self.pupils if pupil.present]

    @property
    def former(self) -> list[str]:
        """Pupils who have left the list, and whose names are still in its rounds."""
        groups = (game.pupils for played in self.rounds for game in played.dealt)
        names = chain(*groups, *(played.waiting for played in self.rounds), self.renamed)
        return sorted(set(names) - {DELETED, *(pupil.name for pupil in self.pupils)})

    def timer(self, now: float) -> Timer:
        if not self.round:
            return Timer(turn=self.turn)
        return Timer(phase=self.round.phase, seconds_left=self.round.left(now), turn=self.turn)

    def _pupil(self, name: str) -> Pupil:
        for pupil in self.pupils:
            if pupil.name == name:
                return pupil
        raise InputError(Text("That pupil is no longer on the class list."))

    def _round_in_hand(self, now: float) -> Round:
        if not self.round or self.round.is_over(now):
            raise InputError(Text("No round is being played."))
        return self.round

    def _check_between_rounds(self, now: float) -> None:
        if self.round and self.round.phase != "ready" and not self.round.is_over(now):
            raise InputError(Text("A round is being played. End it first."))
