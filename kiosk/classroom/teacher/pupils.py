"""A pupil's record, to whose id everything else in the register refers."""

from typing import Self

from pydantic import ConfigDict, Field

from kiosk.classroom.channel import token
from kiosk.classroom.names import Fit, prints_of
from kiosk.classroom.stored import Part
from kiosk.classroom.wire import Token
from kiosk.storage.levels import CheckedLevel
from referee.quizzing.levels import Level


class Pupil(Part):
    model_config = ConfigDict(frozen=True)

    id: Token = Field(default_factory=token)
    name: str
    """No other pupil of the class has it, listed or not."""
    present: bool = True
    level: CheckedLevel = Level()
    language: str | None = None
    earlier: tuple[Token, ...] = ()
    """The prints of their earlier names, which a table may still hold."""

    @property
    def prints(self) -> dict[str, Fit]:
        return dict.fromkeys(self.earlier, Fit.SHORTENED) | prints_of(self.name)

    def called(self, name: str) -> Self:
        if name == self.name:
            return self
        return self.model_copy(update={"name": name, "earlier": tuple(sorted(self.prints))})
