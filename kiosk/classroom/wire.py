"""All that a table and the teacher say to each other. See docs/reference/classroom-protocol.md."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, field_validator, model_validator

from kiosk.classroom.answers import Answer, is_a_fact
from kiosk.classroom.words import NOTHING, Words
from languages.sending import MOST_LETTERS
from referee.arguments.changes import Kind
from referee.quizzing.levels import MOST_IN_A_WARM_UP, TABLES, Child
from referee.rules import Rules

VERSION = 1
"""It is part of every topic, so programs that differ in it never hear each other."""

EDITION = 5
"""Within that version. Programs that differ in it hear only that, and say which is to be upgraded."""

MOST_BYTES = 1024 * 1024
MOST_RESULTS = 8
MOST_ANSWERS = 8000
"""Three pupils who each answer every four seconds give fewer in two hours."""
MOST_DEALS = 1000
MOST_CARDS = 9999
MOST_CHANGES = 100
HEARTBEAT = 2.0
SILENCE = 7.0
"""Seconds after which the other side is taken to be gone."""

Token = Annotated[str, Field(pattern=r"^[0-9a-f]{16}$")]
Key = Annotated[bytes, Field(min_length=32, max_length=32)]
Plain = Annotated[str, Field(max_length=MOST_LETTERS)]
Counts = Annotated[tuple[Annotated[int, Field(ge=0, le=MOST_CARDS)], ...], Field(max_length=3)]
Tally = Annotated[int, Field(ge=0, le=1_000_000)]
ChangeKind = Kind | Literal["claim"]
"""A tablet's claim of the table is the one change that is in no journal."""
Phase = Literal["ready", "running", "paused"]
Activity = Literal["idle", "own-game", "lesson", "ready", "playing", "war", "paused", "finishing", "over"]


class Message(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, ser_json_bytes="base64", val_json_bytes="base64"
    )


class Change(Message):
    """Something that was done to a game beside playing it, as `kiosk.journal.changes` finds it."""

    entry: Tally
    kind: ChangeKind
    flip: Tally
    before: Counts
    after: Counts
    answers: Tally = 0
    by_teacher: bool = False

    @property
    def overrules(self) -> bool:
        """Whether it sets aside a score, mark, ending, camera or tablet. A question had no score."""
        moves_cards = self.kind != "answer" and self.before != self.after
        return moves_cards or self.answers > 0 or self.kind in ("finish", "leave", "taps", "claim")


Changes = Annotated[tuple[Change, ...], Field(max_length=MOST_CHANGES)]


class Result(Message):
    """Its cards, flips and wars are those of all the game's deals."""

    ticket: Token
    finished: bool
    winner: Annotated[int, Field(ge=1, le=3)] | None
    counts: Counts
    flips: Tally
    wars: Tally


class FullResult(Result):
    answers: tuple[Answer, ...] = Field(default=(), max_length=MOST_ANSWERS)
    changes: Changes = ()

    @property
    def bare(self) -> Result:
        """Answers are stored only where they can be deleted pupil by pupil."""
        return Result(**{key: getattr(self, key) for key in Result.model_fields})


class Position(Message):
    """Enough to carry a game on at another table: how it stood before any war in hand."""

    counts: Counts
    to_play: Counts = ()
    """Those of them that are still in the stacks, if won cards are set aside."""
    lost_place: bool = False
    """That is only a guess, since flips were made that no table saw."""
    earlier: tuple[Counts, ...] = Field(default=(), max_length=MOST_DEALS)
    """How each deal before this one ended."""


class Progress(Message):
    """One seat's, in a maths game."""

    thinking: bool
    """The flip waits for this seat's answer."""
    missed: Tally
    """In a row."""
    tried: Tally = 0
    """The marked answers of this ticket so far, with the warm-up's."""
    right: Tally = 0
    """First time."""
    second_try: Tally = 0


class Option(Message):
    text: Words
    advice: Words = NOTHING
    """Which real cards must move."""


class Dispute(Message):
    """Something that the teacher can settle."""

    name: Token
    kind: Literal["question", "argument", "moved"]
    text: Words
    options: tuple[Option, ...] = Field(max_length=40)
    how_to_count: Words = NOTHING
    """If a count of the stacks settles it."""
    totals: tuple[Tally, ...] = ()
    """What that count may add up to, with some cards lying on the table."""


class Verdict(Message):
    name: Token
    matter: Token
    option: Plain = ""
    """Its text in English, whatever the teacher read."""
    counts: Counts = ()


def _checked(child: Child) -> Child:
    tables, facts = child.level.tables, child.warm_up
    if not re.fullmatch("([0-9a-f]{16})?", child.id):
        raise ValueError("an id is 16 hexadecimal digits")  # english
    if child.language is not None and not re.fullmatch("[A-Za-z_-]{2,16}", child.language):
        raise ValueError("a language is a code, such as de")  # english
    if len(tables) > len(TABLES) or not set(tables) <= set(TABLES):
        raise ValueError(f"tables are from {TABLES[0]} to {TABLES[-1]}")  # english
    if len(facts) > MOST_IN_A_WARM_UP or not all(map(is_a_fact, facts)):
        raise ValueError(f"a warm-up is at most {MOST_IN_A_WARM_UP} facts of the maths games")  # english
    return child


