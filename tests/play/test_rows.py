"""Several cards a seat, and a game for one, laid by script before the real tracker."""

import pytest

from kiosk.station.loop import Said
from referee.cards import Card
from referee.formats.events import as_event
from referee.rulings import Trick
from referee.table.facts import OwlDealt, Tried
from referee.table.questions import Question
from tests.play.stage import Stage


def table(game="addition", zones=False, **settings):
    return Stage(zones=zones, game=game, face_down=0, won_cards="aside", **settings)


def lay_row(stage, seat, codes, gap=1.1, pause=0.0, start=0.2, **how):
    """Outwards from the seat's spot."""
    pieces = []
    for nth, code in enumerate(codes.split()):
        pieces.append(stage.lay(seat, code, right=(nth * gap + start) * (-1 if seat == 1 else 1), **how))
        stage.wait(pause)
    return pieces


def tricks(stage):
    events = [as_event(news) for news in stage.news if isinstance(news, Trick)]
    return [([sorted(row.split("+")) for row in one["cards"]], one["values"]) for one in events]


def questions(stage):
    return [news.kind for news in stage.news if isinstance(news, Question)]


@pytest.mark.parametrize("gap", [0.65, 1.0, 1.5], ids=["overlapping", "touching", "apart"])
@pytest.mark.parametrize("pause", [0, 1.5], ids=["together", "one_by_one"])
@pytest.mark.parametrize("zones", [True, False])
def test_a_flip_is_ruled_once_every_card_is_down(gap, pause, zones):
    stage = table(zones=zones)
    lay_row(stage, 1, "3H 4S", gap, pause)
    stage.wait(4)
    assert stage.news == []
    lay_row(stage, 2, "5D 6C", gap, pause)
    stage.wait(1)
    assert (tricks(stage), questions(stage)) == ([([["3H", "4S"], ["5D", "6C"]], [7, 11])], [])


def test_a_stray_court_card_is_noticed():
    stage = table()
    lay_row(stage, 1, "3H KS")
    lay_row(stage, 2, "5D 6C")
    stage.wait(1)
    assert (tricks(stage), questions(stage), stage.loop.table.question.card) == ([], ["stray"], Card(13, "S"))


def test_a_card_too_many_is_asked_about():
    stage = table(zones=True)
    lay_row(stage, 1, "3H 4S")
    stage.lay(1, "9C", down=1.6)
    stage.wait(0.5)
    lay_row(stage, 2, "5D 6C")
    stage.wait(3)
    assert (tricks(stage), questions(stage)) == ([], ["extra-card"])


def test_an_unread_card_that_decides_the_flip_is_asked_about():
    stage = table()
    lay_row(stage, 1, "3H 4S")
    lay_row(stage, 2, "2D")
    stage.lay(2, "6C", right=1.3, reads=False)
    stage.wait(3)
    assert (tricks(stage), questions(stage)) == ([], ["unreadable"])


def test_one_child_plays_the_owl():
    stage = table(opponent="owl")
    stage.loop.step(Said(stage.time, OwlDealt(stage.rules.cards)))
    for row in ("2S 9H", "AD 3C"):  # the Owl has a two of spades too
        lay_row(stage, 1, row)
        stage.wait(1)
        stage.clear()
    assert ([values for _, values in tricks(stage)], questions(stage)) == ([[11, 5], [4, 9]], [])


def test_a_court_card_is_taken_out_and_the_rest_flipped_again():
    stage = table()
    for row in ("3H KS", "3H 4S"):
        lay_row(stage, 1, row)
        lay_row(stage, 2, "5D 6C")
        stage.wait(1.5)
        if stage.table.question:
            assert "is not part of this game. Shall we take it out" in stage.words(Question)
            stage.answer("replay")
        stage.clear()
        stage.wait(2)
    assert (tricks(stage), questions(stage)) == ([([["3H", "4S"], ["5D", "6C"]], [7, 11])], ["stray"])


def with_a_card_under_a_hand():
    stage = table()
    stage.loop.quizzing = True
    first = stage.lay(1, "3H", right=-1.6)
    stage.wait(1)
    stage.cover(first)
    stage.wait(0.5)
    stage.lay(1, "4S")
    return stage


