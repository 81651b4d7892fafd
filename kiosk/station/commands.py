"""What a station can be told. The referee's own facts, such as `Undone` and `Count`, are commands too."""

from dataclasses import dataclass, field
from typing import Literal

from calibration.profile import Profile
from kiosk.station.swapping import Sides
from referee.cards import Card
from referee.games.moves import Count, Flip, Surrender
from referee.quizzing.levels import Child
from referee.rules import Rules
from referee.rulings import Seats
from referee.table.facts import (
    Answered,
    Corrected,
    Dealt,
    HandedOver,
    LeftAsTheyLie,
    Revealed,
    Seated,
    Tried,
    Undone,
    WentOn,
)


@dataclass(frozen=True, slots=True)
class Agree:
    """Settle the rules and names of the next game, which waits for `Start`."""

    rules: Rules
    names: tuple[str, ...] = ()
    children: tuple[Child, ...] = ()
    """One for each seat, or none at all."""


@dataclass(frozen=True, slots=True)
class Start:
    """Begin the agreed game, or carry on after a pause. It also says that any zones are still right."""


@dataclass(frozen=True, slots=True)
class Pause:
    argument: bool = False


Complaint = Literal["won", "took", "card", "face-down", "looked", "score", "rule"]


@dataclass(frozen=True, slots=True)
class Complain:
    """Have an argument about this."""

    complaint: Complaint


Change = Literal["undo", "correct", "count", "finish", "leave"]
Mend = Literal["hand-over", "give-back", "level", "shuffle"]
"""The players move cards first, and the table follows at `Done`."""


@dataclass(frozen=True, slots=True)
class Consider:
    """Stop the game while the players make up their minds about a change. A correction has `winners`."""

    change: Change | Mend
    winners: Seats = ()
    lies_there: bool = field(default=False, compare=False, kw_only=True)
    """Set by the station, if the latest trick has not been picked up."""


@dataclass(frozen=True, slots=True)
class Back:
    """Drop the change that was being considered, and carry on as before it. With none, drop the complaint,
    or else end the argument.
    """


@dataclass(frozen=True, slots=True)
class Done:
    """The cards have been moved as the remedy says. Play goes on."""


@dataclass(frozen=True, slots=True)
class NextGame:
    """Go on to the next game of the match. The last one can still be mended until its first flip."""


@dataclass(frozen=True, slots=True)
class SetTimer:
    """Put this many seconds on the game's timer. A `shared` one runs on through pauses."""

    seconds: float
    shared: bool = False


Hold = Literal["ready", "paused"]
"""The teacher has not started the round, or has paused it."""


@dataclass(frozen=True, slots=True)
class Attend:
    """Be this table of a classroom, or of none."""

    table_number: int | None
    muted: bool = False
    erasure: str | None = None
    """Changes when the class's games have been deleted."""
    top_it: bool = False


@dataclass(frozen=True, slots=True)
class Supervise:
    """What a teacher who can be heard asks of the game on the table, until it is put away."""

    dealt: bool = False
    """It is the teacher's own, so the teacher ends it."""
    hold: Hold | None = None
    """Play stops, and `Start` does not start it."""


@dataclass(frozen=True, slots=True)
class Finish:
    """Call time. A war in hand is still fought out."""


@dataclass(frozen=True, slots=True)
class SumUp:
    """Nothing more will be played: announce how things stand, unless the match is decided."""


@dataclass(frozen=True, slots=True)
class Leave:
    """Put away the agreement, the lesson or the game, finished or not."""


@dataclass(frozen=True, slots=True)
class Learn:
    """Begin the lesson."""


@dataclass(frozen=True, slots=True)
class NextStep:
    pass


@dataclass(frozen=True, slots=True)
class LetThemGuess:
    """Keep each ruling back for a few seconds, so that the children can name the winner first."""

    on: bool


@dataclass(frozen=True, slots=True)
class TakeAnswers:
    """There is a screen, so a maths flip may wait for the children's answers."""

    on: bool = True


@dataclass(frozen=True, slots=True)
class Guess:
    """One seat for a winner, several for a tie."""

    seats: Seats


@dataclass(frozen=True, slots=True)
class Swap:
    """These two seats have each other's sides. `sides` are those of the snapshot that showed it."""

    seats: tuple[int, int]
    sides: Sides


@dataclass(frozen=True, slots=True)
class UseCamera:
    name: str
    found: bool = field(default=False, kw_only=True)
    """Nobody has just asked for it, so a game in hand is only offered it."""


@dataclass(frozen=True, slots=True)
class UsePage:
    """The page that calls itself `sender` is the camera. A `remote` one is on another device."""

    sender: str
    remote: bool = False


@dataclass(frozen=True, slots=True)
class UseTaps:
    """Play with no camera, until one is chosen."""


@dataclass(frozen=True, slots=True)
class SetCameraAside:
    """Play the game that is agreed or in hand by taps."""


@dataclass(frozen=True, slots=True)
class TakeCameraBack:
    """Watch the rest of that game after all. It is paused first."""


@dataclass(frozen=True, slots=True)
class Arrange:
    """Save this profile, and watch by it from now on. New zones are right for the picture as it is now."""

    profile: Profile


@dataclass(frozen=True, slots=True)
class Teach:
    """The one unread card in view is this card."""

    card: Card


@dataclass(frozen=True, slots=True)
class ForgetCards:
    """Forget every card that was taught."""


Word = (
    Flip
    | Answered
    | Corrected
    | Undone
    | Count
    | Surrender
    | Dealt
    | HandedOver
    | LeftAsTheyLie
    | Tried
    | WentOn
    | Revealed
)
UseSource = UseCamera | UsePage | UseTaps
SetUp = Arrange | Teach | ForgetCards
InPlay = (
    Pause
    | Complain
    | Consider
    | Back
    | Done
    | NextGame
    | SetTimer
    | Finish
    | SumUp
    | NextStep
    | Guess
    | Swap
    | Word
)
Command = (
    Agree
    | Seated
    | Start
    | Attend
    | Supervise
    | Leave
    | Learn
    | LetThemGuess
    | TakeAnswers
    | UseSource
    | SetCameraAside
    | TakeCameraBack
    | SetUp
    | InPlay
)
