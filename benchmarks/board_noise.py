"""Pour corrupted, cut-off and foreign frames into the compiled firmware and into the host's parser.

Good frames come between them, each with digits of its own. Does the board ever show anything else?
"""

import argparse
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from random import Random

from benchmarks.rigs.emulator.emulator import Emulator
from benchmarks.rigs.emulator.tools import shipped_board
from firmware_bridge import BoardState, Button, Sound
from firmware_bridge.framing import END, frame
from firmware_bridge.port import Port
from firmware_bridge.protocol import Hello, Message, MessageReader, Pressed, Show, Shown, encode

LONGEST_NOTE = 0.5 + 1.2  # on an active buzzer, time up runs on from the note that it cuts short
_GOOD_EVERY = 50
_BYTES_A_SECOND = 5000  # what simavr's UART can take
_DASHES = BoardState.of("-" * 8).front
_FOREIGN = (
    b"AT\r\n",
    b"AT+GCAP\r\n",
    b"~\x00x\xf0~",  # ModemManager asking a Qualcomm modem
    b"0 0 0 ",  # avrdude
    b"$GPGGA,123519,4807.038,N,01131.000,E,1,08,0.9,545.4,M,46.9,M,,*47\r\n",
    b"M115\nG28\n",
    b"\xc0\x00\x08\x24\x00\x00\x00\x00\x00\x07\x07\x12\x20" + b"U" * 32 + b"\xc0",  # esptool, also SLIP
)


@dataclass
class Tally:
    bad: int = 0
    good: int = 0
    never_sent: int = 0
    """Pictures on the digits, sounds and answers that no good frame asked for."""
    missed: int = 0
    """Good frames that were not shown and confirmed."""
    longest_note: float = 0.0
    still_sounding: bool = False


def through_the_board(emulator: Emulator, frames: int, seed: int = 0) -> Tally:
    random, tally, reader = Random(seed), Tally(), MessageReader()
    asked: set[Sound] = set()
    allowed, asked_for = {_DASHES}, 0
    with closing(Port(emulator.port)) as port:

        def send(data: bytes) -> list[Message]:
            port.write(data)
            emulator.advance(0.01 + len(data) / _BYTES_A_SECOND)
            return reader.feed(port.read())

        send(encode(Hello()))
        while tally.bad < frames:
            # Only bad frames ever ask for a war, so its bugle would give one away.
            sound = random.choice([Sound.TRICK, Sound.WIN, Sound.TIME_UP]) if random.random() < 0.1 else None
            show = Show(tally.good % 256, _state(random), sound)
            junk = b"".join(_bad(random, _decoy_show) for _ in range(_GOOD_EVERY))
            seen = len(emulator.history)
            answers = send(junk + encode(show))
            pictures = {reading.segments for reading in emulator.history[seen:]}
            faces = {show.state.front[:8], show.state.back[:8]}
            tally.never_sent += len(pictures - allowed - faces) + sum(
                a != Shown(show.number) for a in answers
            )
            tally.missed += show.state.front[:8] not in pictures or Shown(show.number) not in answers
            tally.bad, tally.good, allowed = tally.bad + _GOOD_EVERY, tally.good + 1, faces
            if sound:
                asked.add(sound)
                asked_for += 1
    emulator.advance(3)
    heard = emulator.sounds
    tally.never_sent += sum(sound not in asked for sound in heard) + max(0, len(heard) - asked_for)
    tally.longest_note = max([0, *emulator.active_buzzer.beeps, *(tone.length for tone in emulator.tones)])
    last_edge = max((tone.start + tone.length for tone in emulator.tones), default=0)
    tally.still_sounding = emulator.active_buzzer.on_since is not None or last_edge > emulator.now - 0.1
    return tally


def through_the_host(frames: int, seed: int = 0) -> Tally:
    random, tally, reader = Random(seed), Tally(), MessageReader()
    while tally.bad < frames:
        good = Shown(tally.good % 256)
        data = b"".join(_bad(random, _decoy_press) for _ in range(_GOOD_EVERY)) + encode(good)
        size = random.randint(1, 80)
        read = [message for at in range(0, len(data), size) for message in reader.feed(data[at : at + size])]
        tally.never_sent += sum(message != good for message in read)
        tally.missed += good not in read
        tally.bad, tally.good = tally.bad + _GOOD_EVERY, tally.good + 1
    return tally


def _state(random: Random) -> BoardState:
    digits = random.choice((8, 8, 16))
    return BoardState(random.randbytes(digits), random.randbytes(digits), random.randrange(16))


def _decoy_show(random: Random) -> bytes:
    return encode(Show(random.randrange(256), _state(random), Sound.WAR))


def _decoy_press(random: Random) -> bytes:
    return encode(Pressed(random.randrange(256), random.choice(list(Button))))


def _bad(random: Random, decoy: Callable[[Random], bytes]) -> bytes:
    inside = decoy(random).strip(END)
    at = random.randrange(1, len(inside) - 1)
    match random.randrange(8):
        case 0:
            return END + inside[:at] + bytes([inside[at] ^ 1 << random.randrange(8)]) + inside[at + 1 :] + END
        case 1:
            return END + inside[:at] + inside[at + 1 :] + END
        case 2:
            return END + inside[:at] + random.randbytes(random.randint(1, 6)) + inside[at:] + END
        case 3:
            return END + inside[:at]
        case 4:
            return b"\0" + inside[at:] + END  # a line that is joined in mid-byte gives a wrong one first
        case 5:
            # A true checksum, on a body of the wrong length or kind.
            kind, size = random.choice([(b"S", 18), (b"S", 20), (b"S", 36), (b"H", 1), (b"p", 3), (b"X", 19)])
            return frame(kind + random.randbytes(size))
        case 6:
            return random.choice(_FOREIGN)
    return random.randbytes(random.randint(4, 60))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--frames", type=int, default=100_000)
    frames = parser.parse_args().frames
    with shipped_board() as emulator:
        print("board:", through_the_board(emulator, frames))
    print("host: ", through_the_host(frames))


if __name__ == "__main__":
    main()
