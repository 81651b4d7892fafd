"""Game lengths through the real engine, against the figures published at jouets.ababsurdo.fr."""

import argparse
from statistics import mean, median

from referee.rules import PRESETS, Rules
from simulator.lengths import play_out

TEN_MINUTES = 150
"""Rounds, at four seconds each."""

PUBLISHED = {52: (441.4, 334), 32: (126.5, 96)}
"""Mean and median rounds over a million games, by the size of the deck."""


def lengths(deck: int, games: int) -> list[int]:
    rules = Rules(deck=deck, won_cards="shuffled-under")
    return [play_out(rules, seed).rounds for seed in range(games)]


def share_that_loop(deals: int) -> float:
    return mean(play_out(PRESETS["bicycle"], seed, "seat").ending == "loops" for seed in range(deals))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20_000)
    games = parser.parse_args().games
    agreed = True
    for deck, published in PUBLISHED.items():
        rounds = lengths(deck, games)
        for name, ours, theirs in zip(
            ("mean", "median"), (mean(rounds), median(rounds)), published, strict=True
        ):
            print(f"{deck} cards, {name}: {ours:.1f} rounds, published {theirs} ({ours / theirs - 1:+.1%})")
            agreed &= abs(ours / theirs - 1) <= 0.03
        print(f"{deck} cards, over within ten minutes: {mean(n <= TEN_MINUTES for n in rounds):.1%}")
    deals = max(games // 20, 1)
    print(f"Picked up in seat order, {share_that_loop(deals):.1%} of {deals} deals loop for ever")
    if not agreed:
        raise SystemExit("The lengths differ from the published ones by more than 3%.")


if __name__ == "__main__":
    main()
