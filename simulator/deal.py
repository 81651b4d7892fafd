"""Seat the right players for any rules."""

from referee.rules import Rules
from simulator.players import PickUp, Players
from simulator.shoe import Shoe


def deal(rules: Rules, seed: int, pick_up: PickUp = "any") -> Players | Shoe:
    return Shoe(rules, seed) if rules.game == "casino" else Players(rules, seed, pick_up)
