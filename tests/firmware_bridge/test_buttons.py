"""The compiled sketch's buttons."""

import pytest

from firmware_bridge import BoardState, Button
from firmware_bridge.port import Port
from firmware_bridge.protocol import Heard, Hello, MessageReader, Pressed, encode

EVEN = BoardState.of("26    26")


@pytest.fixture
def board(emulator):
    board = emulator.connect()
    board.hold(EVEN, 0.1)
    return board


@pytest.fixture
def port(emulator):
    port = Port(emulator.port)
    yield port
    port.close()


def presses_in(emulator, port, seconds):
    emulator.run(seconds)
    return [message for message in MessageReader().feed(port.read()) if isinstance(message, Pressed)]


def test_each_button_arrives_once_and_in_order(emulator, board):
    for button in [*Button, Button.MENU]:
        emulator.press(button)
    assert board.presses() == [*Button, Button.MENU]
    assert board.presses() == []


def test_a_bouncing_contact_is_one_press_and_a_glitch_is_none(emulator, board):
    def bounce():
        for held in [(Button.START,), ()] * 3:
            emulator.hold(*held)
            emulator.run(0.005)

    bounce()
    board.hold(EVEN, 0.1)
    assert board.presses() == []
    bounce()
    emulator.hold(Button.START)
    board.hold(EVEN, 1.5)
    bounce()
    board.hold(EVEN, 0.1)
    assert board.presses() == [Button.START]


def test_a_jammed_button_does_not_block_the_others(emulator, board):
    for held in [(Button.SEAT_4,), (Button.SEAT_4, Button.UNDO)] * 2:
        emulator.hold(*held)
        board.hold(EVEN, 0.1)
    assert board.presses() == [Button.SEAT_4, Button.UNDO, Button.UNDO]


def test_a_press_is_repeated_until_its_own_number_is_heard(emulator, port):
    port.write(encode(Hello()))
    emulator.press(Button.UNDO)
    emulator.press(Button.MENU)
    port.write(encode(Heard(1)))
    repeats = presses_in(emulator, port, 0.3)
    assert len(repeats) > 2 and set(repeats) == {Pressed(0, Button.UNDO)}
    port.write(encode(Heard(0)))
    assert presses_in(emulator, port, 0.05)[-1] == Pressed(1, Button.MENU)


def test_a_press_that_nobody_hears_is_not_kept_for_later(emulator, port):
    emulator.press(Button.START)
    port.write(encode(Hello()))
    assert presses_in(emulator, port, 0.2) == []
    emulator.press(Button.UNDO)
    assert presses_in(emulator, port, 1.1)
    assert presses_in(emulator, port, 0.5) == []
