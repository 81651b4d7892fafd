"""Every change to the register's seats. `seating` works out the plans."""

from collections.abc import Collection, Sequence
from datetime import date
from random import Random

from kiosk.classroom.teacher import seating
from kiosk.classroom.teacher.entries import Entries
from kiosk.classroom.teacher.games import DELETED, Game
from kiosk.classroom.teacher.rounds import Round, full_time
from kiosk.classroom.wire import Position, Report
from kiosk.errors import InputError
from languages import Text, plural
from referee.rulings import Counts

MOST_ROUNDS = 600
"""Of one class: three on every day of a school year."""


class SeatChanges(Entries):
    def seat_round(self, tables: Sequence[int], now: float, chance: Random) -> None:
        """Seat the next round, or seat again one that has not begun."""
        if self.round and self.round.phase == "ready":
            self.rounds.pop()
        self.check_between_rounds(now)
        if len(self.present) < 2:
            raise InputError(Text("It takes two pupils to play. Add the class, or mark more of it as here."))
        if not tables:
            raise InputError(Text("No table is connected. See Tables for how to join them."))
        if len(self.rounds) >= MOST_ROUNDS:
            raise InputError(
                plural(
                    "The register holds {n} round. Export it, then delete the class.",
                    "The register holds {n} rounds. Export them, then delete the class.",
                    n=MOST_ROUNDS,
                )
            )
        plan = seating.seat(self.present, tables, self._past(), chance)
        today = date.fromtimestamp(now)
        self.rounds.append(Round(date=today, rules=self.rules, seconds_left=full_time(self.rules)))
        self._take_seats(self._separated(plan, self.present))
        self.lesson = None
        self.turn += 1

    def seat_as_before(self, tables: Sequence[int]) -> None:
        """Give the round that has not begun the seats of the one before it."""
        self._round_to_seat()
        if len(self.rounds) < 2:
            raise InputError(Text("There has been no round before this one."))
        self._take_seats(self._mended(self.rounds[-2].plan, tables))

    def swap(self, one: str, other: str) -> None:
        """Either may be waiting."""
        seated = self._round_to_seat()
        self._choose_seats(seating.swapped(seated.plan, self._here(one), self._here(other)))

    def move(self, who: str, table: int) -> None:
        """From the trio to a pair, which becomes the trio."""
        plan, mover = self._round_to_seat().plan, self._listed(who).id
        trio = next((at for at, group in plan.items() if mover in group and len(group) > 2), None)
        if trio is None or len(plan.get(table, ())) != 2:
            raise InputError(Text("Only one of a trio can join a pair. Swap two pupils instead."))
        stay = tuple(pupil for pupil in plan[trio] if pupil != mover)
        self._choose_seats(plan | {trio: stay, table: (*plan[table], mover)})

    def seat_waiting(self, tables: Sequence[int], now: float, chance: Random) -> None:
        """Seat latecomers at the tables that are free. They play for the time that is left."""
        playing = self._round_in_hand(now)
        free = sorted(set(tables) - set(playing.plan))
        if not (plan := seating.seat(playing.waiting, free, self._past(), chance)):
            raise InputError(
                Text("That takes two waiting pupils and a free table. They go first next round.")
            )
        plan = self._separated(plan, playing.waiting)
        self._check_apart(plan)
        self._take_seats(playing.plan | plan)

    def deal_again(self, table: int, now: float) -> None:
        """The new game takes the old one's place. Whoever waits takes the seat of whoever has gone."""
        playing = self._round_in_hand(now)
        game = self.game_in_hand(table, now)
        group = tuple(pupil for pupil in game.pupils if pupil in self.present)
        for pupil in playing.waiting:
            if len(group) < 2 and not seating.clashes((*group, pupil), self.apart):
                group += (pupil,)
        playing.deal_again(game)
        if len(group) < 2 and len(playing.games) == 1 and playing.phase != "ready":
            raise InputError(Text("Nobody would be left playing. End the round instead."))
        self._take_seats({at: pupils for at, pupils in (playing.plan | {table: group}).items() if pupils[1:]})

    def move_game(self, table: int, to: int, heard: Report, counts: Counts, now: float) -> None:
        """To a free table. With no `counts`, it keeps the score that was last `heard` from its own."""
        playing, game = self._round_in_hand(now), self.game_in_hand(table, now)
        if to in playing.plan:
            raise InputError(Text("Table {table} has pupils of its own. Choose a free table.", table=to))
        if DELETED in game.pupils:
            raise InputError(Text("One of that game's pupils has been deleted. Deal again instead."))
        if table in self.table_rules:  # they were chosen for the pupils
            self.table_rules[to] = self.table_rules.pop(table)
        if playing.phase == "ready":
            self._take_seats({to if at == table else at: group for at, group in playing.plan.items()})
            return
        heard = heard if heard.ticket == game.ticket else Report()
        last = heard.position or (game.opening if heard.ticket else None)  # it has not begun there
        if not counts and not (last or heard.ticket):
            raise InputError(
                Text("I do not know table {table}'s score. Count each pupil's cards.", table=table)
            )
        if not counts or (last and counts == last.counts):
            theirs = [change for change in heard.changes if not change.by_teacher]
            playing.carry_on(game, to, last, (*game.carried, *theirs))
            return
        rules = playing.rules_of(game)
        total = rules.total
        if len(counts) != len(game.pupils) or not 0 < sum(counts) <= total:
            raise InputError(
                plural(
                    "A count is {n} number between 1 and {total}.",
                    "A count is {n} numbers that add up to between 1 and {total}.",
                    n=len(game.pupils),
                    total=total,
                )
            )
        to_play = tuple(map(min, last.to_play, counts)) if last else ()
        opening = Position(
            counts=counts,
            to_play=to_play,
            lost_place=rules.won_cards == "aside",
            earlier=last.earlier if last else (),
        )
        playing.carry_on(game, to, opening, ())

    def game_in_hand(self, table: int, now: float) -> Game:
        game = next((game for game in self._round_in_hand(now).games if game.table == table), None)
        if game is None or (game.is_finished and not game.excuse):
            raise InputError(Text("Table {table} has no unfinished game in this round.", table=table))
        return game

    def remove_table(self, table: int, tables: Sequence[int]) -> None:
        """Before the start, its pupils are seated at the other `tables`."""
        self.table_rules.pop(table, None)
        if (seated := self.round) and seated.phase == "ready":
            self._take_seats(self._mended(seated.plan, sorted({*seated.plan, *tables} - {table})))

    def come_in(self, tables: Sequence[int]) -> None:
        """After another class. The tables have put away any ready seats, so those are dealt again."""
        self._deal_again_if_ready()
        self._mend_seats(tables)

    def _deal_again_if_ready(self, pupils: Collection[str] | None = None) -> None:
        """Every game, or those with any of these pupils."""
        if (seated := self.round) and seated.phase == "ready":
            seated.games = [
                game.afresh() if pupils is None or any(one in pupils for one in game.pupils) else game
                for game in seated.games
            ]

    def _round_to_seat(self) -> Round:
        if not self.round or self.round.phase != "ready":
            raise InputError(Text("Seats are changed before a round starts. Seat the next round first."))
        return self.round

    def _here(self, who: str) -> str:
        if not (pupil := self._listed(who)).present:
            raise InputError(Text("{who} is marked absent.", who=pupil.name))
        return pupil.id

    def _check_apart(self, plan: seating.Plan) -> None:
        for group in plan.values():
            for one, other in map(self.names, seating.clashes(group, self.apart)):
                raise InputError(
                    Text(
                        "You keep {one} and {other} apart. That can be changed under Class.",
                        one=one,
                        other=other,
                    )
                )

    def _past(self) -> seating.Past:
        return self.totals.past.keeping_apart(self.apart)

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
