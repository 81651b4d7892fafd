"""Renders snapshots as digits and sounds on the board."""

import math
from collections.abc import Sequence
from dataclasses import replace
from operator import sub

from firmware_bridge import Board, BoardState, Sound
from firmware_bridge.layout import Faces, Phase, Score, of_score
from kiosk.board.words import on_digits
from kiosk.station.loop import Snapshot
from kiosk.storage.board_settings import BoardSettings
from languages import in_context
from referee.rulings import End, Trick, War, leader
from referee.table.questions import Question
from referee.table.state import Call, Table

_SOUNDS: dict[type, Sound] = {Trick: Sound.TRICK, War: Sound.WAR, Question: Sound.QUESTION, End: Sound.WIN}


class Scoreboard:
    def __init__(self, board: Board, settings: BoardSettings | None = None) -> None:
        self.settings = settings or BoardSettings()
        self._board = board

    def __call__(self, snapshot: Snapshot) -> None:
        self.show(of_score(score_of(snapshot), self.settings.modules), sounds_of(snapshot))

    def show(self, faces: Faces, sounds: Sequence[Sound] = ()) -> None:
        state = BoardState.of(*faces, self.settings.brightness)
        for sound in sounds if sounds and not self.settings.mute else [None]:
            self._board.show(state, sound)


def sounds_of(snapshot: Snapshot) -> list[Sound]:
    sounds = [_SOUNDS[type(news)] for news in snapshot.news if type(news) in _SOUNDS]
    sounds += [Sound.QUESTION for news in snapshot.news if isinstance(news, Call) and news.kind == "taken"]
    return [Sound.TIME_UP, *sounds] if snapshot.buzzer else sounds


def score_of(snapshot: Snapshot) -> Score:
    table, game = snapshot.table, snapshot.table.game
    seconds = None if snapshot.seconds_left is None else math.ceil(snapshot.seconds_left)
    score = Score(game.counts, seconds, points=not game.rules.kind.has_stacks)
    if table.outcome:
        match = table.standing
        winner = match.winner if match.over else table.outcome.winner
        wins, end = match.wins if game.rules.best_of > 1 else (), in_context("digits, 4 letters", "END")
        counts = match.totals if match.over and game.rules.deals_again else game.counts
        return replace(score, counts=counts, phase=Phase.OVER, seat=winner, wins=wins, end=on_digits(end))
    if snapshot.paused or snapshot.blind:
        return replace(score, phase=Phase.PAUSED)
    if table.question:
        return replace(score, phase=Phase.QUESTION)
    if game.war:
        return replace(score, phase=Phase.WAR, stake=game.war.at_stake)
    return replace(score, seat=_taker(table))


def _taker(table: Table) -> int | None:
    """Whoever gained by the latest flip. So an undo or a recount leaves nobody marked."""
    before = table.latest[-1].game.counts if table.latest else table.game.counts
    return leader(tuple(map(sub, table.game.counts, before)))
