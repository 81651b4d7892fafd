"""Every fact, and what it does to a table."""

from dataclasses import replace
from typing import assert_never

from languages import Text
from referee.games.loops import LoopWatch
from referee.games.moves import Buzzer, Count, Flip, Surrender
from referee.games.showdown import PlayError
from referee.ledger.ledger import Ledger
from referee.quizzing import marking
from referee.quizzing.warm_up import warmed_up
from referee.table import answering, facts, owed, scoring, undoing
from referee.table.state import Call, Step, Table


def after(table: Table, fact: facts.Fact) -> Step:
    """Raises `PlayError` for a fact that makes no sense now."""
    if isinstance(fact, facts.Seated):
        return replace(table, children=warmed_up(fact.children)), ()
    if isinstance(fact, facts.Quizzing):
        return marking.after(table, fact)
    if not isinstance(fact, facts.OwlDealt):
        table = marking.without_warm_up(table)
    match fact:
        case Buzzer() if table.quiz:
            return scoring.rule_move(table, replace(fact, in_hand=True))
        case _ if table.quiz and not isinstance(fact, facts.Gathered | facts.Misgathered | facts.HandedOver):
            raise PlayError(Text("This flip is waiting for its answers."))
        case facts.OwlDealt():
            return replace(table, owls_deck=fact.deck), ()
        case Flip() | Buzzer() | facts.Asked():
            return scoring.rule_or_hold(table, fact)
        case Surrender() | facts.LeftAsTheyLie() | facts.Levelled() | facts.Shuffled() if table.question:
            raise PlayError(Text("Answer the question first."))
        case Surrender():
            return scoring.rule_move(table, fact)
        case Count():
            return scoring.recount(table, fact)
        case facts.Answered():
            return answering.take_answer(table, fact.answer)
        case facts.Corrected():
            return undoing.correct(table, fact)
        case facts.Undone():
            return undoing.undo(table)
        case facts.Gathered():
            return replace(table, gathered=fact), ()
        case facts.Misgathered():
            changed = replace(table, gathered=facts.Gathered(fact.flip, fact.seat), owed=(*table.owed, fact))
            return changed, (Call("taken" if fact.flip == table.game.flips else "kept", fact),)
        case facts.HandedOver():
            return owed.hand_over(table, fact.flip)
        case facts.LeftAsTheyLie():
            return owed.leave_lying(table, fact.flip)
        case facts.Levelled():
            return scoring.recount_as(table, table.game.counts, "levelled")
        case facts.Shuffled():
            return replace(table, ledger=table.ledger.shuffled(), latest=(), loop=LoopWatch()), ()
        case facts.Dealt():
            if not table.outcome:
                raise PlayError(Text("This game is not over yet."))
            match = table.standing
            return table.cleared(match, match.next_game(), Ledger.open(match.rules)), ()
        case _:
            assert_never(fact)
