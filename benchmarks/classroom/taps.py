"""What a teacher's tap costs with a term stored: `python -m benchmarks.classroom.taps`

A tap is its request over HTTP, the write to SQLite, every table's sealed orders, and the view that the page
is then sent. The tables are scripted, and neither their work nor the broker's is counted.
"""

import argparse
import json
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import asdict, replace
from datetime import date
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

import httpx

from benchmarks.classroom.processes import LOOPBACK
from benchmarks.classroom.school import ADDRESS, SECRET
from benchmarks.rigs.seeded_station import MORNING
from kiosk.classroom.answers import Answer
from kiosk.classroom.channel import Channel, Stamps
from kiosk.classroom.keys import RoomKey, code_of, public_key
from kiosk.classroom.teacher import api
from kiosk.classroom.teacher.collecting import sparing_what_is_loaded
from kiosk.classroom.teacher.database import Database
from kiosk.classroom.teacher.folder import Roll, TeacherFolder
from kiosk.classroom.teacher.games import Game
from kiosk.classroom.teacher.room import Room
from kiosk.classroom.teacher.view import Viewer
from kiosk.classroom.teacher.ways_in import WaysIn
from kiosk.classroom.transport import Letter
from kiosk.classroom.wire import FullResult, Orders, Progress, Report, topic
from kiosk.screen.serving import listen, page_app
from kiosk.web.readers import reader
from referee.rules import PRESETS, Rules

LIMIT = 0.050  # seconds
ANSWERS = 40  # of each pupil in each round
_DAY = 24 * 60 * 60
_SUMS = replace(PRESETS["multiplication"], minutes=7, won_cards="under")


class Cost(NamedTuple):
    seconds: float
    """Of the processor."""
    rows: int
    """Written to the database."""
    told: int
    """Tables."""


class Trial(NamedTuple):
    taps: dict[str, list[Cost]]
    rewrite: Cost
    """Of the whole register, and nothing else."""
    opening: float
    answers: int


def result_of(game: Game, chance: Random, answers: int = ANSWERS) -> FullResult:
    """Products up to ten tens, of which one in seven is missed."""

    def answer(seat: int) -> Answer:
        terms, is_right = (chance.randint(1, 10), chance.randint(1, 10)), chance.random() < 0.85
        given, seconds = (str(terms[0] * terms[1] + (not is_right)),), round(chance.uniform(1, 12), 2)
        return Answer(
            seat, terms, given, "right" if is_right else "missed", "multiplication", "keypad", seconds
        )

    seats = range(1, len(game.pupils) + 1)
    return FullResult(
        ticket=game.ticket,
        finished=True,
        winner=1,
        counts=(24, 16, 0)[: len(seats)],
        flips=ANSWERS,
        wars=chance.randint(0, 3),
        answers=tuple(answer(seat) for _ in range(answers) for seat in seats),
    )


class _Post:
    """The room's transport."""

    trouble = None

    def __init__(self) -> None:
        self.incoming: list[Letter] = []
        self.sent: list[Letter] = []

    def send(self, letter: Letter) -> None:
        self.sent.append(letter)

    def collect(self, patience: float) -> list[Letter]:
        letters, self.incoming = self.incoming, []
        return letters

    def wake(self) -> None:
        """Nothing waits."""

    def close(self) -> None:
        """Nothing was opened."""


