import pytest

from firmware_bridge import BoardState, Button, Sound, VirtualBoard
from firmware_bridge.layout import of_score
from firmware_bridge.protocol import DASHES_AFTER, FRONT_FOR
from tests.firmware_bridge.clock import Clock
from tests.firmware_bridge.vectors import DASHES, ONE_MODULE, TWO_MODULES

EVEN = BoardState.of("26    26")


@pytest.mark.parametrize(("modules", "vectors"), [(1, ONE_MODULE), (2, TWO_MODULES)])
def test_the_digits_match_the_vectors(modules, vectors):
    for text, score in vectors:
        board = VirtualBoard(clock := Clock())
        board.show(BoardState.of(*of_score(score, modules)))
        front = board.digits
        clock.now += FRONT_FOR
        assert "|".join(dict.fromkeys([front, board.digits])) == text


def test_every_sound_is_kept_once_however_fast_they_come():
    board = VirtualBoard(Clock())
    sounds = [Sound.TRICK, Sound.WAR, Sound.TIME_UP, Sound.TRICK, Sound.WIN] * 60  # past the numbers' wrap
    for sound in sounds:
        board.show(EVEN, sound)
        board.show(EVEN)
    assert board.sounds == sounds


def test_every_press_arrives_once():
    board = VirtualBoard(Clock())
    board.show(EVEN)
    for button in [*Button] * 40:
        board.press(button)
    assert (board.presses(), board.presses()) == ([*Button] * 40, [])


def test_it_shows_dashes_whenever_the_game_is_quiet():
    board = VirtualBoard(clock := Clock())
    assert board.digits == DASHES
    board.show(EVEN)
    clock.now += DASHES_AFTER
    assert board.digits == DASHES
    board.show(EVEN)
    assert board.digits == "26    26"
