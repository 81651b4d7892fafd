"""A player's name, level and language, as a page sends them and is sent them."""

from typing import Annotated

from pydantic import AfterValidator, BaseModel

from kiosk.family import Learner, Member
from kiosk.family.members import plain
from kiosk.screen.models import Sent
from kiosk.storage.levels import CheckedLanguage, CheckedLevel
from languages import plural
from referee.quizzing.levels import Level

LONGEST_NAME = 24


def _checked(typed: str) -> str:
    if len(name := plain(typed)) > LONGEST_NAME:
        raise ValueError(
            plural(
                "A name is at most {n} letter. Use a shorter one.",
                "A name is at most {n} letters. Use a shorter one.",
                n=LONGEST_NAME,
            )
        )
    return name


Name = Annotated[str, AfterValidator(_checked)]


class Chosen(BaseModel):
    level: CheckedLevel = Level()
    language: CheckedLanguage = None

    @property
    def learner(self) -> Learner:
        return Learner(self.level, self.language)


class Player(Sent):
    id: str
    """A guest has none, and no name."""
    name: str
    level: Level
    language: str | None

    @classmethod
    def of(cls, member: Member) -> "Player":
        level, language = member.learner
        return Player(id=member.id, name=member.name, level=level, language=language)
