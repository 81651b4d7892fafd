"""Taking back the latest flip, or ruling it again with other cards or another winner."""

from dataclasses import replace

from languages import Text
from referee.games.moves import Buzzer, Flip
from referee.games.showdown import PlayError
from referee.quizzing.first_answers import after_correction
from referee.table.facts import Corrected
from referee.table.questions import ABOUT_A_FLIP
from referee.table.scoring import rule_flip
from referee.table.state import Step, Table, TakenBack


def undo(table: Table) -> Step:
    if table.question and table.question.kind in ABOUT_A_FLIP:
        raise PlayError(Text("Answer the question first."))
    if not table.latest or any(not isinstance(item, Buzzer) for item in table.held):
        raise PlayError(Text("Only the latest trick can be changed. Count the cards to mend anything older."))
    before = table.latest[-1]
    rung = table.game.rung or bool(table.held)
    game = before.game.time_up(in_hand=True)[0] if rung else before.game
    owed = tuple(trick for trick in table.owed if trick.flip <= game.flips)
    misplaced = table.misplaced if table.misplaced and table.misplaced.flip <= game.flips else None
    changed = table.cleared(table.match, game, before.ledger)
    changed = replace(changed, latest=table.latest[:-1], owed=owed, misplaced=misplaced)
    changed = replace(changed, lost_place=table.lost_place, owls_deck=table.owls_deck)
    return changed, (TakenBack(table.game.flips, game.counts),)


def correct(table: Table, correction: Corrected) -> Step:
    changed, news = undo(table)
    flip = table.latest[-1].flip
    corrected = Flip(correction.cards or flip.cards, correction.winners, time=flip.time)
    changed = replace(changed, marks=after_correction(changed, flip, corrected))
    changed, more = rule_flip(changed, corrected, trusted=True)
    return changed, news + more
