"""What the buttons' pages know of the table, and what they can ask for."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Protocol

from firmware_bridge import Button
from kiosk.station import Agree, Command, State
from kiosk.storage.board_settings import BoardSettings
from referee.rules import Rules
from referee.table.state import Table


@dataclass(frozen=True, slots=True)
class View:
    state: State
    agreed: Agree
    """The station's agreement, or else the last one."""
    settings: BoardSettings
    rule_books: dict[str, Rules]

    @property
    def table(self) -> Table | None:
        """Of a game. A lesson has nothing to score or to mend."""
        return self.state.table if self.state.stage == "game" else None


@dataclass(frozen=True, slots=True)
class FindPlaces:
    """Learn the zones from the one card that lies in each seat's place."""


@dataclass(frozen=True, slots=True)
class ForgetPlaces:
    """Play with no zones."""


Order = Command | BoardSettings | FindPlaces | ForgetPlaces


class Words(NamedTuple):
    label: str
    value: str = ""
    detail: str = ""


class Reply(NamedTuple):
    """What a press leads to. With no page, the digits go back to the score."""

    page: "Page | None" = None
    orders: tuple[Order, ...] = ()


class Page(Protocol):
    """Something that takes the score's place on the digits, and the presses with it."""

    lasts: ClassVar[float]
    """Seconds without a press."""

    def words(self, view: View) -> Words: ...

    def press(self, button: Button, view: View) -> Reply: ...