@lru_cache
def _in_whole_minutes(rules: Rules) -> Rules:
    return replace(rules, minutes=int(rules.minutes or 0))


class Deal(Message):
    """One game at one table. Its `ticket` is never used for another, which is why no result counts twice."""

    ticket: Token
    names: tuple[Plain, ...] = Field(min_length=2, max_length=3)
    rules: Rules
    opening: Position | None = None
    """Of a game that has been moved from another table."""
    children: tuple[Annotated[Child, AfterValidator(_checked)], ...] = Field(default=(), max_length=3)
    """One for each name, or none. Their levels and languages may change under the same ticket."""

    @model_validator(mode="after")
    def _with_a_child_for_each_name(self) -> Self:
        if len(self.children) not in (0, len(self.names)):
            raise ValueError("there is a child for each name, or none")  # english
        return self

    @field_validator("rules")
    @classmethod
    def _with_whole_minutes(cls, rules: Rules) -> Rules:
        """JSON's 7 is read as 7.0, which the table would then say."""
        return _in_whole_minutes(rules) if rules.minutes and rules.minutes % 1 == 0 else rules


class Timer(Message):
    """The round's clock, as the time left when this was sent: no two computers need agree on the hour."""

    phase: Phase = "ready"
    seconds_left: Annotated[float, Field(ge=0)] | None = None
    turn: int = 0
    """Goes up whenever the teacher starts, pauses or ends the round."""


class Deletion(Message):
    """Of a pupil, or of a whole class."""

    name: Token
    prints: tuple[Token, ...]
    """Of the ways to write their names that are nobody else's, as `names.prints_of` makes them."""
    children: tuple[Token, ...] = ()
    """Their ids."""


class _OfThisEdition(Message):
    edition: int = EDITION


class Enrol(_OfThisEdition):
    kind: Literal["enrol"] = "enrol"


class Hello(_OfThisEdition):
    """Says only its sender's edition. Every edition can read it, so it never changes."""

    kind: Literal["hello"] = "hello"


class Report(_OfThisEdition):
    kind: Literal["report"] = "report"
    activity: Activity = "idle"
    ticket: Token | None = None
    counts: Counts = ()
    flips: Tally = 0
    position: Position | None = None
    changes: Changes = ()
    lesson_step: Tally = 0
    by_taps: bool = False
    blind: Words | None = None
    matter: Dispute | None = None
    photo: bytes | None = None
    """The matter's JPEG, until the teacher has it."""
    refusal: Words | None = None
    """Why the latest verdict on the matter could not be carried out."""
    results: tuple[FullResult, ...] = Field(default=(), max_length=MOST_RESULTS)
    """Until the teacher has kept them."""
    away: bool = False
    """The table's tablet is off or asleep, so it counts as offline. Its station still takes orders."""
    progress: tuple[Progress, ...] = Field(default=(), max_length=3)
    deleted: tuple[Token, ...] = ()
    """The deletions that have been carried out."""
    cannot_delete: Words | None = None


class Orders(_OfThisEdition):
    kind: Literal["orders"] = "orders"
    table: int
    muted: bool = False
    top_it: bool = False
    lesson: Token | None = None
    deal: Deal | None = None
    timer: Timer = Timer()
    verdict: Verdict | None = None
    has_photo_of: Token | None = None
    kept: tuple[FullResult, ...] = ()
    """Results that are now on the teacher's disk."""
    erasure: Token | None = None
    """Changes when the teacher deletes her last class. The table then deletes every game that was dealt."""
    forget: tuple[Token, ...] = ()
    """The tickets of games with a pupil who has been deleted. Each is deleted once its result is kept."""
    deletions: tuple[Deletion, ...] = ()
    """Until the table has reported them done."""
    spare: tuple[Token, ...] = ()
    """With those: the tickets of the table's games that are known to be other pupils'."""


class TurnedAway(Message):
    """Every edition can read it, so it never changes."""

    kind: Literal["turned-away"] = "turned-away"
    reason: Plain
    """In English. `refusals.recognised` finds its message."""


class Welcome(Message):
    """The answer to a knock."""

    teacher: Key


Body = Annotated[Enrol | Hello | Report | Orders | TurnedAway, Field(discriminator="kind")]
Subject = Literal["knock", "welcome", "from", "to"]


def topic(room: str, subject: Subject, table: bytes | None) -> str:
    """A table is named by its public key, and `None` is every table. No topic holds a person's text."""
    return f"wartable/{VERSION}/{room}/{subject}/{table.hex() if table else '+'}"
