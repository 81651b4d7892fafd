"""One animal a seat. A child who cannot read knows theirs, and a recorded voice can say it."""

from collections.abc import Sequence

from languages import Text, verbatim
from referee.rules import Rules

MASCOTS = (Text("Fox"), Text("Owl"), Text("Rabbit"), Text("Bear"))


def default_names(rules: Rules) -> tuple[Text, ...]:
    return rules.kind.roles or MASCOTS[: rules.players]


def seat_names(rules: Rules, typed: Sequence[str]) -> tuple[Text, ...]:
    """A seat with no name has its animal's. So has the Owl's, whoever sat there in the last game.

    An animal's name is stored in English, and becomes a message again here.
    """
    given = {seat: name for seat, name in enumerate(typed, 1) if seat in rules.people}
    defaults = default_names(rules)
    names = (given.get(seat) or default for seat, default in enumerate(defaults, 1))
    return tuple(defaults[defaults.index(name)] if name in defaults else verbatim(name) for name in names)
