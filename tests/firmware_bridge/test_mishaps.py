"""The trials of noise and resets, at a small count."""

import pytest

from benchmarks import board_noise, board_resets
from firmware_bridge.protocol import DASHES_AFTER


def test_noise_never_reaches_the_digits_or_the_buzzer(emulator):
    tally = board_noise.through_the_board(emulator, 1500)
    assert (tally.bad, tally.never_sent, tally.missed, tally.still_sounding) == (1500, 0, 0, False)
    assert 0 < tally.longest_note < board_noise.LONGEST_NOTE


@pytest.mark.slow
def test_noise_never_gets_through_the_hosts_parser():
    tally = board_noise.through_the_host(20_000)
    assert (tally.bad, tally.never_sent, tally.missed) == (20_000, 0, 0)


def test_resets_and_replugs_restore_the_digits_and_repeat_nothing(emulator):
    tally = board_resets.run(emulator, 10)
    assert (tally.wrong_digits, tally.sounds_repeated, tally.presses_repeated, tally.deaf) == (0, 0, 0, 0)
    assert tally.sounds and tally.presses
    assert tally.dashes_after == pytest.approx(DASHES_AFTER, abs=0.05)
