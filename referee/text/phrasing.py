"""The parts of a sentence: seats, cards, numbers and rules."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce

from languages import Text, listed, verbatim
from referee.cards import Card
from referee.rules import Rules
from referee.text.card_names import NUMBERS, RANKS, SEVERAL, card_name
from referee.text.phrases import PHRASES


@dataclass(frozen=True)
class Phrasing:
    rules: Rules
    names: Sequence[str] = ()

    def rule(self, setting: str) -> Text:
        """The agreed rule that a ruling names, such as `face_down=3`, as a sentence."""
        if setting == "game=casino":  # its sentence names the stake
            setting = self.rules.setting("stake")
        key, _, value = setting.partition("=")
        rules = self.rules
        # The wording that is most particular to these rules wins.
        variants = [".owl"] * (rules.opponent == "owl") + [".decimals"] * (rules.decimals == "yes")
        variants += [f".{rules.fractions}", f".{rules.game}"] + [".maths"] * rules.kind.is_maths
        phrases = (f"rule.{name}{variant}" for name in (setting, key) for variant in (*variants, ""))
        return self.sentence(
            next(phrase for phrase in phrases if phrase in PHRASES),
            n=int(value) if value.isdecimal() else float(value) if "." in value else 0,
            lowest=self.rank(rules.lowest_rank),
            cards=self.cards(rules.cards_each),
            whole=rules.bonds_to,
        )

    def sentence(self, key: str, n: float = 0, **parts: object) -> Text:
        """`n` is how many of something it tells of."""
        return PHRASES[key].format(**{"n": n, "number": self.number(n), **parts})

    def seat(self, seat: int) -> Text:
        if seat <= len(self.names):
            return verbatim(self.names[seat - 1])
        kind = self.rules.kind
        if seat not in self.rules.people:
            return PHRASES["seat.owl"]
        return PHRASES[f"seat.{kind.name}.{seat}" if kind.roles else "seat"].format(seat=seat)

    def card(self, card: Card) -> Text:
        return card_name(card)

    def faces(self, cards: Sequence[Card]) -> Text:
        return listed(map(card_name, cards))

    def ranks(self, ranks: Sequence[int]) -> Text:
        return listed(SEVERAL[rank] for rank in ranks)

    def rank(self, rank: int) -> Text:
        return RANKS[rank]

    def cards(self, number: int) -> Text:
        return self.sentence("cards", number)

    def number(self, number: float) -> Text | float:
        """A word if it is small."""
        return NUMBERS.get(number, number) if isinstance(number, int) else number

    def seats(self, seats: Sequence[int]) -> Text:
        return listed(map(self.seat, seats))

    def score(self, counts: Iterable[int]) -> Text:
        """Such as: 27 to 25."""
        return self.chained("score", map(str, counts))

    def chained(self, key: str, items: Iterable[str]) -> Text:
        """By a phrase that joins a `first` to a `last`."""
        return verbatim(reduce(lambda first, last: self.sentence(key, first=first, last=last), items))
