"""One video and its rulings: a game, or as much of it as one view of the table saw."""

from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple, Self

from calibration.teaching import StoredDeck
from kiosk.journal import JournalError
from kiosk.recording.rulings import Truth, events_and_moves
from kiosk.recording.video import Video
from kiosk.station import Source, Station
from kiosk.storage.versioned import save_file
from referee.formats.settings import as_settings
from referee.table.state import Table
from vision.arrays import Picture
from vision.language import Language
from vision.sources import Frame
from vision.zones import Zone

PREFIX = "war-"
_LAST_RULING = 0.1  # seconds by which the frame that it was made on may follow the last that was kept


class Setting(NamedTuple):
    """What holds throughout a film."""

    game: int
    journal_ahead: float
    """Seconds by which the journal's times exceed the frames'."""
    source: Source
    zones: tuple[Zone, ...]
    language: Language


class Shot(NamedTuple):
    frame: Frame
    setting: Setting
    table: Table
    paused: bool

    @classmethod
    def of(cls, frame: Frame, station: Station) -> Self | None:
        """None outside a game."""
        with station.standing_still() as state:
            if not (state.game and state.snapshot and station.timeline):
                return None
            ahead, table = station.timeline.start / 1e6, state.snapshot.table
            setting = Setting(state.game, ahead, station.source, state.zones, station.set_up.profile.language)
        counting = table.question is not None and table.question.kind == "count"
        return cls(frame, setting, table, counting or not state.in_play)


class Film:
    def __init__(self, folder: Path, station: Station, first: Shot, picture: Picture, now: datetime) -> None:
        self.path, self.setting = _new_file(folder, f"{PREFIX}{now:%Y-%m-%d-%H%M}"), first.setting
        self._video, self._shape = Video(self.path, picture), _shape_of(picture)
        self._journal, self._rules = station.journal, first.table.match.rules
        self._start, self._first_deal, self._paused = first.frame.time, len(first.table.match.games), False
        name, settings = as_settings(self._rules)
        self._truth = Truth(
            rules=name,
            settings=settings,
            players=self._rules.players,
            language=first.setting.language,
            zones=[",".join(map(str, zone)) for zone in first.setting.zones],
            card_width=station.set_up.profile.card_width,
            taught=StoredDeck.of(station.set_up.taught) if station.set_up.taught else None,
        )
        self._saved: Truth | None = None

    def takes(self, shot: Shot) -> bool:
        picture = shot.frame.picture
        return shot.setting == self.setting and (picture is None or _shape_of(picture) == self._shape)

    def add(self, shot: Shot) -> None:
        truth, seconds = self._truth, round(shot.frame.time - self._start, 3)
        self._video.add(seconds, shot.frame.picture)
        if shot.paused or self._paused:
            truth.pauses.append((truth.pauses.pop()[0] if self._paused else seconds, seconds))
        truth.seconds, self._paused = seconds, shot.paused
        if shot.table.owls_deck and len(shot.table.match.games) >= self._first_deal + len(truth.owls_decks):
            truth.owls_decks.append(list(map(str, shot.table.owls_deck)))

    def save_rulings(self) -> None:
        """They may be corrected after the video has ended."""
        truth, start = self._truth, self._start + self.setting.journal_ahead
        with suppress(JournalError):  # the game has been deleted, and its last rulings stay
            deals = self._journal.history(self.setting.game).moves[self._first_deal :]
            end = start + truth.seconds + _LAST_RULING
            truth.events, truth.moves = events_and_moves(self._rules, deals, start, end)
        if truth != self._saved and self.path.exists():
            save_file(truth, self.path.with_suffix(".json"), indent=1)
            self._saved = truth.model_copy(deep=True)

    def close(self) -> None:
        self._video.close()


def _shape_of(picture: Picture) -> float:
    """A picture of another size is scaled, but one of another shape would be stretched."""
    return round(int(picture.shape[1]) / int(picture.shape[0]), 1)


def _new_file(folder: Path, name: str) -> Path:
    for number in count(1):
        path = folder / f"{name}{f'-{number}' * (number > 1)}.mp4"
        with suppress(FileExistsError):
            if not path.with_suffix(".json").exists():
                path.touch(exist_ok=False)
                break
    return path
