"""What must hold in a school whenever its letters have all been read."""

from collections import Counter
from collections.abc import Iterator

from benchmarks.classroom.school import School, Table
from kiosk.classroom.teacher.folder import read_classes
from kiosk.classroom.teacher.games import Game
from kiosk.classroom.teacher.rounds import Round
from kiosk.classroom.teacher.view import Json


class Promises:
    """Ask after every step, since some are about what has changed."""

    def __init__(self, school: School) -> None:
        self._school = school
        self._scores: dict[tuple[str, int], object] = {}
        self._ever_listed: set[str] = set()
        self._erased: set[str] = set()
        self._erasure: str | None = None
        self._verdict_on_its_way = False

    def erased(self, table: Table) -> set[str]:
        """Names of a deleted class that this table has been told to forget."""
        return set() if table.transport.cut else self._erased

    def broken(self, *, by_teacher: bool) -> Iterator[str]:
        school, register = self._school, self._school.register
        if read_classes(school.folder) != school.room.folder.classes:
            yield "the register is not on the disk"
        yield from self._unseen_changes(by_teacher or self._verdict_on_its_way)
        self._verdict_on_its_way = any(line.verdict for line in school.room.lines)
        yield from self._names_kept()
        yield from (f"a table warns: {warning}" for table in school.tables for warning in table.warnings)
        if not (playing := register.round) or playing.is_over(school.time):
            return
        for table in school.tables if playing.phase == "paused" else ():
            if (
                table.state.stage == "game"
                and table.state.in_play
                and not (table.state.over or table.transport.cut)
            ):
                yield "a table ignores Pause all"
        places = Counter([*playing.waiting, *(name for game in playing.games for name in game.pupils)])
        yield from (f"{name} has {places[name]} places" for name in register.present if places[name] != 1)
        for table, tile in zip(school.tables, school.view["tables"], strict=True):
            game = next((game for game in playing.games if game.table == tile["number"]), None)
            if game and not table.transport.cut and not register.lesson:
                yield from (
                    f"table {game.table} {fault}" for fault in self._astray(table, tile, playing, game)
                )

    def _astray(self, table: Table, tile: Json, playing: Round, game: Game) -> Iterator[str]:
        state, register = table.state, self._school.register
        if playing.phase == "ready":
            if not set(game.pupils) <= set(register.present):
                yield "seats somebody who is not here"
            if any(set(pair) <= set(game.pupils) for pair in register.apart) and not tile["need"]:
                yield "has two who are kept apart"
            if not state.agreed or state.agreed.names != register.names(game.pupils):
                yield "does not name its pupils"
        if self._school.room.line(game.table).report.ticket != game.ticket:
            to_check = any(one["ticket"] == game.ticket for one in self._school.view["toCheck"])
            if not (game.is_finished or game.excuse or tile["need"] or to_check):
                yield "is left out, and the teacher is not told"
            return
        if not state.agreed or state.agreed.rules != playing.rules_of(game):
            yield "has the wrong rules"
        if not (state.table and state.snapshot):
            return
        if (state.argument or state.table.question) and not tile["need"]:
            yield "needs the teacher, who is not told"
        if state.over:
            if not game.result or game.result.counts != state.table.standing.totals:
                yield "has a result that the teacher lacks"
        elif playing.phase != "running" and state.in_play:
            yield "plays while the round stands still"
        elif (left := playing.left(self._school.time)) and abs(
            (state.snapshot.seconds_left or left) - left
        ) > 1:
            yield "keeps another time"

    def _unseen_changes(self, by_teacher: bool) -> Iterator[str]:
        for played in self._school.register.rounds:
            for game in played.games:
                if game.final and not (game.excuse or game.earlier):
                    # A flip that the teacher takes back changes the result only once it is made again.
                    key = game.ticket, sum(change.by_teacher for change in game.changes)
                    score, before = (game.final.winner, game.final.counts), self._scores.get(key)
                    if before not in (None, score) and not by_teacher:
                        yield f"table {game.table}'s result has changed unseen"
                    self._scores[key] = score if game.is_finished else None

    def _names_kept(self) -> Iterator[str]:
        classes = self._school.room.folder.classes
        if classes.erasure != self._erasure:
            self._erasure, self._erased = classes.erasure, set(self._ever_listed)
        listed = {pupil.name for register in classes.all for pupil in register.pupils}
        self._ever_listed |= listed
        self._erased = {name for name in self._erased if not any(name in other for other in listed)}
        for table in self._school.tables:
            kept = {name for game in table.station.journal.games() for name in game.names}
            kept.update(table.state.agreed.names if table.state.agreed else ())
            yield from (f"a table keeps {name}" for name in kept & self.erased(table))
