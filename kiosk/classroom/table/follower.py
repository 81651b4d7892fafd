"""Keeps one station in step with the teacher's orders, and says how things stand."""

from dataclasses import replace

from kiosk.classroom.table.answering import progress_of
from kiosk.classroom.table.disputes import Case, case_of
from kiosk.classroom.table.erasing import Eraser
from kiosk.classroom.table.membership import classroom_folder
from kiosk.classroom.table.outbox import Outbox
from kiosk.classroom.table.position import position_of, take_up
from kiosk.classroom.table.round_timer import RoundTimer
from kiosk.classroom.table.top_it import plays_top_it, remember_top_it
from kiosk.classroom.wire import MOST_BYTES, SILENCE, Activity, Deal, Orders, Report, Timer, Verdict
from kiosk.errors import InputError
from kiosk.station import Agree, Attend, Command, Learn, Leave, SetTimer, Start, State, Station, Supervise
from languages import Text, why
from languages.catalogue import codes
from referee.quizzing.levels import Child
from referee.table.facts import Revealed, Seated
from referee.text.phrases import PHRASES

_ROOM = MOST_BYTES * 2 // 3  # a photo grows by a third on the wire
_LARGEST_PHOTO = 170_000  # bytes
_GRACE = 60.0  # seconds after the buzzer, for the sums in hand


