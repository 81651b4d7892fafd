"""The teacher's register: the class, the rules, and every round with its results. It has no I/O or clock."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from kiosk.classroom.channel import token
from kiosk.classroom.names import Fit, as_typed, only_theirs, prints_of
from kiosk.classroom.teacher.entries import Pending, Pupil
from kiosk.classroom.teacher.games import DELETED, Game
from kiosk.classroom.teacher.rounds import NOTICE, Round, full_time
from kiosk.classroom.teacher.seat_changes import SeatChanges
from kiosk.classroom.wire import Deletion, FullResult
from kiosk.errors import InputError
from languages import Text
from referee.rules import Rules


class Register(SeatChanges):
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
        others.update(name for played in self.rounds for game in played.dealt for name in game.pupils)
        if new.casefold() in {other.casefold() for other in others - {old}}:
            raise InputError(
                Text(
                    "The name {name} is another pupil's, in the list or the results. Add an initial.",
                    name=new,
                )
            )
        pupil.name = new
        self.renamed[new] = sorted({*self.renamed.pop(old, ()), *prints_of(old)})
        self.apart = [(new if one == old else one, new if two == old else two) for one, two in self.apart]
        for played in self.rounds:
            played.rename(old, new)

    def keep_apart(self, pair: tuple[str, str], on: bool, tables: Sequence[int]) -> None:
        if self._pupil(pair[0]) is self._pupil(pair[1]):
            raise InputError(Text("Choose two different pupils."))
        self.apart = [other for other in self.apart if set(other) != set(pair)] + [pair] * on
        self._mend_seats(tables)

    def delete_pupil(self, name: str, tables: Sequence[int]) -> None:
        """Listed or not. Their answers go with them, and their opponents' results and answers stand."""
        others = {other: self._prints_of(other) for other in self._known if other != name}
        theirs = self._prints_of(name)
        if name not in self._known:  # the teacher has typed it, so it yields to every pupil who is known
            theirs = dict.fromkeys(theirs, Fit.LAST_NAME)
            for other in (other for other in others if as_typed(name) in others[other]):
                raise InputError(
                    Text(
                        "{name} may be {other}. Type the whole name, or delete {other} instead.",
                        name=name,
                        other=other,
                    )
                )
        self._tell_tables_to_delete(only_theirs(theirs, others.values()))
        self.renamed.pop(name, None)
        self.set_class([pupil.name for pupil in self.pupils if pupil.name != name], tables)
        for played in self.rounds:
            played.waiting = [pupil for pupil in played.waiting if pupil != name]
            played.rename(name, DELETED)

    def delete_class(self) -> None:
        """The teacher's choices, such as the rules and Top It, stay."""
        self._tell_tables_to_delete({one for name in self._known for one in self._prints_of(name)})
        self.renamed = {}
        self.pupils, self.rounds, self.apart, self.erasure = [], [], [], token()

    def pending_after(self, done: Mapping[int, Collection[str]]) -> list[Pending]:
        """`done` has every table, with the deletions that it reports. One that all have done is dropped."""
        pending = []
        for one in self.pending:
            tables = [table for table in done if table in one.done_at or one.deletion.name in done[table]]
            if len(tables) < len(done):
                pending.append(Pending(deletion=one.deletion, done_at=sorted(tables)))
        return pending

    @property
    def _known(self) -> list[str]:
        return [*(pupil.name for pupil in self.pupils), *self.former]

    def _prints_of(self, name: str) -> dict[str, Fit]:
        return dict.fromkeys(self.renamed.get(name, ()), Fit.SHORTENED) | prints_of(name)

    def _tell_tables_to_delete(self, prints: Collection[str]) -> None:
        self.pending.append(Pending(deletion=Deletion(name=token(), prints=tuple(sorted(prints)))))
        self.deletions += 1

    # Rules

    def set_rules(self, rules: Rules) -> None:
        """A round that has begun keeps its own."""
        self.rules = _for_a_round(rules)
        if (seated := self.round) and seated.phase == "ready" and seated.rules != rules:
            plan = seated.plan
            seated.rules, seated.seconds_left, seated.games = rules, full_time(rules), []
            self._take_seats(plan)

    def set_table_rules(self, table: int, rules: Rules | None) -> None:
        """With none, the table plays by the class's again. A game that has begun keeps its own."""
        self.table_rules.pop(table, None)
        if rules:
            self.table_rules[table] = _for_a_round(replace(rules, minutes=None))
        if self.round:
            self._take_seats(self.round.plan)

    # The clock

    def start(self, now: float) -> None:
        playing = self.round
        if not (playing and playing.games):
            raise InputError(Text("Nobody is seated. Seat a round first."))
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
            raise InputError(Text("This round has not begun."))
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
        games = ((played, game) for played in reversed(self.rounds) for game in played.dealt)
        return next((found for found in games if found[1].ticket == ticket), None)

    def game_for(self, table: int, result: FullResult) -> Game | None:
        """A table can give a result only for a game that was dealt to it."""
        _, game = self.find(result.ticket) or (None, None)
        fits = game and game.table == table and (result.winner or 0) <= len(result.counts) == len(game.pupils)
        whole = all(len(one.before) == len(one.after) == len(result.counts) for one in result.changes)
        return game if fits and whole and result.wars <= result.flips else None

    def lacks(self, table: int, result: FullResult) -> bool:
        found = self.find(result.ticket)
        return bool(found and self.game_for(table, result) and not found[0].has_kept(found[1], result))

    def to_forget(self) -> dict[int, tuple[str, ...]]:
        """The tickets of each table's games with a deleted pupil."""
        tickets: dict[int, tuple[str, ...]] = {}
        for game in (game for played in self.rounds for game in played.dealt if DELETED in game.pupils):
            tickets[game.table] = (*tickets.get(game.table, ()), game.ticket)
        return tickets

    def to_spare(self, table: int) -> tuple[str, ...]:
        """The tickets of its other games."""
        games = (game for played in self.rounds for game in played.dealt)
        return tuple(game.ticket for game in games if game.table == table and DELETED not in game.pupils)

    def begun(self, ticket: str) -> tuple[Round, Game]:
        """A game whose result the teacher may decide."""
        found = self.find(ticket)
        if not found or found[0].phase == "ready" or found[1] in found[0].replaced:
            raise InputError(Text("That game is no longer in the results. It was dealt again, or deleted."))
        return found

    def _run(self, playing: Round, seconds: float | None, now: float) -> None:
        playing.phase, playing.seconds_left = "running", None
        playing.ends_at = None if seconds is None else now + seconds
        self.lesson = None
        self.turn += 1


def _for_a_round(rules: Rules) -> Rules:
    if rules.opponent == "owl":
        raise InputError(Text("In a round the pupils play each other, and not the Owl. Choose other rules."))
    if rules.kind.for_adults or (rules.players, rules.best_of) != (2, 1):
        raise InputError(Text("A round is one game of War at each table. Choose other rules."))
    return rules
