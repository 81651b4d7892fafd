"""Taking the players' answer to a question, and then ruling the play that was held behind it."""

from dataclasses import replace

from languages import Text
from referee.games.moves import Buzzer, Flip
from referee.games.showdown import PlayError, check_size, seats_in, whole_cards
from referee.rulings import Cards
from referee.table.asking import ask, ask_for_count
from referee.table.facts import Asked, Corrected
from referee.table.questions import ABOUT_A_FLIP, Answer, Question
from referee.table.scoring import ending, rule_flip, rule_or_hold
from referee.table.state import Held, News, Step, Table
from referee.table.undoing import correct


def as_meant(table: Table, answer: Answer) -> Answer:
    """From a shoe, the same cards twice running are far rarer than an answer that names the held flip."""
    replay, repeated = Answer("replay"), answer.kind == "cards" and _names_the_held_flip(table, answer)
    return replay if repeated and table.match.rules.decks > 1 and replay in table.answers else answer


def take_answer(table: Table, answer: Answer) -> Step:
    question = table.question
    if question is None:
        raise PlayError(Text("There is no question to answer."))
    naming_cards = answer.kind == "cards" and question.kind in ABOUT_A_FLIP
    if answer not in table.answers and not naming_cards:
        raise PlayError(Text("That does not answer this question."))
    if answer.kind == "dont-know":
        return ask_for_count(table)
    changed = replace(table, question=None, held=())
    news: tuple[News, ...] = ()
    if answer.kind == "keep":
        news = ending(changed) if question.kind == "count" else ()
    elif answer.kind == "winner":
        flip = Flip(question.cards, answer.seats, question.missed, time=question.time)
        changed, news = rule_flip(changed, flip, trusted=True)
    elif question.kind == "reread":
        changed, news = correct(changed, Corrected(answer.cards))
    elif answer.kind == "cards" and _is_whole(changed, answer.cards):
        flip = Flip(answer.cards, missed=question.missed, time=question.time)
        changed, news = rule_flip(changed, flip, trusted=question.kind == "stray")
    return _release(changed, (*question.left_over(answer), *_held_after(table, answer)), news)


def _held_after(table: Table, answer: Answer) -> tuple[Flip | Buzzer | Question, ...]:
    """Players may answer with the flip that they have made since. It must not be ruled twice."""
    unique = all(table.match.rules.copies(card) <= 1 for card in answer.cards if card)
    return table.held[1:] if unique and _names_the_held_flip(table, answer) else table.held


def _names_the_held_flip(table: Table, answer: Answer) -> bool:
    return any(isinstance(first, Flip) and first.cards == answer.cards for first in table.held[:1])


def _is_whole(table: Table, cards: Cards) -> bool:
    rules = table.match.rules
    check_size(rules, cards)
    return all(whole_cards(rules, seat, cards) for seat in table.laying)


def _release(table: Table, held: tuple[Flip | Buzzer | Question, ...], news: tuple[News, ...]) -> Step:
    changed = table
    for item in held:
        if changed.game.outcome and not (isinstance(item, Buzzer) and table.match.rules.deals_again):
            continue
        try:
            changed, more = rule_or_hold(changed, _as_fact(changed, item))
        except PlayError:  # other seats flipped than the answer made due
            changed, more = ask(changed, Question("count", item.time))
        news += tuple(told for told in more if not isinstance(told, Held))
    return changed, news


def _as_fact(table: Table, item: Flip | Buzzer | Question) -> Flip | Buzzer | Asked:
    if not isinstance(item, Question):
        return item
    # A flip that seemed short of cards is whole, if the seats that it lacks turn out not to be due.
    rules = table.match.rules
    whole = seats_in(rules, item.cards) == table.laying and _is_whole(table, item.cards)
    if item.kind == "lone-card" and item.seats and whole and not table.question:
        return Flip(item.cards, time=item.time)
    return Asked(item)
