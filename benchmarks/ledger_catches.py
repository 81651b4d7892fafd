"""How many mix-ups the ledger catches, and how soon, under each way of keeping won cards."""

import argparse
from collections.abc import Callable
from random import Random
from statistics import median, quantiles
from typing import NamedTuple

from benchmarks.rigs.honest_account import proves_a_mix_up
from referee.games.playing import new_game
from referee.ledger.ledger import Ledger
from referee.rules import Rules
from referee.rulings import Trick, War
from simulator.players import Players, Turn

MixUp = Callable[[Players, Turn, Random], None]
_LATEST = 100
"""The mix-up comes after a random one of the first so many flips."""


class Trial(NamedTuple):
    delay: int | None
    """Flips from the mix-up to the doubt, if there was one."""
    flips: list[War | Trick]


def wrong_pick_up(players: Players, turn: Turn, random: Random) -> None:
    taker, other = (0, 1) if turn.taker == 1 else (1, 0)
    kept = players.stacks if "under" in players.rules.won_cards else players.piles
    kept[other].extend([kept[taker].pop() for _ in turn.taken])


def stack_shuffled(players: Players, turn: Turn, random: Random) -> None:
    random.shuffle(random.choice(players.stacks))


def card_chosen(players: Players, turn: Turn, random: Random) -> None:
    stack = max(players.stacks, key=lambda stack: (len(stack) > 1, random.random()))
    if len(stack) > 1:
        chosen = stack[random.randrange(1, len(stack))]
        stack.remove(chosen)
        stack.appendleft(chosen)


MIX_UPS: dict[str, MixUp] = {
    "wrong pick-up": wrong_pick_up,
    "stack shuffled": stack_shuffled,
    "card chosen": card_chosen,
}


def trial(rules: Rules, mix_up: MixUp, seed: int) -> Trial | None:
    """Play on after one mix-up until a doubt or the end. None if the game was over too soon for one."""
    random, players = Random(f"mix-up {seed}"), Players(rules, seed)
    game, ledger = new_game(rules), Ledger.open(rules)
    moment = random.randint(1, rules.dealt // 2 if rules.won_cards == "aside" else _LATEST)
    happened, flips = 0, []
    for turn in players:
        before = game
        game, rulings = game.flip(turn.up)
        ledger, doubts = ledger.after(before, rulings)
        flips += [ruling for ruling in rulings if isinstance(ruling, War | Trick)]
        if doubts:
            assert happened, f"The ledger doubted honest play, with seed {seed}."
            return Trial(game.flips - happened, flips)
        if game.outcome or players.over:
            break
        if not happened and turn.taker and game.flips >= moment:
            mix_up(players, turn, random)
            happened = game.flips
    return Trial(None, flips) if happened else None


def trials(rules: Rules, mix_up: MixUp, games: int) -> list[Trial]:
    return list(filter(None, (trial(rules, mix_up, seed) for seed in range(games))))


def share_of_proven(rules: Rules, played: list[Trial]) -> float:
    caught = sum(trial.delay is not None for trial in played)
    missed = sum(trial.delay is None and proves_a_mix_up(rules, trial.flips) for trial in played)
    return caught / (caught + missed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=300, help="deals for each row")
    games = parser.parse_args().games
    print("won_cards       mix-up          games  caught  of proven  median delay  9 in 10 within")
    for kept in ("under", "shuffled-under", "pile", "aside"):
        rules = Rules(won_cards=kept)
        for name, mix_up in MIX_UPS.items():
            played = trials(rules, mix_up, games)
            delays = [trial.delay for trial in played if trial.delay is not None]
            proven = f"{share_of_proven(rules, played):.1%}" if "under" in kept and delays else "-"
            soon = f"{median(delays):>14.0f}{quantiles(delays, n=10)[-1]:>16.0f}" if len(delays) > 1 else ""
            print(f"{kept:<16}{name:<16}{len(played):>5}{len(delays) / len(played):>8.1%}{proven:>11}{soon}")


if __name__ == "__main__":
    main()
