"""Every kind of game that the table knows."""

from languages import Text, in_context
from referee.games.kind import Kind
from referee.games.maths import MATHS
from referee.settings import Settings


class PlainWar(Kind):
    name, title, preset = "war", in_context("name of a game", "War"), "bicycle"
    settings: tuple[str, ...] = (
        "players",
        "deck",
        "jokers",
        "face_down",
        "out_of_cards",
        "fighters",
        "won_cards",
        "order",
    )
    settings += ("opponent",)


class CasinoWar(Kind):
    name, title, preset = "casino", Text("Casino War"), "casino"
    settings = ("decks", "tie", "bonus", "tie_bet", "stake")
    offered = ("minutes",)
    refusal = Text("Casino War is one player against a dealer, by its own rules")
    has_stacks, may_surrender, for_adults = False, True, True
    roles = (Text("Player"), Text("Dealer"))

    def clauses(self, rules: Settings) -> list[str]:
        keys = ["game", "tie", *(["bonus"] if rules.tie == "war" else []), "tie_bet"]
        return [*map(rules.setting, keys), "shoe"]


KINDS: dict[str, Kind] = {kind.name: kind for kind in (PlainWar(), CasinoWar(), *MATHS)}
