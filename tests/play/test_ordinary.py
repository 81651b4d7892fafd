"""Ordinary mess is ruled, and nothing is asked."""

import pytest

from referee.games.moves import Count
from referee.rulings import Out, TimeUp
from tests.play.stage import Stage


def assert_ruled(stage, *flips):
    stage.clear(wait=5)
    assert (stage.ruled, stage.asked) == (list(flips), [])


def test_players_flip_a_second_apart_and_a_hand_rests_on_a_card():
    stage = Stage()
    stage.lay(1, "7D")
    stage.wait(1)
    hand = stage.cover(stage.lay(2, "JC"))
    stage.wait(3)
    assert stage.ruled == []
    stage.lift(hand)
    stage.wait(0.2)
    assert stage.ruled == ["7D JC"]
    assert_ruled(stage, "7D JC")


def test_a_lone_card_waits_as_long_as_the_other_player_takes():
    stage = Stage()
    stage.flip("7D -", wait=30)
    stage.flip("- JC")
    assert_ruled(stage, "7D JC")


@pytest.mark.parametrize("step", [1.2, 0.2, 0.0], ids=["line", "heap", "neat heap"])
def test_a_war_is_laid_in_a_line_or_a_heap_and_old_cards_are_no_new_play(step):
    stage = Stage()
    tied = stage.flip("KS KH")
    for seat in (1, 2):
        stage.lay_back(seat, down=step)
    stage.wait(0.6)
    stage.flip("9S 4H", down=2 * step)
    for card in tied:
        hand = stage.cover(card)
        stage.wait(1.5)
        stage.lift(hand)
        stage.wait(1)
    assert_ruled(stage, "KS KH", "9S 4H")
    assert stage.counts == (29, 23)


def test_a_back_that_the_reader_misses_is_known_by_the_tied_card_that_it_hides():
    stage = Stage()
    tied = stage.flip("KS KH")
    stage.lay_back(1)
    hand = stage.cover(tied[1])
    stage.wait(0.8)
    stage.lift(hand)
    stage.flip("9C 4D")
    assert_ruled(stage, "KS KH", "9C 4D")


def test_a_heap_taken_apart_card_by_card_uncovers_no_new_play():
    stage = Stage()
    stage.flip("KS KH")
    backs = [stage.lay_back(seat) for seat in (1, 2)]
    stage.wait(0.6)
    stage.lift(*stage.flip("9C 4D"), *backs)
    stage.wait(2)
    assert_ruled(stage, "KS KH", "9C 4D")


def test_the_winner_drags_the_trick_through_the_other_zone_and_stops_there():
    stage = Stage()
    trick = stage.flip("7D JC")
    stage.slide(trick, 1, down=1.5)
    stage.wait(1)
    stage.slide(trick, 2, down=1.5)
    stage.flip("3S -", wait=1)
    stage.lift(*trick)
    stage.flip("- 2H")
    assert_ruled(stage, "7D JC", "3S 2H")


def test_face_down_cards_flash_as_the_heap_is_lifted_while_the_next_flip_begins():
    stage = Stage()
    heap = stage.flip("KS KH") + [stage.lay_back(seat, down=0.3) for seat in (1, 2)]
    stage.wait(0.6)
    heap += stage.flip("9C 4D", down=0.6)
    stage.lift(*heap)
    stage.lay(2, "5H")
    flash = stage.lay(1, "AS", down=0.6)
    hand = stage.cover(flash, reach=0)
    stage.wait(0.7)
    stage.lift(flash, hand)
    stage.wait(0.4)
    stage.flip("3S -")
    stage.assert_never_wrong("KS KH", "9C 4D", "3S 5H")


@pytest.mark.parametrize("down", [1.6, 0.3, 0.1], ids=["beside", "across", "on top"])
def test_the_next_flip_lands_before_the_last_is_collected(down):
    stage = Stage()
    stage.flip("7D JC")
    stage.flip("7H QC", down=down)
    assert_ruled(stage, "7D JC", "7H QC")


def test_a_card_much_like_the_last_lands_exactly_on_it():
    stage = Stage()
    hands = [stage.cover(card) for card in stage.flip("7D JC")]
    stage.flip("7H QC", wait=0.2)
    stage.lift(*hands)
    stage.wait(0.3)
    assert_ruled(stage, "7D JC", "7H QC")


def test_a_face_up_won_pile_lies_beside_the_zone():
    stage = Stage()
    stage.lay(1, "AS", right=-2.8)
    stage.lay(2, "2S", right=2.8)
    stage.wait(2)
    stage.slide(stage.flip("7D JC"), 2, right=2.7)
    stage.flip("3S 2H", wait=3)
    assert_ruled(stage, "7D JC", "3S 2H")


