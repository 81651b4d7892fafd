"""One animal a seat. A child who cannot read knows theirs, and the voice needs no child's name."""

from collections.abc import Sequence

from referee.rules import Rules

MASCOTS = ("Fox", "Owl", "Rabbit", "Bear")


def default_names(rules: Rules) -> tuple[str, ...]:
    return rules.kind.roles or MASCOTS[: rules.players]


def seat_names(rules: Rules, typed: Sequence[str]) -> tuple[str, ...]:
    """A seat with no name has its animal's. So has the Owl's, whoever sat there in the last game."""
    given = {seat: name for seat, name in enumerate(typed, 1) if seat in rules.people}
    return tuple(given.get(seat) or default for seat, default in enumerate(default_names(rules), 1))
