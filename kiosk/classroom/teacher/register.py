"""The teacher's register: the class, the rules, and every round with its results. It has no I/O or clock."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from random import Random
from typing import Literal

from pydantic import Field, field_validator

from kiosk.classroom.channel import token
from kiosk.classroom.stored import Part, Stored
from kiosk.classroom.teacher import seating
from kiosk.classroom.teacher.games import Game
from kiosk.classroom.teacher.rounds import NOTICE, Round
from kiosk.classroom.wire import Result, Timer, Token
from kiosk.errors import InputError
from referee.rules import Rules

DELETED = "(deleted)"
MOST_ROUNDS = 200


class Pupil(Part):
    name: str
    present: bool = True


class Register(Stored):
    version: Literal[2] = 2  # type: ignore[assignment]
    pupils: list[Pupil] = Field(default_factory=list)
    rules: Rules = Rules(minutes=7)
    rounds: list[Round] = Field(default_factory=list)
    turn: int = 0
    muted: bool = False
    lesson: Token | None = None
    erasure: Token | None = None
    apart: list[tuple[str, str]] = Field(default_factory=list)
    """Pupils who are never to share a table."""
    table_rules: dict[int, Rules] = Field(default_factory=dict)
    """Of the tables that have their own. The minutes are always the class's."""

    @field_validator("version", mode="before")
    @classmethod
    def _migrate(cls, version: object) -> object:
        """Version 2 only added fields, each with a default."""
        return 2 if version == 1 else version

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

    # The class

    def set_class(self, names: Sequence[str], tables: Sequence[int]) -> None:
        """Results of pupils who are no longer listed are kept."""
        absent = {pupil.name for pupil in self.pupils if not pupil.present}
        self.pupils = [Pupil(name=name, present=name not in absent) for name in names]
        self.apart = [pair for pair in self.apart if set(pair) <= set(names)]
        self._mend_seats(tables)

    def mark(self, name: str, present: bool, tables: Sequence[int], now: float = 0.0) -> None:
        """A game that is still being played does not count while one of its pupils is absent."""
        self._pupil(name).present = present
        self._mend_seats(tables)
        if self.round and not self.round.is_over(now):
            absent = {pupil.name for pupil in self.pupils if not pupil.present}
            for game in self.round.games:
                if name in game.pupils and not game.is_finished:
                    game.absent = tuple(pupil for pupil in game.pupils if pupil in absent)

    def rename(self, old: str, new: str) -> None:
        """Their results follow. A table that is playing shows the old name until its game ends."""
        pupil = self._pupil(old)
        others = {other.name for other in self.pupils} | {DELETED}
        others.update(name for played in self.rounds for game in played.games for name in game.pupils)
        if new.casefold() in {other.casefold() for other in others - {old}}:
            raise InputError(
                f"The name {new} is another pupil's, in the list or the results. Add an initial."
            )
        pupil.name = new
        self.apart = [(new if one == old else one, new if two == old else two) for one, two in self.apart]
        for played in self.rounds:
            played.rename(old, new)

    def keep_apart(self, pair: tuple[str, str], on: bool, tables: Sequence[int]) -> None:
        if self._pupil(pair[0]) is self._pupil(pair[1]):
            raise InputError("Choose two different pupils.")
        self.apart = [other for other in self.apart if set(other) != set(pair)] + [pair] * on
        self._mend_seats(tables)

    def delete_pupil(self, name: str, tables: Sequence[int]) -> None:
        """Their opponents' results stand."""
        self._pupil(name)
        self.set_class([pupil.name for pupil in self.pupils if pupil.name != name], tables)
        for played in self.rounds:
            played.waiting = [pupil for pupil in played.waiting if pupil != name]
            played.rename(name, DELETED)

    def delete_class(self) -> None:
        self.pupils, self.rounds, self.apart, self.erasure = [], [], [], token()

    # Rules

    def set_rules(self, rules: Rules) -> None:
        """A round that has begun keeps its own."""
        self.rules = _for_a_round(rules)
        if (seated := self.round) and seated.phase == "ready" and seated.rules != rules:
            plan = seated.plan
            seated.rules, seated.seconds_left, seated.games = rules, _full_time(rules), []
            self._take_seats(plan)

    def set_table_rules(self, table: int, rules: Rules | None) -> None:
        """With none, the table plays by the class's again. A game that has begun keeps its own."""
        self.table_rules.pop(table, None)
        if rules:
            self.table_rules[table] = _for_a_round(replace(rules, minutes=None))
        if self.round:
            self._take_seats(self.round.plan)

    # Seats

    def seat_round(self, tables: Sequence[int], now: float, chance: Random) -> None:
        """Seat the next round, or seat again one that has not begun."""
        if self.round and self.round.phase == "ready":
            self.rounds.pop()
        self._check_between_rounds(now)
        if len(self.present) < 2:
            raise InputError("It takes two pupils to play. Add the class, or mark more of it as here.")
        if not tables:
            raise InputError("No table is connected. See Tables for how to join them.")
        if len(self.rounds) >= MOST_ROUNDS:
            raise InputError(f"The register holds {MOST_ROUNDS} rounds. Export them, then delete the class.")
        plan = seating.seat(self.present, tables, self._past(), chance)
        today = date.fromtimestamp(now)
        self.rounds.append(Round(date=today, rules=self.rules, seconds_left=_full_time(self.rules)))
        self._take_seats(self._separated(plan, self.present))
        self.lesson = None
        self.turn += 1

    def seat_as_before(self, tables: Sequence[int]) -> None:
        """Give the round that has not begun the seats of the one before it."""
        self._round_to_seat()
        if len(self.rounds) < 2:
            raise InputError("There has been no round before this one.")
        self._take_seats(self._mended(self.rounds[-2].plan, tables))

    def swap(self, one: str, other: str) -> None:
        """Either may be waiting."""
        seated = self._round_to_seat()
        self._check_here(one, other)
        self._choose_seats(seating.swapped(seated.plan, one, other))

    def move(self, name: str, table: int) -> None:
        """From the trio to a pair, which becomes the trio."""
        plan = self._round_to_seat().plan
        trio = next((at for at, group in plan.items() if name in group and len(group) > 2), None)
        if trio is None or len(plan.get(table, ())) != 2:
            raise InputError("Only one of a trio can join a pair. Swap two pupils instead.")
        stay = tuple(pupil for pupil in plan[trio] if pupil != name)
        self._choose_seats(plan | {trio: stay, table: (*plan[table], name)})

    def seat_waiting(self, tables: Sequence[int], now: float, chance: Random) -> None:
        """Seat latecomers at the tables that are free. They play for the time that is left."""
        playing = self._round_in_hand(now)
        free = sorted(set(tables) - set(playing.plan))
        if not (plan := seating.seat(playing.waiting, free, self._past(), chance)):
            raise InputError("That takes two waiting pupils and a free table. They go first next round.")
        plan = self._separated(plan, playing.waiting)
        self._check_apart(plan)
        self._take_seats(playing.plan | plan)

    def deal_again(self, table: int, now: float) -> None:
        """The new game takes the old one's place. Whoever waits takes the seat of whoever has gone."""
        playing = self._round_in_hand(now)
        game = next((game for game in playing.games if game.table == table), None)
        if game is None or (game.is_finished and not game.excuse):
            raise InputError(f"Table {table} has no unfinished game in this round.")
        group = tuple(pupil for pupil in game.pupils if pupil in self.present)
        for pupil in playing.waiting:
            if len(group) < 2 and not seating.clashes((*group, pupil), self.apart):
                group += (pupil,)
        playing.deal_again(game)
        if len(group) < 2 and len(playing.games) == 1 and playing.phase != "ready":
            raise InputError("Nobody would be left playing. End the round instead.")
        self._take_seats({at: pupils for at, pupils in (playing.plan | {table: group}).items() if pupils[1:]})

    def remove_table(self, table: int, tables: Sequence[int]) -> None:
        """Before the start, its pupils are seated at the other `tables`."""
        self.table_rules.pop(table, None)
        if (seated := self.round) and seated.phase == "ready":
            self._take_seats(self._mended(seated.plan, sorted({*seated.plan, *tables} - {table})))

    # The clock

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
        self._run(playing, NOTICE if left is None or playing.phase == "paused" else min(left, NOTICE), now)

    def set_lesson(self, on: bool, now: float) -> None:
        """The lesson puts away any game that pupils have started too soon, so each is dealt again."""
        if on:
            self._check_between_rounds(now)
            if self.round and self.round.phase == "ready":
                self.round.games = [game.afresh() for game in self.round.games]
        self.lesson = token() if on else None

    # Results

    def find(self, ticket: str) -> tuple[Round, Game] | None:
        games = ((played, game) for played in reversed(self.rounds) for game in played.games)
        return next((found for found in games if found[1].ticket == ticket), None)

    def game_for(self, table: int, result: Result) -> Game | None:
        """A table can give a result only for a game that was dealt to it."""
        _, game = self.find(result.ticket) or (None, None)
        fits = game and game.table == table and (result.winner or 0) <= len(result.counts) == len(game.pupils)
        return game if fits and result.wars <= result.flips else None

    def begun(self, ticket: str) -> tuple[Round, Game]:
        """A game whose result the teacher may decide."""
        found = self.find(ticket)
        if not found or found[0].phase == "ready":
            raise InputError("That game is no longer in the results. It was dealt again, or deleted.")
        return found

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

    def _round_to_seat(self) -> Round:
        if not self.round or self.round.phase != "ready":
            raise InputError("Seats are changed before a round starts. Seat the next round first.")
        return self.round

    def _check_between_rounds(self, now: float) -> None:
        if self.round and self.round.phase != "ready" and not self.round.is_over(now):
            raise InputError("A round is being played. End it first.")

    def _check_here(self, *names: str) -> None:
        for name in names:
            if not self._pupil(name).present:
                raise InputError(f"{name} is marked absent.")

    def _check_apart(self, plan: seating.Plan) -> None:
        for group in plan.values():
            for one, other in seating.clashes(group, self.apart):
                raise InputError(f"You keep {one} and {other} apart. That can be changed under Class.")

    def _past(self) -> seating.Past:
        begun = [played for played in self.rounds if played.phase != "ready"]
        groups = (game.pupils for played in begun for game in played.games)
        return seating.Past(groups, (pupil for played in begun for pupil in played.waiting), self.apart)

    def _separated(self, plan: seating.Plan, pupils: Sequence[str]) -> seating.Plan:
        return seating.separate(plan, pupils, self.apart)

    def _mended(self, plan: seating.Plan, tables: Sequence[int]) -> seating.Plan:
        queue = self._past().queue(self.present, Random(0))
        return self._separated(seating.mend(plan, queue, tables), queue)

    def _mend_seats(self, tables: Sequence[int]) -> None:
        """Once a round has begun nobody is moved, and a latecomer waits."""
        if seated := self.round:
            plan = seated.plan
            self._take_seats(
                self._mended(plan, sorted({*plan, *tables})) if seated.phase == "ready" else plan
            )

    def _choose_seats(self, plan: seating.Plan) -> None:
        before = self.rounds[-1].plan
        self._check_apart({table: group for table, group in plan.items() if set(group) != set(before[table])})
        self._take_seats(plan)

    def _take_seats(self, plan: seating.Plan) -> None:
        self.rounds[-1].take_seats(plan, self.present, self.table_rules)


def _for_a_round(rules: Rules) -> Rules:
    if rules.kind.for_adults or (rules.players, rules.best_of) != (2, 1):
        raise InputError("A round is one game of War at each table. Choose other rules.")
    return rules


def _full_time(rules: Rules) -> float | None:
    return None if rules.minutes is None else 60.0 * rules.minutes
