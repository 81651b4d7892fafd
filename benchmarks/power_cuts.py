"""Kill a table with SIGKILL again and again: is an announced ruling ever lost, or scored twice?

The table is a process with the real loop, SQLite and photos. After each restart the last flip still lies
there, and the players go on from the flip that is due.
"""

import argparse
import json
import os
import signal
import time
import traceback
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.rigs.told import gone, laid
from kiosk.journal import Archive, GameWriter, Journal
from kiosk.station.loop import Input, Observed, Pause, Said, Snapshot, TableLoop
from referee.formats.events import codes
from referee.rules import Rules
from referee.rulings import Cards, Trick, War
from referee.table.facts import Answered
from referee.table.questions import Answer
from simulator.players import Players

_RULES = Rules(face_down=0, minutes=600)
_PICTURE = np.full((90, 160, 3), 90, np.uint8)
_UNREADABLE_EVERY = 5
_LONGEST_LIFE = 0.03  # seconds
_EARLY = 0.2  # the share of kills that are timed from the fork, to land in opening and resuming

Ruled = tuple[int, int, tuple[str | None, ...]]
"""A game, a flip of it, and its cards."""


@dataclass
class Tally:
    announced: int = 0
    lost: int = 0
    twice: int = 0
    wrong: int = 0
    """Stored flips whose cards or counts are not those of the players' real stacks."""
    unannounced: int = 0
    """Stored, with the kill landing before the announcement."""
    games: int = 0
    salvaged: int = 0
    """Kills that tore a commit, which cannot be told from damage."""


def run(folder: Path, kills: int, seed: int = 0) -> Tally:
    random, heard, lost = Random(seed), Counter[Ruled](), set[Ruled]()
    for _ in range(kills):
        latest = _one_life(folder, random.uniform(0, _LONGEST_LIFE), early=random.random() < _EARLY)
        heard.update(latest)
        lost |= set(latest) - {
            ruled for game in {game for game, *_ in latest} for ruled in _stored(folder, game)
        }
    games = [past.game for past in Archive(folder).games()]
    stored = Counter(ruled for game in games for ruled in _stored(folder, game))
    return Tally(
        announced=len(heard),
        lost=len(lost | (heard.keys() - stored.keys())),
        twice=sum(times > 1 for times in (heard | stored).values()),
        wrong=sum(_wrong(folder, game) for game in games),
        unannounced=len(stored.keys() - heard.keys()),
        games=len(games),
        salvaged=len(list(folder.glob("damaged-*"))),
    )


def _one_life(folder: Path, life: float, early: bool) -> list[Ruled]:
    """Forking spares the table its imports, so that the kills land in its work."""
    listening, announcing = os.pipe()
    if (child := os.fork()) == 0:
        try:
            _play(folder, announcing)
        except BaseException:
            traceback.print_exc()
        os._exit(1)
    os.close(announcing)
    with os.fdopen(listening) as pipe:
        first = [] if early else [pipe.readline()]
        time.sleep(life)
        os.kill(child, signal.SIGKILL)
        if not os.WIFSIGNALED(os.waitpid(child, 0)[1]):
            raise RuntimeError("The table stopped by itself.")
        return [(game, flip, tuple(cards)) for game, flip, cards in map(json.loads, [*first, *pipe])]


def _play(folder: Path, announcing: int) -> None:
    def announce(snapshot: Snapshot) -> None:
        for news in snapshot.news:
            if isinstance(news, Trick | War):
                os.write(announcing, f"{json.dumps([writer.game, news.flip, codes(news.cards)])}\n".encode())

    journal = Journal.open(folder)
    while True:
        writer = journal.resume() or journal.start(_RULES)
        loop = TableLoop(_RULES, [announce], journal=writer)
        for event in _inputs(writer):
            loop.step(event)
        if not loop.table.outcome:
            raise RuntimeError("The players have finished, but the table has not.")


def _inputs(writer: GameWriter) -> Iterator[Input]:
    """The clock starts from zero every time, as it does after a reboot."""
    now, tracks = count(0.0, 1.5), count()
    flips = [turn.up for turn in Players(_RULES, writer.game)]
    played = writer.table.game.flips

    def lay(cards: Cards, answer: Cards) -> Iterator[Input]:
        at = next(now)
        landed = laid(tracks, cards, at)
        yield Observed(at, landed, _PICTURE)
        yield Observed(next(now), (), _PICTURE)
        if writer.table.question:
            yield Said(next(now), Answered(Answer("cards", answer)))
        yield Observed(at := next(now), gone(landed, at), _PICTURE)

    if writer.table.question:
        played += 1
    if played:
        yield from lay(flips[played - 1], flips[played - 1])
    yield Pause(next(now), paused=False)
    for number, cards in enumerate(flips[played:], played + 1):
        yield from lay(cards if number % _UNREADABLE_EVERY else (cards[0], None), cards)


def _stored(folder: Path, game: int) -> list[Ruled]:
    return [(game, flip.flip or 0, flip.cards) for flip in Archive(folder).history(game).flips]


def _wrong(folder: Path, game: int) -> int:
    flips = Archive(folder).history(game).flips
    turns = islice(Players(_RULES, game), len(flips))
    return sum(
        list(flip.cards) != codes(turn.up) or (not turn.tie and flip.counts != turn.counts)
        for flip, turn in zip(flips, turns, strict=True)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        tally = run(Path(folder), arguments.kills, arguments.seed)
        Journal.open(Path(folder)).close()
        size = (Path(folder) / "journal.sqlite").stat().st_size / (tally.announced + tally.unannounced)
    print(f"{arguments.kills} kills in {tally.games} games, with {tally.announced} rulings announced")
    print(f"lost {tally.lost}, scored twice {tally.twice}, wrong {tally.wrong}")
    print(f"stored but killed before the announcement: {tally.unannounced}")
    print(f"the journal takes {size:.0f} bytes a flip")
    raise SystemExit(bool(tally.lost or tally.twice or tally.wrong))


if __name__ == "__main__":
    main()
