"""Everything that can change a table. Folding the same facts always gives the same table."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from referee.cards import Card, Value
from referee.games.moves import Flip, Move
from referee.quizzing.levels import Child
from referee.quizzing.problems import Problem
from referee.rulings import Cards, Seats
from referee.table.questions import Answer, Question


@dataclass(frozen=True, slots=True)
class Asked:
    """Asking again with the same `time` brings a question up to date."""

    question: Question


@dataclass(frozen=True, slots=True)
class Answered:
    """The open question's answer. A `Count` answers any question too."""

    answer: Answer


@dataclass(frozen=True, slots=True)
class Corrected:
    """The latest flip was really these cards, or was won or tied by these seats."""

    cards: Cards = ()
    winners: Seats = ()


@dataclass(frozen=True, slots=True)
class Undone:
    """The latest flip is taken back, to be played again."""


@dataclass(frozen=True, slots=True)
class Dealt:
    """The next game of a match begins."""


@dataclass(frozen=True, slots=True)
class Gathered:
    """This seat's hand took away the trick that ended with this flip. It changes no score."""

    flip: int
    seat: int


@dataclass(frozen=True, slots=True)
class Misgathered:
    """This seat took, and kept, the `taken` cards that `owner` won with this flip."""

    flip: int
    seat: int
    owner: int
    taken: int


@dataclass(frozen=True, slots=True)
class HandedOver:
    """The misgathered trick of this flip has gone to its owner."""

    flip: int


@dataclass(frozen=True, slots=True)
class LeftAsTheyLie:
    """The misgathered trick of this flip stays where it is, and counts for whoever has it."""

    flip: int


@dataclass(frozen=True, slots=True)
class Levelled:
    """Cards have changed hands until each seat holds what the table counts."""


@dataclass(frozen=True, slots=True)
class Shuffled:
    """Each seat has shuffled the cards that it has to play."""


@dataclass(frozen=True, slots=True)
class OwlDealt:
    """The Owl's deck for this game, from the top."""

    deck: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Posed:
    """This flip waits for the children's answers.

    With a `doubt` it is only the camera's guess. That question is asked unless every answer bears it out.
    """

    flip: Flip
    doubt: Question | None = None
    unread: Seats = ()
    """Those who cannot be asked, since not all of their cards were read."""
    repeating: Seats = ()
    """Those who had their turn at these cards before the flip was taken back, and get no other."""
    problems: Mapping[int, Problem] = field(default_factory=dict)
    """What each seat is asked. Before journal version 6 that was left to follow from the cards."""


@dataclass(frozen=True, slots=True)
class Tried:
    """A child's answer to their question. None is "I don't know". `"8/4"` and `"8.2"` are kept as typed."""

    seat: int
    value: Value | str | None
    seconds: float | None = None
    """That the question had been showing. The loop fills it in."""


@dataclass(frozen=True, slots=True)
class Revealed:
    """The posed flip is ruled, answered or not. A `disputed` one is about to be changed, and skips nobody.

    In the warm-up, the rest of that is skipped.
    """

    disputed: bool = False
    binding: bool = True
    """A wrong answer may cost the trick though another is still to come. Not so before journal version 5."""


@dataclass(frozen=True, slots=True)
class WarmingUp:
    """Before the first flip, each of these seats is asked these."""

    asked: Mapping[int, tuple[Problem, ...]]


@dataclass(frozen=True, slots=True)
class WentOn:
    """In the warm-up, this seat has looked at the answer that it missed."""

    seat: int


@dataclass(frozen=True, slots=True)
class Seated:
    """The same children, with the levels and languages that they have from the next question on."""

    children: tuple[Child, ...]


Quizzing = Posed | Tried | Revealed | WarmingUp | WentOn
Gathering = Gathered | Misgathered | HandedOver | LeftAsTheyLie
Fact = (
    Move
    | Asked
    | Answered
    | Corrected
    | Undone
    | Dealt
    | Gathering
    | Levelled
    | Shuffled
    | OwlDealt
    | Quizzing
    | Seated
)
