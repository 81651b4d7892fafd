"""Whole games of careless children, refereed from sightings or from drawn frames, and marked."""

import argparse
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from multiprocessing import Pool
from statistics import quantiles

import cv2

from benchmarks.bystander import Bystander, Marks
from benchmarks.looks import Looks, filmed, glimpsed, zones_of
from kiosk.loop import Seen, TableLoop
from referee.cards import Card
from referee.rules import PRESETS, Rules
from simulator.children import Children
from simulator.film import Film
from simulator.glimpses import MEASURED, Glimpser, ReaderErrors
from simulator.habits import CARELESS, MISPLAYS, Habits
from simulator.motion import Piece
from vision.reader import Reader
from vision.watcher import Watcher

TABLES = PRESETS | {
    "three-seats": Rules(players=3, face_down=3, fighters="tied"),
    "four-seats": Rules(players=4, face_down=3, out_of_cards="last-card"),
}


def table_for(seed: int) -> tuple[str, Rules]:
    name = list(TABLES)[seed % len(TABLES)]
    return f"{name}, seed {seed}", TABLES[name]


def referee(children: Children, looks: Looks, steady_errors: Mapping[Piece, Card | None], name: str) -> Marks:
    loop, watcher = TableLoop(children.rules), Watcher(zones_of(children))
    bystander = Bystander(loop, steady_errors, name)
    for scene, look in looks:
        bystander.attend(scene)
        snapshot = loop.step(Seen(look.time, watcher.observe(look)))
        if snapshot.news:
            bystander.mark(snapshot)
    bystander.leave([game.winner for game in children.match.games])
    return bystander.marks


def from_sightings(
    seed: int,
    habits: Habits = CARELESS,
    errors: ReaderErrors = MEASURED,
    every: float = 0.1,
    rules: Rules | None = None,
) -> Marks:
    name, agreed = (f"seed {seed}", rules) if rules else table_for(seed)
    children, glimpser = Children(agreed, seed, habits), Glimpser(seed, errors)
    return referee(children, glimpsed(children, glimpser, every), glimpser.steady_errors, name)


def from_frames(seed: int, habits: Habits = CARELESS, every: float = 0.1, minutes: float = 2.5) -> Marks:
    """A short timed game, so that many designs get their turn."""
    from benchmarks.untrained import untrained_deck  # only this level needs the training material

    name, rules = table_for(seed)
    children = Children(replace(rules, minutes=minutes), seed, habits)
    draw, cloth = untrained_deck(seed)
    film = Film(children.seating, seed, draw, 1280, cloth)
    return referee(children, filmed(children, film, Reader(), every), {}, name)


def report(marks: Marks) -> Iterator[str]:
    counts = marks.counts

    def kinds(prefix: str) -> dict[str, int]:
        return {key.split()[1]: many for key, many in sorted(counts.items()) if key.startswith(f"{prefix} ")}

    def listed(found: dict[str, int]) -> str:
        rate = f", 1 in {counts['flips'] // sum(found.values())} flips" if found else ""
        return f"{sum(found.values())}{rate} {found or ''}"

    yield from sorted(marks.blots, key=lambda blot: "needless" in blot)[:20]  # the gravest first
    yield f"games               {counts['games']}"
    yield f"flips               {counts['flips']}"
    yield f"wrong rulings       {counts['wrong']}"
    yield f"missed in silence   {counts['missed']}"
    yield f"needless questions  {listed(kinds('needless'))}"
    yield f"fair questions      {listed(kinds('fair'))}"
    if marks.delays.total() > 1:
        cuts = quantiles(marks.delays.elements(), n=100)
        yield f"ruling delay        median {cuts[49]:.0f} ms, 99 in 100 within {cuts[98]:.0f} ms"
    for mishap, many in kinds("mishap").items():
        yield f"{mishap:<20}{many}, of which the ledger caught {counts[f'caught {mishap}']}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("level", choices=("sightings", "frames"))
    parser.add_argument("--games", type=int, default=1000, help="whole games, from sightings")
    parser.add_argument("--flips", type=int, default=2000, help="at least this many flips, from frames")
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    parser.add_argument("--every", type=float, default=0.1, help="seconds between looks")
    parser.add_argument("--no-misplays", action="store_true", help="ordinary play only")
    parser.add_argument(
        "--unreadable",
        type=float,
        default=MEASURED.unreadable,
        metavar="RATE",
        help="the share of cards but jokers that stay unreadable, from sightings (default %(default)s)",
    )
    parser.add_argument("--jobs", type=int, default=1, help="processes")
    options = parser.parse_args()
    if not 0 <= options.unreadable <= 1:
        parser.error("--unreadable is a share, from 0 to 1")
    habits = replace(CARELESS, faults={} if options.no_misplays else MISPLAYS)
    if options.level == "sightings":
        errors = replace(MEASURED, unreadable=options.unreadable)
        game = partial(from_sightings, habits=habits, errors=errors, every=options.every)
        unit, enough = "games", options.games
    else:
        game, unit, enough = partial(from_frames, habits=habits, every=options.every), "flips", options.flips
    total = Marks()
    with Pool(options.jobs, cv2.setNumThreads, (1,)) as pool:
        for marks in pool.imap(game, range(options.seed, options.seed + enough)):
            total.add(marks)
            if total.counts[unit] >= enough:
                break
    print(*report(total), sep="\n")


if __name__ == "__main__":
    main()
