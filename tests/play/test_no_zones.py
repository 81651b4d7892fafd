"""With no zones, whose card it is comes from the hand that brought it, where it lies, and the ledger."""

import pytest

from referee.cards import Card
from referee.games.moves import Count, Flip
from referee.inference.observations import Blind, Sighted
from referee.table.facts import Corrected, Undone
from tests.play.stage import Stage, cards


@pytest.fixture
def stage():
    return Stage(zones=False)


def trick(stage, flip, crossed=False, taker=None):
    laid = [
        stage.bring(seat, code, 3 - seat if crossed else seat) for seat, code in enumerate(flip.split(), 1)
    ]
    stage.wait(0.6)
    stage.take(taker or (1 if laid[0].card.rank > laid[1].card.rank else 2), *laid)


def test_with_no_hand_in_view_the_left_card_is_the_first_seats(stage):
    stage.play("7D JC", "AS 3H")
    assert (stage.ruled, stage.asked, stage.counts) == (["7D JC", "AS 3H"], [], (26, 26))


def test_the_first_flip_shows_who_sits_where(stage):
    assert stage.snapshot.sides == ()
    trick(stage, "7D JC")
    assert [round(x) for x, _ in stage.snapshot.sides] == [0, 1]


@pytest.mark.parametrize("before", [0, 1, 3])
def test_a_card_is_the_players_whose_hand_brought_it(stage, before):
    flips = ["7D JC", "AS 3H", "9C 4D"][:before]
    for flip in flips:
        trick(stage, flip)
    trick(stage, "2S KH", crossed=True)
    stage.assert_never_wrong(*flips, "2S KH")


def test_an_arm_that_was_not_seen_at_first_is_not_taken_for_the_other_players(stage):
    first = [*stage.flip("7D -", wait=1), stage.bring(2, "JC")]
    stage.wait(1.5)
    stage.lift(*first)
    stage.wait(1)
    trick(stage, "2S KH", crossed=True)
    stage.assert_never_wrong("7D JC", "2S KH")


def test_at_a_table_where_cards_cross_an_unseen_hand_is_a_question(stage):
    for number, flip in enumerate(["7D JC", "AS 3H", "9C 4D", "5S 6S"]):
        trick(stage, flip, crossed=number % 2)
    stage.wait(1)
    stage.flip("2S KH", wait=3)
    assert (len(stage.ruled), stage.asked) == (4, ["whose-card"])
    assert set(stage.table.question.readings) == {cards("2S KH"), cards("KH 2S")}


def test_where_winners_gather_the_taker_settles_whose_card_was_whose(stage):
    for number, flip in enumerate(["7D JC", "AS 3H", "9C 4D", "5S 6S", "10D 2C", "3C QD"]):
        trick(stage, flip, crossed=number % 2)
    laid = stage.flip("2S KH", wait=0.4)
    stage.take(1, *laid)
    stage.wait(1)
    assert (stage.ruled[-1], stage.asked) == ("KH 2S", [])


@pytest.mark.parametrize("taker", [1, 2])
def test_who_gathered_a_trick_is_recorded_and_changes_no_ruling(stage, taker):
    trick(stage, "7D JC")
    trick(stage, "AS 3H", taker=taker)
    assert (stage.table.gathered.flip, stage.table.gathered.seat, stage.counts) == (2, taker, (26, 26))


@pytest.mark.parametrize("zones", [True, False])
def test_a_flip_that_is_laid_again_answers_its_question_and_is_scored_once(zones):
    stage = Stage(zones=zones)
    stage.misread("8S", None)
    stage.flip("8S 5H", wait=2)
    stage.clear()
    stage.reads_as.clear()
    stage.flip("8S 5H", wait=3)
    stage.clear()
    assert (stage.ruled, stage.asked, stage.table.question) == (["8S 5H"], ["unreadable"], None)
    assert stage.counts == (27, 25)


def test_a_war_needs_no_sight_of_its_backs(stage):
    stage.flip("KS KH", wait=1.5)
    stage.flip("9C 4D", down=1.6)
    stage.clear()
    assert (stage.ruled, stage.asked, stage.counts) == (["KS KH", "9C 4D"], [], (29, 23))


