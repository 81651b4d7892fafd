"""Writes one game for a table loop, and holds where it takes up after a power cut."""

from collections.abc import Callable, Sequence
from dataclasses import asdict

from kiosk.journal.asking import read_children, write_children
from kiosk.journal.database import VERSION
from kiosk.journal.entries import Entry, Json
from kiosk.journal.errors import JournalError
from kiosk.journal.facts import Timeline, read_fact, write_fact
from kiosk.journal.photos import PhotoFolder, clip_name, photo_name
from kiosk.journal.rulings import write_rulings, write_standing
from referee.games.moves import Buzzer, Flip
from referee.games.showdown import PlayError
from referee.quizzing.levels import Child
from referee.rules import Rules
from referee.table.facts import Answered, Asked, Fact, Posed, Seated
from referee.table.folding import after
from referee.table.questions import Question
from referee.table.state import News, Table
from referee.text.wording import Wording
from vision.arrays import Array, Picture
from vision.zones import Zone

_CLOCK_EVERY = 10.0  # seconds of play without a fact: the most that a power cut gives back to the timer
_RETRY_EVERY = 1.0
_AN_INSTANT = 0.001
_LATER = 1_000_000  # microseconds between the last stored time and a resumed timeline


def started(
    rules: Rules, names: Sequence[str], zones: Sequence[Zone], children: Sequence[Child], date: float
) -> Json:
    """The first entry of a game."""
    return {
        "fact": "started",
        "version": VERSION,
        "date": int(date),
        "settings": asdict(rules),
        "names": list(names),
        "children": write_children(children),
        "zones": zones,
        "seconds_left": rules.minutes and 60.0 * rules.minutes,
        "standing": write_standing(Table.start(rules), Wording(rules, names)),
    }


def open_argument(stored: Sequence[Json]) -> str | None:
    return next((entry["complaint"] for entry in reversed(stored) if entry["fact"] == "argued"), None)


