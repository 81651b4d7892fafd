"""Maths War: a seat's value is worked out from its cards. Each game says only how."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from random import Random
from typing import Literal, NamedTuple

from languages import Text, in_context, joined, listed, verbatim
from referee.cards import ACE, FULL_DECK, JOKER, JOKER_RANK, RED, Card, Value
from referee.games.kind import Kind
from referee.settings import Settings

Picture = Literal["ten-frames", "take-away", "array", "blocks", "bars", "number-line"]
Terms = tuple[int, ...]

_OF_WAR = ("players", "jokers", "order", "face_down", "out_of_cards", "fighters", "won_cards", "opponent")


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
    """With a true minus sign."""
    return str(value).replace("-", "−")


class Maths(Kind):
    sign: str
    picture: Picture
    any_order = True
    """Whether it is the same fact with its terms in another order."""

    settings: tuple[str, ...] = (*_OF_WAR, "highest", "courts", "answers", "wrong_answer")
    offered = ("minutes", "highest", "answers", "wrong_answer")
    is_maths = True

    def terms(self, rules: Settings, numbers: Terms) -> Terms:
        return numbers

    def work_out(self, terms: Terms) -> Value:
        raise NotImplementedError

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
        terms = self.terms(rules, tuple(self.number(rules, card) for card in cards))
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
        keys += ["won_cards", *([] if rules.won_cards == "aside" else ["out_of_cards"])]
        return list(map(rules.setting, keys + ([] if rules.answers == "none" else ["wrong_answer"])))


class Compare(Maths):
    name = preset = "compare"
    title, sign, picture = in_context("name of a game", "Compare"), "", "ten-frames"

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

    def work_out(self, terms: Terms) -> Value:
        return sum(terms)


class Subtraction(Maths):
    name = preset = "subtraction"
    title, sign, picture, any_order = in_context("name of a game", "Subtraction"), "−", "take-away", False

    def terms(self, rules: Settings, numbers: Terms) -> Terms:
        return max(numbers), min(numbers)

    def work_out(self, terms: Terms) -> Value:
        return terms[0] - terms[1]

    def slips(self, terms: Terms, value: Value) -> list[Value]:
        return [value + 1, sum(terms), value - 1, value + 2, value + 3]


class Multiplication(Maths):
    name = preset = "multiplication"
    title, sign, picture = in_context("name of a game", "Multiplication"), "×", "array"
    settings = (*Maths.settings, "turn_up")

    def work_out(self, terms: Terms) -> Value:
        return math.prod(terms)

    def slips(self, terms: Terms, value: Value) -> list[Value]:
        return [value + terms[0], value - terms[-1], sum(terms), *super().slips(terms, value)]

    def asked(self, terms: Terms) -> Text:
        times = in_context("as schools write it, with × or ·", "{first} × {last}")
        return reduce(lambda first, last: times.format(first=first, last=last), terms[1:], joined(terms[:1]))


class PlaceValue(Maths):
    name = preset = "place-value"
    title, sign, picture = in_context("name of a game", "Place value"), "", "blocks"
    settings = (*Maths.settings, "turn_up")

    def work_out(self, terms: Terms) -> Value:
        return _digits(sorted(terms, reverse=True))

    def slips(self, terms: Terms, value: Value) -> list[Value]:
        return [_digits(sorted(terms)), sum(terms), value - 10, value - 1, value + 1, value + 10]

    def asked(self, terms: Terms) -> Text:
        return listed(terms)

    def written(self, terms: Terms, value: Value) -> Text:
        return Text("{digits} make {value}", digits=self.asked(terms), value=value)

    def refuses(self, rules: Settings) -> tuple[str, Text] | None:
        if rules.highest > 9 or rules.courts != "none":
            return (
                "highest" if rules.highest > 9 else "courts",
                Text("in place value each card is one digit, up to 9"),
            )
        return super().refuses(rules)


class Fractions(Maths):
    name = preset = "fraction"
    title, sign, picture, any_order = in_context("name of a game", "Fractions"), "/", "bars", False
    settings = (*Maths.settings, "fractions")

    def terms(self, rules: Settings, numbers: Terms) -> Terms:
        return tuple(sorted(numbers, reverse=rules.fractions == "improper"))

    def work_out(self, terms: Terms) -> Value:
        return Fraction(terms[0], terms[1] or 1)  # the camera weighs a stray joker too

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


def _digits(digits: Sequence[int]) -> int:
    return int("".join(map(str, digits)))


MATHS = (Compare(), Addition(), Subtraction(), Multiplication(), PlaceValue(), Fractions(), Integers())
SUMS: dict[str, Maths] = {game.name: game for game in MATHS}
"""Every kind of fact that a child may be asked. The keys are stored."""
