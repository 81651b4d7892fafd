"""Entering a count of the real stacks, a seat at a time. It settles any question."""

import math
from dataclasses import dataclass, replace
from typing import ClassVar

from firmware_bridge import Button
from kiosk.buttons.view import Reply, View, Words
from kiosk.station import Pause, Start
from referee.games.moves import Count
from referee.rules import Rules

STEPS = {Button.SEAT_1: -1, Button.SEAT_2: +1}
_MOST_POINTS = 9999


@dataclass(frozen=True, slots=True)
class Counting:
    lasts: ClassVar[float] = math.inf

    rules: Rules
    counts: tuple[int, ...]
    carry_on: tuple[Start, ...]
    seat: int = 1

    @classmethod
    def begin(cls, view: View) -> Reply:
        """The game is paused meanwhile, since counting moves cards about under the camera."""
        assert view.table
        game = view.table.game
        return Reply(cls(game.rules, game.counts, (Start(),) if view.state.in_play else ()), (Pause(),))

    def words(self, view: View) -> Words:
        return Words(f"P{self.seat} =", str(self.counts[self.seat - 1]))

    def press(self, button: Button, view: View) -> Reply:
        if button in STEPS:
            return Reply(self._stepped(STEPS[button]))
        if button is Button.START and self.seat == self.rules.players:
            return Reply(None, (Count(self.counts), *self.carry_on))
        if button is Button.START:
            return Reply(replace(self, seat=self.seat + 1))
        if button is Button.UNDO and self.seat > 1:
            return Reply(replace(self, seat=self.seat - 1))
        return Reply(self) if button.seat else Reply(None, self.carry_on)

    def _stepped(self, step: int) -> "Counting":
        """Cards that one seat gains come from a later one, so the last count is seldom changed by hand."""
        counts, cards = list(self.counts), self.rules.kind.has_stacks
        counts[self.seat - 1] += step
        givers = [place for place in range(self.seat, len(counts)) if counts[place] >= step]
        if cards and givers:
            counts[givers[-1]] -= step
        possible = min(counts) >= 0 and sum(counts) <= (len(self.rules.cards) if cards else _MOST_POINTS)
        return replace(self, counts=tuple(counts)) if possible else self
