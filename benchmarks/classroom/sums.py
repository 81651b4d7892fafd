"""How many sums a child does in a round, in one pass and to the buzzer.

Simulated players hold real stacks, and each flip and each new deal takes a stated time.
"""

import argparse
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from itertools import count
from statistics import mean
from typing import NamedTuple

from referee.games.showdown import cards_of
from referee.rules import PRESETS, Rules
from simulator.players import Players

TABLES = {
    "addition": PRESETS["addition"],
    "addition, ace to five": replace(PRESETS["addition"], highest=5),
    "addition, a trio": replace(PRESETS["addition"], players=3),
    "times": PRESETS["times"],
    "two-digit": PRESETS["two-digit"],
}
WAYS: dict[str, Callable[[Rules], Rules]] = {
    "one pass": lambda rules: rules,
    "under the stack": lambda rules: replace(rules, won_cards="under"),
    "dealt again": lambda rules: replace(rules, won_cards="under", out_of_cards="deal-again"),
}


class Pace(NamedTuple):
    """In seconds."""

    round: float = 420
    flip: float = 12
    deal: float = 30


def sums_in_a_round(rules: Rules, seed: int, pace: Pace) -> list[int]:
    """Each seat's. A flip that was begun before the buzzer is finished."""
    sums, time = Counter[int](), 0.0
    for deal in count() if rules.deals_again else [0]:
        for turn in Players(rules, seed + (deal << 32)):
            if time >= pace.round:
                return [sums[seat] for seat in rules.seats]
            sums.update(seat for seat in rules.seats if any(cards_of(rules, seat, turn.up)))
            time += pace.flip
        time += pace.deal
    return [sums[seat] for seat in rules.seats]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=2000, help="for each table and way")
    parser.add_argument("--flip", type=float, default=Pace().flip, help="seconds, with its answers")
    parser.add_argument("--deal", type=float, default=Pace().deal, help="seconds to shuffle and deal")
    options = parser.parse_args()
    if min(options.rounds, options.flip) <= 0 or options.deal < 0:
        parser.error("--rounds and --flip are above 0, and --deal is 0 or more")
    pace = Pace(flip=options.flip, deal=options.deal)
    print("Sums a child in seven minutes: the mean, and the fewest")
    print(f"{'':<24}", *(f"{way:>16}" for way in WAYS))
    for name, rules in TABLES.items():
        ways = (
            [sums for seed in range(options.rounds) for sums in sums_in_a_round(way(rules), seed, pace)]
            for way in WAYS.values()
        )
        print(f"{name:<24}", *(f"{mean(sums):>11.1f} {min(sums):>4}" for sums in ways))


if __name__ == "__main__":
    main()