def test_a_card_that_stays_under_a_hand_does_not_keep_the_keypads_away():
    stage = with_a_card_under_a_hand()
    lay_row(stage, 2, "5D 6C")
    stage.wait(2)
    assert stage.table.quiz.doubt
    for answer in (Tried(1, 7), Tried(2, 11)):
        stage.say(answer)
    assert ([values for _, values in tricks(stage)], questions(stage)) == ([[7, 11]], [])


def test_an_unread_card_that_is_read_later_and_changes_no_trick_is_not_asked_about():
    stage = table()
    lay_row(stage, 1, "AH 2S")
    lay_row(stage, 2, "9D 6C")
    stage.misread("6C", None)
    stage.wait(2)
    assert stage.counts == (18, 22)
    stage.reads_as.clear()
    stage.wait(2)
    assert (stage.counts, questions(stage)) == ((18, 22), [])


def test_a_card_that_is_slow_to_be_read_still_gets_its_child_a_keypad():
    stage = table()
    stage.loop.quizzing = True
    lay_row(stage, 1, "AH 2S")
    lay_row(stage, 2, "9D 6C")
    stage.misread("6C", None)
    stage.wait(0.8)
    stage.reads_as.clear()
    stage.wait(1)
    assert stage.table.quiz.waiting == (1, 2)


def test_a_card_that_keeps_flickering_does_not_keep_the_keypads_away():
    stage = with_a_card_under_a_hand()
    _, last = lay_row(stage, 2, "5D 6C")
    for _ in range(3):
        stage.wait(0.4)
        hand = stage.cover(last)
        stage.wait(0.4)
        stage.lift(hand)
    assert stage.table.quiz.doubt


@pytest.mark.parametrize("pause", [0, 0.8], ids=["together", "one_by_one"])
def test_rows_of_four_cards_tie_and_fight_their_war_below(pause):
    stage = table("two-digit", zones=True, highest=9)
    for down, rows in ((0, ("9H 7S 4D 2C", "9S 7H 2D 4C")), (1.6, ("AH 5S 5D 3C", "8S 6H 3D AC"))):
        for seat, row in enumerate(rows, 1):
            lay_row(stage, seat, row, gap=0.65, pause=pause, start=-0.4, down=down)
        stage.wait(1)
    assert ([values for _, values in tricks(stage)], questions(stage)) == ([[104, 144]], [])
    assert stage.counts == (10, 26)


def test_the_ends_of_a_long_row_belong_together_though_another_row_is_nearer():
    stage = table("two-digit", highest=9)
    lay_row(stage, 1, "9H 7S 4D 2C", gap=0.65)
    lay_row(stage, 2, "AH 5S 5D 3C", gap=0.65)
    stage.wait(3)
    assert ([values for _, values in tricks(stage)], questions(stage)) == ([[166, 104]], [])


def test_a_card_of_a_row_that_seems_to_have_gone_does_not_keep_the_keypads_away():
    stage = table("two-digit", highest=9)
    stage.loop.quizzing = True
    *_, last = lay_row(stage, 1, "9H 7S 4D 2C", gap=1.0, start=-0.4)
    lay_row(stage, 2, "AH 5S 5D", gap=1.0)
    stage.wait(1)
    stage.lift(last)
    stage.wait(1)
    stage.lay(2, "3C", right=1.55, down=1.5)
    stage.wait(2)
    for answer in (Tried(1, 166), Tried(2, 104)):
        stage.say(answer)
    assert ([values for _, values in tricks(stage)], questions(stage)) == ([[166, 104]], [])


def test_a_card_that_is_found_twice_in_its_row_counts_once():
    stage = table("two-digit", zones=True, highest=9)
    lay_row(stage, 1, "9H 4D 2C 7S", gap=0.65, start=-0.4)
    again = stage.lay(1, "7S", right=-1.7, down=1.0)
    stage.wait(0.4)
    stage.lift(again)
    lay_row(stage, 2, "AH 5S 5D 3C", gap=0.65, start=-0.4)
    stage.wait(3)
    assert ([values for _, values in tricks(stage)], questions(stage)) == ([[166, 104]], [])
