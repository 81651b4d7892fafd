"""Opening a question, and holding back the play that goes on behind it."""

from dataclasses import replace

from referee.games.moves import Buzzer, Flip
from referee.table.questions import Question
from referee.table.state import Held, Step, Table

HELD_BEFORE_RECOUNT = 3
_MOST_HELD = 1000


def ask(table: Table, question: Question) -> Step:
    *_, last = (table.question, *(item for item in table.held if not isinstance(item, Buzzer)))
    if isinstance(last, Question) and last.kind == question.kind == "unseen":
        return table, ()  # with no flip between them, two breaks are one
    if table.question is None or table.question.time == question.time:
        fresh = table.question is None or table.question.kind != question.kind
        return replace(table, question=question), (question,) if fresh else ()
    others = tuple(
        item for item in table.held if not (isinstance(item, Question) and item.time == question.time)
    )
    return hold(replace(table, held=others), question)


def hold(table: Table, item: Flip | Buzzer | Question) -> Step:
    changed = replace(table, held=(*table.held, item))
    if len(changed.held) > _MOST_HELD:
        return ask_for_count(changed)
    if not isinstance(item, Flip):
        return changed, ()
    flips = sum(isinstance(held, Flip) for held in changed.held)
    return changed, (Held(item.cards, flips >= HELD_BEFORE_RECOUNT),)


def ask_for_count(table: Table) -> Step:
    assert table.question
    question = Question("count", table.question.time)
    rung = tuple(item for item in table.held if isinstance(item, Buzzer))[:1]
    return replace(table, question=question, held=rung), (question,)
