"""With no camera, the seats' buttons give each flip."""

from dataclasses import replace

import pytest

from firmware_bridge import Button
from kiosk.station import Agree, Finish, Start, UseTaps
from referee.rules import PRESETS, Rules
from tests.kiosk.buttons.rig import Rig

FOX, OWL, RABBIT = Button.SEAT_1, Button.SEAT_2, Button.SEAT_3


@pytest.fixture
def rig(home):
    rig = Rig(home)
    rig.station.do(UseTaps())
    yield rig
    rig.switch_off()


def start(rig, **settings):
    rig.station.do(Agree(Rules(**settings)))
    rig.press(Button.START)


def test_two_presses_are_one_flip_and_two_seats_are_a_tie(rig):
    start(rig)
    assert rig.press(OWL).startswith("P2 WON")
    assert rig.press(OWL).replace(".", "").split() == ["25", "27"]
    assert rig.press(FOX, OWL).startswith("TIE")
    rig.press(OWL, FOX, FOX)
    assert (rig.table.game.flips, rig.table.game.counts) == (3, (28, 24))


def test_no_flip_is_given_in_a_pause_or_by_an_empty_seat(rig):
    start(rig)
    rig.press(FOX, RABBIT, FOX, Button.START, Button.START, FOX, FOX)
    assert rig.table.game.flips == 0
    rig.station.do(Start())
    rig.press(FOX, FOX)
    assert rig.table.game.flips == 1


def test_a_tie_that_needs_its_rank_is_refused_with_the_reason(rig):
    start(rig, face_down="rank")
    assert rig.press(FOX, OWL, OWL).startswith("NO")
    assert "rank that tied" in rig.refusals[0]


def test_a_flip_of_several_cards_each_is_given_in_the_same_way(rig):
    rig.station.do(Agree(PRESETS["two-digit"]))
    rig.press(Button.START, OWL, OWL)
    assert (rig.table.game.counts, rig.refusals) == ((14, 22), [])


def test_a_game_that_is_dealt_again_ends_on_the_cards_of_every_deal(rig):
    rig.station.do(Agree(replace(PRESETS["two-digit"], out_of_cards="deal-again")))
    rig.press(Button.START, *[OWL] * 8, Button.START, FOX, FOX)
    rig.station.do(Finish())
    rig.idle(0.1)
    assert rig.digits.replace(".", "").split() == ["8", "P2", "32"]
