"""A first answer stands, even if its flip is taken back, unless the cards turn out to have been misread."""

from collections import Counter
from fractions import Fraction

from referee.games.maths import Terms, Working
from referee.games.moves import Flip
from referee.games.playing import showing_in
from referee.games.showdown import best_seats
from referee.quizzing.levels import Level, Sum
from referee.quizzing.problems import UNDOING, problem_from
from referee.quizzing.quiz import Mark, Skip, hands, is_right, known_cards, workings
from referee.rules import Rules
from referee.rulings import Seats
from referee.table.state import Table


def repeating(table: Table, flip: Flip) -> Seats:
    """Those who had their turn at these very cards before the flip was taken back."""
    answered = {mark.seat for mark in marks_on(table, flip)}
    skipped = {(skip.seat, skip.hand) for skip in table.skips if _is_of_the_next_flip(skip, table)}
    return tuple(
        seat for seat, hand in _hands(table, flip).items() if seat in answered or (seat, hand) in skipped
    )


def marks_on(table: Table, flip: Flip) -> list[Mark]:
    """Those that these same cards got before the flip was taken back."""
    earlier, now = (one for one in table.marks if _is_of_the_next_flip(one, table)), _hands(table, flip)
    return [one for one in earlier if one.hand == now.get(one.seat)]


def without_the_misread(table: Table, flip: Flip) -> tuple[Mark, ...]:
    """The marks that are left when a flip that was taken back is made again as this one."""
    earlier = (mark for mark in table.marks if _is_of_the_next_flip(mark, table))
    return without(table.marks, [one for one in earlier if _was_misread(one, table, flip)])


def after_correction(undone: Table, flip: Flip, corrected: Flip) -> tuple[Mark, ...]:
    """Other cards say whose were misread. So does another winner, if it is that of the children's answers."""
    rules, showing = undone.match.rules, showing_in(undone.game)
    marks, now = marks_on(undone, flip), _hands(undone, corrected)
    if now != _hands(undone, flip):
        return without(undone.marks, [one for one in marks if one.hand != now.get(one.seat)])
    read = workings(rules, showing, flip)
    if len(read) < len(showing) or corrected.winners == best_seats(rules, showing, flip.cards):
        return undone.marks
    values = {seat: Fraction(working.value) for seat, working in read.items()}
    values |= {one.seat: _value_told(rules, one, read[one.seat]) for one in marks}
    best = rules.kind.best(rules, list(values.values()))
    if corrected.winners != tuple(seat for seat in showing if values[seat] == best):
        return undone.marks
    return without(undone.marks, [one for one in marks if values[one.seat] != read[one.seat].value])


def without(marks: tuple[Mark, ...], dropped: list[Mark]) -> tuple[Mark, ...]:
    return tuple(mark for mark in marks if mark not in dropped) if dropped else marks


def _is_of_the_next_flip(turn: Mark | Skip, table: Table) -> bool:
    return turn.flip == table.game.flips + 1 and turn.deal == len(table.match.games) + 1


def _hands(table: Table, flip: Flip) -> dict[int, Terms]:
    return hands(table.match.rules, table.laying, flip)


def _value_told(rules: Rules, mark: Mark, read: Working) -> Fraction:
    """What the child's first answer says that their cards are worth. Failing that, as they were read."""
    if mark.given[0] is not None and mark.gap is None:
        if Sum.of(mark.working) == Sum.of(read):
            return Fraction(mark.given[0])
        if "tables" in rules.kind.settings and mark.working.game.name == "multiplication":
            return Fraction(mark.given[0]) / mark.working.terms[1]
    return Fraction(read.value)


def _was_misread(mark: Mark, table: Table, flip: Flip) -> bool:
    """One card among others now reads differently, or the answer fits what is read now.

    A whole new hand is no misreading, or a child could be rid of a mark by laying other cards.
    """
    rules, seat, hand = table.match.rules, mark.seat, _hands(table, flip).get(mark.seat)
    if hand is None or hand == mark.hand:
        return False
    if (Counter(hand) - Counter(mark.hand)).total() == 1 < len(hand):
        return True
    if mark.form in UNDOING:  # it was answered from the screen, so could fit only by luck
        return False
    level, cards = Level(mark.form, table.child(seat).level.tables), known_cards(rules, (seat,), flip)[seat]
    return is_right(mark.given[0], problem_from(rules, level, cards, table.turn_of(seat)).answer)
