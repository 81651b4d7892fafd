"""The demo's station: drawn children for a camera, and a folder that is thrown away afterwards."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from calibration.profile import Profile
from kiosk.demo.drawn_table import DrawnTable
from kiosk.errors import InputError
from kiosk.station import Agree, FilmSource, Start, State, Station
from kiosk.station.commands import Word
from referee.games.match import Match
from referee.rules import Rules
from referee.table.facts import Tried
from vision.sources import Frame


class DemoStation:
    """`first` plays the first game. Each further game that is agreed on the page is a new deal."""

    def __init__(
        self,
        rules: Rules,
        first: DrawnTable,
        seed: int,
        speed: float,
        outputs: Sequence[Callable[[State], None]],
    ) -> None:
        self.standing: Match | None = Match(rules)
        """Of the first game. None once a page has stopped it, since the children never hear of any change."""
        self._rules, self._later_seeds = rules, count(seed + 1)
        self._source = FilmSource(self._film, speed)
        self._folder = TemporaryDirectory(prefix="wartable-demo-")
        profile = Profile(card_width=first.card_width)
        self._tables = {1: first}  # by sitting
        self.station = Station(
            self._source,
            Path(self._folder.name),
            [*outputs, self._score],
            profile,
            owls_deal=lambda match: self._table(match.rules).owls_deck(match),
        )

    def begin(self, names: tuple[str, ...] = ()) -> None:
        self.station.do(Agree(self._rules, names))
        self.station.do(Start())

    def is_done(self, state: State) -> bool:
        """Also when a page has paused the game and gone: nobody is left to carry on."""
        return state.over or self._source.ended or not state.in_play

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._folder:
            self.station.close()

    def _score(self, state: State) -> None:
        if self.standing and state.sitting == 1 and state.snapshot:
            self.standing = state.snapshot.table.standing if state.in_play else None

    def _table(self, rules: Rules) -> DrawnTable:
        if (sitting := self.station.state.sitting) not in self._tables:
            self._tables = {sitting: DrawnTable(rules, next(self._later_seeds))}
        return self._tables[sitting]

    def _film(self, rules: Rules) -> Iterator[Frame]:
        table = self._table(rules)
        for frame in table.frames(None):
            yield frame
            self._answer(table, frame.time)

    def _answer(self, children: DrawnTable, now: float) -> None:
        """The children tell the time by their film, which started later than the station's clock."""
        snapshot = self.station.state.snapshot
        if snapshot and ((question := snapshot.table.question) or snapshot.table.quiz):
            asked = question and replace(question, time=question.time - (self._source.now() - now))
            fact = children.reply(replace(snapshot.table, question=asked), now)
            if isinstance(fact, Word):
                children.answers += not isinstance(fact, Tried)
                with suppress(InputError):  # somebody answered on the page first
                    self.station.do(fact)