class GameWriter:
    """Get one from `Journal.start` or `Journal.resume`, and give it to one `TableLoop`."""

    def __init__(
        self, stored: Sequence[Json], write: Callable[[int, Sequence[Entry]], None], album: PhotoFolder
    ) -> None:
        """Raises `PlayError` unless the stored facts still lead to the stored counts."""
        first, last = stored[0], stored[-1]
        self.game: int = first["game"]
        self.rules = Rules(**first["settings"])
        self.names: tuple[str, ...] = tuple(first["names"])
        self.zones: Sequence[Zone] = tuple(Zone(*zone) for zone in first["zones"])
        """A picture that comes with no outlines of cards is cropped to these. Set them again if they move."""
        self.resumed = False
        self.lost_entries = False
        """It was resumed from a damaged journal, and nobody has vouched for its counts since."""
        self.seconds_left: float | None = last["seconds_left"]
        self._write = write
        self._photos: PhotoFolder | None = album
        self._wording = Wording(self.rules, self.names)
        self.timeline = Timeline(max(entry.get("time", 0) for entry in stored) + _LATER)
        self.last_fact: tuple[Table, Fact] | None = None
        """Of those stored, with the table before it, unless play has been taken up since."""
        self.table = self._fold(stored)
        self.argument = open_argument(stored)
        if self.seconds_left == 0 and not _has_rung(self.table):
            self.seconds_left = _AN_INSTANT  # the cut came between the buzzer and its ruling: ring again
        self._number = len(stored)
        self._unsaved: list[Entry] = []
        self._noted_seconds, self._paused = self.seconds_left, False
        self._try_at = float("-inf")
        self._photographed: set[float] = set()
        self._to_photograph: list[float] = []

    def photo_name(self, time: float) -> str:
        """For `Archive.photo`, given the `time` of a question or a flip. Any thread may ask."""
        return photo_name(self.game, self.timeline.stored(time))

    def clip_name(self, time: float) -> str:
        return clip_name(self.game, self.timeline.stored(time))

    def keep_clip(self, time: float, make: Callable[[], bytes | None]) -> None:
        if photos := self._photos:
            photos.put(self.clip_name(time), make)

    def note(
        self,
        fact: Fact,
        table: Table,
        news: Sequence[News],
        seconds_left: float | None,
        *,
        seen: bool = False,
    ) -> None:
        """A fact led to this table. It is stored by the next `keep`."""
        before, self.table = self.table, table
        self.seconds_left = seconds_left
        rulings = list(write_rulings(before, fact, table, news, self._wording, self.timeline))
        unaided = {"by": "camera"} if seen and isinstance(fact, Answered) else {}
        self._enter(write_fact(fact, self.timeline) | unaided | {"rulings": rulings})
        match fact:
            case Flip(time=time) | Posed(Flip(time=time)) | Asked(Question(time=time)):
                self._to_photograph.append(time)

    def note_argument(self, argument: str | None) -> None:
        """Its complaint, which is empty until one is chosen. None ends it."""
        if argument != self.argument:
            self.argument = argument
            self._enter({"fact": "argued", "complaint": argument})

    def note_taps(self) -> None:
        """From here on the players say who wins, and no camera checks them."""
        self._enter({"fact": "by-taps"})

    def keep(
        self,
        now: float,
        seconds_left: float | None,
        paused: bool,
        picture: Picture | None,
        cards: Sequence[Array] | None = None,
    ) -> bool:
        """Store all that was noted, in one transaction. False means that it waits for another try.

        `cards` are outlines in the picture. A photo shows only those, and if they are empty none is taken.
        """
        self.seconds_left = seconds_left
        if paused != self._paused:
            self._paused = paused
            self._enter({"fact": "paused", "paused": paused})
        elif self._unnoted_seconds >= _CLOCK_EVERY or (self._unnoted_seconds and not seconds_left):
            self._enter({"fact": "clock"})
        self._photograph(picture if cards is None or cards else None, cards)
        if self._unsaved and now >= self._try_at:
            try:
                self._save()
            except JournalError:
                self._try_at = now + _RETRY_EVERY
        return not self._unsaved

    def stop_photos(self) -> None:
        """The game has been deleted. Any thread may say so."""
        self._photos = None

    def close(self, *, for_good: bool = False) -> None:
        """Store the clock as it stands. A game closed `for_good` is not offered for resuming."""
        if for_good or self._unnoted_seconds:
            self._enter({"fact": "stopped" if for_good else "clock"})
        if self._unsaved:
            self._save()

    @property
    def _unnoted_seconds(self) -> float:
        return (self._noted_seconds or 0.0) - (self.seconds_left or 0.0)

    def _fold(self, stored: Sequence[Json]) -> Table:
        table = Table.start(self.rules, read_children(stored[0]), seed=self.game)
        for entry in stored:
            if fact := read_fact(entry, self.timeline):
                self.last_fact = self.last_fact if isinstance(fact, Seated) else (table, fact)
                table, _ = after(table, fact)
            elif entry.get("paused") is False:
                self.last_fact = None
            if list(table.game.counts) != entry["standing"]["counts"]:
                raise PlayError("The counts differ from those that were announced.")  # english
        return table

    def _enter(self, content: Json) -> None:
        self._noted_seconds = self.seconds_left
        seconds = self.seconds_left and round(self.seconds_left, 3)
        state = {"seconds_left": seconds, "standing": write_standing(self.table, self._wording)}
        self._unsaved.append(Entry.seal(self.game, self._number, content | state))
        self._number += 1

    def _save(self) -> None:
        self._write(self.game, self._unsaved)
        self._unsaved = []

    def _photograph(self, picture: Picture | None, cards: Sequence[Array] | None) -> None:
        """A question that is brought up to date keeps its first photo."""
        while self._to_photograph:
            time, photos = self._to_photograph.pop(), self._photos
            if photos and picture is not None and time not in self._photographed:
                self._photographed.add(time)
                photos.add(self.photo_name(time), picture, self.zones, cards)


def _has_rung(table: Table) -> bool:
    return table.game.rung or any(isinstance(item, Buzzer) for item in table.held)