def test_in_the_endgame_a_card_just_won_comes_straight_back():
    stage = Stage()
    stage.say(Count((1, 51)))
    stage.play("AS 2H", "AS 3H", "2H 9C")
    assert_ruled(stage, "AS 2H", "AS 3H", "2H 9C")
    assert not stage.table.ledger.doubtful


def test_a_card_comes_back_to_a_place_that_was_never_seen_bare():
    stage = Stage()
    stage.say(Count((50, 2)))
    stage.lift(*stage.flip("2S 4D"))
    stage.flip("5C 5H", right=0.2)
    for seat in (1, 2):
        stage.lay_back(seat, right=0.2)
    stage.wait(0.6)
    hand = stage.cover(stage.lay(2, "4D", right=0.2), reach=0)
    stage.wait(0.3)
    stage.lift(hand)
    stage.flip("KC -")
    assert_ruled(stage, "2S 4D", "5C 5H", "KC 4D")


def test_a_last_card_stands_while_the_other_player_fights_the_war():
    stage = Stage(out_of_cards="last-card")
    stage.say(Count((1, 51)))
    stage.flip("KS KH")
    stage.lay_back(2, down=1.2)
    stage.wait(0.6)
    stage.flip("- 4D", down=2.4)
    assert_ruled(stage, "KS KH", "KS 4D")
    assert stage.counts == (4, 48)


def test_nobody_waits_for_a_player_who_has_dropped_out():
    stage = Stage(players=3)
    stage.say(Count((25, 1, 25)))
    stage.play("9C 2H 5D", "3S - 8D")
    assert_ruled(stage, "9C 2H 5D", "3S - 8D")
    assert [out.seat for out in stage.heard(Out)] == [2]


def test_four_seats_flip_one_after_another():
    stage = Stage(players=4)
    for flip in ("- - 5D -", "9C - - -", "- - - AS", "- 2H - -"):
        stage.flip(flip, wait=1.5)
    assert_ruled(stage, "9C 2H 5D AS")


@pytest.mark.parametrize(
    "settings", [{"game": "casino", "decks": 6}, {"jokers": "shuffled"}], ids=["KH", "JOKER"]
)
def test_a_card_meets_its_double(settings):
    stage = Stage(**settings)
    flip = "JOKER JOKER" if "jokers" in settings else "KH KH"
    stage.flip(flip)
    assert_ruled(stage, flip)


def test_in_a_shoe_a_card_lands_on_its_double():
    stage = Stage(game="casino", decks=6)
    stage.flip("KH 2S", wait=1)
    stage.flip("KH 5D", right=0.3, down=0.2)
    stage.assert_never_wrong("KH 2S", "KH 5D")


def test_in_a_shoe_a_trick_that_is_dragged_aside_is_not_played_again():
    stage = Stage(game="casino", decks=6)
    trick = stage.flip("KH 2S", wait=1)
    stage.slide(trick, 1, down=1.5, seconds=0.2)
    stage.flip("- 5D", wait=0.4)
    stage.lift(*trick)
    stage.flip("9C -")
    assert_ruled(stage, "KH 2S", "9C 5D")


def test_a_flip_begun_just_before_the_buzzer_is_finished():
    rang = []
    stage = Stage([lambda snapshot: snapshot.buzzer and rang.append(snapshot.time)], minutes=0.05)
    stage.wait(2.8)
    stage.flip("7D -", wait=2)
    assert rang == [pytest.approx(3.1, abs=0.11)]
    assert stage.heard(TimeUp)[0].finishing
    stage.flip("- JC")
    assert_ruled(stage, "7D JC")
    assert (stage.table.outcome.cause, stage.table.outcome.winner) == ("time", 2)


def test_a_flip_begun_just_after_the_buzzer_does_not_count():
    stage = Stage(minutes=0.05)
    stage.play("9C 4D")
    stage.wait(1.5)
    stage.flip("7D JC")
    assert_ruled(stage, "9C 4D")
    assert stage.table.outcome.winner == 1


def test_the_next_game_of_a_match_is_dealt_once_the_table_is_clear():
    stage = Stage(best_of=3, minutes=1)
    for _ in range(2):
        stage.play("9D 6C")
        stage.say(Count((51, 1)))
        stage.flip("AS 2H", wait=5)
        assert stage.table.outcome.winner == 1
        stage.play("5D 5C")  # shuffling, and no flip
        stage.wait(3)
    assert_ruled(stage, *["9D 6C", "AS 2H"] * 2)
    assert (stage.table.standing.over, stage.table.standing.wins) == (True, (2, 0))


def test_the_next_game_is_dealt_though_the_last_cards_places_never_look_bare():
    stage = Stage(best_of=3)
    stage.never_bare = True
    stage.say(Count((51, 1)))
    stage.flip("AS 2H")
    stage.clear(wait=5.5)
    stage.flip("9D 5C")
    assert_ruled(stage, "AS 2H", "9D 5C")
