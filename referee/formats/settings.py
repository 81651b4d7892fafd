"""Rules to and from text: a preset's name, and settings typed as KEY=VALUE."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

from languages import Text, joined
from referee.rules import CHOICES, KEYS, PRESETS, Rules, RulesError

_YES = ("yes", "true", "on", "1")
_NO = ("no", "false", "off", "0", "none")


def preset(name: str, others: Sequence[str] = ()) -> Rules:
    """The preset of that name. `others` are further names to offer if there is none."""
    try:
        return PRESETS[_dashed(name)]
    except KeyError:
        unknown = Text("There are no rules called {name}.", name=repr(name[:60]))
        raise RulesError(joined([unknown, *_offer(name, [*PRESETS, *others])])) from None


def with_settings(rules: Rules, settings: Iterable[str]) -> Rules:
    """Apply every KEY=VALUE at once, so that their order cannot make a legal set illegal."""
    return replace(rules, **dict(map(parse_setting, settings)))


def parse_setting(text: str) -> tuple[str, Any]:
    typed_key, equals, typed_value = text.partition("=")
    if not equals or not typed_value.strip():
        raise RulesError(
            Text("A setting is written KEY=VALUE, such as face_down=3, not {typed}.", typed=repr(text[:60]))
        )
    key = _dashed(typed_key).replace("-", "_")
    if key not in KEYS:
        unknown = Text("There is no setting called {name}.", name=repr(typed_key.strip()[:60]))
        raise RulesError(joined([unknown, *_offer(key, KEYS)]))
    return key, _value(key, typed_value.strip())


def as_settings(rules: Rules) -> tuple[str, tuple[str, ...]]:
    """A preset's name and the settings that turn it into these rules."""
    name = next((name for name, known in PRESETS.items() if known == rules), rules.kind.preset)
    return name, tuple(map(rules.setting, rules.changes(PRESETS[name])))


def _value(key: str, typed: str) -> str | float | tuple[int, ...] | None:
    word = _dashed(typed)
    # Brackets are how a list from JSON or TOML comes. A dash might mean a range, so it joins nothing.
    if key == "tables":
        is_a_list = re.fullmatch(r"[\[(]?\d{1,9}([\s+,]+\d{1,9})*,?[\])]?", typed)
        return tuple(map(int, re.findall(r"\d+", typed))) if is_a_list else typed
    if key == "minutes" and word in _NO:
        return None
    if key in ("courts", "answers") and word in _NO:
        return "none"
    if key == "courts" and word == "10":
        return "ten"
    if key == "jokers" and word in _YES + _NO:
        return "shuffled" if word in _YES else "none"
    if CHOICES.get(key) == ("no", "yes") and word in _YES + _NO:
        return "yes" if word in _YES else "no"
    if re.fullmatch(r"-?\d{0,9}[.,]?\d{1,20}(e-\d\d?)?", typed):
        number = float(typed.replace(",", "."))
        return int(number) if number.is_integer() else number
    return word


def _dashed(text: str) -> str:
    return re.sub(r"[\s_‐‑–-]+", "-", unicodedata.normalize("NFKC", text).strip().lower())


def _offer(typed: str, names: Sequence[str]) -> list[Text]:
    close = get_close_matches(typed.lower()[:60], names, n=1)
    guesses = [Text("Did you mean {name}?", name=name) for name in close]
    return [*guesses, Text("Choose from: {names}.", names=", ".join(names))]
