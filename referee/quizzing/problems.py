"""The question that one child is asked. It comes from their cards and their level, and decides no trick."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from languages import Text, in_context, joined, verbatim
from referee.cards import Card, Value
from referee.games.maths import SUMS, Maths, Terms, Working, written
from referee.quizzing.levels import Form, Level, Sum
from referee.rules import Rules

_A_FRAME = 10
_MOST_TO_COUNT = {"compare": 20, "addition": 20, "subtraction": 20, "bonds": _A_FRAME}
_WITH_A_GAP = ("addition", "subtraction", "multiplication", "integer")
"""The facts in which a term can be the missing number."""
UNDOING = ("missing", "division")
"""The forms that work a sum backwards."""
_FIRST_TABLES = (2, 3, 4, 5)
_LEAST_TO_DRAW_FROM = 6  # so that a number is left which is on none of three cards, and is not the table


class Problem(NamedTuple):
    working: Working
    """The fact that is asked."""
    form: Form
    shown: Terms
    """Its terms, in the order in which the child is told them."""
    gap: int | None = None
    """Which of them is the missing number, and so must not be told."""
    choices: tuple[str, ...] = ()
    """The answer among a few likely slips. With none, there is a keypad."""

    @property
    def answer(self) -> Value:
        return self.working.value if self.gap is None else self.working.terms[self.gap]

    @property
    def question(self) -> Text:
        """Such as `3 + 4` or `3 + ? = 7`. Empty for what one card is worth."""
        game = self.working.game
        if self.gap is None:
            return game.asked(self.shown) if len(self.shown) > 1 else verbatim("")
        first, last = ("?" if place == self.gap else written(term) for place, term in enumerate(self.shown))
        left = joined([first, last], f" {game.sign} ")
        if game.has_product:
            left = in_context("as schools write it, with × or ·", "{first} × {last}", first=first, last=last)
        return joined([left, written(self.working.value)], " = ")

    @property
    def text(self) -> Text:
        """With its answer."""
        return self.working.text


def problem_from(rules: Rules, level: Level, cards: Sequence[Card], turn: str) -> Problem:
    """`turn` names this child's turn, and is all the chance that there is."""
    kind, form = rules.kind, form_in(rules, level)
    assert isinstance(kind, Maths)
    numbers = tuple(kind.number(rules, card) for card in cards)
    chance = Random(f"{turn} {sorted(numbers)}")
    tables = _tables(rules, level)
    # Not by the cards, so that a card which was misread is asked again in the same table.
    table = Random(turn).choice(tables) if tables else None
    own = kind.working(rules, cards)
    if form == "counting":
        return problem_of(own if _can_be_counted(own) else _easier(numbers), form, chance)
    if form in UNDOING and kind.has_product:
        table = table or chance.choice([number for number in numbers if number > 1] or _FIRST_TABLES)
        times = _drawn(rules, (*numbers, *(tables if len(tables) == 1 else ())), chance, least=2)
        if form == "division":
            return problem_of(SUMS["division"].of((times * table, table)), form, chance)
        return problem_of(SUMS["multiplication"].of((times, table)), form, chance, gap=0)
    if form == "missing":
        working, gap = _with_a_gap(rules, numbers, chance)
        return problem_of(working, form, chance, gap=gap)
    if table:
        return problem_of(SUMS["multiplication"].of((numbers[0], table)), form, chance)
    return problem_of(own, form, chance)._replace(shown=kind.shown(rules, cards))


def problem_again(rules: Rules, level: Level, missed: Sum, turn: str) -> Problem:
    """That very fact, in the form nearest to the child's own that it can have."""
    working, chance, form = missed.working, Random(turn), _wanted(rules, level)
    if form == "counting" and not _can_be_counted(working):
        form = "choices"
    elif form not in ("counting", "choices"):
        if form != "keypad" and (gap := _gap_in(working, level.tables or rules.tables)) is not None:
            return problem_of(working, "missing", chance, gap=gap)
        form = "division" if missed.game == "division" else "keypad"
    problem = problem_of(working, form, chance)
    if missed.game == "fraction":  # which one goes on top is the question
        return problem._replace(shown=tuple(chance.sample(working.terms, 2)))
    return problem