class _Lesson:
    def __init__(self, folder: TeacherFolder, secrets: list[bytes], now: float, stack: ExitStack) -> None:
        self.now, self._post, self._chance = now, _Post(), Random(2)
        self.taps: dict[str, list[Cost]] = defaultdict(list)
        code = code_of(teacher := public_key(SECRET))
        key = RoomKey(code)
        began = time.process_time()
        self.room = Room(folder, key, self._post, lambda: self.now)
        self.opening = time.process_time() - began
        self.room.chance, self._viewer = Random(1), Viewer(self.room, WaysIn(ADDRESS, code))
        self._channels = [
            Channel(
                key.between(one, teacher), topic(key.name, "from", public_key(one)), Stamps(self.room.clock)
            )
            for one in secrets
        ]
        self._tables = {topic(key.name, "to", public_key(one)): at for at, one in enumerate(secrets)}
        self._orders: dict[int, Orders] = {}
        self._offline: Game | None = None
        app = page_app([api.router])
        app.state.room = self.room
        url = stack.enter_context(closing(listen(app, 0, 0))).url
        self._page = stack.enter_context(httpx.Client(base_url=f"{url}api/", **LOOPBACK))
        self._page.timeout = httpx.Timeout(None)
        self._page.get("presets")  # the page is open before she taps
        reader().say_all(self._viewer())

    def play(self) -> None:
        classes, tap = self.room.folder.classes, self._tap
        register, number = classes.current, len(classes.current.rounds)
        pupil, other, leaver = (one.id for one in self._chance.sample(register.pupils, 3))
        self._wait(_DAY)
        tap("seat a round", "round/seat")
        tap("set the rules", "rules", settings=asdict(replace(_SUMS, minutes=8 + number % 2)))
        tap("swap seats", "seats/swap", names=[pupil, other])
        for present in (False, True):
            tap("mark absent, or back", "class/mark", name=pupil, present=present)
        tap("rename", "class/rename", name=pupil, to=f"Renamed {number}")
        tap("set a level", "class/level", pupils=[pupil], form=self._chance.choice(("keypad", "missing")))
        tap("set the class's table", "class/level", tables=[number % 11 + 2])
        tap("accept the suggestions", "class/accept")
        for one in reversed(classes.all):
            tap("switch class", "classes/switch", id=one.id)
        tap("start", "round/start")
        tap("pause all", "round/pause")
        tap("start", "round/start")
        tap("mute", "mute", on=not classes.muted)
        for present in (False, True):
            tap("mark absent, or back", "class/mark", name=pupil, present=present)
        tap("end", "round/end")
        self._wait(60)
        *in_time, offline = self.room.folder.register.rounds[-1].games
        for game in in_time:
            self._send_result("a result coming in", game)
        if self._offline:
            self._send_result("a result a round late", self._offline)
        self._offline = offline
        for decision in ("void", "accept"):
            tap("void a game, or count it", "results/decide", ticket=in_time[0].ticket, decision=decision)
        self._look("open Progress", "progress")
        self._look("open a pupil's progress", f"progress?child={pupil}")
        self._look("open Answers", "answers/days", f"answers/page?day={date.fromtimestamp(self.now)}")
        self._look("open Results", f"results/games?round={number + 1}")
        names = [one.name for one in self.room.folder.register.pupils]
        tap("check a new list", "class/match", names=[*names[1:], "Newcomer"])
        tap("keep a new list", "class", names=[*names, f"Newcomer {number}"])
        tap("delete a pupil", "class/delete-pupil", name=leaver)

    def _send_result(self, name: str, game: Game) -> None:
        report = Report(activity="over", ticket=game.ticket, results=(result_of(game, self._chance),))
        self._post.incoming.append(self._channels[game.table - 1].write(report))
        self._time(name, self._changing(self.room.step))

    def _tap(self, tap: str, path: str, /, **body: object) -> None:
        self._time(tap, self._changing(lambda: self._page.post(path, json=body).raise_for_status()))
        self._wait(2)

    def _look(self, tap: str, *paths: str) -> None:
        self._time(tap, lambda: [self._page.get(path).raise_for_status() for path in paths])

    def _changing(self, change: Callable[[], object]) -> Callable[[], object]:
        """A change is followed by a new view."""
        return lambda: (change(), json.dumps(reader().say_all(self._viewer())))

    def _time(self, name: str, tap: Callable[[], object]) -> None:
        connection = self.room.folder.database.connection
        rows, began = connection.total_changes, time.process_time()
        tap()
        cost = Cost(time.process_time() - began, connection.total_changes - rows, len(self._post.sent))
        self.taps[name].append(cost)
        self._deliver()

    def _wait(self, seconds: float) -> None:
        """Every table then reports. After a long wait its first letter is stale."""
        self.now += seconds
        for _ in range(1 if seconds < 5 else 2):
            for at, channel in enumerate(self._channels):
                deal = self._orders[at].deal if at in self._orders else None
                progress = (Progress(thinking=True, missed=0, tried=9, right=8),) * 2
                done = tuple(one.name for one in self._orders[at].deletions) if at in self._orders else ()
                ticket = deal.ticket if deal else None
                report = Report(activity="playing", ticket=ticket, progress=progress, deleted=done)
                self._post.incoming.append(channel.write(report))
            self.room.step()
            self._deliver()

    def _deliver(self) -> None:
        for letter in self._post.sent:
            at = self._tables[letter.topic]
            if isinstance(orders := self._channels[at].open(letter).body, Orders):
                self._orders[at] = orders
        self._post.sent = []


