"""Maths War: a seat's value is worked out from its cards. Each game says only how."""

import math
import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from functools import reduce
from random import Random
from typing import Literal, NamedTuple

from languages import Text, in_context, joined, listed, verbatim
from referee.cards import ACE, FULL_DECK, JOKER, JOKER_RANK, KING, RED, Card, Value
from referee.games.kind import Kind
from referee.settings import WHOLES, Settings

Picture = Literal[
    "ten-frames",
    "take-away",
    "array",
    "blocks",
    "bars",
    "number-line",
    "bond",
    "sharing",
    "tenths",
    "two-numbers",
    "distance",
]
Terms = tuple[int, ...]

_OF_WAR = ("players", "jokers", "order", "face_down", "out_of_cards", "fighters", "won_cards", "opponent")
_DECIMAL = re.compile(r"\d{1,3}\.\d{1,3}")
TARGET = 50
"""What `closest` aims at."""


class Working(NamedTuple):
    """How one seat's value comes about."""

    game: "Maths"
    terms: Terms
    """In the order in which they are written."""
    value: Value

    def __str__(self) -> str:
        return self.text

    @property
    def text(self) -> Text:
        return self.game.written(self.terms, self.value)

    @property
    def fact(self) -> str:
        """The question with its terms in one order, so that 4 + 3 is tallied with 3 + 4.

        It is a key, which is stored, and so the same in every language.
        """
        return str.__str__(self.game.fact(self.terms))


def written(value: Value | str) -> str:
    """With a true minus sign. A decimal is a `Text`, so that each reader gets their own point or comma."""
    text = str(value)
    return joined([float(text)]) if _DECIMAL.fullmatch(text) else text.replace("-", "−")


class Maths(Kind):
    sign: str
    picture: Picture
    any_order = True
    """Whether it is the same fact with its terms in another order."""
    has_product = False
    """Whether a child multiplies, and so can be asked the division that undoes it."""
    by_digits = False
    """Each card is one digit of a number."""
    sizes: tuple[int, ...] = (2,)
    """How many terms a fact may have."""

    settings: tuple[str, ...] = (*_OF_WAR, "highest", "courts", "answers", "wrong_answer")
    offered: tuple[str, ...] = ("minutes", "highest", "answers", "wrong_answer")
    is_maths = True

    def terms(self, rules: Settings, numbers: Terms) -> Terms:
        return numbers

    def work_out(self, terms: Terms) -> Value:
        raise NotImplementedError

    def could_ask(self, terms: Terms) -> bool:
        """Whether some cards give this fact. One from elsewhere is checked before it is worked out."""
        least, most = -KING if self.by_colour else 0, 9 if self.by_digits else KING
        return len(terms) in self.sizes and all(least <= term <= most for term in terms)

    def slips(self, terms: Terms, value: Value) -> list[Value]:
        """The wrong answers that children really give, the commonest first."""
        return [value + 1, value - 1, value + 2, value - 2]

    def choices(self, terms: Terms, chance: Random) -> list[str]:
        """The right answer and two likely slips, as they are written."""
        value = self.work_out(terms)
        slips = [*self.slips(terms, value), value + 1, value + 2]
        slips = [one for one in dict.fromkeys(slips) if one != value and (one >= 0 or self.by_colour)]
        return list(map(written, (value, *chance.sample(slips[:4], 2))))

    def shown(self, rules: Settings, cards: Sequence[Card]) -> Terms:
        """The numbers in the order in which a child is told them."""
        return self.working(rules, cards).terms

    def asked(self, terms: Terms) -> Text:
        return joined(terms, f" {self.sign} ")

    def fact(self, terms: Terms) -> Text:
        return self.asked(tuple(sorted(terms)) if self.any_order else terms)

    def written(self, terms: Terms, value: Value) -> Text:
        return joined([self.asked(terms), written(value)], " = ")

    def number(self, rules: Settings, card: Card) -> int:
        if card.rank >= ACE:
            return 0 if card.rank == JOKER_RANK else 1
        return min(card.rank, 10) if rules.courts == "ten" else card.rank

    def working(self, rules: Settings, cards: Sequence[Card]) -> Working:
        """Of the value that decides the trick."""
        return self.working_of(rules, tuple(self.number(rules, card) for card in cards))

    def working_of(self, rules: Settings, numbers: Terms) -> Working:
        return self.of(self.terms(rules, numbers))

    def of(self, terms: Terms) -> Working:
        return Working(self, terms, self.work_out(terms))

    def value(self, rules: Settings, cards: Sequence[Card]) -> Value:
        return self.working(rules, cards).value

    def deck(self, rules: Settings) -> tuple[Card, ...]:
        ranks = {ACE, *range(2, rules.highest + 1), *(() if rules.courts == "none" else range(11, ACE))}
        pack = tuple(card for card in FULL_DECK if card.rank in ranks)
        return pack + (() if rules.jokers == "none" else (JOKER, JOKER))

    def cards_each(self, rules: Settings) -> int:
        return rules.turn_up

    def refuses(self, rules: Settings) -> tuple[str, Text] | None:
        if self.by_digits and (rules.highest > 9 or rules.courts != "none"):
            key = "highest" if rules.highest > 9 else "courts"
            return key, Text("in this game each card is one digit, up to 9")
        if rules.answers == "division" and not self.has_product:
            return "answers", Text(
                "a division undoes a product, so choose the multiplication or times preset"
            )
        if rules.order == "lowest-beats-ace":
            return "order", Text("in a maths game the ace is 1, so order is high or low")
        if rules.face_down == "rank":
            return "face_down", Text("in a maths game no rank sets the size of a war, so give a number")
        if rules.jokers == "buried":
            return "jokers", Text("in a maths game a joker is 0, so jokers is none or shuffled")
        return None

    def clauses(self, rules: Settings) -> list[str]:
        keys = ["game", *(key for key in ("courts", "jokers") if getattr(rules, key) != "none")]
        keys += ["order", "face_down", *(["fighters"] if rules.players > 2 else [])]
        keys += [
            "won_cards",
            *([] if rules.won_cards == "aside" and not rules.deals_again else ["out_of_cards"]),
        ]
        return list(map(rules.setting, keys + ([] if rules.answers == "none" else ["wrong_answer"])))


