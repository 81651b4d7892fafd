"""In real doubt the table asks, and rules nothing on a guess."""

from itertools import islice

import pytest

from referee.games.moves import Count, Flip
from referee.ledger.ledger import Doubt
from referee.rulings import End
from referee.table.questions import Answer, Question
from referee.table.state import Held, Looping
from simulator.players import Players
from tests.play.stage import LINE, Stage, cards


def test_a_face_rests_unreadable():
    stage = Stage()
    stage.lay(1, "7D", reads=False)
    stage.flip("- JC", wait=1.5)
    assert (stage.ruled, stage.asked, stage.table.question.seats) == ([], ["unreadable"], (1,))
    assert "lay it again, or tell me who won" in stage.words(Question)


@pytest.mark.parametrize("under_fingers", [False, True])
def test_a_face_is_glimpsed_and_taken_away_unread(under_fingers):
    stage = Stage()
    card = stage.lay(1, "7D", reads=False)
    if under_fingers:
        stage.cover(card, reach=-0.2)
    stage.wait(0.9)
    stage.clear(wait=3)
    assert stage.asked == ["unreadable"]


def test_a_card_that_is_read_once_on_its_way_and_then_rests_unread_keeps_its_name():
    stage = Stage()
    stage.flip("7D -", wait=0.1)
    stage.misread("7D", None)
    stage.wait(1.5)
    stage.flip("- JC")
    assert (stage.ruled, stage.asked) == (["7D JC"], [])


def test_motion_alone_never_asks():
    stage = Stage()
    card = stage.lay(1, "7D", right=-2.8, reads=False)
    stage.slide([card], 2, right=2.8, seconds=1)
    stage.lift(card, stage.cover(card))
    stage.wait(5)
    assert stage.news == []


def test_an_unread_card_is_not_replaced_by_the_next_flip_that_lands_on_it():
    stage = Stage()
    unread = stage.lay(1, "7D", reads=False)
    stage.flip("- JC", wait=0.9)
    hand = stage.cover(unread)
    stage.flip("AS -", wait=0.2)
    stage.lift(hand)
    stage.wait(1)
    stage.flip("- 3H", down=1.6)
    stage.assert_never_wrong("7D JC", "AS 3H")


def test_an_unread_card_that_lands_on_an_old_one_is_noticed():
    stage = Stage()
    hand = stage.cover(stage.flip("9C 4D")[0])
    stage.lay(1, "7D", reads=False)
    stage.wait(0.2)
    stage.lift(hand)
    stage.flip("- JC", down=1.6, wait=1.5)
    stage.assert_never_wrong("9C 4D", "7D JC")


def test_one_child_flips_twice():
    stage = Stage()
    stage.flip("7D -")
    stage.flip("AS -", down=1.6)
    stage.flip("- JC", wait=1.5)
    assert (stage.ruled, stage.asked) == ([], ["extra-card"])
    assert stage.table.question.readings == (cards("7D JC"), cards("AS JC"))


def test_a_lone_card_is_collected():
    stage = Stage()
    stage.flip("7D -", wait=1.5)
    stage.clear()
    stage.flip("3S JC")
    assert (stage.ruled, stage.asked) == ([], ["lone-card"])
    stage.answer("replay")
    assert stage.ruled == ["3S JC"]


def test_a_lone_card_under_the_collecting_hand_is_not_paired_with_the_next():
    stage = Stage()
    (lone,) = stage.flip("7D -", wait=1.5)
    hand = stage.cover(lone)
    stage.wait(0.2)
    stage.flip("- JC")
    stage.lift(lone, hand)
    stage.wait(1)
    stage.flip("3S -")
    stage.assert_never_wrong("3S JC")


def test_a_card_on_the_line_is_never_the_play_of_a_seat_that_has_another():
    stage = Stage()
    stage.lay(1, "7D", right=LINE)
    stage.flip("- JC", right=0.3, wait=1.5)
    stage.assert_never_wrong("7D JC")


def test_both_cards_rest_on_the_line():
    stage = Stage()
    stage.lay(1, "7D", right=LINE)
    stage.flip("- JC", right=-LINE, down=1.6, wait=1.5)
    assert (stage.ruled, stage.asked) == ([], ["whose-card"])
    stage.answer("cards", "7D JC")
    assert stage.counts == (25, 27)


