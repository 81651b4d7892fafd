"""Renders snapshots: as lines on the terminal, and as digits and sounds on the board."""

import math

from firmware_bridge import Board, BoardState, Phase, Sound
from kiosk.loop import Snapshot
from kiosk.printer import Printer
from referee.questions import Question
from referee.rulings import End, Trick, War
from referee.table_talk import event_of

_SOUNDS = {Trick: Sound.TRICK, War: Sound.WAR, Question: Sound.QUESTION, End: Sound.WIN}


class Terminal:
    def __init__(self, printer: Printer) -> None:
        self._printer = printer
        self._start: float | None = None

    def __call__(self, snapshot: Snapshot) -> None:
        self._start = snapshot.time if self._start is None else self._start
        for news in snapshot.news:
            self._printer.emit(event_of(self._printer.wording, news), snapshot.time - self._start)


class Scoreboard:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._taker: int | None = None

    def __call__(self, snapshot: Snapshot) -> None:
        for news in snapshot.news:
            if isinstance(news, Trick | War):
                self._taker = news.winner if isinstance(news, Trick) else None
        state = self._state(snapshot)
        self._board.show(state, Sound.TIME_UP if snapshot.buzzer else None)
        for news in snapshot.news:
            if sound := _SOUNDS.get(type(news)):
                self._board.show(state, sound)

    def _state(self, snapshot: Snapshot) -> BoardState:
        table, game = snapshot.table, snapshot.table.game
        seconds = None if snapshot.seconds_left is None else math.ceil(snapshot.seconds_left)
        if table.outcome:
            return BoardState(game.counts, seconds, Phase.OVER, table.outcome.winner)
        if snapshot.paused or snapshot.blind:
            return BoardState(game.counts, seconds, Phase.PAUSED)
        if table.question:
            return BoardState(game.counts, seconds, Phase.QUESTION)
        if game.war:
            return BoardState(game.counts, seconds, Phase.WAR, stake=game.war.at_stake)
        return BoardState(game.counts, seconds, seat=self._taker if game.flips else None)