class Follower:
    """With no word from the teacher it only sounds the buzzer, and the table is the players' own again."""

    def __init__(self, station: Station) -> None:
        self._station, self._folder = station, classroom_folder(station.folder)
        self._outbox = Outbox(self._folder, station.journal)
        self._eraser = Eraser(station, self._outbox, self._put_away)
        self._timer = RoundTimer()
        self._orders: Orders | None = None
        self._heard_at = float("-inf")
        self._offered: tuple[str, int] | None = None  # a ticket, and the sitting that was agreed for it
        self._started: tuple[str, int] | None = None  # a ticket, and the timer's turn that last set it going
        self._lesson: str | None = None
        self._verdict: Verdict | None = None
        self._refusal: Text | None = None
        self._rung: tuple[int, float] | None = None  # a sitting, and when its buzzer went
        self._is_overdue = False
        if plays_top_it(self._folder):
            station.do(Attend(None, top_it=True))

    @property
    def rings_at(self) -> float | None:
        return self._timer.rings_at

    def hears_the_teacher(self, now: float) -> bool:
        return now - self._heard_at < SILENCE

    def hear(self, orders: Orders, now: float) -> None:
        self._orders, self._heard_at = orders, now
        self._timer.hear(orders.timer, now)
        self._outbox.note_kept(orders.kept)

    def dismiss(self) -> None:
        self._orders, self._timer = None, RoundTimer()
        self._attend(Attend(None))

    def keep_in_step(self, now: float) -> None:
        """An `InputError`, such as a full disk, leaves the rest for the next call."""
        try:
            self._adopt()
            self._wind_up(now)
            if orders := self._orders:
                self._keep_time(orders, now)
                if self.hears_the_teacher(now):
                    self._obey(orders, now)
                    return
            self._supervise(None)
        finally:
            self._outbox.save()

    def report(self) -> Report:
        """Nothing is told of a game that the teacher did not deal."""
        state = self._station.state
        ticket, case = self._ticket(state), self._case(state)
        table = state.snapshot.table if ticket and state.snapshot else None
        changes = self._outbox.changes(state.game) if ticket and state.game else ()
        blind = state.snapshot.blind if state.snapshot else state.sight
        refused = case and self._verdict and self._verdict.matter == case.matter.name
        results = self._outbox.owed(state, overdue=self._is_overdue)
        beside_the_photo = (*results, *changes, *([case.matter] if case else []))
        room = min(_LARGEST_PHOTO, _ROOM - sum(len(part.model_dump_json()) for part in beside_the_photo))
        return Report(
            activity=_activity(state, ours=ticket is not None),
            ticket=ticket,
            counts=table.game.counts if table else (),
            flips=table.game.flips if table else 0,
            position=position_of(table) if table else None,
            changes=changes,
            lesson_step=state.lesson.place + 1 if state.lesson else 0,
            by_taps=state.by_taps,
            blind=PHRASES.get(f"blind.{blind}"),
            matter=case.matter if case else None,
            photo=self._photo(case, room) if case else None,
            refusal=self._refusal if refused else None,
            results=results,
            progress=progress_of(state) if ticket else (),
            deleted=self._eraser.done,
            cannot_delete=self._eraser.trouble,
        )

    def _ticket(self, state: State) -> str | None:
        if self._offered and self._offered[1] == state.sitting and state.agreed:
            return self._offered[0]
        return self._outbox.ticket_of(state.game)

    def _case(self, state: State) -> Case | None:
        return case_of(state) if self._ticket(state) else None

    def _photo(self, case: Case, room: int) -> bytes | None:
        if case.photo_time is None or (self._orders and self._orders.has_photo_of == case.matter.name):
            return None
        photo = self._station.photo(case.photo_time)
        return photo if photo and len(photo) <= room else None

    def _adopt(self) -> None:
        """The game that was dealt is the classroom's, whoever pressed Start."""
        with self._station.standing_still() as state:
            if not (state.game and (ticket := self._ticket(state))) or self._outbox.has_played(ticket):
                return
            deal = self._orders and self._orders.deal
            opening = deal.opening if deal and deal.ticket == ticket else None
            if opening:
                take_up(self._station, opening)
            self._outbox.begin(ticket, state.game, opened=opening is not None)

    def _wind_up(self, now: float) -> None:
        """Pupils may leave a maths game in mid-flip at the buzzer. What they have answered still counts."""
        with self._station.standing_still() as state:
            table, self._is_overdue = state.table, False
            if not (table and table.match.rules.kind.is_maths and self._ticket(state)) or state.over:
                return
            if state.snapshot and state.snapshot.seconds_left == 0:
                if not self._rung or self._rung[0] != state.sitting:
                    self._rung = state.sitting, now
                self._is_overdue = now - self._rung[1] >= _GRACE
            if self._is_overdue and table.quiz and table.quiz.given and not state.argument:
                self._rung = state.sitting, now  # a war may follow, and gets as long
                self._station.do(Revealed())

    def _order(self, command: Command) -> State:
        """For any command of the teacher's that may change a game."""
        with self._station.standing_still() as state, self._outbox.as_the_teacher(state.game):
            return self._station.do(command)

    def _put_away(self) -> None:
        self._order(Leave())

    def _obey(self, orders: Orders, now: float) -> None:
        station = self._station
        self._eraser.obey(orders, self._ticket(station.state))
        erasure = self._eraser.latest or orders.erasure
        self._attend(Attend(orders.table, orders.muted, erasure, top_it=orders.top_it))
        if orders.lesson != self._lesson:
            self._change_lesson(orders.lesson)
        if orders.lesson:
            return
        ticket = self._ticket(station.state)
        if ticket and ticket != (orders.deal and orders.deal.ticket):
            self._put_away()
        if orders.deal:
            self._sit_down(orders.deal, orders.timer)
        self._supervise(orders)
        if orders.verdict and orders.verdict != self._verdict:
            self._carry_out(orders.verdict)
        if orders.deal and self._ticket(station.state) == orders.deal.ticket:
            self._play(orders.deal, orders.timer)
            self._keep_time(orders, now)

    def _attend(self, wanted: Attend) -> None:
        state = self._station.state
        if wanted != Attend(state.table_number, state.muted, state.erasure, top_it=state.top_it):
            remember_top_it(self._folder, wanted.top_it)
            self._station.do(wanted)

    def _change_lesson(self, lesson: str | None) -> None:
        if lesson or self._station.state.stage == "lesson":
            self._put_away()
        if lesson:
            self._station.do(Learn())
        self._lesson = lesson

    def _sit_down(self, deal: Deal, timer: Timer) -> None:
        station = self._station
        if self._ticket(station.state) != deal.ticket:
            if self._outbox.has_played(deal.ticket) or timer.seconds_left == 0:
                return
            self._put_away()
            self._offered = deal.ticket, station.do(Agree(deal.rules, deal.names, children_in(deal))).sitting
            return
        with station.standing_still() as state:
            seated, children = state.agreed.children if state.agreed else (), children_in(deal)
            if seated != children and [one.id for one in seated] == [one.id for one in children]:
                station.do(Seated(children))

    def _supervise(self, orders: Orders | None) -> None:
        """Pause all stops the pupils' own games too. With no `orders`, the table is theirs."""
        with self._station.standing_still() as state:
            wanted = Supervise()
            if orders and state.stage in ("agreed", "game"):
                phase = orders.timer.phase
                dealt = orders.deal is not None and self._ticket(state) == orders.deal.ticket
                is_held = phase == "paused" or (dealt and not state.over)
                wanted = Supervise(dealt, phase if phase != "running" and is_held else None)
            if wanted != state.teacher:
                self._station.do(wanted)

    def _play(self, deal: Deal, timer: Timer) -> None:
        state = self._station.state
        if timer.phase == "running" and self._started != (deal.ticket, timer.turn):
            # Starting would wave away an argument or cards to be moved, or vouch for a camera that has moved.
            if not (state.in_play or state.argument or state.considering or state.remedy or state.moved):
                with self._station.standing_still():  # so that no flip comes before the opening counts
                    self._station.do(Start())
                    self._adopt()
            self._started = deal.ticket, timer.turn

    def _keep_time(self, orders: Orders, now: float) -> None:
        state = self._station.state
        if state.stage != "game" or not orders.deal or self._ticket(state) != orders.deal.ticket:
            return
        if (rings_at := self._timer.rings_at) is not None:
            self._station.do(SetTimer(max(0.0, rings_at - now), shared=True))
        elif orders.timer.seconds_left is not None and self.hears_the_teacher(now):
            self._station.do(SetTimer(orders.timer.seconds_left))

    def _carry_out(self, verdict: Verdict) -> None:
        self._verdict, self._refusal = verdict, None
        if (case := self._case(self._station.state)) and (command := case.command_for(verdict)):
            try:
                state = self._order(command)
                if case.matter.kind == "argument" and state.argument and not (state.remedy or state.moved):
                    self._station.do(Start())  # it is settled, and no cards are to be moved
            except InputError as error:
                self._refusal = why(error)


def children_in(deal: Deal) -> tuple[Child, ...]:
    """A game that was moved has had its warm-up. The teacher may have a language that this table lacks."""
    return tuple(
        replace(
            child,
            language=child.language if child.language in codes() else None,
            warm_up=() if deal.opening else child.warm_up,
        )
        for child in deal.children
    )


def _activity(state: State, *, ours: bool) -> Activity:
    if state.stage == "lesson":
        return "lesson"
    if not ours:
        return "own-game" if state.stage == "game" and not state.over else "idle"
    if state.snapshot is None:
        return "ready"
    game = state.snapshot.table.game
    if state.over:
        return "over"
    if state.snapshot.paused:
        return "paused"
    if game.rung or state.snapshot.seconds_left == 0:
        return "finishing"
    return "war" if game.at_war else "playing"
