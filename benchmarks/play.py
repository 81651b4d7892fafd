"""Whole games of careless children, refereed from sightings or from drawn frames, and marked."""

import argparse
from dataclasses import replace
from functools import partial
from multiprocessing import Pool
from pathlib import Path

import cv2

from benchmarks.rigs.bystander import Marks
from benchmarks.rigs.games import SUMS, from_frames, from_sightings, report, sums
from referee.games.maths import MATHS
from simulator.glimpses import MEASURED
from simulator.habits import CARELESS, EVERYDAY, GRABBY, MISPLAYS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("level", choices=("sightings", "frames"))
    parser.add_argument("--games", type=int, default=1000, help="whole games, from sightings")
    parser.add_argument("--flips", type=int, default=2000, help="at least this many flips, from frames")
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    parser.add_argument("--every", type=float, default=0.1, help="seconds between looks")
    parser.add_argument("--no-misplays", action="store_true", help="ordinary play only")
    parser.add_argument("--grabby", action="store_true", help="no misplays but many wrong gatherings")
    parser.add_argument(
        "--unreadable",
        type=float,
        metavar="RATE",
        help="from sightings, give bare names and not odds, and leave this share of cards but jokers unread",
    )
    parser.add_argument("--zones", action="store_true", help="a zone for each seat, and a steady camera")
    parser.add_argument(
        "--maths",
        nargs="*",
        choices=[kind.preset for kind in MATHS],
        metavar="PRESET",
        help="these maths games in turn, or else those that the scorer was fitted on",
    )
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help="with --maths")
    parser.add_argument("--no-answers", action="store_true", help="with --maths, as if there were no screen")
    parser.add_argument(
        "--keep", type=Path, metavar="FOLDER", help="keep the eye's looks, and use those kept"
    )
    parser.add_argument("--jobs", type=int, default=1, help="processes")
    options = parser.parse_args()
    if not 0 <= (options.unreadable or 0) <= 1:
        parser.error("--unreadable is a share, from 0 to 1")
    habits = replace(
        CARELESS if options.zones else EVERYDAY, varied=True, faults={} if options.no_misplays else MISPLAYS
    )
    habits = GRABBY if options.grabby else habits
    if options.level == "sightings":
        errors = replace(MEASURED, unreadable=options.unreadable)
        game = partial(from_sightings, habits=habits, errors=errors, every=options.every, zones=options.zones)
        unit, enough = "games", options.games
    else:
        game = partial(
            from_frames, habits=habits, every=options.every, zones=options.zones, kept=options.keep
        )
        unit, enough = "flips", options.flips
    if options.maths is not None:
        filmed, answers = options.level == "frames", not options.no_answers
        game = partial(
            sums,
            filmed=filmed,
            settings=options.set,
            answers=answers,
            zones=options.zones,
            kept=options.keep,
            presets=options.maths or tuple(SUMS),
        )
    total = Marks()
    with Pool(options.jobs, cv2.setNumThreads, (1,)) as pool:
        for marks in pool.imap(game, range(options.seed, options.seed + enough)):
            total.add(marks)
            if total.counts[unit] >= enough:
                break
    print(*report(total), sep="\n")


if __name__ == "__main__":
    main()
