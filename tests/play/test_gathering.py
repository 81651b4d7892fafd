"""Who takes the trick: a wrong player is called at once, and anything less than plain is left alone."""

import pytest

from referee.table.facts import Gathered, LeftAsTheyLie, Tried
from referee.table.state import Call
from tests.play.stage import Stage


@pytest.fixture
def stage():
    stage = Stage(zones=False)
    stage.take(2, *laid(stage, "7D JC"))
    return stage


def laid(stage, flip):
    cards = [stage.bring(seat, code) for seat, code in enumerate(flip.split(), 1)]
    stage.wait(0.6)
    return cards


def calls(stage):
    return [(call.kind, call.trick.flip) for call in stage.heard(Call)]


def test_the_wrong_player_is_told_before_the_next_flip_and_thanked_for_handing_over(stage):
    stage.sweep(2, laid(stage, "AS 3H"))
    assert (stage.words(Call), stage.counts) == ("Those are seat 1's.", (26, 26))
    stage.wait(1)
    stage.wave(2, *((x, 1.5) for x in (8, 7, 5.5, 4, 2.5, 1.2, 0.7, 0.7, 2, 4.5, 7)))
    stage.wait(1)
    stage.sweep(1, laid(stage, "9C 4D"))
    assert (calls(stage), stage.table.doubtful) == ([("taken", 2), ("handed", 2)], False)


def test_cards_that_are_kept_are_offered_once_and_play_goes_on(stage):
    stage.sweep(2, laid(stage, "AS 3H"))
    for flip in ("9C 4D", "8C 5D"):
        stage.sweep(1, laid(stage, flip))
    assert (calls(stage), stage.asked, stage.counts) == ([("taken", 2), ("kept", 2)], [], (28, 24))
    stage.say(LeftAsTheyLie(2))
    assert (stage.counts, stage.table.doubtful) == ((26, 26), False)


def test_a_reach_across_the_table_after_the_next_flip_is_no_hand_over(stage):
    stage.sweep(2, laid(stage, "AS 3H"))
    cards = laid(stage, "9C 4D")
    stage.wait(1)
    stage.sweep(2, cards, to=1)
    stage.wait(2)
    assert (calls(stage), stage.table.doubtful) == ([("taken", 2), ("kept", 2)], True)


def test_a_player_who_has_passed_a_trick_on_is_believed_once(stage):
    stage.sweep(2, laid(stage, "AS 3H"), to=1)
    for flip in ("9C 4D", "8C 5D"):
        stage.sweep(2, laid(stage, flip))
    assert calls(stage) == [("taken", 4)]


def test_a_player_who_passes_tricks_to_their_winner_is_not_called(stage):
    for flip in ("AS 3H", "9C 4D", "8C 5D"):
        stage.sweep(2, laid(stage, flip), to=1)
    assert (calls(stage), stage.table.gathered.seat) == ([], 1)


def test_an_adult_from_a_side_of_their_own_is_not_called(stage):
    stage.sweep(None, laid(stage, "AS 3H"), to=2)
    assert calls(stage) == []


def test_a_player_who_takes_every_trick_is_called_every_time(stage):
    for flip in ("AS 3H", "9C 4D", "8C 5D", "KC 6D"):
        stage.sweep(2, laid(stage, flip))
    assert [flip for kind, flip in calls(stage) if kind == "taken"] == [2, 3, 4, 5]


def test_each_taking_a_card_or_nobody_seen_is_not_called(stage):
    first, second = laid(stage, "AS 3H")
    stage.take(1, first)
    stage.take(2, second)
    laid(stage, "9C 4D")
    stage.clear(3)
    assert calls(stage) == []


def test_cards_picked_up_in_a_pause_are_not_called(stage):
    cards = laid(stage, "AS 3H")
    stage.pause()
    stage.sweep(2, cards)
    stage.pause(False)
    stage.wait(2)
    assert calls(stage) == []


def answering(**settings):
    stage = Stage(zones=False, game="compare", face_down=0, won_cards="aside", **settings)
    stage.loop.quizzing = True
    cards = laid(stage, "7D 9C")
    answer(stage, 7, 9)
    stage.sweep(2, cards)
    return stage


def answer(stage, *values):
    for seat, value in enumerate(values, 1):
        stage.say(Tried(seat, value))
    stage.wait(0.2)


@pytest.mark.parametrize(
    ("taker", "said", "called"), [(2, 9, True), (1, 9, False), (1, 6, True), (2, 6, False)]
)
def test_a_trick_that_is_taken_before_the_answers_is_judged_only_after_them(taker, said, called):
    stage = answering(wrong_answer="trick")
    stage.sweep(taker, laid(stage, "9S 4C"))
    stage.wait(6)
    assert calls(stage) == []
    answer(stage, said, 4)
    assert (calls(stage), stage.table.gathered) == ([("taken", 2)] * called, Gathered(2, taker))


def test_children_who_flip_on_without_answering_are_called_too():
    stage = answering()
    stage.sweep(2, laid(stage, "9S 4C"))
    laid(stage, "2S 5C")
    assert (calls(stage), stage.table.quiz.number) == ([("taken", 2)], 3)


def swept_by_the_loser(stage, *onwards):
    """Seat 2 takes both cards, seat 1's last, and its hand goes on to these points."""
    first, second = laid(stage, "AS 3H")
    for piece in (second, first):
        x, y, *_ = piece.last
        stage.wave(2, (x + 0.2, y), (x, y))
        stage.lift(piece)
    stage.wave(2, *onwards)


HOME = (5.0, 1.5), (7.0, 1.5), (8.2, 1.5)


def test_a_hand_that_goes_home_by_way_of_the_winners_pile_is_not_called(stage):
    swept_by_the_loser(stage, (2.6, 1.0), (2.3, 0.1), *HOME)
    stage.wait(2)
    assert calls(stage) == []


def test_a_trick_that_stays_a_moment_under_its_takers_hand_is_called(stage):
    cards = laid(stage, "AS 3H")
    stage.wave(2, *(piece.last[:2] for piece in cards))
    hands = [stage.cover(piece) for piece in cards]
    stage.wave(2, *((cards[1].last.x + 0.1 * (nth % 2), cards[1].last.y) for nth in range(13)))
    stage.lift(*cards, *hands)
    stage.wave(2, *HOME)
    stage.wait(1)
    assert calls(stage) == [("taken", 2)]


def test_nobody_is_called_for_taking_cards_that_the_answer_did_not_name(stage):
    stage.misread("3H", None)
    older = laid(stage, "AS 3H")
    stage.wait(2)
    stage.answer("cards", "9C 4D")
    stage.sweep(2, older)
    assert (stage.asked, calls(stage), stage.counts) == (["unreadable"], [], (26, 26))