class Compare(Maths):
    name = preset = "compare"
    title, sign, picture = in_context("name of a game", "Compare"), "", "ten-frames"
    sizes = (1,)

    def cards_each(self, rules: Settings) -> int:
        return 1

    def work_out(self, terms: Terms) -> Value:
        return terms[0]

    def written(self, terms: Terms, value: Value) -> Text:
        return verbatim(str(value))


class Addition(Maths):
    name = preset = "addition"
    title, sign, picture = in_context("name of a game", "Addition"), "+", "ten-frames"
    settings = (*Maths.settings, "turn_up")
    sizes = (2, 3)

    def work_out(self, terms: Terms) -> Value:
        return sum(terms)


class Subtraction(Maths):
    name = preset = "subtraction"
    title, sign, picture, any_order = in_context("name of a game", "Subtraction"), "−", "take-away", False

    def terms(self, rules: Settings, numbers: Terms) -> Terms:
        return max(numbers), min(numbers)

    def work_out(self, terms: Terms) -> Value:
        return terms[0] - terms[1]

    def could_ask(self, terms: Terms) -> bool:
        return super().could_ask(terms) and terms[0] >= terms[1]

    def slips(self, terms: Terms, value: Value) -> list[Value]:
        return [value + 1, sum(terms), value - 1, value + 2, value + 3]


class Multiplication(Maths):
    name = preset = "multiplication"
    title, sign, picture = in_context("name of a game", "Multiplication"), "×", "array"
    settings = (*Maths.settings, "turn_up")
    sizes = (2, 3)
    has_product = True

    def work_out(self, terms: Terms) -> Value:
        return math.prod(terms)

    def slips(self, terms: Terms, value: Value) -> list[Value]:
        return [value + terms[0], value - terms[-1], sum(terms), *super().slips(terms, value)]

    def asked(self, terms: Terms) -> Text:
        times = in_context("as schools write it, with × or ·", "{first} × {last}")
        return reduce(lambda first, last: times.format(first=first, last=last), terms[1:], joined(terms[:1]))


class PlaceValue(Maths):
    name = preset = "place-value"
    title, sign = in_context("name of a game", "Place value"), ""
    picture: Picture = "blocks"
    settings = (*Maths.settings, "turn_up", "decimals")
    sizes = (2, 3)
    by_digits = True

    def working_of(self, rules: Settings, numbers: Terms) -> Working:
        return SUMS["decimal" if rules.decimals == "yes" else "place-value"].of(numbers)

    def work_out(self, terms: Terms) -> Value:
        return _digits(sorted(terms, reverse=True))

    def slips(self, terms: Terms, value: Value) -> list[Value]:
        return [_digits(sorted(terms)), sum(terms), value - 10, value - 1, value + 1, value + 10]

    def asked(self, terms: Terms) -> Text:
        return listed(terms)

    def written(self, terms: Terms, value: Value) -> Text:
        return Text("{digits} make {value}", digits=self.asked(terms), value=written(value))


