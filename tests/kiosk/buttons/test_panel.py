"""The buttons on a real station, read off the virtual board."""

from dataclasses import replace

import pytest

from firmware_bridge import Button, Sound
from kiosk.station import Agree, Learn, LetThemGuess, Start
from kiosk.storage.board_settings import BoardSettings, load_board_settings
from kiosk.storage.house_rules import save_rules
from kiosk.storage.saved_table import load_profile
from referee.cards import Card
from referee.games.moves import Flip
from referee.rules import PRESETS, Rules
from tests.kiosk.buttons.rig import Rig

START, UNDO, MENU, DOWN, UP = Button.START, Button.UNDO, Button.MENU, Button.SEAT_1, Button.SEAT_2


@pytest.fixture
def rig(home):
    rig = Rig(home)
    yield rig
    rig.switch_off()


def playing(rig, rules, *flips):
    """Begun from the screen, whose commands these are."""
    rig.station.do(Agree(rules))
    rig.station.do(Start())
    return flip(rig, *flips)


def flip(rig, *flips):
    for codes in flips:
        rig.station.do(Flip(tuple(map(Card.from_code, codes.split()))))
    rig.idle(0.1)
    return rig.digits


@pytest.mark.slow
def test_the_dials_agree_on_rules_that_the_screen_sees_and_the_next_boot_remembers(rig):
    rig.press(MENU, MENU, DOWN, MENU, UP, MENU, UP, UNDO, MENU, DOWN)
    chosen = replace(PRESETS["closest"], minutes=60, players=3, best_of=3)
    assert rig.station.state.agreed.rules == chosen
    assert rig.press(START, START) == "12 12 12"
    rig.choose("QUIT")
    rig.press(START)
    rig.switch_off()
    rig.switch_on()
    assert rig.digits == "PLAY  60"
    assert rig.press(START) == "12 12 12"


def test_saved_house_rules_are_on_the_dial_and_the_casino_is_not(rig):
    save_rules("Zoë", Rules(face_down=2))
    names = [rig.press(MENU), *(rig.press(UP) for _ in range(len(PRESETS) - 1))]
    assert (names[0], names[-2], names[-1]) == ("BICYCLE ", "2OE     ", "BICYCLE ")
    assert not any(name.startswith("CA") for name in names)


def test_a_seat_pressed_twice_corrects_the_latest_trick(rig):
    assert playing(rig, Rules(), "7D JC") == "25    27."
    assert rig.press(Button.SEAT_1) == "P1 WON ?"
    assert rig.press(Button.SEAT_1) == "27.    25"


def test_a_single_press_changes_nothing_and_a_late_second_one_spares_the_newer_flip(rig):
    playing(rig, Rules(), "7D JC")
    rig.press(UNDO)
    rig.idle(4.1)
    assert rig.digits == "25    27."
    rig.press(UNDO)
    flip(rig, "2D 3C")
    assert (rig.press(UNDO), rig.table.game.counts) == ("UNDO   ?", (24, 28))


def test_what_cannot_be_done_says_no(rig):
    playing(rig, Rules())
    assert [rig.press(button) for button in (UNDO, Button.SEAT_1, Button.SEAT_3)] == ["NO      "] * 3


def test_a_recount_stops_the_clock_and_moves_cards_between_the_seats(rig):
    playing(rig, Rules(minutes=5))
    rig.choose("COUNT")
    assert rig.press(START, UP, UP) == "P1 =  28"
    assert rig.station.state.snapshot.paused
    assert rig.press(START, UP) == "P2 =  24"
    assert rig.press(DOWN, START) == "28  5. 23"


def test_a_match_shows_its_score_and_start_deals_the_next_game(rig):
    playing(rig, Rules(best_of=3), "7D JC")
    rig.choose("END")
    assert rig.press(START) == "25 P2 27."
    rig.idle(1.5)
    assert rig.digits == "P2   0-1"
    assert rig.press(START) == "26    26"


def test_casino_points_are_marked_and_a_war_can_be_folded(rig):
    assert playing(rig, PRESETS["casino"], "JC 7D") == " 2. PT  0"
    flip(rig, "5S 5H")
    rig.choose("FOLD")
    rig.press(START)
    assert rig.table.game.counts == (2, 1)


def test_settings_take_effect_at_once_and_are_saved(rig, home):
    playing(rig, Rules(minutes=10), "7D JC")
    rig.choose("LIGHT")
    assert rig.press(DOWN, MENU, UP) == "BEEP OFF"
    rig.press(MENU, UP, UNDO)
    assert flip(rig, "2D 3C") == "24    28.P2   9.59"
    assert rig.board.sounds == [Sound.TRICK]
    assert load_board_settings(home) == BoardSettings(modules=2, brightness=7, mute=True)


@pytest.mark.slow
def test_the_places_are_learned_with_no_screen(rig, home):
    rig.choose("PLACE5")
    assert rig.press(START) == "NO      "
    assert "Lay one where each" in rig.refusals[0]
    rig.lay("7D", "JC")
    rig.choose("PLACE5")
    assert rig.press(START) == "DONE    "
    assert len(load_profile(home).zones) == 2
    rig.choose("NO PLACE")
    assert rig.press(START) == "DONE    "
    assert load_profile(home).zones == rig.station.state.zones == ()


def test_a_blind_table_says_why(rig):
    playing(rig, Rules())
    rig.lens = lambda picture: picture // 50
    rig.wait(0.3)
    assert rig.digits == "26 PA 26"
    rig.idle(1.4)
    assert rig.digits == "NO LIGHT"


@pytest.mark.slow
def test_a_seat_button_is_a_guess_while_the_ruling_is_kept_back(rig):
    rig.station.do(LetThemGuess(True))
    rig.press(START)
    rig.wait(1)
    rig.lay("7D", "JC")
    assert rig.digits == "26    26"
    assert rig.press(Button.SEAT_2) == "25    27."


def test_a_lesson_begun_on_the_screen_is_stepped_and_left_by_the_buttons(rig):
    rig.station.do(Learn())
    assert rig.press(START) == "LEARN  2"
    assert rig.press(UNDO, UNDO) == "PLAY    "


def test_a_failure_on_the_panels_thread_stops_the_station_and_is_raised(rig, monkeypatch):
    monkeypatch.setattr(rig, "frames", lambda: iter(()), raising=False)
    monkeypatch.setattr(rig.board, "presses", lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError), rig.panel.running():
        rig.station.run()
