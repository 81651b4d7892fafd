"""All that the teacher's page draws, sent whole whenever any of it changes."""

import math
from dataclasses import asdict, replace
from datetime import date
from typing import Any

from kiosk.classroom.teacher.changes import across_a_move, in_words
from kiosk.classroom.teacher.classes import Classes
from kiosk.classroom.teacher.counts import cards_that_count
from kiosk.classroom.teacher.games import DELETED, Game
from kiosk.classroom.teacher.pupils import Pupil
from kiosk.classroom.teacher.register import Register
from kiosk.classroom.teacher.results import rules_title, standings, wars_so_far
from kiosk.classroom.teacher.room import Line, Room
from kiosk.classroom.teacher.seating import clashes
from kiosk.classroom.teacher.together import Together, is_maths_lesson
from kiosk.classroom.teacher.totals import Learner, chance_of_war
from kiosk.classroom.teacher.ways_in import WaysIn
from kiosk.classroom.wire import EDITION, Option, Report, Result
from kiosk.screen.titles import title
from kiosk.station.lesson import STEPS
from languages import Text, in_context, listed, plural
from languages.text import ENGLISH
from referee.quizzing.levels import Level

Json = dict[str, Any]

_DOING = {
    "idle": in_context("a table's state", "Not playing"),
    "own-game": in_context("a table's state", "Playing its own game"),
    "ready": in_context("a table's state", "Ready"),
    "playing": in_context("a table's state", "Playing"),
    "war": Text("War!"),
    "paused": in_context("a table's state", "Paused"),
    "finishing": in_context("a table's state", "Finishing"),
    "over": in_context("a table's state", "Finished"),
}
_UNFINISHED = in_context("a table's state", "Left unfinished")
_OFFLINE = in_context("a table's state", "Offline")
_GOES_ON = Text("Its game and timer go on. Its result will follow.")
_OLD_TABLE = Text(
    "Upgrade wartable on this table. It is older than on your computer, so they cannot work together."
)
_OLD_TEACHER = Text(
    "Upgrade wartable on your computer. It is older than on this table, so they cannot work together."
)


class Viewer:
    def __init__(self, room: Room, ways_in: WaysIn) -> None:
        self._room, self._ways_in = room, ways_in
        self._summed: tuple[Classes, Json, Together] | None = None
        self._revision = 0

    def __call__(self) -> Json:
        room, ways_in = self._room, self._ways_in
        with room.lock:
            classes, register, now, lines = (
                room.folder.classes,
                room.folder.register,
                room.clock(),
                room.lines,
            )
            games = {game.table: game for game in register.round.games} if register.round else {}
            in_hand = bool(register.round and not register.round.is_over(now))
            if not self._summed or self._summed[0] is not classes:
                self._revision += 1
                self._summed = (
                    classes,
                    _of_classes(classes) | {"revision": self._revision},
                    Together(register),
                )
            tables = []
            for line in lines:
                game, connected = games.get(line.number), room.is_connected(line)
                table = _table(line, game, connected=connected) | _choices(register, line.number, game)
                if game and in_hand and not table["need"]:
                    table["need"] = _hitch(register, game, abandoned=table["abandoned"])
                tables.append(table)
            return self._summed[1] | {
                "round": _round(register, now),
                "tables": tables,
                "together": self._summed[2].with_reports(
                    (line.report for line in lines), date.fromtimestamp(now)
                ),
                "yetToDelete": [
                    line.number
                    for line in lines
                    if any(line.number not in one.done_at for one in classes.pending)
                ],
                "cannotDelete": [
                    {"table": line.number, "why": line.report.cannot_delete}
                    for line in lines
                    if line.report.cannot_delete
                ],
                "invitation": ways_in.invitation if room.folder.roll.open else None,
                "waysIn": ways_in.view(),
                "trouble": room.trouble or ways_in.trouble,
            }


def games(register: Register, only: int | None = None) -> list[Json]:
    """Every game of every round that has begun, or of `only` one."""
    begun = ((number, played) for number, played in enumerate(register.rounds, 1) if played.phase != "ready")
    wanted = ((number, played) for number, played in begun if only in (None, number))
    return [_game(register, number, game) for number, played in wanted for game in played.games]


def _game(register: Register, number: int, game: Game) -> Json:
    played, final = register.rounds[number - 1], game.final
    missing = "unfinished" if final else "no result"  # english
    return {
        "ticket": game.ticket,
        "round": number,
        "table": game.table,
        "names": register.names(game.pupils),
        "rules": rules_title(played.rules_of(game)),
        "maths": played.rules_of(game).kind.is_maths,
        "counts": final.counts if final else (),
        "winner": final and final.winner,
        "excuse": game.excuse or (None if game.is_finished else missing),
        "corrected": game.corrected is not None,
        "reported": game.result and game.result.counts,
        "earlier": game.earlier and game.earlier.counts,
        "howToCount": cards_that_count(played.rules_of(game), at_the_end=True),
        "changes": across_a_move(game.carried, game.opening, game.changes)
        if game.opening
        else list(map(in_words, game.changes)),
    }


def _of_classes(classes: Classes) -> Json:
    register = classes.current
    totals = register.totals
    to_check = (
        _game(register, index + 1, game)
        for index in sorted(set(totals.to_check.values()))
        for game in register.rounds[index].games
        if game.ticket in totals.to_check
    )
    return {
        "classId": register.id,
        "classes": [
            {"id": one.id, "name": one.title, "pupils": len(one.pupils), "rounds": len(one.rounds)}
            for one in classes.all
        ],
        "pupils": [_pupil(pupil, totals.learner(pupil.id)) for pupil in register.pupils],
        "former": sorted(pupil.name for pupil in register.leavers),
        "deletions": classes.deletions,
        "apart": list(map(register.names, register.apart)),
        "rules": {"title": title(register.rules), "settings": asdict(register.rules)},
        "muted": classes.muted,
        "topIt": register.top_it,
        "lesson": register.lesson is not None,
        "maths": is_maths_lesson(register),
        "standings": list(map(vars, standings(register))),
        "wars": {"totals": list(wars_so_far(register)), "chance": chance_of_war(register.rules)},
        "resultsIn": totals.results_in,
        "toCheck": list(to_check),
    }


