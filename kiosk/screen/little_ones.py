"""A short game for small children, with an agreement of three rules that each have a picture."""

from dataclasses import replace

from languages import Text
from referee.rules import Rules

LITTLE_ONES = Rules(face_down=3, out_of_cards="last-card", minutes=5)
PICTURED_RULES = (
    Text("Flip together. The bigger card takes the cards."),
    Text("The same card means war! Three cards down: W, A, R. Then flip again."),
    Text("When the bell rings, whoever has the most cards wins."),
)


def is_for_little_ones(rules: Rules) -> bool:
    return rules == replace(LITTLE_ONES, players=rules.players, best_of=rules.best_of)
