"""A process of stations fed at the flip level: `python -m benchmarks.classroom.tables PACE FOLDER...`

Each has its own journal and connection, and a clock that is wrong in its own way. With a PACE, each flips
that often by itself. Otherwise a line such as `KS 4H` on standard input is a flip at the first of them.
It prints a JSON line for each ruling and buzzer, and ends with its input.
"""

import json
import sys
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from random import Random

from kiosk.classroom.clock import steady
from kiosk.classroom.table.link import TeacherLink
from kiosk.classroom.table.membership import membership
from kiosk.errors import InputError
from kiosk.station import State, Station
from kiosk.terminal.streams import warn
from referee.cards import Card
from referee.games.moves import Flip
from referee.rulings import Trick, War
from vision.sources import Frame

_DRIFT = 200e-6  # a poor crystal


class NoCamera:
    live = True

    def __init__(self, chance: Random) -> None:
        self._offset, self._rate = chance.uniform(0, 86_400), 1 + chance.uniform(-_DRIFT, _DRIFT)

    def now(self) -> float:
        return self._offset + self._rate * steady()

    def frames(self) -> Iterator[Frame]:
        return iter(())

    def follow(self, state: State) -> None:
        pass

    def close(self) -> None:
        pass


class Pupils:
    """They hold real stacks, so that the ledger finds nothing to doubt."""

    def __init__(self, station: Station, chance: Random) -> None:
        self._station, self._chance = station, chance
        self._game: int | None = None
        self._stacks: list[deque[Card]] = []
        self._pot: list[Card] = []

    def flip(self) -> None:
        state = self._station.state
        if not (state.stage == "game" and state.snapshot and state.in_play) or state.over:
            return
        game, rules = state.snapshot.table.game, state.snapshot.table.match.rules
        if state.game != self._game:
            deck = self._chance.sample(rules.cards, rules.dealt * rules.players)
            self._game, self._pot = state.game, []
            self._stacks = [deque(deck[seat :: rules.players]) for seat in range(rules.players)]
        up: list[Card | None] = [None] * rules.players
        for seat in game.due:
            self._pot += [self._stacks[seat - 1].popleft() for _ in range(game.face_down[seat - 1] + 1)]
            up[seat - 1] = self._pot[-1]
        with suppress(InputError):  # the buzzer came first
            after = self._station.do(Flip(tuple(up))).snapshot
            if after and not after.table.game.at_war:
                gains = [now - was for now, was in zip(after.table.game.counts, game.counts, strict=True)]
                self._stacks[gains.index(max(gains))] += self._pot
                self._pot = []


def announce(state: State) -> None:
    if snapshot := state.snapshot:
        ruled = any(isinstance(news, Trick | War) for news in snapshot.news)
        for event in ["buzzer"] * snapshot.buzzer + ["ruling"] * ruled:
            flips = snapshot.table.game.flips
            line = {"event": event, "table": state.table_number, "flips": flips, "at": time.time()}
            sys.stdout.write(json.dumps(line) + "\n")
            sys.stdout.flush()


def keep_playing(stations: list[Station], pace: float, stopping: threading.Event) -> None:
    pupils = [Pupils(station, Random(station.folder.name)) for station in stations]
    while not stopping.is_set():
        for station, pair in zip(stations, pupils, strict=True):
            if stopping.wait((pace or 0.1) / len(stations)):
                return
            station.tick()
            if pace:
                pair.flip()


def main(pace: float, folders: list[Path]) -> None:
    with ExitStack() as stack:
        stations, stopping = [], threading.Event()
        for folder in folders:
            source, joined = NoCamera(Random(folder.name)), membership(folder)
            assert joined
            stations.append(stack.enter_context(Station(source, folder, [announce])))
            stack.enter_context(TeacherLink(stations[-1], joined, warn, clock=source.now).running())
        player = threading.Thread(target=keep_playing, args=(stations, pace, stopping))
        player.start()
        stack.callback(player.join)
        stack.callback(stopping.set)
        for line in sys.stdin:
            stations[0].do(Flip(tuple(map(Card.from_code, line.split()))))


if __name__ == "__main__":
    main(float(sys.argv[1]), [Path(folder) for folder in sys.argv[2:]])
