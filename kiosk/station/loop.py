"""The table loop: one synchronous `step` that owns the game. Outputs only render its snapshots."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from random import SystemRandom
from typing import Protocol

from kiosk.station.stopwatch import Stopwatch
from kiosk.station.swapping import Sides, after_swap, is_same_seating
from languages import Text
from referee.cards import Card
from referee.games.match import Match
from referee.games.moves import Buzzer, Count, Flip, Surrender
from referee.games.owl import shuffled_deck
from referee.games.showdown import PlayError
from referee.inference.flips import Answers, Flips
from referee.inference.observations import Blind, Blindness, Laid, Observation, Sighted
from referee.inference.scorer import Scorer
from referee.quizzing.posing import as_posed, checks_guesses
from referee.quizzing.warm_up import warm_up_for
from referee.rules import Rules
from referee.rulings import Unfinished
from referee.table.answering import as_meant
from referee.table.facts import (
    Answered,
    Asked,
    Dealt,
    Fact,
    Gathering,
    OwlDealt,
    Revealed,
    Seated,
    Tried,
    WarmingUp,
    WentOn,
)
from referee.table.folding import after
from referee.table.questions import Answer
from referee.table.state import News, Table
from referee.text.phrases import PHRASES
from referee.text.table_talk import Told
from vision.arrays import Array, Picture
from vision.tracking.weights import fitted_scorer

_LAST_LOOK = 0.5  # seconds of frames after the buzzer in which an earlier card may still be confirmed
_NO_LOOK = 3.0  # ... and how long to wait for those frames
_CLEARED = 3.0  # seconds of empty table between the games of a match


@dataclass(frozen=True, slots=True)
class Observed:
    """What the tracker made of the frame captured at `time`."""

    time: float
    observations: Sequence[Observation] = ()
    picture: Picture | None = field(default=None, repr=False)
    lying: Sequence[Laid] = ()
    """Cards that were there before anybody was watching, and are no play."""
    cards: Sequence[Array] | None = field(default=None, repr=False, compare=False)
    """Outlines in `picture`, which are all that a photo shows. None leaves the picture as it is given."""
    warp: Array | None = field(default=None, repr=False, compare=False)
    """Takes the observations' pixels to the picture's."""


@dataclass(frozen=True, slots=True)
class Tick:
    time: float


@dataclass(frozen=True, slots=True)
class Said:
    """A person's word: an answer, an undo, a count. `step` raises `PlayError` if it makes no sense now."""

    time: float
    fact: Fact


@dataclass(frozen=True, slots=True)
class Pause:
    time: float
    paused: bool = True


@dataclass(frozen=True, slots=True)
class SetTimer:
    """A `shared` timer is a whole room's, so it runs on while this table is paused or blind."""

    time: float
    seconds: float
    shared: bool = False


@dataclass(frozen=True, slots=True)
class Swap:
    """Two seats have each other's sides. `sides` is what the person saw, so a repeat cannot swap back."""

    time: float
    seats: tuple[int, int]
    sides: Sides


@dataclass(frozen=True, slots=True)
class Ready:
    """The players are ready for the next game of their match, even if cards are still lying there."""

    time: float


@dataclass(frozen=True, slots=True)
class Stopped:
    """There is no more input: say how things stand, unless the match is decided."""

    time: float


Input = Observed | Tick | Said | Pause | SetTimer | Swap | Ready | Stopped


@dataclass(frozen=True, slots=True)
class Snapshot:
    """The whole state of the table, and what has just happened."""

    time: float
    table: Table
    seconds_left: float | None
    paused: bool
    blind: Blindness | None
    news: tuple[Told, ...]
    buzzer: bool
    """The timer has run out in this very step. The ruling on it may follow a moment later."""
    sides: Sides = ()
    unwatched: bool = False
    """Play may have gone on while the table was paused or blind. The players have yet to be asked."""
    trick_lies_there: bool = False
    """Nobody has picked up the cards of the latest flip."""


Output = Callable[[Snapshot], None]
OwlsDeal = Callable[[Match], tuple[Card, ...]]
"""The Owl's deck for the next game of a match."""


