"""The values that players can set. A kind of game reads them, and `Rules` checks them against their kind."""

from dataclasses import dataclass
from typing import Literal

from referee.cards import RANK_CODES

DECKS = {52: (), 40: (8, 9, 10), 36: (2, 3, 4, 5), 32: (2, 3, 4, 5, 6)}
"""The ranks that each lacks. The 40 cards are the Spanish and Italian pack."""
TABLES = tuple(range(2, 13))
WHOLES = (10, 20)
"""That number bonds make."""


@dataclass(frozen=True)
class Settings:
    """docs/reference/rules.md explains each."""

    game: str = "war"
    players: int = 2
    deck: int = 52
    jokers: Literal["none", "shuffled", "buried"] = "none"
    face_down: int | Literal["rank"] = 1
    out_of_cards: Literal["lose", "last-card", "draw", "deal-again"] = "lose"
    fighters: Literal["everyone", "tied"] = "everyone"
    won_cards: Literal["under", "shuffled-under", "pile", "aside"] = "under"
    order: Literal["high", "low", "lowest-beats-ace"] = "high"
    minutes: float | None = None
    best_of: int = 1
    decks: int = 1
    tie: Literal["war", "surrender"] = "war"
    bonus: Literal["no", "yes"] = "no"
    tie_bet: Literal["no", "yes"] = "no"
    stake: int = 2
    opponent: Literal["people", "owl"] = "people"
    turn_up: int = 2
    highest: int = 10
    courts: Literal["none", "ten", "numbered"] = "none"
    fractions: Literal["proper", "improper"] = "proper"
    answers: Literal["keypad", "choices", "none", "counting", "missing", "division"] = "keypad"
    wrong_answer: Literal["nothing", "second-try", "trick"] = "nothing"
    tables: tuple[int, ...] = (2, 5, 10)
    bonds_to: int = 10
    decimals: Literal["no", "yes"] = "no"

    @property
    def deals_again(self) -> bool:
        """Whether one deal follows another until time is up, all on one timer."""
        return self.out_of_cards == "deal-again"

    @property
    def ranks(self) -> list[int]:
        """Those that `deck` has, from the lowest up."""
        return [rank for rank in RANK_CODES if rank not in DECKS[self.deck]]

    @property
    def lowest_rank(self) -> int:
        return self.ranks[0]

    def setting(self, key: str) -> str:
        """One setting as it is typed: `face_down=3`."""
        value = getattr(self, key)
        if isinstance(value, tuple):
            value = "+".join(map(str, value))
        return f"{key}={'none' if value is None else value}"
