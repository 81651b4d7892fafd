"""A first answer stands, even if its flip is taken back, unless the cards turn out to have been misread."""

from collections import Counter
from fractions import Fraction

from referee.games.maths import Working
from referee.games.moves import Flip
from referee.games.playing import showing_in
from referee.games.showdown import best_seats
from referee.quizzing.quiz import Mark, Skip, workings
from referee.rulings import Seats
from referee.table.state import Table


def repeating(table: Table, flip: Flip) -> Seats:
    """Those who had their turn at these very cards before the flip was taken back."""
    answered = {mark.seat for mark in marks_on(table, flip)}
    skipped = {(skip.seat, skip.fact) for skip in table.skips if _is_of_the_next_flip(skip, table)}
    return tuple(
        seat for seat, fact in _facts(table, flip).items() if seat in answered or (seat, fact) in skipped
    )


def marks_on(table: Table, flip: Flip) -> list[Mark]:
    """Those that these same cards got before the flip was taken back."""
    earlier, facts = (one for one in table.marks if _is_of_the_next_flip(one, table)), _facts(table, flip)
    return [one for one in earlier if one.working.fact == facts.get(one.seat)]


def without_the_misread(table: Table, flip: Flip) -> tuple[Mark, ...]:
    """The marks that are left when a flip that was taken back is made again as this one."""
    earlier = [mark for mark in table.marks if _is_of_the_next_flip(mark, table)]
    known = workings(table.match.rules, table.laying, flip) if earlier else {}
    return without(table.marks, [one for one in earlier if _was_misread(one, known.get(one.seat))])


def after_correction(undone: Table, flip: Flip, corrected: Flip) -> tuple[Mark, ...]:
    """Other cards say whose were misread. So does another winner, if it is that of the children's answers."""
    rules, showing = undone.match.rules, showing_in(undone.game)
    marks, now = marks_on(undone, flip), _facts(undone, corrected)
    if now != _facts(undone, flip):
        return without(undone.marks, [one for one in marks if one.working.fact != now.get(one.seat)])
    read = {seat: working.value for seat, working in workings(rules, showing, flip).items()}
    if len(read) < len(showing) or corrected.winners == best_seats(rules, showing, flip.cards):
        return undone.marks
    said = {one.seat: Fraction(one.given[0]) for one in marks if one.given[0] is not None}
    values = read | said
    best = rules.kind.best(rules, list(values.values()))
    if corrected.winners != tuple(seat for seat in showing if values[seat] == best):
        return undone.marks
    return without(undone.marks, [one for one in marks if values[one.seat] != read[one.seat]])


def without(marks: tuple[Mark, ...], dropped: list[Mark]) -> tuple[Mark, ...]:
    return tuple(mark for mark in marks if mark not in dropped) if dropped else marks


def _is_of_the_next_flip(turn: Mark | Skip, table: Table) -> bool:
    return turn.flip == table.game.flips + 1 and turn.deal == len(table.match.games) + 1


def _facts(table: Table, flip: Flip) -> dict[int, str]:
    return {seat: one.fact for seat, one in workings(table.match.rules, table.laying, flip).items()}


def _was_misread(mark: Mark, working: Working | None) -> bool:
    """One card among others now reads differently, or the answer fits what is read now.

    A whole new hand is no misreading, or a child could be rid of a mark by laying other cards.
    """
    if working is None or working.fact == mark.working.fact:
        return False
    changed = (Counter(working.terms) - Counter(mark.working.terms)).total()
    fits = mark.given[0] is not None and Fraction(mark.given[0]) == working.value
    return fits or changed == 1 < len(working.terms)
