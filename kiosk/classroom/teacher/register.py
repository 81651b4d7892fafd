"""One class's register: its pupils, its rules, and every round with its results. It has no I/O or clock."""

from dataclasses import replace
from datetime import date

from kiosk.classroom.channel import token
from kiosk.classroom.teacher.games import DELETED, Game
from kiosk.classroom.teacher.pupil_changes import PupilChanges
from kiosk.classroom.teacher.rounds import NOTICE, Round, full_time
from kiosk.classroom.wire import Deal, FullResult
from kiosk.errors import InputError
from kiosk.progress import due
from languages import Text
from referee.quizzing.levels import Child
from referee.rules import Rules


class Register(PupilChanges):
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
        if playing.phase == "ready":  # it may have been seated days ago, or before the last results came
            playing.date = date.fromtimestamp(now)
            for game in playing.games:
                game.warm_ups = None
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
            self.check_between_rounds(now)
            self._deal_again_if_ready()
        self.lesson = token() if on else None

    # Deals

    def fix_warm_ups(self, today: date) -> None:
        """Of the games that have just been dealt. They then stay, whatever answers come in."""
        if (playing := self.round) and (games := [game for game in playing.games if game.warm_ups is None]):
            totals = self.totals
            for game in games:
                asked = game.pupils if (game.rules or playing.rules).kind.is_maths else ()
                game.warm_ups = tuple(due(totals.summary(pupil), today) for pupil in asked)

    def deal(self, game: Game) -> Deal | None:
        """Of a game of the last round. Levels and languages are the pupils' present ones."""
        if DELETED in game.pupils:
            return None
        pupils = [self.by_id[pupil] for pupil in game.pupils]
        warm_ups = game.warm_ups or [()] * len(pupils)
        return Deal(
            ticket=game.ticket,
            names=tuple(pupil.name for pupil in pupils),
            rules=self.rounds[-1].rules_of(game),
            opening=game.opening,
            children=tuple(
                Child(pupil.id, pupil.level, pupil.language, warm_up)
                for pupil, warm_up in zip(pupils, warm_ups, strict=True)
            ),
        )

    # Results

    def lacks(self, table: int, result: FullResult) -> bool:
        """A table can give a result only for a game that was dealt to it."""
        if not (found := self.find(result.ticket)):
            return False
        played, game = found
        fits = game.table == table and (result.winner or 0) <= len(result.counts) == len(game.pupils)
        whole = all(len(one.before) == len(one.after) == len(result.counts) for one in result.changes)
        return fits and whole and result.wars <= result.flips and not played.has_kept(game, result)

    def begun(self, ticket: str) -> tuple[Round, Game]:
        """A game whose result the teacher may decide, in a draft."""
        found = self.to_change(ticket)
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
