"""While it cannot see, the table stops its clock, and afterwards scores nothing twice."""

import pytest

from referee.inference.observations import Blind, Sighted
from referee.table.facts import Undone
from tests.play.stage import Stage, cards


@pytest.mark.parametrize("why", ["dark", "blurred", "frozen", "no-camera", "bumped"])
def test_blindness_stops_the_clock_and_is_not_taken_for_cards_gone(why):
    stage = Stage(minutes=1)
    stage.flip("7D -", wait=1)
    stage.blind = why
    stage.wait(30)
    assert (stage.snapshot.blind, stage.snapshot.seconds_left) == (why, pytest.approx(59, abs=0.2))
    stage.blind = None
    stage.wait(1)
    stage.flip("- JC")
    assert stage.heard(Blind | Sighted) == [Blind(why), Sighted()]
    assert (stage.ruled, stage.asked) == (["7D JC"], [])


def test_old_cards_in_view_when_sight_comes_back_are_the_baseline():
    stage = Stage()
    trick = stage.flip("7D JC")
    stage.blind = "bumped"
    stage.slide(trick[:1], 1, down=1.6)
    stage.wait(2)
    stage.blind = None
    stage.wait(2)
    stage.clear()
    stage.play("4S 5H")
    assert (stage.ruled, stage.asked) == (["7D JC", "4S 5H"], [])


def test_new_cards_in_view_when_sight_comes_back_are_asked_about():
    stage = Stage()
    trick = stage.flip("7D JC")
    stage.blind = "bumped"
    stage.slide(trick[:1], 1, down=1.6)
    stage.flip("3S 2H")
    stage.blind = None
    stage.wait(2)
    assert (stage.ruled, stage.table.question.readings) == (["7D JC"], (cards("3S 2H"),))
    stage.answer("cards", "3S 2H")
    stage.clear()
    stage.play("4S 5H")
    assert (stage.ruled, len(stage.asked)) == (["7D JC", "3S 2H", "4S 5H"], 1)


def test_a_flip_that_is_finished_in_the_dark_is_asked_about():
    stage = Stage()
    stage.flip("7D -")
    stage.blind = "dark"
    stage.flip("- JC")
    stage.blind = None
    stage.wait(2)
    assert (stage.ruled, stage.table.question.readings) == ([], (cards("7D JC"),))


def test_cards_laid_during_a_pause_are_asked_about_and_never_scored_unasked():
    stage = Stage(minutes=1)
    stage.pause()
    stage.flip("7D JC", wait=5)
    stage.pause(False)
    stage.wait(2)
    stage.flip("3S 2H", down=1.6)
    assert (stage.ruled, stage.asked) == ([], ["unseen"])
    stage.answer("replay")
    assert (stage.ruled, stage.snapshot.seconds_left) == (["3S 2H"], pytest.approx(57.4))


def test_cards_left_in_view_after_an_undo_count_only_when_they_are_played_again():
    stage = Stage()
    trick = stage.flip("7D JC")
    stage.say(Undone())
    hands = [stage.cover(card) for card in trick]
    stage.wait(1)
    stage.lift(*hands)
    stage.wait(2)
    assert stage.counts == (26, 26)
    stage.clear()
    stage.play("7D JC")
    assert (stage.counts, stage.asked) == ((25, 27), [])
