import pytest

from referee.arguments.remedies import to_correct, to_undo
from referee.formats.typed_cards import read_cards
from referee.games.moves import Buzzer, Count, Flip
from referee.games.showdown import PlayError
from referee.ledger.ledger import Doubt
from referee.rules import Rules
from referee.table.facts import (
    Asked,
    Corrected,
    HandedOver,
    LeftAsTheyLie,
    Levelled,
    Misgathered,
    Shuffled,
    Undone,
)
from referee.table.folding import after
from referee.table.questions import Question
from referee.table.state import Table

GRABBED = "AS 3H", Misgathered(1, 2, 1, 2)


def played(*facts, **settings):
    table, news = Table.start(Rules(**settings)), []
    for fact in facts:
        table, more = after(table, Flip(read_cards(fact)) if isinstance(fact, str) else fact)
        news += more
    return table, news


def test_a_game_that_ends_with_cards_owed_is_counted_before_a_winner_is_named():
    table, _ = played(*GRABBED, Buzzer())
    assert (table.outcome, table.question.kind) == (None, "count")
    assert played(*GRABBED, HandedOver(1), Buzzer())[0].outcome.winner == 1


@pytest.mark.parametrize("won_cards", ["under", "pile", "aside"])
def test_a_trick_left_as_it_lies_counts_for_whoever_has_it(won_cards):
    table, _ = played(*GRABBED, "9C 4D", LeftAsTheyLie(1), won_cards=won_cards)
    assert (table.game.counts, table.doubtful) == ((26, 26), False)
    assert table.game.stacks == ((24, 24) if won_cards == "aside" else (26, 26))


@pytest.mark.parametrize("settling", [HandedOver(1), LeftAsTheyLie(1), Undone(), Count((25, 27)), Levelled()])
def test_a_trick_is_settled_only_once(settling):
    table, _ = played(*GRABBED, settling)
    for again in (HandedOver(1), LeftAsTheyLie(1)):
        with pytest.raises(PlayError, match="put right already"):
            after(table, again)


def test_the_remedy_takes_a_misgathered_trick_from_whoever_has_it():
    table, _ = played(*GRABBED)
    assert to_undo(table)[0][:2] == ("lay-out", 2)
    assert [step.kind for step in to_correct(table, after(table, Corrected(winners=(2,)))[0])] == ["no-move"]


@pytest.mark.parametrize(("flip", "doubts"), [("3H 5D", []), ("5D AS", ["wrong-seat"])])
def test_after_a_shuffle_the_ledger_forgets_the_order_but_not_the_owners(flip, doubts):
    assert any(isinstance(told, Doubt) for told in played("AS 3H", flip)[1])
    assert [told.kind for told in played("AS 3H", Shuffled(), flip)[1] if isinstance(told, Doubt)] == doubts


def test_cards_handed_over_late_may_turn_up_anywhere():
    table, _ = played(*GRABBED, "2C 9D", HandedOver(1), "9D AS")
    assert not table.doubtful


@pytest.mark.parametrize("fact", [LeftAsTheyLie(1), Levelled(), Shuffled()])
def test_stacks_are_not_mended_while_a_flip_waits_for_an_answer(fact):
    table, _ = played(*GRABBED, Asked(Question("unreadable", 1, read_cards("- 5C"), (1,))))
    with pytest.raises(PlayError, match="Answer the question first"):
        after(table, fact)
