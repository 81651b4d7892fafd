"""The parts of a sentence: seats, cards, numbers and rules. They come from a table such as `ENGLISH`."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from referee.cards import BLACK, RED, Card
from referee.rules import Rules
from referee.text.english import ENGLISH


@dataclass(frozen=True)
class Phrasing:
    rules: Rules
    names: Sequence[str] = ()
    phrases: Mapping[str, str] = field(default_factory=lambda: ENGLISH, repr=False)

    def rule(self, setting: str) -> str:
        """The agreed rule that a ruling names, such as `face_down=3`, as a sentence."""
        if setting == "game=casino":  # its sentence names the stake
            setting = self.rules.setting("stake")
        key, _, value = setting.partition("=")
        rules = self.rules
        # The wording that is most particular to these rules wins.
        variants = (
            [".owl"] * (rules.opponent == "owl") + [f".{rules.fractions}"] + [".maths"] * rules.kind.is_maths
        )
        phrases = (f"rule.{name}{variant}" for name in (setting, key) for variant in (*variants, ""))
        return self.sentence(
            next(phrase for phrase in phrases if phrase in self.phrases),
            value=self.number(value),
            lowest=self.rank(rules.lowest_rank),
            cards=self.cards(rules.cards_each),
        )

    def sentence(self, key: str, **parts: object) -> str:
        """A phrase filled in, with a capital for each part that opens a sentence."""
        template = self.phrases[key]
        for name, part in list(parts.items()):
            parts[name.title()] = str(part)[:1].upper() + str(part)[1:]
        return _opening_parts_titled(template).format(**parts)

    def seat(self, seat: int) -> str:
        if seat <= len(self.names):
            return self.names[seat - 1]
        kind = self.rules.kind
        if seat not in self.rules.people:
            return self.phrases["seat.owl"]
        return self.phrases[f"seat.{kind.name}.{seat}" if kind.roles else "seat"].format(seat=seat)

    def card(self, card: Card) -> str:
        if card.suit in (RED, BLACK):
            return self.phrases[f"card.{card.suit}"].format(rank=self.rank(card.rank))
        if not card.suit:
            return self.phrases["card.suitless"].format(rank=self.rank(card.rank))
        return self.phrases["card"].format(rank=self.rank(card.rank), suit=self.phrases[f"suit.{card.suit}"])

    def faces(self, cards: Sequence[Card]) -> str:
        return self._listed(list(map(self.card, cards)))

    def ranks(self, ranks: Sequence[int]) -> str:
        return self._listed([self.phrases[f"ranks.{rank}"] for rank in ranks])

    def rank(self, rank: int) -> str:
        return self.phrases[f"rank.{rank}"]

    def cards(self, number: int) -> str:
        return self.phrases["cards.one" if number == 1 else "cards"].format(number=self.number(number))

    def number(self, number: int | str) -> str:
        return self.phrases.get(f"number.{number}", str(number))

    def seats(self, seats: Sequence[int]) -> str:
        return self._listed(list(map(self.seat, seats)))

    def _listed(self, names: Sequence[str]) -> str:
        *first, last = names
        return self.phrases["and"].format(first=", ".join(first), last=last) if first else last


@cache
def _opening_parts_titled(template: str) -> str:
    return re.sub(r"(?:^|(?<=[.!?] ))\{\w+\}", lambda part: part[0].title(), template)
