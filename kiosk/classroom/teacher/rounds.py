"""One round: who sits where, by which rules, and its clock."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import replace
from datetime import date
from functools import lru_cache
from typing import Self

from pydantic import Field

from kiosk.classroom.channel import token
from kiosk.classroom.stored import Part
from kiosk.classroom.teacher.games import DELETED, Game
from kiosk.classroom.teacher.seating import Plan
from kiosk.classroom.wire import Change, FullResult, Phase, Position
from referee.rules import Rules

NOTICE = 1.5
"""Seconds from End to the buzzers: time for every table to hear of it, so that none is late."""


class Round(Part):
    date: date
    """On which it began, or until then was seated."""
    rules: Rules
    games: list[Game] = Field(default_factory=list)
    waiting: list[str] = Field(default_factory=list)
    phase: Phase = "ready"
    seconds_left: float | None = None
    """While the clock stands still."""
    ends_at: float | None = None
    """While it runs: a date in seconds, so that the round goes on through a restart."""
    replaced: list[Game] = Field(default_factory=list)
    """Those dealt again or moved after the start. They score for nobody, but their answers count."""

    def draft(self) -> Self:
        """A copy to change. A game's own parts are never changed, only replaced."""
        games, replaced = ([copy(game) for game in some] for some in (self.games, self.replaced))
        return self.model_copy(update={"games": games, "replaced": replaced})

    @property
    def dealt(self) -> list[Game]:
        return [*self.replaced, *self.games]

    @property
    def plan(self) -> Plan:
        return {game.table: game.pupils for game in self.games}

    def left(self, now: float) -> float | None:
        return self.seconds_left if self.ends_at is None else max(0.0, self.ends_at - now)

    def is_over(self, now: float) -> bool:
        finished = all(game.is_finished for game in self.games)
        return self.phase != "ready" and (self.left(now) == 0 or finished)

    def rules_of(self, game: Game) -> Rules:
        return _as_played(game.rules or self.rules, len(game.pupils))

    def deal_again(self, game: Game) -> None:
        again = game.afresh()
        self.games = [again if one is game else one for one in self.games]
        if self.phase != "ready":
            again.warm_ups = ()  # they have had them
            self.replaced.append(game)

    def carry_on(self, game: Game, table: int, opening: Position | None, changes: Sequence[Change]) -> None:
        """At another table, under a new ticket, so that nothing that the old table says later can score."""
        moved = game.afresh()
        moved.table, moved.late, moved.absent, moved.opening = table, True, game.absent, opening
        moved.warm_ups = ()
        moved.carried = tuple(change.model_copy(update={"entry": 0}) for change in changes)
        self.games = sorted((moved if one is game else one for one in self.games), key=lambda one: one.table)
        self.replaced.append(game)

    def keep(self, game: Game, result: FullResult) -> None:
        """Nothing counts before the round begins, so a game that has ended by then is dealt again."""
        if self.phase == "ready":
            self.deal_again(game)
            return
        game.keep_answers(result.answers, self.rules_of(game))
        game.keep(result.bare, result.changes)

    def has_kept(self, game: Game, result: FullResult) -> bool:
        answers = game.answers_to_keep(result.answers, self.rules_of(game))
        return (game.result, game.changes, game.answers) == (result.bare, result.changes, answers)

    def take_seats(self, plan: Plan, present: Sequence[str], own_rules: Mapping[int, Rules]) -> None:
        """A table keeps its game unless its pupils change or, before the start, its rules."""
        begun, before = self.phase != "ready", {game.table: game for game in self.games}
        self.games = []
        for table, pupils in sorted(plan.items()):
            rules = replace(own_rules[table], minutes=self.rules.minutes) if table in own_rules else None
            game = before.get(table)
            if not (game and game.pupils == pupils and (begun or game.rules == rules)):
                game = Game(ticket=token(), table=table, pupils=pupils, rules=rules, late=begun)
            self.games.append(game)
        playing = {pupil for pupils in plan.values() for pupil in pupils}
        self.waiting = [pupil for pupil in present if pupil not in playing]

    def forget(self, pupil: str) -> None:
        """Their answers go, and their opponents' results and answers stand."""
        self.waiting = [other for other in self.waiting if other != pupil]
        for game in [game for game in self.dealt if pupil in game.pupils]:
            seats = zip(game.pupils, game.warm_ups or (), strict=False)
            game.warm_ups = tuple(() if other == pupil else facts for other, facts in seats)
            game.pupils, game.absent = (
                tuple(DELETED if other == pupil else other for other in group)
                for group in (game.pupils, game.absent)
            )
            game.keep_answers(game.answers, self.rules_of(game))

    def has(self, pupil: str) -> bool:
        return pupil in self.waiting or any(pupil in game.pupils for game in self.dealt)


@lru_cache
def _as_played(rules: Rules, players: int) -> Rules:
    if rules.kind.is_maths and rules.out_of_cards in ("lose", "deal-again"):  # it fills the clock
        rules = replace(rules, out_of_cards="lose" if rules.won_cards == "aside" else "deal-again")
    if players > 2:  # these two settings have no meaning for three
        out_of_cards = "lose" if rules.out_of_cards == "draw" else rules.out_of_cards
        order = "high" if rules.order == "lowest-beats-ace" else rules.order
        rules = replace(rules, players=3, out_of_cards=out_of_cards, order=order)
    return rules


def full_time(rules: Rules) -> float | None:
    return None if rules.minutes is None else 60.0 * rules.minutes
