"""One table, with no user interface: it takes plain commands and publishes plain state.

`do` may be called from any thread, and raises only `InputError`, whose message can be shown as it is.
Each station on a computer needs a folder of its own. docs/reference/python.md has an example.
"""

from kiosk.station.commands import (
    Agree,
    Arrange,
    Attend,
    Back,
    Command,
    Complain,
    Consider,
    Done,
    Finish,
    ForgetCards,
    Guess,
    Learn,
    Leave,
    LetThemGuess,
    NextGame,
    NextStep,
    Pause,
    SetTimer,
    Start,
    SumUp,
    Supervise,
    Swap,
    TakeAnswers,
    Teach,
    UseCamera,
    UsePage,
    UseTaps,
)
from kiosk.station.page_camera import PageCamera
from kiosk.station.sources import Camera, FilmSource, NoCamera, Source
from kiosk.station.state import EachGame, State
from kiosk.station.station import Station

__all__ = [
    "Agree",
    "Arrange",
    "Attend",
    "Back",
    "Camera",
    "Command",
    "Complain",
    "Consider",
    "Done",
    "EachGame",
    "FilmSource",
    "Finish",
    "ForgetCards",
    "Guess",
    "Learn",
    "Leave",
    "LetThemGuess",
    "NextGame",
    "NextStep",
    "NoCamera",
    "PageCamera",
    "Pause",
    "SetTimer",
    "Source",
    "Start",
    "State",
    "Station",
    "SumUp",
    "Supervise",
    "Swap",
    "TakeAnswers",
    "Teach",
    "UseCamera",
    "UsePage",
    "UseTaps",
]