def _store_a_term(home: Path, class_size: int, tables: range, stored: int) -> float:
    """One round of War, for standings, and then those of maths. It returns the time after the last."""
    chance, now = Random(0), MORNING
    with TeacherFolder(home) as folder, folder.changing_classes() as draft:
        register = draft.current
        register.set_class([f"Pupil {number}" for number in range(class_size)], tables)
        for rules in [Rules(minutes=7), *[_SUMS] * stored]:
            register.set_rules(rules)
            register.seat_round(tables, now, chance)
            register.start(now)
            for game in register.rounds[-1].games:
                draft.keep(result_of(game, chance, ANSWERS * rules.kind.is_maths))
            now += _DAY
        draft.add("Another", now).set_class(["Ada", "Ben"], tables)
        draft.switch(register.id, tables, now)
    return now


def trial(home: Path, class_size: int, stored: int, played: int) -> Trial:
    """One class has every pupil and round, and each pair has a table."""
    secrets = [Random(number).randbytes(32) for number in range(class_size // 2)]
    tables = {public_key(one).hex(): number for number, one in enumerate(secrets, 1)}
    Roll(secret=SECRET.hex(), tables=tables, open=False).save(home / "classroom" / "tables.json")
    now = _store_a_term(home, class_size, range(1, len(secrets) + 1), stored)
    with ExitStack() as stack:
        began = time.process_time()
        folder = stack.enter_context(TeacherFolder(home))
        reading = time.process_time() - began
        lesson = _Lesson(folder, secrets, now, stack)
        stack.enter_context(sparing_what_is_loaded())
        for _ in range(played):
            lesson.play()
        whole = stack.enter_context(closing(Database(home / "whole.sqlite")))
        began = time.process_time()
        whole.write(None, folder.classes)
        rewrite = Cost(time.process_time() - began, whole.connection.total_changes, 0)
        return Trial(lesson.taps, rewrite, reading + lesson.opening, folder.register.totals.tried.total())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pupils", type=int, default=300)
    parser.add_argument("--rounds", type=int, default=60, help="stored beforehand")
    parser.add_argument("--played", type=int, default=5, help="rounds in which taps are timed")
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        found = trial(Path(folder), options.pupils, options.rounds, options.played)
    print(f"{found.answers} answers. Opening took {found.opening:.1f} s of processor time.")
    print(f"Rewriting the whole register: {1000 * found.rewrite.seconds:.0f} ms, {found.rewrite.rows} rows.")
    print(f"{'Tap':24}{'times':>6}{'median ms':>11}{'worst ms':>10}{'of a rewrite':>14}{'most rows':>11}")
    for name, costs in found.taps.items():
        seconds = [cost.seconds for cost in costs]
        print(
            f"{name:24}{len(costs):6}{1000 * median(seconds):11.1f}{1000 * max(seconds):10.1f}"
            f"{median(seconds) / found.rewrite.seconds:14.1%}{max(cost.rows for cost in costs):11}"
        )
    over = [name for name, costs in found.taps.items() if median(cost.seconds for cost in costs) >= LIMIT]
    print(f"Over {1000 * LIMIT:.0f} ms: {', '.join(over) or 'none'}.")
    return int(bool(over))


if __name__ == "__main__":
    raise SystemExit(main())
