"""Processor time of the screens at home, with many games that an older release stored.

Half are War of 100 flips, and half are whole games of Addition. Four names take turns.
"""

import argparse
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import asdict
from itertools import count, cycle, islice, permutations
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time, time

import httpx

from benchmarks.classroom.processes import LOOPBACK
from kiosk.journal import Journal, database
from kiosk.journal.entries import Entry, Json
from kiosk.screen import Screen
from kiosk.station import NoCamera, Station
from kiosk.station.loop import Said, TableLoop
from referee.games.moves import Buzzer, Flip
from referee.rules import PRESETS, Rules
from referee.table.facts import Tried
from simulator.players import Players

_NAMES = ("Mia", "Theo", "Ada", "Ben")
_FLIPS = 100
_APART = 8 * 3600  # seconds between games


def store_games(home: Path, games: int) -> None:
    """Two are played, and the rest are copies under other names and dates."""
    with TemporaryDirectory() as scratch, Journal.open(Path(scratch)) as journal:
        played = [_play(journal, rules) for rules in (Rules(minutes=10), PRESETS["addition"])]
    (home / "journal").mkdir()
    with closing(database.open_for_writing(home / "journal" / database.FILE_NAME)) as connection, connection:
        for game, names in enumerate(islice(cycle(permutations(_NAMES, 2)), games), 1):
            first, *rest = played[game % 2]
            first = first | {"names": names, "version": 5, "date": int(time()) - (games - game) * _APART}
            connection.execute("INSERT INTO games VALUES (?)", (game,))
            database.insert(connection, (Entry.seal(game, at, one) for at, one in enumerate((first, *rest))))


def _play(journal: Journal, rules: Rules) -> list[Json]:
    writer, chance = journal.start(rules), Random(0)
    loop = TableLoop(rules, journal=writer)
    loop.quizzing = True
    for now, turn in enumerate(Players(rules, 0, "seat")):
        loop.step(Said(now, Flip(turn.up, time=now)))
        while quiz := loop.table.quiz:
            seat = quiz.waiting[0]
            loop.step(Said(now, Tried(seat, int(quiz.problems[seat].answer) + (chance.random() < 0.2))))
        if now + 1 == _FLIPS:
            loop.step(Said(now, Buzzer()))
        if loop.table.outcome:
            break
    with database.reading(journal.folder / database.FILE_NAME) as connection:
        assert connection
        rows = database.entries(connection, "WHERE game = ? ORDER BY number", writer.game)
        stored = [row.content() for row in rows]
    return [
        {key: value for key, value in one.items() if key not in ("game", "number", "crc")} for one in stored
    ]


def costs(home: Path) -> Iterator[tuple[str, float, float]]:
    """Seconds the first time, and then the least of five."""
    yield "Starting", _starting(home), min(_starting(home) for _ in range(5))
    with (
        Station(NoCamera(), home) as station,
        Screen(station, 0) as screen,
        httpx.Client(base_url=f"{screen.url}api/", **LOOPBACK) as page,
    ):
        page.timeout = httpx.Timeout(None)
        oldest = count(1)
        sums = {"names": _NAMES[:2], "settings": asdict(PRESETS["addition"])}
        requests: dict[str, Callable[[], httpx.Response]] = {
            "New game": lambda: page.get("choices"),
            "Next, in Addition": lambda: page.post("agree", json=sums),
            "Past games": lambda: page.get("games?most=41"),
            "Its tally": lambda: page.get("tally"),
            "Family": lambda: page.get("family"),
            "Delete a game": lambda: page.post("delete", json={"what": next(oldest)}),
        }
        for name, request in requests.items():
            first, *later = (_seconds(request) for _ in range(6))
            yield name, first, min(later)


def _starting(home: Path) -> float:
    """The first start gives every old game to its players."""
    started = process_time()
    with Station(NoCamera(), home) as station, Screen(station, 0):
        return process_time() - started


def _seconds(request: Callable[[], httpx.Response]) -> float:
    started = process_time()
    request().raise_for_status()
    return process_time() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    with TemporaryDirectory() as home:
        store_games(Path(home), parser.parse_args().games)
        for name, first, later in costs(Path(home)):
            print(f"{name:18} {1000 * first:6.0f} ms the first time, then {1000 * later:4.0f} ms", flush=True)


if __name__ == "__main__":
    main()
