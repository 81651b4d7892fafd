"""What becomes of the children's answers at a table: a flip is posed, tried, and then ruled and marked.

A first answer stands, even if its flip is taken back, unless the cards turn out to have been misread.
"""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

from referee.facts import Asked, Posed, Quizzing, Revealed, Tried
from referee.games.maths import Working
from referee.games.owl import with_owls_cards
from referee.games.playing import showing_in
from referee.games.showdown import PlayError, best_seats
from referee.moves import Flip
from referee.questions import Question
from referee.quiz import Mark, Marked, Quiz, Skip, TryAgain, workings
from referee.rulings import Seats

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
    binding = not table.quiz.waiting or (fact.binding and not fact.disputed)
    skips = () if fact.disputed else table.quiz.skips
    return _reveal(replace(table, quiz=None, skips=table.skips + skips), table.quiz, binding=binding)


def as_if_ruled(table: "Table") -> "Table":
    """For working out what it would mean to undo or correct a flip that still waits for answers."""
    return table.after(Revealed(disputed=True))[0] if table.quiz and not table.quiz.doubt else table


def repeating(table: "Table", flip: Flip) -> Seats:
    """Those who had their turn at these very cards before the flip was taken back."""
    answered = {mark.seat for mark in _marks_on(table, flip)}
    skipped = {(skip.seat, skip.fact) for skip in table.skips if _is_of_the_next_flip(skip, table)}
    return tuple(
        seat for seat, fact in _facts(table, flip).items() if seat in answered or (seat, fact) in skipped
    )


def without_the_misread(table: "Table", flip: Flip) -> tuple[Mark, ...]:
    """The marks that are left when a flip that was taken back is made again as this one."""
    earlier = [mark for mark in table.marks if _is_of_the_next_flip(mark, table)]
    known = workings(table.match.rules, table.laying, flip) if earlier else {}
    return _without(table.marks, [one for one in earlier if _was_misread(one, known.get(one.seat))])


def after_correction(undone: "Table", flip: Flip, corrected: Flip) -> tuple[Mark, ...]:
    """Other cards say whose were misread. So does another winner, if it is that of the children's answers."""
    rules, showing = undone.match.rules, showing_in(undone.game)
    marks, now = _marks_on(undone, flip), _facts(undone, corrected)
    if now != _facts(undone, flip):
        return _without(undone.marks, [one for one in marks if one.working.fact != now.get(one.seat)])
    read = {seat: working.value for seat, working in workings(rules, showing, flip).items()}
    if len(read) < len(showing) or corrected.winners == best_seats(rules, showing, flip.cards):
        return undone.marks
    said = {one.seat: Fraction(one.given[0]) for one in marks if one.given[0] is not None}
    values = read | said
    best = rules.kind.best(rules, list(values.values()))
    if corrected.winners != tuple(seat for seat in showing if values[seat] == best):
        return undone.marks
    return _without(undone.marks, [one for one in marks if values[one.seat] != read[one.seat]])


def _is_of_the_next_flip(turn: Mark | Skip, table: "Table") -> bool:
    return turn.flip == table.game.flips + 1 and turn.deal == len(table.match.games) + 1


def _facts(table: "Table", flip: Flip) -> dict[int, str]:
    return {seat: one.fact for seat, one in workings(table.match.rules, table.laying, flip).items()}


def _without(marks: tuple[Mark, ...], dropped: list[Mark]) -> tuple[Mark, ...]:
    return tuple(mark for mark in marks if mark not in dropped) if dropped else marks


def _was_misread(mark: Mark, working: Working | None) -> bool:
    """One card among others now reads differently, or the answer fits what is read now.

    A whole new hand is no misreading, or a child could be rid of a mark by laying other cards.
    """
    if working is None or working.fact == mark.working.fact:
        return False
    changed = (Counter(working.terms) - Counter(mark.working.terms)).total()
    fits = mark.given[0] is not None and Fraction(mark.given[0]) == working.value
    return fits or changed == 1 < len(working.terms)


def _pose(table: "Table", posed: Posed) -> "Step":
    if table.quiz:
        raise PlayError("This flip is waiting for its answers.")
    rules, game, deal = table.match.rules, table.game, len(table.match.games) + 1
    flip = replace(posed.flip, cards=with_owls_cards(game, table.owls_deck, posed.flip.cards))
    first = {one.seat: one for one in _marks_on(table, flip) if one.seat in posed.repeating}
    # Whoever was skipped has seen the working since. A guess still needs every answer, to bear it out.
    asked = [seat for seat in table.laying if seat in first or seat not in posed.repeating or posed.doubt]
    unsure = tuple(seat for seat in flip.unsure if seat not in first or first[seat].verdict == "unmarked")
    quiz = Quiz(
        rules,
        deal,
        game.flips + 1,
        replace(flip, unsure=unsure),
        workings(rules, tuple(asked), flip),
        {seat: mark.given for seat, mark in first.items()},
        posed.doubt,
        posed.unread,
    )
    return replace(table, quiz=quiz), (quiz,)


def _marks_on(table: "Table", flip: Flip) -> list[Mark]:
    """Those that these same cards got before the flip was taken back."""
    earlier, facts = (one for one in table.marks if _is_of_the_next_flip(one, table)), _facts(table, flip)
    return [one for one in earlier if one.working.fact == facts.get(one.seat)]


def _reveal(table: "Table", quiz: Quiz, *, binding: bool) -> "Step":
    marks = quiz.marks
    marked = replace(table, marks=_without(table.marks, _marks_on(table, quiz.flip)) + marks)
    if quiz.doubt:
        if marks and quiz.is_borne_out:  # the guess follows at once, as the answer
            return replace(marked, question=quiz.doubt), (Marked(marks),)
        return table.after(Asked(quiz.doubt))
    ruled, news = marked.after(quiz.flip)
    if binding and quiz.forfeits:
        forfeited = marked.after(_forfeited(table, quiz))
        ruled, news = (ruled, news) if forfeited[0].game == ruled.game else forfeited
    return ruled, (Marked(marks), *news) if marks else news


def _forfeited(table: "Table", quiz: Quiz) -> Flip | Asked:
    """The best of the rest takes the flip. If an unread card hides who that is, the players are asked."""
    flip, missed = quiz.flip, quiz.forfeits
    rest = tuple(seat for seat in showing_in(table.game) if seat not in missed)
    if not flip.winners:
        return replace(flip, missed=missed)
    if winners := rest if len(rest) == 1 else tuple(seat for seat in flip.winners if seat in rest):
        return replace(flip, winners=winners, missed=missed)
    return Asked(Question("lone-card", flip.time, flip.cards, quiz.unread, missed=missed))
