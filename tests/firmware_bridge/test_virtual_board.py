import pytest

from firmware_bridge import BoardState, Sound, VirtualBoard
from firmware_bridge.layout import DASHES
from firmware_bridge.protocol import DASHES_AFTER
from tests.firmware_bridge.clock import Clock
from tests.firmware_bridge.vectors import VECTORS

EVEN = BoardState((26, 26))


@pytest.mark.parametrize(("text", "state"), VECTORS, ids=[text for text, _ in VECTORS])
def test_the_digits_match_the_vectors(text, state):
    board = VirtualBoard(Clock())
    board.show(state)
    assert board.digits == text


def test_every_sound_is_kept_once_however_fast_they_come():
    board = VirtualBoard(Clock())
    sounds = [Sound.TRICK, Sound.WAR, Sound.TIME_UP, Sound.TRICK, Sound.WIN] * 60  # past the numbers' wrap
    for sound in sounds:
        board.show(EVEN, sound)
        board.show(EVEN)
    assert board.sounds == sounds


def test_it_shows_dashes_whenever_the_game_is_quiet():
    board = VirtualBoard(clock := Clock())
    assert board.digits == DASHES
    board.show(EVEN)
    clock.now += DASHES_AFTER
    assert board.digits == DASHES
    board.show(EVEN)
    assert board.digits == "26    26"
