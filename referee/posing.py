"""Which flips wait for the children's answers, at a table that can take them."""

from referee.facts import Asked, Fact, Posed
from referee.moves import Flip
from referee.quiz import workings
from referee.rules import Rules
from referee.table import Table


def as_posed(table: Table, fact: Fact) -> Fact:
    """A sum that a child works out from the real cards also tells the table what they are.

    So where it has a good guess, it takes the answers before it troubles anyone with a question.
    """
    match fact:
        case Flip() if _has_sums(table, fact):
            return Posed(fact)
        case Asked(question) if question.guess and checks_guesses(table.match.rules):
            guess = Flip(question.guess, time=question.time)
            return Posed(guess, question) if _has_sums(table, guess) else fact
        case _:
            return fact


def checks_guesses(rules: Rules) -> bool:
    """A pick among three choices is too often right by luck."""
    return rules.kind.is_maths and rules.answers == "keypad"


def _has_sums(table: Table, flip: Flip) -> bool:
    """... and could be ruled at once."""
    rules = table.match.rules
    if table.question or rules.answers == "none" or not workings(rules, table.laying, flip):
        return False
    return table.after(flip)[0].game.flips > table.game.flips