class Decimals(PlaceValue):
    """The facts of `place-value` under `decimals=yes`. One digit comes before the point."""

    name, title, picture = "decimal", in_context("name of a game", "Decimals"), "tenths"

    def work_out(self, terms: Terms) -> Value:
        return _with_a_point(sorted(terms, reverse=True))

    def slips(self, terms: Terms, value: Value) -> list[Value]:
        """Each has a point if the answer has, so that the right one cannot be told by its looks."""
        exact, tenth = Decimal(str(value)), Decimal("0.1")
        shifted = exact / 10 if len(terms) == 2 else exact * 10  # no answer has three decimal places
        return [_with_a_point(sorted(terms)), shifted, exact - 1, exact + 1, exact - tenth, exact + tenth]


class Fractions(Maths):
    name = preset = "fraction"
    title, sign, picture, any_order = in_context("name of a game", "Fractions"), "/", "bars", False
    settings = (*Maths.settings, "fractions")

    def terms(self, rules: Settings, numbers: Terms) -> Terms:
        return tuple(sorted(numbers, reverse=rules.fractions == "improper"))

    def work_out(self, terms: Terms) -> Value:
        return Fraction(terms[0], terms[1] or 1)  # the camera weighs a stray joker too

    def could_ask(self, terms: Terms) -> bool:
        return super().could_ask(terms) and 0 not in terms

    def choices(self, terms: Terms, chance: Random) -> list[str]:
        """None is reduced, and one is upside down, so that the right one cannot be told by its looks."""
        over, under = terms
        slips = [(over, over + under), (abs(under - over), under), (over, under + 1), (over + 1, under)]
        by_value: dict[Fraction, Terms] = {}
        for way in (terms, (under, over), *chance.sample(slips, len(slips))):
            by_value.setdefault(Fraction(*way), way)
        return ["{}/{}".format(*way) for way in by_value.values()][:3]

    def shown(self, rules: Settings, cards: Sequence[Card]) -> Terms:
        """As they were laid, since which one goes on top is the question."""
        return tuple(self.number(rules, card) for card in cards)

    def asked(self, terms: Terms) -> Text:
        return listed(terms)

    def fact(self, terms: Terms) -> Text:
        return self.asked(tuple(sorted(terms)))

    def written(self, terms: Terms, value: Value) -> Text:
        laid = "{}/{}".format(*terms)
        return verbatim(laid if laid == str(value) else f"{laid} = {value}")

    def refuses(self, rules: Settings) -> tuple[str, Text] | None:
        if rules.jokers != "none":
            return "jokers", Text("a joker is 0, and nothing can be divided by 0")
        return super().refuses(rules)


class Integers(Maths):
    name = preset = "integer"
    title, sign, picture = in_context("name of a game", "Integers"), "+", "number-line"
    settings = (*Maths.settings, "turn_up")
    sizes = (2, 3)
    by_colour = True

    def number(self, rules: Settings, card: Card) -> int:
        return super().number(rules, card) * (-1 if card.colour == RED else 1)

    def work_out(self, terms: Terms) -> Value:
        return sum(terms)

    def slips(self, terms: Terms, value: Value) -> list[Value]:
        unsigned = sum(map(abs, terms))
        return [-value, unsigned, -unsigned, *super().slips(terms, value)]

    def asked(self, terms: Terms) -> Text:
        later = (f"({written(term)})" if term < 0 else str(term) for term in terms[1:])
        return joined([written(terms[0]), *later], " + ")


class Bonds(Maths):
    """Its terms are the card and the whole."""

    name = preset = "bonds"
    title, sign, picture, any_order = in_context("name of a game", "Number bonds"), "+", "bond", False
    settings = (*Maths.settings, "bonds_to")
    offered = (*Maths.offered, "bonds_to")

    def cards_each(self, rules: Settings) -> int:
        return 1

    def terms(self, rules: Settings, numbers: Terms) -> Terms:
        return numbers[0], rules.bonds_to

    def work_out(self, terms: Terms) -> Value:
        return terms[1] - terms[0]

    def could_ask(self, terms: Terms) -> bool:
        return len(terms) == 2 and terms[1] in WHOLES and 0 <= terms[0] <= min(KING, terms[1])

    def slips(self, terms: Terms, value: Value) -> list[Value]:
        return [value + 1, value - 1, terms[0], value + 2, value - 2]

    def asked(self, terms: Terms) -> Text:
        return verbatim("{} + ? = {}".format(*terms))

    def written(self, terms: Terms, value: Value) -> Text:
        return joined([joined([terms[0], value], " + "), terms[1]], " = ")

    def refuses(self, rules: Settings) -> tuple[str, Text] | None:
        if rules.courts == "numbered" and rules.bonds_to == 10:
            return "courts", Text("11, 12 and 13 are more than 10, so set bonds_to=20 or courts=ten")
        return super().refuses(rules)