def test_both_cards_land_in_one_zone():
    stage = Stage()
    stage.lay(2, "7D")
    stage.lay(2, "JC", down=1.6)
    stage.wait(1.5)
    assert stage.ruled == []
    assert {cards("7D JC"), cards("JC 7D")} <= set(stage.table.question.readings)
    stage.answer("cards", "JC 7D")
    stage.clear(wait=3)
    assert (stage.counts, len(stage.asked)) == ((27, 25), 1)


def test_a_card_lands_in_the_zone_of_a_seat_that_is_out():
    stage = Stage(players=3)
    stage.say(Count((25, 0, 26)))
    stage.flip("9C 5D -", wait=1.5)
    assert (stage.ruled, stage.asked) == ([], ["whose-card"])
    assert stage.table.answers[0] == Answer("cards", cards("9C - 5D"))


@pytest.mark.parametrize("off", [-0.07, 0.0])
def test_in_a_shoe_a_card_that_hides_its_double_is_not_replaced_by_the_next(off):
    stage = Stage(game="casino", decks=6)
    hand = stage.cover(stage.flip("KH 2S", wait=1)[0])
    stage.flip("KH 5D", right=off, down=off, wait=0.2)
    stage.lift(hand)
    stage.wait(1)
    stage.flip("9C -", down=1.6, wait=1.5)
    stage.flip("- 3H", down=1.6)
    stage.assert_never_wrong("KH 2S", "KH 5D", "9C 3H")


def test_a_card_that_passes_for_a_new_reading_is_not_replaced_by_the_next():
    stage = Stage()
    stage.flip("6C 4C", wait=1)
    stage.flip("5H 4H", wait=1.5)  # the four lands exactly on the four, between two looks
    stage.flip("- 9D", down=1.6)
    assert (stage.ruled, stage.asked) == (["6C 4C", "5H 4H"], [])


def test_a_whole_card_that_reads_as_another_after_its_ruling_is_asked_about():
    stage = Stage()
    stage.lay(1, "9D", reads="6D")
    stage.flip("- 8C", wait=1)
    stage.reads_as.clear()
    stage.wait(1)
    stage.clear(wait=3)
    assert (stage.ruled, stage.table.question.cards) == (["6D 8C"], cards("9D -"))


def war_with_a_slip():
    stage = Stage()
    stage.flip("KS KH")
    slip = stage.lay(1, "AS", down=1.2)
    stage.lay_back(2, down=1.2)
    stage.wait(0.6)
    stage.flip("- 4D", down=2.4)
    return stage, slip


def test_a_face_down_card_laid_face_up_and_turned_over_again_does_not_fight():
    stage, slip = war_with_a_slip()
    stage.slide([slip], 1, down=1.2, up=False)
    stage.wait(0.5)
    stage.flip("3S -", down=2.4)
    stage.assert_never_wrong("KS KH", "3S 4D")


def test_a_face_down_card_laid_face_up_and_left_so_is_asked_about():
    stage, _ = war_with_a_slip()
    stage.wait(2.5)
    assert (stage.ruled, stage.asked, stage.table.question.seats) == (["KS KH"], ["face-up"], (1,))


def test_backs_that_the_camera_misses_draw_that_question_only_once():
    stage, _ = war_with_a_slip()
    stage.wait(2.5)
    stage.answer("cards", " ".join(map(str, stage.table.question.cards)))
    stage.clear()
    stage.flip("QS QH")
    stage.lay_back(2, down=1.2)
    stage.wait(0.5)
    stage.flip("5S 6D", down=2.4, wait=3)
    assert (stage.ruled[-1], stage.asked) == ("5S 6D", ["face-up"])


