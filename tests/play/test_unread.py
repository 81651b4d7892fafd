"""An unread card has no name, and leaves the ledger a flip behind. Neither may spoil the next flip."""

import pytest

from referee.table.state import Held
from tests.play.stage import Stage, cards


def test_an_unread_card_that_is_read_in_another_zone_before_the_question_is_no_new_play():
    stage = Stage()
    stage.lay(1, "2H", reads=False)
    stage.flip("- 4C", wait=0.5)
    stage.clear(wait=0.2)
    stage.reads_as.clear()
    dragged = stage.lay(2, "2H", down=1.6)
    hand = stage.cover(dragged, reach=0)
    stage.flip("7S -", down=1.6, wait=0.4)
    stage.lift(dragged, hand)
    stage.flip("- 9D")
    stage.answer("winner", seats=(2,))
    stage.assert_never_wrong("- 4C", "7S 9D")


def test_an_unread_tie_is_not_taken_for_a_slip_when_the_next_backs_cover_it():
    stage = Stage(face_down=1)
    stage.flip("5H 5S")
    for seat in (1, 2):
        stage.lay_back(seat, down=0.4)
    stage.wait(0.5)
    stage.misread("KC", None)
    stage.flip("KS KC", down=0.8)
    for seat in (1, 2):
        stage.lay_back(seat, down=0.8)
    stage.wait(3)
    assert (stage.asked, stage.table.question.cards) == (["unreadable"], cards("KS -"))


def test_a_card_is_not_dismissed_by_a_ledger_that_is_a_flip_behind():
    stage = Stage()
    stage.play("6C 10D")
    stage.wait(3)
    stage.misread("10S", None)
    stage.flip("10S 9D", wait=0.5)
    stage.clear(wait=0.8)
    stage.flip("4D 6C", wait=1.0)
    stage.flip("- 7H", wait=0.3)
    stage.flip("2H -")
    assert [held.cards for held in stage.heard(Held)] == [cards("4D 6C"), cards("2H 7H")]


@pytest.mark.parametrize("after", [0.6, 0.9])
def test_a_card_slapped_onto_an_unread_one_does_not_lend_it_its_name(after):
    stage = Stage()
    stage.flip("QS -")
    stage.misread("2H", None)
    stage.flip("- 2H", wait=after)
    stage.flip("- 6D", right=0.12, wait=0.4)
    stage.flip("7D -")
    stage.assert_never_wrong("QS 2H", "7D 6D")


def test_an_old_card_that_is_misread_as_it_is_dragged_is_no_new_play():
    stage = Stage()
    stage.play("7H 9C", "3S 4S", "6S 5S")
    old = stage.flip("AH 2H")
    stage.lift(*old)
    dragged = stage.lay(1, "2H", down=1.6, reads="7H")
    hand = stage.cover(dragged, reach=0)
    stage.flip("- 10D", down=1.6, wait=0.4)
    stage.lift(dragged, hand)
    stage.flip("2D -", wait=3)
    stage.assert_never_wrong(*stage.ruled[:4], "2D 10D")


def test_the_partner_of_an_unread_card_is_dragged_through_the_next_flip():
    stage = Stage()
    stage.misread("AH", None)
    stage.lift(*stage.flip("AH 2C", wait=0.9))
    dragged = stage.lay(1, "2C", down=1.6)
    stage.flip("- 8D", down=1.6, wait=0.3)
    stage.lift(dragged)
    stage.flip("KH -", down=1.6, wait=2)
    stage.assert_never_wrong("AH 2C", "KH 8D")
    assert cards("2C 8D") not in [held.cards for held in stage.heard(Held)]


def test_a_flip_whose_cards_both_pass_for_old_ones_is_asked_about():
    stage = Stage(game="casino", decks=2)
    jack, _ = stage.flip("JH KC", wait=2)
    stage.lay(2, "KH")  # exactly on the king, with no hand seen
    stage.wait(0.6)
    stage.slide([jack], 1, right=0.3)
    stage.wait(1.5)
    stage.assert_never_wrong("JH KC", "JH KH")


def test_the_second_joker_is_not_taken_for_the_one_collected_with_an_unread_card():
    stage = Stage(jokers="shuffled")
    stage.misread("2C", None)
    stage.flip("JOKER 2C", wait=0.9)
    stage.clear(wait=0.9)
    stage.flip("JOKER AH", wait=1.5)
    assert (stage.ruled, stage.asked) == (["JOKER -", "JOKER AH"], [])


def test_an_unread_card_laid_nearly_where_the_last_one_lay_is_a_new_play():
    stage = Stage()
    stage.misread("QC", None)
    stage.misread("4D", None)
    queen, king = stage.flip("QC KD", wait=1.5)
    stage.answer("cards", "QC KD")
    hand = stage.cover(queen)
    stage.lift(queen, king)
    stage.wait(1)
    stage.lift(hand)
    stage.flip("4D 4H", right=0.2, wait=1.5)
    assert stage.asked == ["unreadable", "unreadable"]


def test_an_unread_card_that_shifts_after_its_partner_has_gone_may_be_the_next():
    stage = Stage()
    stage.misread("QC", None)
    queen, king = stage.flip("QC KD", wait=0.8)
    stage.lift(king)
    stage.wait(0.8)
    stage.slide([queen], 1, right=0.25)
    stage.flip("- 4H", wait=2)
    stage.answer("cards", "QC KD")
    assert (stage.asked, stage.table.question.cards) == (["unreadable", "unreadable"], cards("- 4H"))
