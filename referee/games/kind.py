"""What sets one kind of game apart. The rest of the program asks `rules.kind`, and never tests its name."""

from collections.abc import Sequence

from languages import Text
from referee.cards import ACE, FULL_DECK, JOKER, Card, Value
from referee.settings import Settings


class Kind:
    """A subclass names itself, and overrides whatever is not as in War."""

    name: str
    """As in `game=war`."""
    title: Text
    preset: str
    """The one that its saved rules are written as changes to."""
    settings: tuple[str, ...]
    """Those that may be changed, besides `minutes` and `best_of`."""
    offered: tuple[str, ...] = ("minutes", "out_of_cards")
    """Those that the page offers beside a preset."""
    refusal: Text | None = None
    """Why it takes no other kind's settings, if there is more to say than whose they are."""

    has_stacks = True
    """Each seat plays its own stack, and counts are cards. Otherwise there is a shoe, and they are points."""
    may_surrender = False
    for_adults = False
    is_maths = False
    """Values are worked out, and the table shows how."""
    by_colour = False
    """A card's colour counts as well as its rank."""
    roles: tuple[Text, ...] = ()
    """What the seats are called, if they are not alike."""

    def deck(self, rules: Settings) -> tuple[Card, ...]:
        pack = tuple(card for card in FULL_DECK if card.rank in rules.ranks)
        return pack * rules.decks + (() if rules.jokers == "none" else (JOKER, JOKER))

    def cards_each(self, rules: Settings) -> int:
        """How many cards a seat turns up in one flip."""
        return 1

    def value(self, rules: Settings, cards: Sequence[Card]) -> Value:
        """Of the cards that one seat has turned up."""
        return cards[0].rank

    def telling(self, card: Card) -> Card | None:
        """As much of a card as its value depends on, or None if too little of it is known."""
        if not self.by_colour or card == JOKER:
            return Card(card.rank)
        return Card(card.rank, card.colour) if card.colour else None

    def refuses(self, rules: Settings) -> tuple[str, Text] | None:
        """A setting of its own whose value it cannot play, and why."""
        return None

    def best(self, rules: Settings, values: Sequence[Value]) -> Value:
        if rules.order == "low":
            return min(values)
        if rules.order == "lowest-beats-ace" and set(values) == {rules.lowest_rank, ACE}:
            return rules.lowest_rank
        return max(values)

    def clauses(self, rules: Settings) -> list[str]:
        """The rules that are read out after the deal, each as a ruling would name it."""
        keys = ["jokers", "order", "face_down", *(["fighters", "players"] if rules.players > 2 else [])]
        keys += ["out_of_cards", "won_cards", *([] if rules.won_cards == "aside" else ["game"])]
        return list(map(rules.setting, keys))
