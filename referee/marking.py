"""What becomes of the children's answers at a table: a flip is posed, tried, and then ruled and marked."""

from dataclasses import replace
from typing import TYPE_CHECKING

from referee.facts import Asked, Posed, Quizzing, Tried
from referee.games.owl import with_owls_cards
from referee.games.showdown import PlayError
from referee.moves import Flip
from referee.quiz import Mark, Marked, Quiz, TryAgain, workings

if TYPE_CHECKING:
    from referee.table import Step, Table


def after(table: "Table", fact: Quizzing) -> "Step":
    if isinstance(fact, Posed):
        return _pose(table, fact)
    if not table.quiz:
        raise PlayError("No flip is waiting for answers.")
    if isinstance(fact, Tried):
        quiz = table.quiz.tried(fact.seat, fact.value)
        return replace(table, quiz=quiz), (TryAgain(fact.seat),) if fact.seat in quiz.waiting else ()
    return _reveal(replace(table, quiz=None), table.quiz, disputed=fact.disputed)


def after_undo(table: "Table") -> tuple[Mark, ...]:
    """The marks that are left once the latest flip is taken back."""
    taken_back = len(table.match.games) + 1, table.game.flips
    return tuple(mark for mark in table.marks if (mark.deal, mark.flip) != taken_back)


def after_correction(before: "Table", undone: "Table", corrected: Flip) -> "Step":
    """A right answer bears its cards out. A wrong one may be why the winner is corrected."""
    right = tuple(one for one in before.marks[len(undone.marks) :] if one.verdict in ("right", "second-try"))
    if right and corrected.cards == before.latest[-1].flip.cards:
        return replace(undone, marks=undone.marks + right), (Marked(right),)
    return undone, ()


def _pose(table: "Table", posed: Posed) -> "Step":
    if table.quiz:
        raise PlayError("This flip is waiting for its answers.")
    rules, game, deal = table.match.rules, table.game, len(table.match.games) + 1
    flip = replace(posed.flip, cards=with_owls_cards(game, table.owls_deck, posed.flip.cards))
    quiz = Quiz(rules, deal, game.flips + 1, flip, workings(rules, table.laying, flip), doubt=posed.doubt)
    return replace(table, quiz=quiz), (quiz,)


def _reveal(table: "Table", quiz: Quiz, *, disputed: bool) -> "Step":
    flip, marks = quiz.flip, () if disputed else quiz.marks
    marked = replace(table, marks=table.marks + marks)
    if quiz.doubt:
        if marks and quiz.is_borne_out:  # the guess follows at once, as the answer
            return replace(marked, question=quiz.doubt), (Marked(marks),)
        return table.after(Asked(quiz.doubt))
    ruled = marked.after(flip)
    if marks and quiz.forfeits and not flip.winners:
        forfeited = marked.after(replace(flip, missed=quiz.forfeits))
        ruled = ruled if forfeited[0].game == ruled[0].game else forfeited
    return ruled[0], (Marked(marks), *ruled[1]) if marks else ruled[1]
