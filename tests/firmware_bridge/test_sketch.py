"""The compiled sketch in the emulator, spoken to byte by byte with no link between."""

import pytest
import serial
from hypothesis import HealthCheck, given, settings

from benchmarks.rigs.emulator.parts import INTENSITY
from firmware_bridge import BoardState, Sound, VirtualBoard
from firmware_bridge.layout import of_score
from firmware_bridge.protocol import (
    DASHES_AFTER,
    FRONT_FOR,
    VERSION,
    Hello,
    Identity,
    MessageReader,
    Restarted,
    Show,
    Shown,
    encode,
)
from tests.firmware_bridge.vectors import DASHES, ONE_MODULE, REJECTS, TWO_MODULES, states

EVEN, AHEAD = BoardState.of("26    26"), BoardState.of("27    25")

# Each note's pitch and length, as the manual gives them.
TUNES = {
    Sound.TRICK: [(1976, 0.06)],
    Sound.WAR: [(784, 0.11), (1047, 0.11), (1047, 0.11), (1047, 0.3)],
    Sound.QUESTION: [(1175, 0.14), (1760, 0.22)],
    Sound.WIN: [(1319, 0.12), (1568, 0.12), (2093, 0.12), (2637, 0.24), (2093, 0.12), (2637, 0.5)],
    Sound.TIME_UP: [(2349, 1.2)],
}


two_modules = pytest.mark.parametrize("modules", [2])


@pytest.fixture
def modules():
    return 1


@pytest.fixture
def emulator(chip, firmware, modules):
    return chip(firmware, modules=modules)


@pytest.fixture
def say(emulator):
    """Send a message or raw bytes to a greeted board, and return its answers."""
    reader = MessageReader()

    def say(message):
        data = message if isinstance(message, bytes) else encode(message)
        port.write(data)
        emulator.run(0.01 + len(data) / 4000)
        return reader.feed(b"".join(iter(port.read, b"")))

    with serial.Serial(emulator.port, timeout=0) as port:
        say(Hello())
        yield say


def test_it_boots_to_silent_dashes_and_gives_its_version(emulator, say):
    assert say(Hello()) == [Identity(VERSION)]
    assert (emulator.digits, emulator.tones) == (DASHES, [])


@pytest.mark.parametrize(("modules", "vectors"), [(1, ONE_MODULE), (2, TWO_MODULES)])
def test_the_digits_match_the_vectors(emulator, say, modules, vectors):
    for number, (text, score) in enumerate(vectors):
        seen = len(emulator.history)
        assert say(Show(number, BoardState.of(*of_score(score, modules)))) == [Shown(number)]
        emulator.advance(FRONT_FOR * ("|" in text))
        assert "|".join(reading.text for reading in emulator.history[seen:]) == text


@two_modules
@settings(max_examples=100, suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(state=states())
def test_any_state_is_lit_exactly_and_a_spare_module_copies_the_first(emulator, say, state):
    say(Show(1, EVEN))
    say(Show(2, state))
    assert emulator.history[-1].segments == (state.front * 2)[:16]
    assert [module.registers[INTENSITY] for module in emulator.display.modules] == [state.brightness] * 2


@two_modules
def test_the_faces_take_turns_as_on_the_virtual_board_while_the_clock_ticks(emulator, say):
    virtual, real, twin = VirtualBoard(lambda: emulator.now), [], []
    for step in range(20):
        counts = "25    27" if step < 9 else "24    28"
        state = BoardState.of(f"{counts}??   0.{59 - step}", f"{counts}UNREAD  ")
        virtual.show(state)
        began = emulator.now
        say(Show(step, state))
        emulator.advance(began + 0.25 - emulator.now)
        real.append(emulator.digits)
        twin.append(virtual.digits)
    assert real == twin
    assert {"25    27UNREAD  ", "24    28UNREAD  ", "24    28??   0.40"} < set(real)


def test_a_frame_may_come_a_byte_at_a_time(emulator, say):
    answers = [answer for byte in encode(Show(0xC0, AHEAD)) for answer in say(bytes([byte]))]
    assert (answers, emulator.digits) == ([Shown(0xC0)], "27    25")


def test_bad_frames_are_ignored_and_cost_no_good_one(emulator, say):
    for name, junk in REJECTS.items():
        assert say(junk + encode(Show(1, EVEN))) == [Shown(1)], name
    assert [reading.text for reading in emulator.history] == [DASHES, "26    26"]
    assert emulator.tones == []


def test_dashes_come_when_the_host_goes_quiet_whatever_junk_arrives(emulator, say):
    say(Show(1, EVEN))
    while emulator.now < DASHES_AFTER + 0.5:
        say(REJECTS["modem commands"])
    _, shown, dashes = emulator.history
    assert dashes.text == DASHES
    assert dashes.time - shown.time == pytest.approx(DASHES_AFTER, abs=0.01)


def test_a_display_that_lost_power_is_set_up_again(emulator, say):
    emulator.display.lose_power()
    say(Show(1, EVEN))
    assert emulator.digits == "26    26"


@pytest.mark.parametrize("sound", Sound, ids=lambda sound: sound.name)
def test_each_sound_plays_its_tune_and_stops_unasked(emulator, say, sound):
    say(Show(1, EVEN, sound))
    emulator.run(2)
    heard = [(tone.pitch, tone.length) for tone in emulator.tones]
    assert heard == [(pytest.approx(hz, rel=0.015), pytest.approx(s, rel=0.04)) for hz, s in TUNES[sound]]
    assert emulator.active_buzzer.beeps == [pytest.approx(s, rel=0.04) for _, s in TUNES[sound]]


def test_a_repeated_frame_does_not_sound_again(emulator, say):
    for number in (1, 1, 1, 2):
        assert say(Show(number, EVEN, Sound.TRICK)) == [Shown(number)]
        emulator.run(0.2)
    assert emulator.sounds == [Sound.TRICK] * 2


def test_a_new_host_may_start_with_the_last_ones_number(emulator, say):
    say(Show(1, EVEN, Sound.TRICK))
    say(Hello())
    say(Show(1, EVEN, Sound.TRICK))
    emulator.run(0.3)
    assert emulator.sounds == [Sound.TRICK] * 2


def test_after_a_reset_a_repeated_frame_is_refused(emulator, say):
    say(Show(1, EVEN, Sound.TRICK))
    emulator.run(0.2)
    emulator.reset()
    assert say(b"") == [Restarted()]
    assert say(Show(1, EVEN, Sound.TRICK)) == [Restarted()]
    emulator.run(0.2)
    assert (emulator.digits, emulator.sounds) == (DASHES, [Sound.TRICK])


def test_time_up_cuts_in_and_is_heard_out_before_the_win(emulator, say):
    say(Show(1, EVEN, Sound.WAR))
    emulator.run(0.05)
    rang_at = emulator.now
    for number, sound in enumerate([Sound.TIME_UP, Sound.TRICK, Sound.WIN, Sound.TRICK], start=2):
        say(Show(number, EVEN, sound))
    emulator.run(2.8)
    assert emulator.sounds == [Sound.WAR, Sound.TIME_UP, Sound.WIN]
    time_up = emulator.tones[1]
    assert (time_up.start, time_up.length) == pytest.approx((rang_at, 1.2), abs=0.02)