def problem_of(working: Working, form: Form, chance: Random, *, gap: int | None = None) -> Problem:
    choices = working.game.choices(working.terms, chance) if form in ("counting", "choices") else []
    return Problem(working, form, working.terms, gap, tuple(chance.sample(choices, len(choices))))


def form_in(rules: Rules, level: Level) -> Form:
    """The child's own, or else the next easier one that this game can have."""
    kind, form = rules.kind, _wanted(rules, level)
    assert isinstance(kind, Maths)
    if form not in UNDOING or kind.has_product:
        return form
    return "missing" if rules.game in (*_WITH_A_GAP, "compare") else "keypad"


def asks_the_value(rules: Rules, level: Level) -> bool:
    """Whether the child works out and types just what their cards are worth."""
    return form_in(rules, level) == "keypad" and "tables" not in rules.kind.settings


def are_asked_alike(rules: Rules, levels: Sequence[Level]) -> bool:
    if not rules.kind.is_maths:
        return True
    return len({level_in(rules, level) for level in levels}) < 2


def level_in(rules: Rules, level: Level) -> Level:
    """As this game asks it, with nothing left for the rules to say."""
    return Level(form_in(rules, level), _tables(rules, level))


def _tables(rules: Rules, level: Level) -> Terms:
    """Those that this child's questions are in. The plain product of two cards is in none."""
    kind, form = rules.kind, form_in(rules, level)
    assert isinstance(kind, Maths)
    if "tables" in kind.settings and form != "counting":
        return level.tables or rules.tables
    return level.tables if kind.has_product and form in UNDOING else ()


def _wanted(rules: Rules, level: Level) -> Form:
    return level.form or ("keypad" if rules.answers == "none" else rules.answers)


def _can_be_counted(working: Working) -> bool:
    most = _MOST_TO_COUNT.get(working.game.name)
    return most is not None and working.value <= most and max(working.terms) <= most


def _easier(numbers: Terms) -> Working:
    """The pips of the two lowest cards if they fit in one frame, or else those of the lowest."""
    lowest = tuple(sorted(map(abs, numbers))[:2])
    if len(lowest) == 2 and sum(lowest) <= _A_FRAME:
        return SUMS["addition"].of(lowest)
    return SUMS["compare"].of(lowest[:1])


def _with_a_gap(rules: Rules, numbers: Terms, chance: Random) -> tuple[Working, int]:
    """From one card to the other, unless the missing number would then be on a card, or above any card."""
    low, high, drawn = min(numbers), max(numbers), _drawn(rules, numbers, chance, least=1)
    allowed = [one for one in range(1, max(rules.highest, high, -low) + 1) if one not in map(abs, numbers)]
    step = high - low if high - low in allowed else None
    if rules.game == "subtraction":
        if smaller := [one for one in allowed if one < high]:
            return SUMS["subtraction"].of((high, step or chance.choice(smaller))), 1
        return SUMS["subtraction"].of((drawn, high)), 0
    if rules.game == "integer":
        first, sign = chance.choice(((low, 1), (high, -1)))
        return SUMS["integer"].of((first, sign * (step or drawn))), 1
    return SUMS["addition"].of((low, step or drawn)), 1


def _drawn(rules: Rules, taken: Terms, chance: Random, *, least: int) -> int:
    numbers = range(least, max(rules.highest, _LEAST_TO_DRAW_FROM) + 1)
    return chance.choice([number for number in numbers if number not in map(abs, taken)])


def _gap_in(working: Working, tables: Terms) -> int | None:
    if working.game.name not in _WITH_A_GAP or len(working.terms) != 2:
        return None
    if not working.game.has_product:
        return 1
    # Any number times 0 is 0, and a child on one table would know that it is the answer.
    terms = working.terms
    places = [place for place in (0, 1) if terms[1 - place] and (terms[place],) != tables]
    return min(places, key=lambda place: terms[place] in tables, default=None)
