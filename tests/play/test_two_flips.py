"""A doubtful flip and the next one lie on the table together. Neither may be lost, nor lend a card."""

import pytest

from referee.table.state import Held
from tests.play.stage import Stage, cards


def nudge_into_the_glare(stage, piece):
    hand = stage.cover(piece)
    stage.wait(0.3)
    stage.misread(str(piece.card), None)
    stage.slide([piece], piece.seat, right=0.15, seconds=0.1)
    stage.lift(hand)


def test_a_ruled_card_nudged_until_it_is_unreadable_does_not_swallow_the_next_flip():
    stage = Stage()
    _, ace = stage.flip("JC AH")
    nudge_into_the_glare(stage, ace)
    stage.wait(1.5)
    stage.flip("3S KD", down=1.6, wait=1.5)
    stage.clear(wait=2)
    assert (stage.ruled, stage.asked) == (["JC AH", "3S KD"], [])


def test_nor_does_it_put_later_flips_out_of_step():
    stage = Stage()
    seven, _ = stage.flip("7D 9S")
    nudge_into_the_glare(stage, seven)
    stage.wait(1.5)
    stage.flip("- 4D", down=1.6, wait=0.3)
    stage.flip("QS -", down=1.6, wait=1.2)
    stage.flip("- 6H")
    assert stage.ruled == ["7D 9S"]
    assert cards("QS 4D") in stage.table.question.readings


def test_a_double_that_hides_its_twin_is_kept_apart_from_the_flips_piled_on_it():
    stage = Stage(game="casino", decks=6)
    _, ace = stage.flip("2D AD", wait=1.5)
    stage.slide([ace], 2, right=0.15, seconds=0.1)  # as the second ace looks to the camera
    stage.flip("7H -", wait=1.2)
    stage.flip("JD -", down=1.6, wait=0.2)
    stage.flip("- 8C", down=1.6)
    stage.assert_never_wrong("2D AD", "7H AD", "JD 8C")


@pytest.mark.parametrize(
    ("answer", "ruled"), [("7H AD", ["2D AD", "7H AD", "JD 8C"]), ("7H 8C", ["2D AD", "7H 8C"])]
)
def test_the_answer_says_whether_a_late_card_began_the_next_flip(answer, ruled):
    stage = Stage(game="casino", decks=6)
    _, ace = stage.flip("2D AD", wait=1.5)
    stage.slide([ace], 2, right=0.15, seconds=0.1)
    stage.flip("7H -", wait=1.2)
    stage.flip("- 8C", down=1.6, wait=2.6)
    stage.answer("cards", answer)
    stage.flip("JD -", down=1.6, wait=3)
    assert (stage.ruled, stage.asked) == (ruled, ["lone-card"])


def test_doubles_that_land_together_are_two_cards_though_a_hand_hides_the_first():
    stage = Stage(game="casino", decks=6)
    (first,) = stage.flip("- KH", wait=0.2)
    hand = stage.cover(first)
    stage.flip("KH -", wait=0.2)
    stage.lift(hand)
    stage.wait(0.3)
    assert (stage.ruled, stage.asked) == (["KH KH"], [])


def test_a_card_that_reads_two_ways_before_its_ruling_is_asked_about():
    stage = Stage()
    stage.flip("4D -")
    stage.misread("4D", "9D")
    stage.wait(0.6)
    stage.flip("- 7C", wait=1.5)
    assert (stage.ruled, stage.asked) == ([], ["extra-card"])


def test_a_card_of_the_open_question_that_is_found_again_is_no_new_play():
    stage = Stage()
    stage.misread("2S", None)
    _, eight = stage.flip("2S 8D", wait=1.5)
    hand = stage.cover(eight)
    stage.wait(0.3)
    stage.slide([eight], 2, right=0.2)
    stage.lift(hand)
    stage.wait(1.5)
    stage.flip("JS -", down=1.6, wait=0.4)
    stage.flip("- 4H", down=1.6)
    assert [held.cards for held in stage.heard(Held)] == [cards("JS 4H")]


@pytest.mark.parametrize("answered", [False, True])
def test_an_unread_card_that_hides_an_unread_one_leaves_its_partner_unpaired(answered):
    stage = Stage()
    stage.misread("QH", None)
    queen, _ = stage.flip("QH 4H", wait=1.5 if answered else 0.8)
    if answered:
        stage.answer("cards", "QH 4H")
    stage.slide([queen], 1, right=0.2, seconds=0.1)  # as the next unread card looks to the camera
    stage.flip("- 2D", down=1.6, wait=1.2)
    stage.flip("KH -", down=1.6)
    stage.flip("- 6C")
    stage.assert_never_wrong("QH 4H", "- 2D", "KH 6C")
    assert cards("KH 2D") not in [held.cards for held in stage.heard(Held)]


