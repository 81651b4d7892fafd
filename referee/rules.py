"""House rules: settings that combine, and presets that name a set of them."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from functools import cached_property, partial
from typing import Literal, get_args, get_origin

from languages import Text, joined, listed
from referee.cards import Card
from referee.games.kind import Kind
from referee.games.kinds import KINDS
from referee.settings import DECKS, TABLES, WHOLES, Settings

_LISTED: dict[str, tuple[str | int, ...]] = {
    "game": tuple(KINDS),
    "players": (2, 3, 4),
    "deck": tuple(DECKS),
    "decks": (1, 2, 3, 4, 5, 6, 7, 8),
    "stake": tuple(range(2, 21, 2)),  # even, so that a surrender costs whole points
    "turn_up": (2, 3),
    "highest": (5, 6, 7, 8, 9, 10),
    "bonds_to": WHOLES,
}
CHOICES: dict[str, tuple[str | int, ...]] = {
    field.name: _LISTED.get(field.name) or get_args(field.type)
    for field in fields(Settings)
    if field.name in _LISTED or get_origin(field.type) is Literal
}
OWL = 2
"""The seat that the table itself plays, under `opponent=owl`."""
_EVERY_KIND = ("game", "minutes", "best_of")
_MOST_MINUTES = 24 * 60
_MOST_GAMES = 99


class RulesError(ValueError):
    """A setting, or a combination of settings, has no sensible meaning."""

    def __init__(self, message: str, key: str | None = None) -> None:
        super().__init__(message)
        self.key = key


@dataclass(frozen=True)
class Rules(Settings):
    """What the players agreed: settings that make sense together, and what follows from them."""

    def __post_init__(self) -> None:
        self._put_tables_in_order()
        self._check_values()
        self._check_combination()

    @property
    def kind(self) -> Kind:
        """Not cached, since a copy of the rules would then hold a kind that equals no other."""
        return KINDS[self.game]

    @cached_property
    def cards_each(self) -> int:
        """How many cards a seat turns up in one flip."""
        return self.kind.cards_each(self)

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        """Every card in the box, with its copies."""
        return self.kind.deck(self)

    @cached_property
    def seats(self) -> tuple[int, ...]:
        return tuple(range(1, self.players + 1))

    @cached_property
    def people(self) -> tuple[int, ...]:
        """The seats that lay real cards."""
        return tuple(seat for seat in self.seats if not (seat == OWL and self.opponent == "owl"))

    @cached_property
    def tricks_are_real(self) -> bool:
        """Whether a trick is real cards that go to its winner, so that it can be gathered and counted."""
        return self.kind.has_stacks and self.opponent == "people"

    @property
    def is_match(self) -> bool:
        return self.best_of > 1 or self.deals_again

    @property
    def total(self) -> int:
        """How many cards there are in the game. The Owl has a deck of its own."""
        return len(self.cards) * (2 if self.opponent == "owl" else 1)

    @property
    def needs_version(self) -> int:
        """The oldest version of a record or of house rules that can hold these."""
        later_game = self.game in ("bonds", "times", "two-digit", "closest") or self.decimals == "yes"
        if later_game or self.deals_again or self.answers in ("counting", "missing", "division"):
            return 4
        if self.deck == 40:
            return 3
        return 2 if self.kind.is_maths or self.opponent == "owl" else 1

    @property
    def dealt(self) -> int:
        """How many cards an even deal gives each seat."""
        return self.total // self.players

    def slots(self, seats: Iterable[int]) -> tuple[int, ...]:
        """Where these seats' cards come in a flip, counting from 1. With one card each, slots are seats."""
        each = self.cards_each
        return tuple((seat - 1) * each + nth for seat in seats for nth in range(1, each + 1))

    def seat_of(self, slot: int) -> int:
        return (slot - 1) // self.cards_each + 1

    def copies(self, card: Card) -> int:
        """How many cards in the box answer to this one; a rank alone answers to every suit."""
        return self.places(card).bit_count()

    def places(self, card: Card) -> int:
        """Which of `cards` answer to this one, as a bit mask."""
        return self._places.get(card, 0)

    def best_rank(self, ranks: list[int]) -> int:
        return int(self.kind.best(self, ranks))

    def changes(self, base: "Rules") -> tuple[str, ...]:
        """The keys whose values differ from the base's."""
        return tuple(key for key in KEYS if getattr(self, key) != getattr(base, key))

    @cached_property
    def _places(self) -> dict[Card, int]:
        places: dict[Card, int] = {}
        for place, card in enumerate(self.cards):
            for name in (card, Card(card.rank), Card(card.rank, card.colour)):
                places[name] = places.get(name, 0) | 1 << place
        return places

    def _put_tables_in_order(self) -> None:
        """So that rules are equal whichever way their tables were listed, and JSON's lists are welcome."""
        tables = self.tables if isinstance(self.tables, tuple | list) else ()
        if not tables or not all(type(table) is int and table in TABLES for table in tables):
            self._refuse("tables", Text("tables is one or more from 2 to 12, such as 7 or 2+5+10"))
        object.__setattr__(self, "tables", tuple(sorted(set(tables))))

    def _check_values(self) -> None:
        for key, choices in CHOICES.items():
            value = getattr(self, key)
            if value not in choices or isinstance(value, float):
                self._refuse(key, Text("{setting} is {values}", setting=key, values=listed(choices, "or")))
        if self.face_down != "rank" and not (type(self.face_down) is int and self.face_down >= 0):
            self._refuse("face_down", Text("face_down is a whole number of cards from 0 up, or rank"))
        if self.minutes is not None and not (
            type(self.minutes) in (int, float) and 0 < self.minutes <= _MOST_MINUTES
        ):
            self._refuse(
                "minutes", Text("minutes is none, or a number above 0 and up to {most}", most=_MOST_MINUTES)
            )
        if not (type(self.best_of) is int and self.best_of in range(1, _MOST_GAMES + 1, 2)):
            self._refuse("best_of", Text("best_of is an odd number from 1 to {most}", most=_MOST_GAMES))

    def _check_combination(self) -> None:
        for field in fields(self):
            key = field.name
            if key not in (*_EVERY_KIND, *self.kind.settings) and getattr(self, key) != field.default:
                self._refuse(key, self.kind.refusal or self._where_it_belongs(key))
        if refused := self.kind.refuses(self):
            self._refuse(*refused)
        if self.opponent == "owl" and (self.players, self.won_cards) != (2, "aside"):
            self._refuse(
                "opponent",
                Text("the Owl plays one pass against one child, so set players=2 and won_cards=aside"),
            )
        if self.deals_again and not (self.kind.is_maths and self.best_of == 1):
            self._refuse("out_of_cards", Text("it is for a maths game with best_of=1"))
        if self.players > 2 and self.out_of_cards == "draw":
            self._refuse("out_of_cards", Text("it is for two players; with more, the short player drops out"))
        if self.players > 2 and self.order == "lowest-beats-ace":
            self._refuse(
                "order", Text("it is for two players; with more, three cards can beat each other in a ring")
            )
        if self.tie == "surrender" and self.bonus == "yes":
            self._refuse("bonus", Text("the bonus is paid in a war, and with tie=surrender there is none"))

    def _where_it_belongs(self, key: str) -> Text:
        owner, *others = owners = [kind for kind in KINDS.values() if key in kind.settings]
        if owner.is_maths and others:
            presets = joined((kind.preset for kind in owners), ", ")
            return Text("it goes with these presets: {presets}", presets=presets)
        if key == "deck" and self.kind.is_maths:
            return Text("the deck of a maths game is set by highest, courts and jokers")
        return Text(
            "it belongs to {game}, so choose the {preset} preset", game=owner.title, preset=owner.preset
        )

    def _refuse(self, key: str, reason: Text) -> None:
        setting = self.setting(key)[:60]
        raise RulesError(Text("Cannot play {setting}: {reason}.", setting=setting, reason=reason), key)


KEYS = tuple(field.name for field in fields(Rules))
DEFAULT_PRESET = "bicycle"
_one_pass = partial(Rules, face_down=0, won_cards="aside")
PRESETS = {
    "bicycle": Rules(),
    "three-down": Rules(face_down=3),
    "jokers-high": Rules(jokers="shuffled"),
    "discard-pile": Rules(jokers="shuffled", face_down=3, won_cards="pile"),
    "rigal": Rules(face_down="rank"),
    "peace": Rules(order="low"),
    "tod-und-leben": Rules(deck=32, face_down=0, won_cards="aside"),
    "casino": Rules(game="casino", decks=6),
    "owl": Rules(opponent="owl", won_cards="aside"),
    "compare": _one_pass("compare", answers="choices"),
    "addition": _one_pass("addition"),
    "subtraction": _one_pass("subtraction"),
    "multiplication": _one_pass("multiplication"),
    "place-value": _one_pass("place-value", highest=9),
    "fraction": _one_pass("fraction"),
    "integer": _one_pass("integer"),
    "bonds": _one_pass("bonds"),
    "times": _one_pass("times"),
    "two-digit": _one_pass("two-digit", highest=9),
    "closest": _one_pass("closest", highest=9, order="low"),
}
