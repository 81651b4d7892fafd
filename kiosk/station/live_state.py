"""What all parts of a station share: its state, the game in hand, and the lock that guards them."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from kiosk.station import loop
from kiosk.station.sitting import Sitting
from kiosk.station.sources import Source
from kiosk.station.state import State
from referee.rulings import Trick, War


class LiveState:
    """Hold `lock` to change anything."""

    def __init__(self, source: Source, outputs: Sequence[Callable[[State], None]]) -> None:
        self.source, self.outputs = source, list(outputs)
        self.lock = threading.RLock()
        self.state = State()
        self.sitting: Sitting | None = None
        self.guessing = self.quizzing = False

    def step(self, event: loop.Input, **changes: Any) -> None:
        if sitting := self.sitting:
            if sitting.writer and "argument" in changes:
                sitting.writer.note_argument(changes["complaint"] or "" if changes["argument"] else None)
            snapshot = sitting.step(event, guessing=self.guessing, quizzing=self.quizzing)
            changes |= {"snapshot": snapshot, "lesson": sitting.lesson, "riddle": sitting.hidden.riddle}
            changes |= (
                {} if snapshot.table.outcome and not snapshot.table.standing.over else {"moving_on": False}
            )
            if any(isinstance(news, Trick | War) for news in snapshot.news):
                changes.setdefault("remedy", ())  # they have played on
        self.publish(**changes)

    def publish(self, **changes: Any) -> None:
        state = replace(self.state, **changes)
        self.state, snapshot = state, state.snapshot
        if snapshot and (snapshot.news or snapshot.buzzer or state.guessed_right is not None):
            told = replace(snapshot, news=(), buzzer=False)
            self.state = replace(state, snapshot=told, guessed_right=None)
        for output in (self.source.follow, *self.outputs):
            output(state)

    def note(self, **changes: Any) -> None:
        """The outputs hear of these with whatever is published next."""
        self.state = replace(self.state, **changes)
