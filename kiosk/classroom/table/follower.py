"""Keeps one station in step with the teacher's orders, and says how things stand."""

from kiosk.classroom.table.answering import progress_of
from kiosk.classroom.table.disputes import Case, case_of
from kiosk.classroom.table.membership import classroom_folder
from kiosk.classroom.table.outbox import Outbox
from kiosk.classroom.table.round_timer import RoundTimer
from kiosk.classroom.wire import EDITION, MOST_BYTES, SILENCE, Activity, Deal, Orders, Report, Timer, Verdict
from kiosk.errors import InputError
from kiosk.station import Agree, Attend, Learn, Leave, SetTimer, Start, State, Station, Supervise
from referee.text.english import ENGLISH

_LARGEST_PHOTO = MOST_BYTES * 2 // 3  # it grows by a third on the wire


class Follower:
    """With no word from the teacher it only sounds the buzzer, and the table is the players' own again."""

    def __init__(self, station: Station) -> None:
        self._station = station
        self._outbox = Outbox(classroom_folder(station.folder), station.journal)
        self._timer = RoundTimer()
        self._orders: Orders | None = None
        self._heard_at = float("-inf")
        self._offered: tuple[str, int] | None = None  # a ticket, and the sitting that was agreed for it
        self._started: tuple[str, int] | None = None  # a ticket, and the timer's turn that last set it going
        self._lesson: str | None = None
        self._verdict: Verdict | None = None
        self._refusal: str | None = None

    @property
    def rings_at(self) -> float | None:
        return self._timer.rings_at

    def hear(self, orders: Orders, now: float) -> None:
        self._orders, self._heard_at = orders, now
        self._timer.hear(orders.timer, now)
        self._outbox.note_kept(orders.kept)

    def dismiss(self) -> None:
        self._orders, self._timer = None, RoundTimer()
        self._station.do(Attend(None))

    def keep_in_step(self, now: float) -> None:
        """An `InputError`, such as a full disk, leaves the rest for the next call."""
        try:
            self._adopt()
            if orders := self._orders:
                self._keep_time(orders, now)
                if now - self._heard_at < SILENCE:
                    self._obey(orders, now)
                    return
            self._supervise(None)
        finally:
            self._outbox.save()

    def report(self, edition: int = EDITION) -> Report:
        """Nothing is told of a game that the teacher did not deal, or that `edition` has no keys for."""
        state = self._station.state
        ticket, case = self._ticket(state), self._case(state)
        game = state.snapshot.table.game if ticket and state.snapshot else None
        blind = state.snapshot.blind if state.snapshot else state.sight
        refused = case and self._verdict and self._verdict.matter == case.matter.name
        results = tuple(result for result in self._outbox.owed(state) if edition > 1 or not result.answers)
        room = _LARGEST_PHOTO - sum(len(result.model_dump_json()) for result in results if result.answers)
        return Report(
            activity=_activity(state, ours=ticket is not None),
            ticket=ticket,
            counts=game.counts if game else (),
            flips=game.flips if game else 0,
            lesson_step=state.lesson.place + 1 if state.lesson else 0,
            blind=ENGLISH.get(f"blind.{blind}"),
            matter=case.matter if case else None,
            photo=self._photo(case, room) if case else None,
            refusal=self._refusal if refused else None,
            results=results,
            progress=progress_of(state) if ticket and edition > 1 else (),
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
        state = self._station.state
        if state.game and (ticket := self._ticket(state)) and not self._outbox.has_played(ticket):
            self._outbox.begin(ticket, state.game)

    def _obey(self, orders: Orders, now: float) -> None:
        station = self._station
        if orders.erasure and orders.erasure != self._outbox.erasure:
            self._erase(orders.erasure)
        self._forget(orders.forget)
        state = station.state
        if (state.table_number, state.muted, state.erasure) != (orders.table, orders.muted, orders.erasure):
            station.do(Attend(orders.table, orders.muted, orders.erasure))
        if orders.lesson != self._lesson:
            self._change_lesson(orders.lesson)
        if orders.lesson:
            return
        ticket = self._ticket(station.state)
        if ticket and ticket != (orders.deal and orders.deal.ticket) and not station.state.over:
            station.do(Leave())
        if orders.deal:
            self._sit_down(orders.deal, orders.timer)
        self._supervise(orders)
        if orders.verdict and orders.verdict != self._verdict:
            self._carry_out(orders.verdict)
        if orders.deal and self._ticket(station.state) == orders.deal.ticket:
            self._play(orders.deal, orders.timer)
            self._keep_time(orders, now)

    def _erase(self, erasure: str) -> None:
        state = self._station.state
        pupils = {game.names for game in self._outbox.of_the_class()}
        if self._ticket(state) or (state.agreed and state.agreed.names in pupils):
            self._station.do(Leave())
        self._outbox.erase(erasure)

    def _forget(self, tickets: tuple[str, ...]) -> None:
        """A game in play is played out first, so that the other pupil keeps their result."""
        state = self._station.state
        if state.over and self._ticket(state) in tickets and not self._outbox.owed(state):
            self._station.do(Leave())
        self._outbox.forget(tickets)

    def _change_lesson(self, lesson: str | None) -> None:
        if lesson or self._station.state.stage == "lesson":
            self._station.do(Leave())
        if lesson:
            self._station.do(Learn())
        self._lesson = lesson

    def _sit_down(self, deal: Deal, timer: Timer) -> None:
        station = self._station
        if self._ticket(station.state) != deal.ticket:
            if self._outbox.has_played(deal.ticket) or timer.seconds_left == 0:
                return
            station.do(Leave())
            self._offered = deal.ticket, station.do(Agree(deal.rules, deal.names)).sitting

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
                self._station.do(Start())
                self._adopt()
            self._started = deal.ticket, timer.turn

    def _keep_time(self, orders: Orders, now: float) -> None:
        state = self._station.state
        if state.stage != "game" or not orders.deal or self._ticket(state) != orders.deal.ticket:
            return
        if (rings_at := self._timer.rings_at) is not None:
            self._station.do(SetTimer(max(0.0, rings_at - now), shared=True))
        elif orders.timer.seconds_left is not None and now - self._heard_at < SILENCE:
            self._station.do(SetTimer(orders.timer.seconds_left))

    def _carry_out(self, verdict: Verdict) -> None:
        self._verdict, self._refusal = verdict, None
        if (case := self._case(self._station.state)) and (command := case.command_for(verdict)):
            try:
                state = self._station.do(command)
                if case.matter.kind == "argument" and state.argument and not (state.remedy or state.moved):
                    self._station.do(Start())  # it is settled, and no cards are to be moved
            except InputError as error:
                self._refusal = str(error)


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
