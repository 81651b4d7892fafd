"""One animal a seat. A child who cannot read knows theirs, and a recorded voice can say it."""

from collections.abc import Sequence

from languages import Text, verbatim
from referee.rules import Rules

MASCOTS = (Text("Fox"), Text("Owl"), Text("Rabbit"), Text("Bear"))


def default_names(rules: Rules) -> tuple[Text, ...]:
    return rules.kind.roles or MASCOTS[: rules.players]


def seat_names(rules: Rules, typed: Sequence[str]) -> tuple[Text, ...]:
    """A seat with no name has its animal's. So has the Owl's, whoever sat there in the last game.

    A seat's own animal is stored in English, and becomes a message again here.
    """
    given = {seat: name for seat, name in enumerate(typed, 1) if seat in rules.people}
    return tuple(
        default if given.get(seat, "") in ("", default) else verbatim(given[seat])
        for seat, default in enumerate(default_names(rules), 1)
    )
