"""A few words that tell one set of rules from another."""

from dataclasses import replace

from kiosk.screen.little_ones import is_for_little_ones
from kiosk.screen.words import MATHS_CHANGES, OUT_OF_CARDS, PRESET_TITLES
from languages import Text, joined, listed, plural
from referee.rules import PRESETS, Rules


def title(rules: Rules) -> Text:
    """Such as: Three down, 10 minutes, best of 3."""
    parts = _of_maths(rules) if rules.kind.is_maths else _of_war(rules)
    parts += [plural("{n} minute", "{n} minutes", n=rules.minutes)] if rules.minutes else []
    parts += [Text("best of {games}", games=rules.best_of)] if rules.best_of > 1 else []
    return joined(parts, ", ")


def _of_war(rules: Rules) -> list[Text]:
    if is_for_little_ones(rules):
        return [Text("Little ones")]
    plain = replace(rules, players=2, minutes=None, best_of=1, out_of_cards="lose")
    name = next((name for name, preset in PRESETS.items() if preset == plain), rules.game)
    other = Text("House rules with the Owl") if rules.opponent == "owl" else Text("House rules")
    short = [OUT_OF_CARDS[rules.out_of_cards]] if rules.out_of_cards in OUT_OF_CARDS else []
    return [PRESET_TITLES.get(name, other), *short]


def _of_maths(rules: Rules) -> list[Text]:
    """With the changes that make its sums harder or easier."""
    preset = rules.kind.preset
    changes = map(rules.setting, rules.changes(PRESETS[preset]))
    game = PRESET_TITLES[preset]
    name = Text("{game} with the Owl", game=game) if rules.opponent == "owl" else game
    if "tables" in rules.kind.settings:
        name = joined([name, listed(rules.tables)])
    return [name, *(MATHS_CHANGES[change] for change in changes if change in MATHS_CHANGES)]