def _pupil(pupil: Pupil, learner: Learner) -> Json:
    suggested = learner.suggestion(pupil.level)
    return {
        "id": pupil.id,
        "name": pupil.name,
        "present": pupil.present,
        "level": level_view(pupil.level),
        "language": pupil.language,
        "suggestion": suggested and level_view(suggested),
    }


def level_view(level: Level) -> Json:
    return {"form": level.form, "tables": level.tables}


def _round(register: Register, now: float) -> Json | None:
    if not (playing := register.round):
        return None
    left = playing.left(now)
    return {
        "number": len(register.rounds),
        "phase": "over" if playing.is_over(now) else playing.phase,
        "secondsLeft": None if left is None else math.ceil(left),
        "waiting": list(register.names(playing.waiting)),
        "outstanding": [game.table for game in playing.games if not game.final],
    }


def _table(line: Line, game: Game | None, *, connected: bool) -> Json:
    report = line.report
    dealt = game is not None and report.ticket == game.ticket and DELETED not in game.pupils
    # An undo can take up a game again after its result was sent.
    reopened = dealt and connected and report.activity != "over"
    result = None if reopened or not game else game.final
    excuse = game.excuse if game and result else None
    changes = (*game.carried, *report.changes) if game and dealt else ()
    need = _need(line, dealt=dealt) if connected else None
    if line.edition != EDITION:
        need = {"kind": "old", "text": _OLD_TABLE if line.edition < EDITION else _OLD_TEACHER}
    elif game and not (connected or result):
        need = {"kind": "offline", "text": _GOES_ON}
    return {
        "number": line.number,
        "connected": connected,
        "counts": result.counts if result else report.counts if dealt else (),
        "flips": result.flips if result else report.flips if dealt else 0,
        "winner": result.winner if result and not excuse else None,
        "abandoned": bool(result and not result.finished),
        "excuse": excuse,
        "doing": _doing(report, result, dealt=dealt) if connected else _OFFLINE,
        "byTaps": report.by_taps,
        "need": need,
        "reopened": bool(reopened and game and game.final and game.final.finished),
        "position": report.position.counts if dealt and report.position else None,
        "changes": [in_words(change) for change in changes if change.overrules and not change.by_teacher],
    }


def _choices(register: Register, number: int, game: Game | None) -> Json:
    """`rules` are those that the table has of its own, and `playing` those of its game."""
    own = register.table_rules.get(number)
    playing = replace(game.rules, minutes=None) if game and game.rules else None
    return {
        "pupils": game.pupils if game else (),
        "names": register.names(game.pupils) if game else (),
        "rules": own and {"title": rules_title(own), "settings": asdict(own)},
        "playing": playing and rules_title(playing),
        "playsOwnRules": playing == own,
        "late": bool(game and game.late),
        "howToCount": game and cards_that_count(register.rounds[-1].rules_of(game), at_the_end=False),
    }


def _doing(report: Report, result: Result | None, *, dealt: bool) -> Text:
    if report.activity == "lesson":
        return Text("Lesson, step {step} of {steps}", step=report.lesson_step, steps=len(STEPS))
    if result:
        return _DOING["over"] if result.finished else _UNFINISHED
    return _DOING[report.activity if dealt or report.activity == "own-game" else "idle"]


def _need(line: Line, *, dealt: bool) -> Json | None:
    """What the table itself asks for. Its pupils may argue with the camera covered."""
    report, matter = line.report, line.report.matter if dealt else None
    if matter and matter.options and line.to_move:
        done = _option(Option(text=matter.options[0].text))
        return {"kind": "mending", "name": matter.name, "text": line.to_move, "options": [done]}
    if matter and not (report.blind and matter.kind == "moved"):
        options = list(map(_option, matter.options))
        return dict(matter) | {"options": options, "photo": line.photo is not None, "refusal": report.refusal}
    return {"kind": "blind", "text": report.blind} if report.blind else None


def _option(option: Option) -> Json:
    return {"key": option.text.said_in(ENGLISH), "text": option.text, "advice": option.advice}


def _absence(register: Register, game: Game) -> Text:
    who, n = listed(register.names(game.absent)), len(game.absent)
    if register.rounds[-1].rules_of(game).kind.is_maths:
        return plural(
            "{who} is absent, so the answers at that seat will not count.",
            "{who} are absent, so the answers at those seats will not count.",
            who=who,
            n=n,
        )
    return plural(
        "{who} is absent, so this game will not count.",
        "{who} are absent, so this game will not count.",
        who=who,
        n=n,
    )


def _hitch(register: Register, game: Game, *, abandoned: bool) -> Json | None:
    """What the register knows to be wrong with a game of the round in hand."""
    if game.is_finished or game.void:
        return None
    if DELETED in game.pupils:
        return {"kind": "left", "text": Text("One of its pupils has been deleted, so its game is over.")}
    if game.absent:
        return {"kind": "absent", "text": _absence(register, game)}
    if abandoned and not game.is_held:
        return {"kind": "left", "text": Text("Its game was put away unfinished.")}
    if register.round and register.round.phase == "ready":
        for one, other in map(register.names, clashes(game.pupils, register.apart)):
            text = Text("I found no seats that keep {one} and {other} apart.", one=one, other=other)
            return {"kind": "together", "text": text}
    return None
