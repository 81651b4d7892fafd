"""Reset or replug the compiled firmware in mid-game, at a random moment around a sound and a press.

Do the right digits come back, with neither repeated? A replugged board returns under another name.
"""

import argparse
from dataclasses import dataclass
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

from benchmarks.rigs.emulator.emulator import STEP, Emulator
from benchmarks.rigs.emulator.tools import shipped_board
from firmware_bridge import BoardState, Button, Sound

_DASHES = "-" * 8


@dataclass
class Tally:
    resets: int = 0
    replugs: int = 0
    wrong_digits: int = 0
    sounds: int = 0
    sounds_repeated: int = 0
    presses: int = 0
    presses_repeated: int = 0
    deaf: int = 0
    """Times that a press made after the board was back did not arrive."""
    slowest_return: float = 0.0
    dashes_after: float = 0.0
    """Seconds from the host's last word."""


def run(emulator: Emulator, mishaps: int, seed: int = 0) -> Tally:
    def clone() -> list[SimpleNamespace]:
        plugged_in = emulator.cable.device is not None
        return [
            SimpleNamespace(device=emulator.port, vid=0x1A86, pid=0x7523, product="USB Serial")
        ] * plugged_in

    with patch("firmware_bridge.usb.comports", clone):
        return _play(emulator, mishaps, Random(seed))


def _play(emulator: Emulator, mishaps: int, random: Random) -> Tally:
    board, tally = emulator.connect(named=False), Tally()
    board.hold(BoardState.of("26    26"), 0.2)
    for trick in range(mishaps):
        text = f"{trick % 50 + 1:2}    {51 - trick % 50:2}"
        state, button, heard = BoardState.of(text), random.choice(list(Button)), len(emulator.sounds)
        emulator.hold(button)
        emulator.run(random.randrange(8) * STEP)
        board.show(state, Sound.TRICK)
        emulator.run(random.randrange(6) * STEP)
        if trick % 2:
            tally.replugs += 1
            emulator.unplug()
            board.hold(state, random.uniform(0.1, 1.5))
            emulator.plug_in(f"ttyUSB{trick}")
            emulator.hold(button)
        else:
            tally.resets += 1
            emulator.reset()
        back_at, seen = emulator.now, len(emulator.history)
        board.hold(state, 1.5 if trick % 2 else 0.4)  # with the finger still on the button

        since = emulator.history[seen:]
        tally.wrong_digits += [reading.text for reading in since] != [_DASHES, text]
        tally.slowest_return = max(tally.slowest_return, round(emulator.history[-1].time - back_at, 3))
        sounds, presses = len(emulator.sounds) - heard, len(board.presses())
        tally.sounds, tally.presses = tally.sounds + sounds, tally.presses + presses
        tally.sounds_repeated += sounds > 1
        tally.presses_repeated += presses > 1

        emulator.hold()
        emulator.run(0.04)
        emulator.press(button)
        tally.deaf += board.presses() != [button]

    board.show(BoardState.of("52     0"))
    board.close()
    silent_since = emulator.now
    emulator.run_until(lambda: emulator.digits == _DASHES)
    tally.dashes_after = round(emulator.now - silent_since, 2)
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mishaps", type=int, default=100)
    mishaps = parser.parse_args().mishaps
    with shipped_board() as emulator:
        print(run(emulator, mishaps))


if __name__ == "__main__":
    main()
