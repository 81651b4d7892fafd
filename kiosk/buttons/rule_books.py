"""The rules that can be chosen from the buttons, and turning one dial of them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from kiosk.errors import InputError
from kiosk.storage.house_rules import named_rules, saved_names
from referee.rules import PRESETS, Rules, RulesError

DIALS: dict[str, Sequence[Any]] = {
    "minutes": (None, 1, 2, 3, 5, 10, 15, 20, 30, 45, 60),
    "players": (2, 3, 4),
    "best_of": (1, 3, 5, 7),
}


def rule_books() -> dict[str, Rules]:
    """The presets and the saved house rules. Casino War is there only if an adult has saved rules for it.

    The Owl is not, since a board cannot show its cards.
    """
    playable = (name for name, one in PRESETS.items() if not one.kind.for_adults and one.opponent == "people")
    names = {PRESETS[name]: name for name in playable}
    for name in saved_names():
        with suppress(InputError):  # `wartable rules` says what is wrong with it
            names.setdefault(_undialled(named_rules(name)), name)
    return {name: rules for rules, name in names.items()}


def name_of(rules: Rules, books: dict[str, Rules]) -> str | None:
    return next((name for name, book in books.items() if book == _undialled(rules)), None)


def next_book(rules: Rules, books: dict[str, Rules], step: int) -> Rules:
    """The dials stay as they are, where the new rules allow."""
    chosen = books[_beside(name_of(rules, books), list(books), step)]
    for key in DIALS:
        chosen = _with(chosen, key, getattr(rules, key))
    return chosen


def dialled(rules: Rules, key: str, step: int) -> Rules:
    return _with(rules, key, _beside(getattr(rules, key), DIALS[key], step))


def _beside(value: Any, values: Sequence[Any], step: int) -> Any:
    return values[(values.index(value) + step) % len(values) if value in values else 0]


def _with(rules: Rules, key: str, value: Any) -> Rules:
    try:
        return replace(rules, **{key: value})
    except RulesError:
        return rules


def _undialled(rules: Rules) -> Rules:
    return replace(rules, **{key: values[0] for key, values in DIALS.items()})
