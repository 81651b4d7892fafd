"""Ruling a flip, the buzzer or a count, with the ledger watching."""

from dataclasses import replace

from referee.games.moves import Buzzer, Count, Flip, Surrender, play
from referee.games.owl import with_owls_cards
from referee.games.showdown import laid, no_cards, whole_cards
from referee.games.war import Game
from referee.ledger.ledger import Doubt
from referee.quizzing.first_answers import without_the_misread
from referee.quizzing.quiz import after_swap, lacks_a_number, whose_answers_swap
from referee.rulings import Counts, End, Recount
from referee.table.asking import ask, hold
from referee.table.facts import Asked
from referee.table.questions import Question
from referee.table.state import Before, Call, Looping, News, Step, Table


def rule_or_hold(table: Table, played: Flip | Buzzer | Asked) -> Step:
    """Play is ruled at once, unless a question is open. Then it waits its turn, as another question does."""
    if isinstance(played, Asked):
        return ask(table, played.question)
    if table.question:
        return hold(table, played)
    return rule_flip(table, played) if isinstance(played, Flip) else rule_move(table, played)


def rule_flip(table: Table, flip: Flip, trusted: bool = False) -> Step:
    rules = table.match.rules
    flip = replace(flip, cards=with_owls_cards(table.game, table.owls_deck, flip.cards))
    cards = laid(rules, table.game.due, table.game.war, flip.cards or no_cards(rules))
    standing = table.game.war.standing if table.game.war else ()
    if not flip.winners and not all(whole_cards(rules, seat, cards) for seat in standing):
        # A last card that stands was never read, so only the players can compare it.
        return ask(table, Question("lone-card", flip.time, flip.cards))
    changed, news = rule_move(table, flip)
    for item in () if trusted else news:
        if isinstance(item, Doubt) and item.kind in ("outside-deck", "second-copy"):
            readings = () if lacks_a_number(rules, flip.cards) else (flip.cards,)
            return ask(table, Question("stray", flip.time, flip.cards, (item.seat,), readings, item.card))
    changed = replace(changed, marks=without_the_misread(table, flip))
    before = Before(table.game, table.ledger, flip)
    loop, looping = table.loop.after(flip.cards, changed.game.counts)
    changed = replace(changed, latest=(*table.latest, before) if table.game.at_war else (before,), loop=loop)
    if not (changed.game.outcome or changed.question):
        news += tuple(Call("kept", trick) for trick in table.owed if trick.flip == table.game.flips)
    return changed, (*news, Looping()) if looping and not changed.game.outcome else news


def rule_move(table: Table, move: Flip | Buzzer | Count | Surrender) -> Step:
    game, rulings = play(table.game, move)
    ledger, doubts = table.ledger.after(table.game, rulings)
    misplaced = next((doubt for doubt in doubts if doubt.kind == "wrong-seat"), table.misplaced)
    changed = replace(table, game=game, ledger=ledger, misplaced=misplaced)
    news = (*(ruling for ruling in rulings if not isinstance(ruling, End)), *doubts)
    if not any(isinstance(ruling, End) for ruling in rulings):
        return changed, news
    if changed.doubtful and not (table.game.outcome and isinstance(move, Buzzer)):
        question = Question("count", move.time, seats=game.rules.seats)
        return replace(changed, question=question), (*news, question)
    return changed, (*news, *ending(changed))


def ending(table: Table) -> tuple[News, ...]:
    if not table.outcome:
        return ()
    return (table.outcome, table.standing) if table.match.rules.is_match else (table.outcome,)


def recount(table: Table, count: Count) -> Step:
    """The real stacks already show every held flip. A held buzzer still counts."""
    lost_place = (table.lost_place or count.skips_flips) and not table.game.outcome
    counted = replace(
        table, question=None, held=(), latest=(), owed=(), misplaced=None, lost_place=lost_place
    )
    changed, news = rule_move(counted, count)
    swapped = whose_answers_swap(table.match.rules, table.children, count.swapped)
    changed = replace(changed, marks=after_swap(table.marks, swapped), skips=after_swap(table.skips, swapped))
    game = changed.game
    # A misdeal or a missed flip. Only the won piles can tell which, so they are counted at the end.
    uneven = isinstance(game, Game) and game.rules.won_cards == "aside" and len(set(game.stacks) - {0}) > 1
    if uneven or (count.swapped and table.doubtful):  # nobody counts for a swap of seats
        changed = replace(changed, ledger=replace(changed.ledger, doubtful=True))
    if any(isinstance(item, Buzzer) for item in table.held):
        changed, more = rule_move(changed, Buzzer())
        news += more
    return changed, news


def recount_as(table: Table, counts: Counts, rule: str) -> Step:
    changed, news = recount(table, Count(counts))
    return changed, tuple(replace(told, rule=rule) if isinstance(told, Recount) else told for told in news)