def test_a_card_that_the_answer_names_is_not_also_the_next_play():
    stage = Stage()
    stage.lay(1, "5C", reads=False)
    stage.flip("- 2S", wait=1.5)
    stage.flip("9C -", down=1.6)
    stage.answer("cards", "9C 2S")
    stage.flip("- 7C", down=1.6)
    stage.flip("4S -", right=-0.5)
    assert (stage.ruled, stage.asked) == (["9C 2S", "4S 7C"], ["unreadable"])


def test_a_card_that_is_nudged_into_the_glare_as_it_is_ruled_draws_no_question():
    stage = Stage()
    ten, _ = stage.flip("10H JH", wait=0.2)
    stage.misread("10H", None)
    stage.slide([ten], 1, right=0.15, seconds=0.1)
    stage.wait(2)
    stage.flip("AD 8D", down=1.6)
    assert (stage.ruled, stage.asked) == (["10H JH", "AD 8D"], [])


def test_a_lone_card_that_is_laid_again_and_named_in_the_answer_is_ruled_once():
    stage = Stage()
    stage.flip("7D -", wait=1.5)
    stage.clear(wait=2)
    stage.flip("7D 6C", wait=0.3)
    stage.answer("cards", "7D 6C")
    stage.wait(1)
    stage.flip("- QD", down=1.6, wait=0.3)
    stage.flip("10D -", down=1.6)
    assert stage.ruled == ["7D 6C", "10D QD"]


def test_two_cards_at_each_seat_are_two_questions_though_the_answer_names_no_card():
    stage = Stage()
    stage.flip("7D -")
    stage.flip("AS -", down=1.6, wait=0.2)
    stage.lay(2, "JC")
    stage.flip("- 2H", down=1.6, wait=1.5)
    stage.answer("winner", seats=(2,))
    stage.answer("winner", seats=(1,))
    assert (stage.asked, stage.counts) == (["extra-card", "lone-card"], (26, 26))


def test_a_card_just_won_is_played_by_its_winner_though_the_answer_names_it():
    stage = Stage()
    stage.misread("9C", None)
    stage.flip("8D 9C", wait=1.5)
    stage.clear(wait=3.5)
    stage.reads_as.clear()
    stage.flip("- 8D")
    stage.answer("cards", "8D 9C")
    stage.flip("7C -")
    assert stage.ruled == ["8D 9C", "7C 8D"]


def test_a_double_is_not_lost_when_its_twin_peeps_out_only_after_the_hand_has_gone():
    stage = Stage(game="casino", decks=6)
    four, _ = stage.flip("4D 2H", wait=1.5)
    stage.slide([four], 1, right=0.3, down=0.1, seconds=0.1)  # as the second four looks to the camera
    stage.flip("- 7D", down=1.6, wait=0.3)
    stage.lay(1, "4D")
    stage.lift(four)
    stage.flip("4D -", right=0.3, down=0.1, wait=1.5)
    stage.assert_never_wrong("4D 2H", "4D 7D")


def test_a_name_for_an_unread_card_may_be_the_next_play_once_another_seat_has_flipped_again():
    stage = Stage()
    stage.misread("3S", None)
    stage.flip("3S AS", wait=0.8)
    stage.flip("- 9S", down=1.6, wait=0.1)
    stage.reads_as.clear()  # as a three that lands exactly on an unread jack looks to the camera
    stage.wait(1.5)
    stage.answer("cards", "JS AS")
    stage.assert_never_wrong("JS AS", "3S 9S")


def test_a_new_name_for_what_passed_for_a_nudged_card_is_not_lost():
    stage = Stage()
    stage.flip("10H 4C", wait=0.2)
    stage.lay(1, "3S", right=0.15, reads=False)
    stage.wait(0.5)
    stage.flip("- 9S", down=1.6, wait=0.2)
    stage.reads_as.clear()
    stage.wait(1.5)
    assert (stage.ruled, stage.asked) == (["10H 4C", "3S 9S"], [])


def test_a_late_name_does_not_answer_a_question_once_the_next_flip_has_begun():
    stage = Stage()
    stage.misread("3D", None)
    stage.flip("3D KH", wait=1.5)
    stage.flip("- 8H", down=1.6)
    stage.reads_as.clear()  # as a three that lands exactly on an unread eight looks to the camera
    stage.wait(1)
    assert stage.ruled == []
    stage.answer("cards", "8D KH")
    stage.clear(wait=3)
    assert (stage.ruled, stage.asked) == (["8D KH", "3D 8H"], ["unreadable"])


def test_an_answer_that_names_the_held_flip_from_a_shoe_does_not_score_it_twice():
    stage = Stage(game="casino", decks=6)
    stage.flip("- 2C", wait=1)
    stage.clear(wait=3)
    stage.play("4D 8H")
    assert (stage.asked, len(stage.table.held)) == (["lone-card"], 1)
    stage.answer("cards", "4D 8H")
    assert (stage.ruled, stage.table.question) == (["4D 8H"], None)