@pytest.mark.parametrize(("agreed", "laid"), [(3, 1), (1, 2)])
def test_a_line_plainly_has_more_or_fewer_cards_than_agreed(agreed, laid):
    stage = Stage(face_down=agreed)
    stage.flip("KS KH", down=-0.6)
    for seat, outwards in ((1, -1.1), (2, 1.1)):
        for number in range(laid):
            stage.lay_back(seat, right=outwards * number, down=0.9)
    stage.wait(0.6)
    stage.flip("9C 4D", down=2.4)
    assert stage.asked == ["miscount"]
    assert f"{'three' if agreed == 3 else 'one'} down and one up each" in stage.words(Question)
    stage.answer("dont-know")
    assert stage.table.question.kind == "count"


@pytest.mark.parametrize(("flip", "stray"), [("JOKER 4D", "joker"), ("4D 4D", "four of diamonds")])
def test_a_card_from_outside_the_deck_or_a_second_copy(flip, stray):
    stage = Stage()
    stage.flip(flip)
    assert (stage.ruled, stage.asked) == ([], ["stray"])
    assert stray in stage.words(Question).lower()
    stage.answer("replay")
    stage.clear()
    stage.play("9C 4D")
    assert (stage.ruled, stage.counts) == (["9C 4D"], (27, 25))


def after_a_mix_up():
    stage = Stage()
    stage.play("7D JC", "3S 2H", "4S 5H", "7D 2C", "JC 3C")
    return stage


def test_a_card_comes_from_the_wrong_player_and_is_reported_once():
    stage = after_a_mix_up()
    assert (stage.ruled[-2:], stage.asked, stage.table.ledger.doubtful) == (["7D 2C", "JC 3C"], [], True)
    assert stage.words(Doubt) == "The seven of diamonds went to seat 2 on flip 1."


def test_doubtful_counts_are_confirmed_before_the_game_ends():
    stage = Stage(minutes=0.2)
    stage.play("7D JC", "3S 2H", "4S 5H", "7D 2C", "JC 3C")
    stage.wait(6)
    assert (stage.asked, stage.heard(End), stage.table.outcome) == (["count"], [], None)
    stage.say(Count((20, 32)))
    assert [(end.winner, end.counts) for end in stage.heard(End)] == [(2, (20, 32))]


def test_children_play_on_past_a_question():
    stage = Stage()
    stage.lay(1, "7D", reads=False)
    stage.play("- JC", "3S 2H", "4S 5H", "AS 6H")
    assert stage.ruled == []
    assert [held.offer_recount for held in stage.heard(Held)] == [False, False, True]
    stage.answer("winner", seats=(2,))
    assert (stage.ruled, stage.counts) == (["- JC", "3S 2H", "4S 5H", "AS 6H"], (26, 26))


def test_nobody_knows_the_answer():
    stage = Stage()
    stage.lay(1, "7D", reads=False)
    stage.play("- JC", "3S 2H")
    stage.answer("dont-know")
    assert stage.asked == ["unreadable", "count"]
    stage.say(Count((26, 26)))
    stage.play("4S 5H")
    assert (stage.ruled, stage.counts) == (["4S 5H"], (25, 27))


def test_the_same_positions_come_round_again():
    stage = Stage()
    stage.say(Count((2, 2)))
    for _ in range(40):
        for flip in ("AS 2H", "3C KD", "2H 3C", "AS KD"):
            stage.say(Flip(cards(flip)))
    assert len(stage.heard(Looping)) == 1
    assert "Shuffle" in stage.words(Looping)


def test_a_long_shuffled_game_is_not_taken_for_a_loop():
    stage = Stage()
    for turn in Players(stage.rules, seed=0):
        stage.say(Flip(turn.up))
    assert (stage.table.game.flips > 200, stage.heard(Looping)) == (True, [])


def test_a_card_that_nobody_can_read_is_not_ruled_on_the_ledgers_word():
    stage = Stage(face_down=0)
    turns = list(islice(Players(stage.rules, 1), 200))
    # By now the ledger knows the next cards, and few could lose to a three.
    last = next(n for n, turn in enumerate(turns) if n > 60 and turn.up[0].rank == 3 < turn.up[1].rank)
    for turn in turns[:last]:
        stage.say(Flip(turn.up))
    stage.wait(2)
    stage.lay(2, str(turns[last].up[1]), reads=False)
    stage.flip(f"{turns[last].up[0]} -", wait=3)
    assert (len(stage.ruled), stage.asked) == (last, ["unreadable"])