class Times(Compare):
    """The cards are compared. What a child is asked is a fact of `multiplication`: card times table."""

    name = preset = "times"
    title = in_context("name of a game", "Times tables")
    settings = (*Maths.settings, "tables")
    offered = (*Maths.offered, "tables")
    has_product = True

    def working_of(self, rules: Settings, numbers: Terms) -> Working:
        return SUMS["compare"].of(numbers)


class Division(Maths):
    """No game of its own: it undoes a product. Its terms are the dividend and a divisor that is not 0."""

    name = "division"
    title, sign, picture, any_order = in_context("name of a game", "Division"), "÷", "sharing", False

    def work_out(self, terms: Terms) -> Value:
        return terms[0] // terms[1]

    def could_ask(self, terms: Terms) -> bool:
        return len(terms) == 2 and 0 < terms[1] <= KING and terms[0] in range(0, KING**3 + 1, terms[1])

    def slips(self, terms: Terms, value: Value) -> list[Value]:
        return [value + 1, value - 1, terms[1], value + 2, value - 2]

    def asked(self, terms: Terms) -> Text:
        return in_context(
            "as schools write it, with ÷ or :", "{first} ÷ {last}", first=terms[0], last=terms[1]
        )


class TwoDigit(Maths):
    name = preset = "two-digit"
    title, sign, picture = in_context("name of a game", "Two-digit sums"), "+", "two-numbers"
    by_digits, sizes = True, (4,)

    def cards_each(self, rules: Settings) -> int:
        return 4

    def work_out(self, terms: Terms) -> Value:
        return sum(best_two_numbers(terms))

    def slips(self, terms: Terms, value: Value) -> list[Value]:
        """A lost carry, and making one number as large as can be."""
        first, second, third, fourth = sorted(terms, reverse=True)
        return [value - 10, 10 * (first + third) + second + fourth, value + 10, value - 1, value + 1]

    def asked(self, terms: Terms) -> Text:
        return listed(terms)

    def written(self, terms: Terms, value: Value) -> Text:
        return joined([joined(best_two_numbers(terms), " + "), value], " = ")


class Closest(Maths):
    """The value is the distance, so the least wins."""

    name = preset = "closest"
    title, sign, picture = in_context("name of a game", "Closest to 50"), "", "distance"
    by_digits = True

    def work_out(self, terms: Terms) -> Value:
        return abs(nearest_number(terms) - TARGET)

    def slips(self, terms: Terms, value: Value) -> list[Value]:
        """Never the number itself, which answers another question and is no slip in the sum."""
        made = nearest_number(terms)
        further = 11 * sum(terms) - made
        slips = [abs(further - TARGET), value + 10, value + 1, value - 1, value + 2, value + 3]
        return [slip for slip in slips if slip != made]

    def asked(self, terms: Terms) -> Text:
        return listed(terms)

    def written(self, terms: Terms, value: Value) -> Text:
        larger_first = sorted((nearest_number(terms), TARGET), reverse=True)
        return joined([joined(larger_first, " − "), value], " = ")

    def refuses(self, rules: Settings) -> tuple[str, Text] | None:
        if rules.order != "low":
            return "order", Text("in this game the nearest to 50 wins, so order is low")
        return super().refuses(rules)


def best_two_numbers(digits: Terms) -> tuple[int, int]:
    """The two largest digits are the tens."""
    first, second, third, fourth = sorted(digits, reverse=True)
    return 10 * first + third, 10 * second + fourth


def nearest_number(digits: Terms) -> int:
    one, other = digits
    return min(10 * one + other, 10 * other + one, key=lambda made: abs(made - TARGET))


def _with_a_point(digits: Sequence[int]) -> Decimal:
    places: int = 10 ** (len(digits) - 1)
    return Decimal(_digits(digits)) / places


def _digits(digits: Sequence[int]) -> int:
    return int("".join(map(str, digits)))


MATHS: tuple[Maths, ...] = (
    Compare(),
    Addition(),
    Subtraction(),
    Multiplication(),
    PlaceValue(),
    Fractions(),
    Integers(),
    Bonds(),
    Times(),
    TwoDigit(),
    Closest(),
)
SUMS: dict[str, Maths] = {
    game.name: game for game in (*MATHS, Division(), Decimals()) if game.name != "times"
}
"""Every kind of fact that a child may be asked. The keys are stored."""
