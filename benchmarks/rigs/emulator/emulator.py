"""The emulated board, and what can be seen and heard of it. All times are emulated seconds."""

import subprocess
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from benchmarks.rigs.emulator.cable import Cable
from benchmarks.rigs.emulator.parts import BUTTON_PINS, ActiveBuzzer, Display, Piezo, Reading, Tone
from firmware_bridge import BoardState, Button, Report, Sound
from firmware_bridge.connection import Connection

STEP = 0.005  # how often a stepped host polls, as often as the real one's thread
FREE_STEP = 0.01
BOOT = 0.04
TOUCH = 0.04  # the shortest of presses, and of gaps between them


class Emulator:
    """Time stands still except in `run`, `run_until`, `press` and `free_running`."""

    def __init__(self, harness: Path, images: Sequence[Path], cable: Cable, modules: int = 1) -> None:
        self.cable = cable
        self.display = Display(modules)
        self.active_buzzer = ActiveBuzzer()
        self._piezo = Piezo()
        self._harness, self._images = harness, images
        self._chip: subprocess.Popen[str] | None = None
        self._talking = threading.Lock()
        self._boards: list[SteppedBoard] = []
        self._microseconds = 0
        self._power_up()
        self.run(BOOT)

    @property
    def port(self) -> str:
        return self.cable.port

    @property
    def now(self) -> float:
        return self._microseconds / 1e6

    @property
    def history(self) -> list[Reading]:
        """Each change of the digits."""
        return self.display.history

    @property
    def digits(self) -> str:
        """The digits now, written as VirtualBoard writes them."""
        return self.history[-1].text if self.history else ""

    @property
    def last_counts(self) -> tuple[int, int] | None:
        """The last two counts shown, even if dashes have followed."""
        return next((reading.counts for reading in reversed(self.history) if reading.counts), None)

    @property
    def tones(self) -> list[Tone]:
        """Each note on the passive buzzer's pin."""
        return self._piezo.tones

    @property
    def sounds(self) -> list[Sound]:
        return [tone.opens for tone in self.tones if tone.opens]

    def connect(self, *, named: bool = True) -> "SteppedBoard":
        """Return a Board on the real link and port, polled in emulated time."""
        self._boards.append(board := SteppedBoard(self, self.port if named else None))
        return board

    def run(self, seconds: float) -> None:
        for _ in range(round(seconds / STEP)):
            for board in self._boards:
                board.poll()
            self.advance(STEP)

    def run_until(self, condition: Callable[[], object], within: float = 10) -> None:
        deadline = self.now + within
        while not condition():
            assert self.now < deadline, f"not within {within} s; the digits read {self.digits!r}"
            self.run(STEP)

    def advance(self, seconds: float) -> None:
        """Run the chip alone, with no host polled."""
        microseconds = round(seconds * 1e6)
        self._tell(f"run {microseconds}")
        self._microseconds += microseconds

    @contextmanager
    def free_running(self, each_step: Callable[[], None] = lambda: None) -> Iterator[Self]:
        """Run beside a host that keeps real time, and never faster than it."""
        stop = threading.Event()

        def keep_running() -> None:
            while not stop.is_set():
                began = time.monotonic()
                self.advance(FREE_STEP)
                each_step()
                stop.wait(FREE_STEP - (time.monotonic() - began))

        thread = threading.Thread(target=keep_running)
        thread.start()
        try:
            yield self
        finally:
            stop.set()
            thread.join()

    def hold(self, *buttons: Button) -> None:
        """These are down, and all others up."""
        self._tell(f"hold {sum(1 << BUTTON_PINS[button] for button in buttons)}")

    def press(self, button: Button) -> None:
        self.hold(button)
        self.run(TOUCH)
        self.hold()
        self.run(TOUCH)

    def hang(self) -> None:
        """Throw the sketch into an endless loop."""
        self._tell("hang")

    def reset(self) -> None:
        """Press the reset button."""
        self._tell("reset")
        self.display.interrupt()

    def unplug(self) -> None:
        self._power_down()
        self.cable.unplug()

    def plug_in(self, name: str | None = None) -> None:
        self.cable.plug_in(name)
        self._power_up()

    def close(self) -> None:
        for board in self._boards:
            board.release()
        self._power_down()

    def _power_up(self) -> None:
        assert self.cable.device is not None
        self._powered_at = self.now
        self._chip = subprocess.Popen(
            [self._harness, str(self.cable.device), self.port, *self._images],
            pass_fds=[self.cable.device],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def _power_down(self) -> None:
        if self._chip:
            self._chip.communicate()  # it ends with its input
            self._chip = None
            self.display.lose_power()
            self.active_buzzer.drive(self.now, high=False)

    def _tell(self, command: str) -> None:
        if not (self._chip and self._chip.stdout):
            return
        with self._talking:
            print(command, file=self._chip.stdin, flush=True)
            for line in self._chip.stdout:
                event, microseconds, value = line.split()
                when = self._powered_at + int(microseconds) / 1e6
                match event:
                    case "latch":
                        self.display.latch(when, int(value))
                    case "edge":
                        self._piezo.edge(when)
                    case "active":
                        self.active_buzzer.drive(when, high=value != "0")
                    case "done":
                        return
        raise RuntimeError("the emulated chip crashed")


class SteppedBoard:
    """SerialBoard with the emulator in place of its thread and its clock."""

    def __init__(self, emulator: Emulator, port: str | None) -> None:
        self.reports: list[Report] = []
        self._emulator = emulator
        self._connection = Connection(port, self.reports.append, lambda: emulator.now)
        self._open = True

    @property
    def working(self) -> bool:
        return self._connection.working

    def show(self, state: BoardState, sound: Sound | None = None) -> None:
        self._connection.show(state, sound)

    def presses(self) -> list[Button]:
        return self._connection.presses()

    def hold(self, state: BoardState, seconds: float, sound: Sound | None = None) -> None:
        """Show a state ten times a second, as a game would, with a sound the first time."""
        for tenth in range(round(seconds * 10)):
            self.show(state, None if tenth else sound)
            self._emulator.run(0.1)

    def close(self) -> None:
        if self._open:
            self._emulator.run_until(lambda: self._connection.settled)
            self.release()

    def poll(self) -> None:
        if self._open:
            self._connection.poll()

    def release(self) -> None:
        self._connection.close()
        self._open = False
