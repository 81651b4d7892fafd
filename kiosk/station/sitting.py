"""One game or one lesson, from Start until it is put away."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from kiosk.journal import GameWriter
from kiosk.station.hidden_ruling import HiddenRuling
from kiosk.station.lesson import Lesson
from kiosk.station.loop import Input, Observed, OwlsDeal, Said, Snapshot, Swap, TableLoop
from kiosk.station.replay import Replay
from kiosk.station.saved_seats import SeatKeeper
from referee.games.moves import Count, Flip
from referee.inference.observations import Blind, Sighted
from referee.ledger.ledger import Doubt
from referee.rules import Rules
from referee.rulings import Trick, War
from referee.table.facts import Answered, Undone
from referee.table.questions import Question
from referee.table.state import Call
from referee.text.table_talk import Told
from vision.arrays import Picture


class Sitting:
    """With no writer it is a lesson: nothing is stored, and nothing is asked."""

    def __init__(
        self,
        rules: Rules,
        writer: GameWriter | None,
        owls_deal: OwlsDeal,
        seats: SeatKeeper | None = None,
        *,
        starts_late: bool = False,
    ) -> None:
        self.writer, self._seats = writer, seats
        self._may_recall = bool(writer and writer.resumed)
        self._kept_seating: object = ()
        self.lesson = None if writer else Lesson()
        self._loop = TableLoop(rules, journal=writer, owls_deal=owls_deal, starts_late=starts_late)
        self.hidden = HiddenRuling(self._loop.table)
        self.replay = Replay()

    def step(self, event: Input, *, guessing: bool, quizzing: bool) -> Snapshot:
        self._loop.quizzing = quizzing
        snapshot = self._loop.step(event)
        if self.lesson is None:
            self._record(event, snapshot)
            return self.hidden.tell(snapshot, hide=guessing and _leaves_a_guess(event))
        # A staged war puts the stacks out of order, so the ledger's doubts mean nothing here.
        news = tuple(
            told for told in snapshot.news if isinstance(told, Trick | War | Question | Blind | Sighted)
        )
        self.lesson = self.lesson.after(news)
        return replace(self._waved_on(snapshot), news=news)

    def mind_the_seats(self, picture: Picture, camera: str | None, *, upright: bool) -> None:
        """Call with each picture. The first after a restart may show that the view is the same."""
        inference, seats = self._loop.inference, self._seats
        if seats and self._may_recall and (seating := seats.recall(picture, camera)):
            inference.recall(seating)
        self._may_recall = False
        # A restarted eye takes the picture as it comes, so seats learned in a turned one would be wrong.
        seating_now = inference.seats.remembered if upright else ()
        if seats and seating_now is not self._kept_seating:
            self._kept_seating = seating_now
            if seating_now:
                seats.keep(seating_now, inference.seats.sides, picture, camera)
            else:
                seats.forget()

    def note_taps(self) -> None:
        if self.writer:
            self.writer.note_taps()

    def put_away(self, *, over: bool) -> None:
        if self._loop.table.quiz:
            self._loop.stop()  # which rules the waiting flip, so that the answers given to it are kept
        if self._seats:
            self._seats.forget()
        if self.writer:
            self.writer.note_argument(None)
            self.writer.close(for_good=not over)

    def keep_evidence(self) -> None:
        """There is an argument, most likely about the latest trick."""
        self._keep_clips(one.flip.time for one in self._loop.table.latest)

    def clip(self, name: str) -> bytes | None:
        """A replay that is still in memory, as JSON."""
        times = (time for time in self.replay.times if self.writer and self.writer.clip_name(time) == name)
        return next(map(self._clip, times), None)

    def _record(self, event: Input, snapshot: Snapshot) -> None:
        inference = self._loop.inference
        if isinstance(event, Swap):
            self.replay.forget()  # its marks name the seats as they were
        elif isinstance(event, Observed) and not snapshot.paused:
            self.replay.see(event, inference.shown, inference.seats.whose)
            if any(map(_is_disputed, snapshot.news)):
                self._keep_clips(self.replay.times[-1:])

    def _keep_clips(self, times: Iterable[float]) -> None:
        for time in times if self.writer else ():
            assert self.writer
            self.writer.keep_clip(time, partial(self._clip, time))

    def _clip(self, time: float) -> bytes | None:
        clip = self.replay.clip(time)
        return clip.model_dump_json().encode() if clip else None

    def next_step(self, time: float) -> None:
        """A war that is skipped is over."""
        if self.lesson:
            self.lesson = self.lesson.next()
            for _ in self._loop.table.latest:
                self._loop.step(Said(time, Undone()))

    def _waved_on(self, snapshot: Snapshot) -> Snapshot:
        """A doubtful flip is simply made again. Each trick is taken back: its cards may be staged next."""
        while snapshot.table.question or snapshot.table.outcome:
            table = snapshot.table
            answer = next((one for one in table.answers if one.kind in ("replay", "keep")), None)
            rules = table.match.rules
            fact = Answered(answer) if answer else Count((rules.dealt,) * rules.players, time=snapshot.time)
            snapshot = self._loop.step(Said(snapshot.time, fact))
        for _ in () if snapshot.table.game.at_war else snapshot.table.latest:
            snapshot = self._loop.step(Said(snapshot.time, Undone()))
        return snapshot


def _is_disputed(news: Told) -> bool:
    return isinstance(news, Question | Doubt) or (isinstance(news, Call) and news.kind == "taken")


def _leaves_a_guess(event: Input) -> bool:
    """Whoever has named the winner has nothing left to guess."""
    if isinstance(event, Said):
        return isinstance(event.fact, Flip) and not event.fact.winners
    return isinstance(event, Observed)
