"""Which flips wait for the children's answers, at a table that can take them."""

from dataclasses import replace

from referee.games.moves import Flip
from referee.games.playing import showing_in
from referee.games.showdown import laid, whole_cards
from referee.quizzing.first_answers import marks_on, repeating
from referee.quizzing.marking import problems_in
from referee.quizzing.problems import asks_the_value
from referee.rulings import Seats
from referee.table.facts import Asked, Fact, Posed
from referee.table.folding import after
from referee.table.state import Table


def as_posed(table: Table, fact: Fact) -> Fact:
    """A sum that a child works out from the real cards also tells the table what they are.

    So where it has a good guess, it takes the answers before it troubles anyone with a question.
    """
    match fact:
        case Flip() if _has_sums(table, fact):
            posed = Posed(fact, unread=_unread(table, fact), repeating=repeating(table, fact))
        case Asked(question) if question.guess and checks_guesses(table):
            guess = Flip(question.guess, time=question.time)
            if not _has_sums(table, guess) or any(one.form != "keypad" for one in marks_on(table, guess)):
                return fact
            posed = Posed(guess, question, repeating=repeating(table, guess))
        case _:
            return fact
    return replace(posed, problems=problems_in(table, posed))


def checks_guesses(table: Table) -> bool:
    """A pick among three choices is too often right by luck, and any other question shows the guess."""
    rules = table.match.rules
    if not rules.kind.is_maths or rules.answers == "none":
        return False
    return all(asks_the_value(rules, table.child(seat).level) for seat in table.laying)


def _has_sums(table: Table, flip: Flip) -> bool:
    """... and could be ruled at once."""
    rules = table.match.rules
    if table.question or not rules.kind.is_maths or rules.answers == "none" or not any(flip.cards):
        return False
    return after(table, flip)[0].game.flips > table.game.flips


def _unread(table: Table, flip: Flip) -> Seats:
    rules, game = table.match.rules, table.game
    cards = laid(rules, game.due, game.war, flip.cards)
    return tuple(
        seat for seat in showing_in(game) if seat in rules.people and not whole_cards(rules, seat, cards)
    )
