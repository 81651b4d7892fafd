"""Does again what the players of a recorded game did: they paused, counted, answered and corrected."""

import math
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from kiosk.journal.facts import Timeline, read_fact
from kiosk.recording.recorder import AFTER_THE_END
from kiosk.recording.rulings import Truth, winners_of
from kiosk.station.loop import Input, Pause, Ready, Said, Snapshot, TableLoop
from referee.cards import Card
from referee.formats.settings import preset, with_settings
from referee.games.match import Match
from referee.games.moves import Count
from referee.games.showdown import PlayError
from referee.rulings import Trick, War
from referee.table.facts import Answered, Corrected, Fact
from referee.table.questions import Question
from vision.sources import Frame, SourceError

# Seconds.
_WAKING = 0.4  # cards that are found this soon were lying there before the game
_LINGERING = 0.5
_NEAR = 1.5  # a question or a deal this near to a flip belongs to it


class RecordedPlayers:
    def __init__(self, truth: Truth) -> None:
        self._truth, self._moves = truth, deque(truth.moves)
        self._ended = truth.seconds - AFTER_THE_END
        # The buzzer is among the moves.
        self.rules = replace(with_settings(preset(truth.rules), truth.settings), minutes=None)
        self._loop = TableLoop(self.rules, owls_deal=self._owls_deck)

    def frames(self, frames: Iterable[Frame]) -> Iterator[Frame]:
        """Those that the rulings cover. The last is held, since a film may end on the look of a ruling."""
        last = None
        try:
            for last in frames:
                yield last
                if last.time >= self._truth.seconds:
                    break
        except SourceError:  # a full disk cuts the last frame short
            if not last or last.time < self._truth.seconds - _LINGERING:
                raise
        for tenth in range(1, round(10 * _LINGERING) + 1):
            if last and self._moves:
                yield Frame(last.time + tenth / 10, last.picture)

    def play(self, inputs: Iterable[Input]) -> Iterator[Snapshot]:
        """With the news of what the camera ruled and asked, and of nothing that was taken as told."""
        was_paused = False
        for seen in inputs:
            paused = any(start <= seen.time < end for start, end in [(0, _WAKING), *self._truth.pauses])
            if paused != was_paused:
                yield from self._heard(self._loop.step(Pause(seen.time, was_paused := paused)))
            self._tell_the_unseen(seen.time)
            yield from self._heard(self._loop.step(seen))

    def _heard(self, snapshot: Snapshot) -> Iterator[Snapshot]:
        """A wrong ruling is corrected and a question answered, so that one fault does not hide the rest."""
        news = (one for one in snapshot.news if isinstance(one, Trick | War) or _was_avoidable(one))
        yield replace(snapshot, news=tuple(news))
        rulings = [one for one in snapshot.news if isinstance(one, Trick | War)]
        for flip in sorted({one.flip for one in rulings}):
            while self._moves and self._moves[0]["fact"] != "flip":
                self._moves.popleft()
            true = tuple(self._moves.popleft()["winners"]) if self._moves else ()
            if (
                true
                and flip == rulings[-1].flip
                and winners_of([r for r in rulings if r.flip == flip]) != true
            ):
                self._say(snapshot.time, Corrected(winners=true))
        if self._loop.table.question and (answered := self._say(snapshot.time, self._answer(snapshot.time))):
            yield from self._heard(answered)

    def _answer(self, time: float) -> Fact:
        table, move = self._loop.table, self._moves[0] if self._moves else {}
        assert table.question
        was_flipped = move.get("time", math.inf) < time + _NEAR
        if was_flipped and not (table.question.kind == "unseen" and any(move["cards"])):
            for answer in table.answers:
                if list(table.winners_by(answer)) == move["winners"]:
                    return Answered(answer)
        nothing = [one for one in table.answers if one.kind in ("replay", "keep")]
        return Answered(nothing[0]) if nothing else Count(table.game.counts)

    def _tell_the_unseen(self, time: float) -> None:
        """Each move that no camera could see, as soon as the flip before it has been ruled."""
        while self._moves and "time" not in self._moves[0]:
            if self._moves[0]["fact"] == "dealt":
                if len(self._moves) > 1 and self._moves[1].get("time", 0) > time + _NEAR:
                    return
                with suppress(PlayError):
                    self._loop.step(Ready(time))
            elif self._moves[0]["fact"] == "time-up" and len(self._moves) == 1 and time < self._ended:
                return  # or a flip that was ruled before the buzzer, and taken back, would go unmarked
            elif fact := read_fact(self._moves[0], Timeline()):
                self._say(time, fact)
            self._moves.popleft()

    def _say(self, time: float, fact: Fact) -> Snapshot | None:
        with suppress(PlayError):  # the replay has strayed from the game, as its rulings will show
            return self._loop.step(Said(time, fact))
        return None

    def _owls_deck(self, match: Match) -> tuple[Card, ...]:
        decks = self._truth.owls_decks[len(match.games) :]
        return tuple(map(Card.from_code, decks[0])) if decks else self.rules.cards


def _was_avoidable(news: object) -> bool:
    """A real game has real breaks and miscounts, so only a question about the cards in view is a fault."""
    return isinstance(news, Question) and news.kind not in ("unseen", "count")
