"""A few words that tell one set of rules from another."""

from dataclasses import replace

from kiosk.screen.little_ones import is_for_little_ones
from kiosk.screen.words import MATHS_CHANGES, OUT_OF_CARDS, PRESET_TITLES
from kiosk.station import Agree
from languages import Text, joined, listed, plural
from referee.quizzing.levels import Level
from referee.quizzing.problems import level_in
from referee.rules import PRESETS, Rules


def title(rules: Rules) -> Text:
    """Such as: Three down, 10 minutes, best of 3."""
    parts = _of_maths(rules) if rules.kind.is_maths else _of_war(rules)
    parts += [plural("{n} minute", "{n} minutes", n=rules.minutes)] if rules.minutes else []
    parts += [Text("best of {games}", games=rules.best_of)] if rules.best_of > 1 else []
    return joined(parts, ", ")


def title_of(agreed: Agree) -> Text:
    """With the times tables that these children will be asked."""
    rules, tables = agreed.rules, {table for level in levels_of(agreed).values() for table in level.tables}
    is_of_tables = tables and "tables" in rules.kind.settings
    return title(replace(rules, tables=tuple(sorted(tables))) if is_of_tables else rules)


def levels_of(agreed: Agree) -> dict[int, Level]:
    """By seat, as this game asks them. Empty if nobody is asked, or nobody has a level of their own."""
    rules, children = agreed.rules, agreed.children
    if not rules.kind.is_maths or rules.answers == "none" or all(one.level == Level() for one in children):
        return {}
    return {seat: level_in(rules, children[seat - 1].level) for seat in rules.people}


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
        name = joined([name, " (", listed(rules.tables), ")"], "")
    return [name, *(MATHS_CHANGES[change] for change in changes if change in MATHS_CHANGES)]
