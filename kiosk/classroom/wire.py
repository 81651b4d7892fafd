"""All that a table and the teacher say to each other. See docs/reference/classroom-protocol.md."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, field_serializer, field_validator, model_serializer

from kiosk.classroom.answers import Answer
from referee.rules import Rules
from wartable_aliases import keep_released_names

VERSION = 1
"""It is part of every topic, so programs that differ in it never hear each other."""

EDITION = 2
"""Within that version. Edition 1 has no maths, and drops a letter with a key that it does not know."""

MOST_BYTES = 256 * 1024
MOST_RESULTS = 8
MOST_ANSWERS = 1000
HEARTBEAT = 2.0
SILENCE = 7.0
"""Seconds after which the other side is taken to be gone."""

Token = Annotated[str, Field(pattern=r"^[0-9a-f]{16}$")]
Key = Annotated[bytes, Field(min_length=32, max_length=32)]
Text = Annotated[str, Field(max_length=1000)]
Counts = Annotated[tuple[Annotated[int, Field(ge=0, le=9999)], ...], Field(max_length=3)]
Tally = Annotated[int, Field(ge=0, le=1_000_000)]
Phase = Literal["ready", "running", "paused"]
Activity = Literal["idle", "own-game", "lesson", "ready", "playing", "war", "paused", "finishing", "over"]

_LATER_SETTINGS = ("opponent", "turn_up", "highest", "courts", "fractions", "answers", "wrong_answer")


class Message(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, ser_json_bytes="base64", val_json_bytes="base64"
    )
    later_keys: ClassVar[tuple[str, ...]] = ()
    """Those that edition 1 lacks. Each is left out while it has its default."""

    @model_serializer(mode="wrap")
    def _as_released(self, write: Callable[[Self], dict[str, Any]]) -> dict[str, Any]:
        fields = type(self).model_fields
        unused = [key for key in self.later_keys if getattr(self, key) == fields[key].default]
        return {key: value for key, value in write(self).items() if key not in unused}


class Result(Message):
    later_keys = ("answers",)

    ticket: Token
    finished: bool
    winner: Annotated[int, Field(ge=1, le=3)] | None
    counts: Counts
    flips: Tally
    wars: Tally
    answers: tuple[Answer, ...] = Field(default=(), max_length=MOST_ANSWERS)

    @property
    def bare(self) -> Self:
        """Without the answers, which are stored only where they can be deleted pupil by pupil."""
        return self.model_copy(update={"answers": ()})


class Progress(Message):
    """One seat's, in a maths game."""

    thinking: bool
    """The flip waits for this seat's answer."""
    missed: Tally
    """In a row."""


class Option(Message):
    text: Text
    advice: Text = ""
    """Which real cards must move."""


class Dispute(Message):
    """Something that the teacher can settle."""

    name: Token
    kind: Literal["question", "argument", "moved"]
    text: Text
    options: tuple[Option, ...] = Field(max_length=40)
    countable: bool = False
    """Whether a count of the stacks settles it."""


class Verdict(Message):
    name: Token
    matter: Token
    option: Text = ""
    counts: Counts = ()


class Deal(Message):
    """One game at one table. Its `ticket` is never used for another, which is why no result counts twice."""

    ticket: Token
    names: tuple[Text, ...] = Field(min_length=2, max_length=3)
    rules: Rules

    @field_validator("rules")
    @classmethod
    def _with_whole_minutes(cls, rules: Rules) -> Rules:
        """JSON's 7 is read as 7.0, which the table would then say."""
        return (
            replace(rules, minutes=int(rules.minutes)) if rules.minutes and rules.minutes % 1 == 0 else rules
        )

    @field_serializer("rules", mode="wrap")
    def _in_released_settings(self, rules: Rules, write: Callable[[Rules], dict[str, Any]]) -> dict[str, Any]:
        unused = set(_LATER_SETTINGS) - set(rules.changes(Rules()))
        return {key: value for key, value in write(rules).items() if key not in unused}


class Timer(Message):
    """The round's clock, as the time left when this was sent: no two computers need agree on the hour."""

    phase: Phase = "ready"
    seconds_left: Annotated[float, Field(ge=0)] | None = None
    turn: int = 0
    """Goes up whenever the teacher starts, pauses or ends the round."""


class Enrol(Message):
    kind: Literal["enrol"] = "enrol"


class Hello(Message):
    """A table asks whether the teacher reads its edition, and one that does says the same back."""

    kind: Literal["hello"] = "hello"
    edition: int = EDITION


class Report(Message):
    later_keys = ("away", "edition", "progress")

    kind: Literal["report"] = "report"
    activity: Activity = "idle"
    ticket: Token | None = None
    counts: Counts = ()
    flips: Tally = 0
    lesson_step: Tally = 0
    blind: Text | None = None
    matter: Dispute | None = None
    photo: bytes | None = None
    """The matter's JPEG, until the teacher has it."""
    refusal: Text | None = None
    """Why the latest verdict on the matter could not be carried out."""
    results: tuple[Result, ...] = Field(default=(), max_length=MOST_RESULTS)
    """Until the teacher has kept them."""
    away: bool = False
    """The table's tablet is off or asleep, so it counts as offline. Its station still takes orders."""
    edition: int = 1
    """The latest that both sides are known to read."""
    progress: tuple[Progress, ...] = Field(default=(), max_length=3)


class Orders(Message):
    later_keys = ("forget",)

    kind: Literal["orders"] = "orders"
    table: int
    muted: bool = False
    lesson: Token | None = None
    deal: Deal | None = None
    timer: Timer = Timer()
    verdict: Verdict | None = None
    has_photo_of: Token | None = None
    kept: tuple[Result, ...] = ()
    """Results that are now on the teacher's disk."""
    erasure: Token | None = None
    """Changes when the teacher deletes the class. The table then deletes the class's games."""
    forget: tuple[Token, ...] = ()
    """The tickets of games with a pupil who has been deleted. Each is deleted once its result is kept."""


class TurnedAway(Message):
    kind: Literal["turned-away"] = "turned-away"
    reason: Text


class Welcome(Message):
    """The answer to a knock."""

    teacher: Key


Body = Annotated[Enrol | Hello | Report | Orders | TurnedAway, Field(discriminator="kind")]
Subject = Literal["knock", "welcome", "from", "to"]


def topic(room: str, subject: Subject, table: bytes | None) -> str:
    """A table is named by its public key, and `None` is every table. No topic holds a person's text."""
    return f"wartable/{VERSION}/{room}/{subject}/{table.hex() if table else '+'}"


keep_released_names(__name__)
