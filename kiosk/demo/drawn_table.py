"""The demo's camera: frames of simulated children, in place of a real table."""

import time
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace

from kiosk.station.loop import Input, Said, TableLoop
from referee.games.match import Match
from referee.games.moves import Count
from referee.games.showdown import seats_in, values_in
from referee.quizzing.levels import Level
from referee.quizzing.problems import asks_the_value
from referee.quizzing.quiz import Quiz
from referee.rules import Rules
from referee.table.facts import Answered, Fact, Tried
from referee.table.questions import ABOUT_A_FLIP, Answer
from referee.table.state import Table
from simulator.children import Children, Scene, TrueFlip
from simulator.film import Film
from simulator.habits import TIDY
from vision.sources import Frame
from vision.zones import Zone

_THINKING = 1.5  # seconds from a question to the children's answer
_WORKING = 7.0  # seconds for which a maths flip lies: to answer it, and to see the working


class DrawnTable:
    def __init__(self, rules: Rules, seed: int) -> None:
        self._children = Children(rules, seed, replace(TIDY, thinking=_WORKING * rules.kind.is_maths))
        self.owls_deck = self._children.owls_deck
        self._film = Film(self._children.seating, seed)
        self.zones = tuple(Zone(*zone) for zone in self._children.seating.zones)
        self.card_width = 1 / self._children.seating.width
        self.answers = 0
        self._scenes: Iterator[Scene] = iter(())
        self._flips: deque[TrueFlip] = deque(maxlen=8)

    @property
    def finished(self) -> bool:
        return self._children.match.over

    def frames(self, speed: float | None = 1.0, every: float = 0.1) -> Iterator[Frame]:
        """Stamped with the table's own time, which runs `speed` times as fast as ours. None is flat out."""
        start, self._scenes = time.monotonic(), self._children.scenes(every)
        for scene in self._scenes:
            if scene.flip and scene.flip not in self._flips:
                self._flips.append(scene.flip)
            frame = Frame(scene.time, self._film.draw(scene))
            if speed:
                time.sleep(max(0.0, start + scene.time / speed - time.monotonic()))
            yield frame

    def answering(self, loop: TableLoop, inputs: Iterable[Input]) -> Iterator[Input]:
        """The same inputs, and the children's truthful answer to any question that the loop asks."""
        for event in inputs:
            yield event
            if fact := self.reply(loop.table, event.time):
                self.answers += not isinstance(fact, Tried)
                yield Said(event.time, fact)

    def reply(self, table: Table, now: float) -> Fact | None:
        if quiz := table.quiz:
            return self._answer(quiz, now)
        question = table.question
        if not (question and self._flips) or now < question.time + _THINKING:
            return None
        if question.kind == "count":
            latest = self._flips[-1]
            return Count(latest.turn.counts) if latest.turn.cleared and now > latest.readable + 0.5 else None
        if question.kind not in ABOUT_A_FLIP:
            return Answered(Answer("keep") if question.kind == "miscount" else Answer("dont-know"))
        flip = next((flip for flip in reversed(self._flips) if flip.number == table.game.flips + 1), None)
        if flip is None or flip.begun > question.time:
            return Answered(Answer("replay"))
        if seats_in(table.game.rules, flip.turn.up) != table.game.due:
            return Answered(Answer("dont-know"))
        return Answered(Answer("cards", flip.turn.up)) if now > flip.readable + 0.5 else None

    def _answer(self, quiz: Quiz, now: float) -> Tried | None:
        """One child after another, from the cards that they really hold."""
        flip = next((flip for flip in reversed(self._flips) if flip.number == quiz.number), None)
        if flip is None or now < flip.readable + 1 + _THINKING * (1 + len(quiz.given)) / len(quiz.problems):
            return None
        seat = quiz.waiting[0]
        if asks_the_value(quiz.rules, Level()):  # from the real cards, which may not be as they were read
            return Tried(seat, values_in(quiz.rules, flip.turn.up)[seat - 1])
        return Tried(seat, quiz.problems[seat].answer)

    def agrees_with(self, standing: Match) -> bool:
        """Whether the referee scored every game as the children did, who held the cards."""
        # They score a game once they have taken its last trick, which may lie there past the buzzer.
        for scene in self._scenes:
            if not self._flips or scene.time > self._flips[-1].readable + 2 * _WORKING:
                break
        ours, theirs = (
            [(g.winner, g.counts) for g in match.games] for match in (standing, self._children.match)
        )
        return ours == theirs
