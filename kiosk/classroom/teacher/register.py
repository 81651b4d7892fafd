"""The teacher's register: the class, the rules, and every round with its results. It has no I/O or clock."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from random import Random

from pydantic import Field

from kiosk.classroom.channel import token
from kiosk.classroom.stored import Part, Stored
from kiosk.classroom.teacher import seating
from kiosk.classroom.wire import Deal, Phase, Result, Timer, Token
from kiosk.errors import InputError
from referee.rules import Rules

DELETED = "(deleted)"
MOST_ROUNDS = 200
_NOTICE = 1.5  # seconds from End to the buzzers: time for every table to hear of it, so that none is late


class Pupil(Part):
    name: str
    present: bool = True


class Game(Part):
    ticket: Token
    table: int
    pupils: seating.Group
    result: Result | None = None


class Round(Part):
    date: date
    rules: Rules
    games: list[Game] = Field(default_factory=list)
    waiting: list[str] = Field(default_factory=list)
    phase: Phase = "ready"
    seconds_left: float | None = None
    """While the clock stands still."""
    ends_at: float | None = None
    """While it runs: a date in seconds, so that the round goes on through a restart."""

    def left(self, now: float) -> float | None:
        return self.seconds_left if self.ends_at is None else max(0.0, self.ends_at - now)

    def is_over(self, now: float) -> bool:
        finished = all(game.result and game.result.finished for game in self.games)
        return self.phase != "ready" and (self.left(now) == 0 or finished)

    def deal(self, game: Game) -> Deal:
        rules = self.rules
        if len(game.pupils) > 2:  # these two settings have no meaning for three
            out_of_cards = "lose" if rules.out_of_cards == "draw" else rules.out_of_cards
            order = "high" if rules.order == "lowest-beats-ace" else rules.order
            rules = replace(rules, players=3, out_of_cards=out_of_cards, order=order)
        return Deal(ticket=game.ticket, names=game.pupils, rules=rules)


class Register(Stored):
    pupils: list[Pupil] = Field(default_factory=list)
    rules: Rules = Rules(minutes=7)
    rounds: list[Round] = Field(default_factory=list)
    turn: int = 0
    muted: bool = False
    lesson: Token | None = None
    erasure: Token | None = None

    @property
    def round(self) -> Round | None:
        return self.rounds[-1] if self.rounds else None

    @property
    def present(self) -> list[str]:
        return [pupil.name for pupil in self.pupils if pupil.present]

    def timer(self, now: float) -> Timer:
        if not self.round:
            return Timer(turn=self.turn)
        return Timer(phase=self.round.phase, seconds_left=self.round.left(now), turn=self.turn)

    def set_class(self, names: Sequence[str], tables: Sequence[int]) -> None:
        """Results of pupils who are no longer listed are kept."""
        absent = {pupil.name for pupil in self.pupils if not pupil.present}
        self.pupils = [Pupil(name=name, present=name not in absent) for name in names]
        self._mend_seats(tables)

    def mark(self, name: str, present: bool, tables: Sequence[int]) -> None:
        self._pupil(name).present = present
        self._mend_seats(tables)

    def delete_pupil(self, name: str, tables: Sequence[int]) -> None:
        """Their opponents' results stand."""
        self.pupils.remove(self._pupil(name))
        self._mend_seats(tables)
        for played in self.rounds:
            played.waiting = [pupil for pupil in played.waiting if pupil != name]
            for game in played.games:
                game.pupils = tuple(DELETED if pupil == name else pupil for pupil in game.pupils)

    def delete_class(self) -> None:
        self.pupils, self.rounds, self.erasure = [], [], token()

    def set_rules(self, rules: Rules) -> None:
        """A round that has begun keeps its own."""
        if (rules.game, rules.players, rules.best_of) != ("war", 2, 1):
            raise InputError("A round is one game of War at each table. Choose other rules.")
        self.rules = rules
        if (seated := self.round) and seated.phase == "ready" and seated.rules != rules:
            seated.rules, seated.seconds_left = rules, _full_time(rules)
            for game in seated.games:
                game.ticket, game.result = token(), None

    def seat_round(self, tables: Sequence[int], now: float, chance: Random) -> None:
        """Seat the next round, or seat again one that has not begun."""
        if self.round and self.round.phase == "ready":
            self.rounds.pop()
        self._check_between_rounds(now)
        if len(self.present) < 2:
            raise InputError("It takes two pupils to play. Add the class, or mark more of it as here.")
        if not tables:
            raise InputError("No table is connected. Join the tables, and run `wartable play` on each.")
        if len(self.rounds) >= MOST_ROUNDS:
            raise InputError(f"The register holds {MOST_ROUNDS} rounds. Export them, then delete the class.")
        plan = seating.seat(self.present, tables, self._past(), chance)
        today = date.fromtimestamp(now)
        self.rounds.append(Round(date=today, rules=self.rules, seconds_left=_full_time(self.rules)))
        self._take_seats(plan)
        self.lesson = None
        self.turn += 1

    def seat_waiting(self, tables: Sequence[int], now: float, chance: Random) -> None:
        """Seat latecomers at the tables that are free. They play for the time that is left."""
        playing = self._round_in_hand(now)
        free = sorted(set(tables) - {game.table for game in playing.games})
        if not (plan := seating.seat(playing.waiting, free, self._past(), chance)):
            raise InputError("That takes two waiting pupils and a free table. They go first next round.")
        self._take_seats({game.table: game.pupils for game in playing.games} | plan)

    def deal_again(self, table: int, now: float) -> None:
        """For a game that was abandoned. The new one takes its place."""
        game = next((game for game in self._round_in_hand(now).games if game.table == table), None)
        if game is None or (game.result and game.result.finished):
            raise InputError(f"Table {table} has no unfinished game in this round.")
        game.ticket, game.result = token(), None

    def start(self, now: float) -> None:
        playing = self.round
        if not (playing and playing.games):
            raise InputError("Nobody is seated. Seat a round first.")
        if playing.phase != "running":
            self._run(playing, playing.seconds_left, now)

    def pause(self, now: float) -> None:
        playing = self._round_in_hand(now)
        if playing.phase == "running":
            playing.phase, playing.seconds_left, playing.ends_at = "paused", playing.left(now), None
            self.turn += 1

    def end(self, now: float) -> None:
        playing = self._round_in_hand(now)
        if playing.phase == "ready":
            raise InputError("This round has not begun.")
        left = playing.left(now)
        self._run(playing, _NOTICE if left is None or playing.phase == "paused" else min(left, _NOTICE), now)

    def set_lesson(self, on: bool, now: float) -> None:
        if on:
            self._check_between_rounds(now)
        self.lesson = token() if on else None

    def game_for(self, table: int, result: Result) -> Game | None:
        """A table can give a result only for a game that was dealt to it."""
        games = (game for played in reversed(self.rounds) for game in played.games)
        game = next((game for game in games if (game.ticket, game.table) == (result.ticket, table)), None)
        fits = game and (result.winner or 0) <= len(result.counts) == len(game.pupils)
        return game if fits and result.wars <= result.flips else None

    def _run(self, playing: Round, seconds: float | None, now: float) -> None:
        playing.phase, playing.seconds_left = "running", None
        playing.ends_at = None if seconds is None else now + seconds
        self.lesson = None
        self.turn += 1

    def _pupil(self, name: str) -> Pupil:
        for pupil in self.pupils:
            if pupil.name == name:
                return pupil
        raise InputError("That pupil is no longer on the class list.")

    def _round_in_hand(self, now: float) -> Round:
        if not self.round or self.round.is_over(now):
            raise InputError("No round is being played.")
        return self.round

    def _check_between_rounds(self, now: float) -> None:
        if self.round and self.round.phase != "ready" and not self.round.is_over(now):
            raise InputError("A round is being played. End it first.")

    def _past(self) -> seating.Past:
        begun = [played for played in self.rounds if played.phase != "ready"]
        groups = (game.pupils for played in begun for game in played.games)
        return seating.Past(groups, (pupil for played in begun for pupil in played.waiting))

    def _mend_seats(self, tables: Sequence[int]) -> None:
        """Once a round has begun nobody is moved, and a latecomer waits."""
        if seated := self.round:
            plan = {game.table: game.pupils for game in seated.games}
            if seated.phase == "ready":
                plan = seating.mend(
                    plan, self._past().queue(self.present, Random(0)), sorted({*plan, *tables})
                )
            self._take_seats(plan)

    def _take_seats(self, plan: seating.Plan) -> None:
        seated = self.rounds[-1]
        unchanged = {game.table: game for game in seated.games if plan.get(game.table) == game.pupils}
        seated.games = [
            unchanged.get(table) or Game(ticket=token(), table=table, pupils=pupils)
            for table, pupils in sorted(plan.items())
        ]
        playing = {pupil for pupils in plan.values() for pupil in pupils}
        seated.waiting = [pupil for pupil in self.present if pupil not in playing]


def _full_time(rules: Rules) -> float | None:
    return None if rules.minutes is None else 60.0 * rules.minutes