def test_a_flip_that_may_have_been_made_in_the_dark_is_asked_about(stage):
    stage.play("7D JC")
    stage.blind = "dark"
    stage.play("AS 3H")
    stage.blind = None
    stage.wait(2)
    assert [type(news) for news in stage.heard(Blind | Sighted)] == [Blind, Sighted]
    assert (stage.ruled, stage.asked) == (["7D JC"], ["unseen"])


def test_a_won_pile_in_view_is_no_play(stage):
    for number, flip in enumerate(["7D JC", "3H AS", "4D 9C"]):
        stage.lift(*stage.flip(flip, wait=1))
        stage.wait(0.3)
        stage.lay(2, flip.split()[1], right=2.5, down=2 + number / 20)
        stage.wait(1.5)
    assert (len(stage.ruled), stage.asked) == (3, [])
    assert Card.from_code("9C") in stage.table.latest[-1].flip.cards


def test_a_war_is_followed_where_its_line_runs_out_of_the_middle(stage):
    stage.play("7D JC", "AS 3H", "9C 4D", "5S 6S", "10D 2C")
    stage.flip("KS KH")
    stage.lay(1, "QS", right=-2.6)
    stage.lay(2, "8C", right=2.6)
    stage.wait(3)
    assert "QS 8C" in stage.ruled or stage.table.question.readings == (cards("QS 8C"),)


def test_a_second_card_that_the_ledger_has_next_is_not_taken_for_the_other_players(stage):
    ranks = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
    higher = ranks[1:] + ranks[:1]
    stage.play(*(f"{high}S {low}H" for low, high in zip(ranks, higher, strict=True)))
    stage.play(*(f"{low}C {high}D" for low, high in zip(ranks, higher, strict=True)))
    stage.play("3S 2S")  # the first seat's stack goes on with 2H, and then 4S and 3H
    stage.lay(1, "2H")
    stage.wait(0.9)
    stage.lay(1, "4S", right=1.1)
    stage.wait(1.5)
    stage.flip("- 2C", down=1.6, wait=3)
    assert (len(stage.ruled), len(stage.asked)) == (27, 1)


def test_a_card_named_in_an_answer_does_not_seat_its_player_where_the_taker_sits(stage):
    stage.misread("9D", None)
    unread, jack = stage.bring(1, "9D"), stage.bring(2, "JD")
    stage.wait(1.2)
    stage.lift(unread)
    stage.reads_as.clear()
    stage.take(2, stage.bring(2, "9D", to=1, down=1.5), jack)  # it is read as the winner draws it in
    stage.answer("cards", "9D JD")
    stage.wait(1)
    trick(stage, "AC 8H", crossed=True)
    assert stage.ruled == ["9D JD", "AC 8H"]


def test_cards_of_won_piles_that_have_just_been_picked_up_are_never_passed_over():
    stage, piles = Stage(zones=False, won_cards="pile"), []
    for flip, winner in ("7D JC", 2), ("AS 3H", 1), ("4D 9C", 2), ("KH 2S", 1):
        stage.lift(*stage.flip(flip, wait=1))
        stage.wait(0.3)
        pile = (2.5 if winner == 2 else -2.5, 2 + 0.4 * (len(piles) > 1))
        piles.append(stage.lay(winner, flip.split()[winner - 1], *pile))
        stage.wait(1.5)
    stage.say(Count((26, 26)))  # the ledger starts afresh
    stage.lift(*piles)
    stage.wait(0.8)
    stage.flip("AS JC", wait=3)
    assert stage.ruled[4:] == ["AS JC"]


@pytest.mark.parametrize("fact", [Undone(), Corrected(winners=(1,))])
def test_a_flip_that_is_taken_back_or_corrected_teaches_nothing_of_the_seats(stage, fact):
    for flip in ("7D JC", "AS 3H"):
        trick(stage, flip)
    sides = stage.loop.inference.seats.remembered
    stage.flip("2S KH", down=0.4, wait=2)
    assert stage.loop.inference.seats.remembered != sides
    stage.say(fact)
    assert stage.loop.inference.seats.remembered == sides


def test_the_seats_outlast_a_corrected_first_flip_and_a_tap_that_is_taken_back(stage):
    trick(stage, "7D JC")
    stage.say(Corrected(cards("8D JC")))
    stage.say(Flip((None, None), (1,)))
    stage.say(Undone())
    assert [round(x) for x, _ in stage.snapshot.sides] == [0, 1]