def fair_deal(match: Match) -> tuple[Card, ...]:
    return shuffled_deck(match.rules, SystemRandom())


class Memory(Protocol):
    """Where a game is written down. It holds the table and the timer that a loop starts from."""

    table: Table
    seconds_left: float | None
    resumed: bool

    def note(
        self,
        fact: Fact,
        table: Table,
        news: Sequence[News],
        seconds_left: float | None,
        *,
        seen: bool = False,
    ) -> None:
        """`seen` is for a fact that the camera gave."""

    def keep(
        self,
        now: float,
        seconds_left: float | None,
        paused: bool,
        picture: Picture | None,
        cards: Sequence[Array] | None = None,
    ) -> bool:
        """Whether all that was noted is now safe from a power cut."""


class TableLoop:
    def __init__(
        self,
        rules: Rules,
        outputs: Sequence[Output] = (),
        paused: bool = False,
        journal: Memory | None = None,
        owls_deal: OwlsDeal = fair_deal,
        *,
        starts_late: bool = False,
        scorer: Scorer | None = None,
    ) -> None:
        """It `starts_late` if the players may have been flipping before it could see."""
        self.quizzing = False
        """Whether there is somewhere to give answers, so that a maths flip may wait for them."""
        self._owls_deal = owls_deal
        self._ahead: tuple[Table, Table] | None = None
        self.table = journal.table if journal else Table.start(rules)
        self._stopwatch = Stopwatch(self.table)
        self._outputs = outputs
        self._flips = Flips(scorer or fitted_scorer(), starts_late=starts_late)
        self._paused = paused or bool(journal and journal.resumed)
        self._blind: Blindness | None = None
        self._now: float | None = None
        self._seconds_left = journal.seconds_left if journal else self._full_time()
        self._deadline: float | None = None  # the buzzer has sounded, and the game has not yet been told
        self._shared_timer = False
        self._busy_at = 0.0
        self._next_game: Table | None = None  # dealt only with its first flip, so that the last can be mended
        self._news: list[Told] = []
        self._journal = journal
        self._announced = self.table
        self._withheld: Snapshot | None = None  # what cannot be announced until the journal has it

    def step(self, event: Input) -> Snapshot:
        if isinstance(event, Said | Swap) and self._withheld:
            raise PlayError(PHRASES["blind.journal"])
        if self.table.match.rules.opponent == "owl" and not self.table.owls_deck:
            self._enter(OwlDealt(self._owls_deal(self.table.match)), seen=False)
        if not (self._now is None or self._paused or self._withheld):
            self._stopwatch.run(self.table, max(0.0, event.time - self._now))
        if self.quizzing and (
            asked := warm_up_for(self.table.match.rules, self.table.children, self.table.seed)
        ):
            self._enter(WarmingUp(asked), seen=False)
        if isinstance(event, Said):
            self._hear(event.fact)
        elif isinstance(event, Swap):
            self._swap(event)
        elif isinstance(event, Ready):
            self._await_next_game()
        now, buzzer = self._run_clock(event.time)
        if isinstance(event, Pause):
            self._paused = event.paused
            if not (self._paused or self._withheld):
                self._flips.play_on()
        elif isinstance(event, SetTimer):
            buzzer |= self._set_timer(event, now)
        elif isinstance(event, Observed):
            self._see(event)
        elif isinstance(event, Stopped):
            self._sum_up()
        if self._deadline is not None and now >= self._deadline + _NO_LOOK:
            self._ring()
        if not (self._paused or self.table.quiz or self._is_warming_up):  # they may finish their sums first
            self._ask_about_missed_play(at_once=False)
        news, self._news, flips = tuple(self._news), [], self._flips
        unwatched = bool(self._as_watched().game.due) and flips.unseen.doubts(now)
        snapshot = Snapshot(
            now,
            self.table,
            self._seconds_left,
            self._paused,
            self._blind,
            news,
            buzzer,
            flips.seats.sides,
            unwatched=unwatched,
            trick_lies_there=flips.trick_lies_there,
        )
        snapshot = self._kept(snapshot, event if isinstance(event, Observed) else None)
        for output in self._outputs:
            output(snapshot)
        return snapshot

    @property
    def inference(self) -> Flips:
        """What the camera's flips are worked out by, for whoever shows their evidence."""
        return self._flips

    def stop(self) -> Snapshot:
        return self.step(Stopped(self._now or 0.0))

    @property
    def _is_warming_up(self) -> bool:
        """A game may have been taken up where nobody can answer."""
        return self.quizzing and self.table.warm_up is not None

    def _hear(self, fact: Fact) -> None:
        if isinstance(fact, Seated):  # it is no play, so nothing that waits is disturbed
            next_game = self._next_game and after(self._next_game, fact)[0]
            self._enter(fact, seen=False)
            self._next_game = next_game
        elif isinstance(fact, Tried):
            self._apply(replace(fact, seconds=self._stopwatch.read(self.table, fact.seat)))
        else:
            self._apply(fact)

    def _sum_up(self) -> None:
        self._reveal()
        self._ring()
        if not self.table.standing.over:
            game = self.table.standing.next_game() if self.table.outcome else self.table.game
            self._news.append(Unfinished(game.counts, game.pot))

    def _kept(self, snapshot: Snapshot, seen: Observed | None) -> Snapshot:
        """Only what is stored is announced. The rest waits, and the table is blind meanwhile."""
        waiting, self._withheld = self._withheld, None
        if waiting:
            snapshot = replace(
                snapshot, news=waiting.news + snapshot.news, buzzer=waiting.buzzer or snapshot.buzzer
            )
        journal, (picture, cards) = self._journal, (seen.picture, seen.cards) if seen else (None, None)
        if journal and not journal.keep(snapshot.time, self._seconds_left, self._paused, picture, cards):
            self._withheld = snapshot
            news = () if waiting else (Blind("journal"),)
            return replace(snapshot, table=self._announced, blind="journal", news=news, buzzer=False)
        self._announced = self.table
        if waiting and not self._blind:
            return replace(snapshot, news=(Sighted(), *snapshot.news))
        return snapshot

    def _full_time(self) -> float | None:
        minutes = self.table.match.rules.minutes
        return None if minutes is None else 60.0 * minutes

    @property
    def _needs_no_timer(self) -> bool:
        game = self.table.game
        return game.outcome is not None and (game.rung or not game.rules.deals_again)

    def _run_clock(self, time: float) -> tuple[float, bool]:
        """Frames arrive a little after they were captured, so time may seem to step back."""
        before = time if self._now is None else self._now
        self._now = now = max(before, time)
        # A match's later games are timed from their first card, so that shuffling costs no time.
        shuffling = (
            self.table.match.games
            and not (self.table.game.flips or self.table.quiz)
            and self._flips.begun is None
            and not self.table.match.rules.deals_again
        )
        counting = self.table.question and self.table.question.kind == "count"
        waiting = (
            self._paused or self._blind or self._withheld or shuffling or counting or self._is_warming_up
        )
        stopped = waiting and not self._shared_timer
        if not self._seconds_left or stopped or self._needs_no_timer:
            return now, False
        if now - before < self._seconds_left:
            self._seconds_left -= now - before
            return now, False
        self._deadline, self._seconds_left = before + self._seconds_left, 0.0
        return now, True

    def _set_timer(self, timer: SetTimer, now: float) -> bool:
        """Whether that rings the buzzer. One that has rung stays rung."""
        if self._seconds_left == 0 or self._needs_no_timer:
            return False
        self._seconds_left, self._shared_timer = timer.seconds, timer.shared
        self._deadline = None if timer.seconds else now
        return not timer.seconds

    def _swap(self, swap: Swap) -> None:
        self._reveal()
        self._ask_about_missed_play(at_once=True)
        fact = after_swap(self.table, *swap.seats, swap.time)
        if not is_same_seating(swap.sides, self._flips.seats.sides):
            raise PlayError(Text("The seats have changed since then. Look at them again."))
        self._flips.swap(self.table.game.rules, *swap.seats)
        if fact:
            self._apply(fact)

    def _see(self, seen: Observed) -> None:
        for observation in seen.observations:
            if isinstance(observation, Blind) or (isinstance(observation, Sighted) and self._blind):
                self._blind = observation.why if isinstance(observation, Blind) else None
                self._news.append(observation)
        playing = not (self._paused or self._withheld)
        self._flips.observe(self._as_watched(), seen.time, seen.observations, playing, seen.lying)
        if not playing or self._blind:
            return
        if self._deadline is not None and seen.time >= self._deadline + _LAST_LOOK * (
            self._flips.begun is None
        ):
            self._ring()
        while fact := self._flips.next_fact(self._as_watched(), seen.time, self._answers()):
            self._apply(fact, seen=True)
        if not (self.table.outcome and self._flips.table_is_clear):
            self._busy_at = seen.time
        elif seen.time - self._busy_at >= _CLEARED and not self.table.standing.over:
            self._await_next_game()

    def _as_watched(self) -> Table:
        """The table that the next cards will land on. Children may play on without answering."""
        if not self.table.quiz:
            return self._next_game or self.table
        if not self._ahead or self._ahead[0] is not self.table:
            self._ahead = self.table, after(self.table, Revealed(disputed=True))[0]
        return self._ahead[1]

    def _answers(self) -> Answers:
        can_check = self.quizzing and checks_guesses(self._as_watched())
        return "awaited" if self.table.quiz else "help" if can_check else "none"

    def _reveal(self) -> None:
        if quiz := self.table.quiz:
            self._apply(Revealed())
            if quiz.doubt and quiz.is_borne_out:
                self._apply(Answered(Answer("cards", quiz.flip.cards)), seen=True)

    def _await_next_game(self) -> None:
        if not self._next_game:
            self._next_game, _ = after(self.table, Dealt())
            if self.table.owls_deck:
                self._next_game, _ = after(self._next_game, OwlDealt(self._owls_deal(self._next_game.match)))
            self._flips.note(self.table, Dealt(), self._next_game)

    def _ring(self) -> None:
        if self._deadline is not None:
            begun, deadline, self._deadline = self._flips.begun, self._deadline, None
            self._apply(Buzzer(in_hand=begun is not None and begun <= deadline, time=deadline))

    def _ask_about_missed_play(self, *, at_once: bool) -> None:
        if asked := self._flips.about_missed_play(self._as_watched(), self._now or 0.0, at_once=at_once):
            self._take(asked, seen=True)

    def _apply(self, fact: Fact, *, seen: bool = False) -> None:
        if isinstance(fact, Count) and self.table.game.rules.won_cards == "aside":
            unruled = self.table.question or self._flips.unseen.doubts(self._now or 0.0)
            fact = replace(fact, skips_flips=fact.skips_flips or bool(unruled))
        if isinstance(fact, Answered):
            fact = Answered(as_meant(self.table, fact.answer))
        if isinstance(fact, Flip | Asked | Buzzer | Surrender):  # each builds on the counts
            self._ask_about_missed_play(at_once=True)
        self._take(fact, seen=seen)

    def _take(self, fact: Fact, *, seen: bool) -> None:
        if (dealt := self._next_game) and (seen or isinstance(fact, Flip)):
            self._enter(Dealt(), seen=False)
            if dealt.owls_deck:
                self._enter(OwlDealt(dealt.owls_deck), seen=False)
        if not (
            isinstance(fact, Tried | WentOn | Revealed | Buzzer) or (seen and isinstance(fact, Gathering))
        ):
            self._reveal()
        is_tapped = isinstance(fact, Flip) and not seen
        before, fact = self.table, as_posed(self.table, fact) if self.quizzing else fact
        self._enter(fact, seen=seen)
        if is_tapped:
            self._flips.give_way()
        self._flips.note(before, fact, self.table)
        if self.table.quiz and not self.table.quiz.waiting:
            self._reveal()

    def _enter(self, fact: Fact, *, seen: bool) -> None:
        self.table, news = after(self.table, fact)
        self._next_game = None
        self._news += news
        if isinstance(fact, Dealt) and not self.table.match.rules.deals_again:
            self._seconds_left, self._deadline = self._full_time(), None
        if self._journal:
            self._journal.note(fact, self.table, news, self._seconds_left, seen=seen)
