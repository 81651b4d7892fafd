"""The emulated board, and what can be seen and heard of it. All times are emulated seconds."""

import subprocess
import threading
import time
from contextlib import contextmanager

from firmware_bridge.connection import Connection
from tests.emulator.parts import Max7219, Piezo

STEP = 0.005  # how often a stepped host polls, as often as the real one's thread
FREE_STEP = 0.02
BOOT = 0.01


class Emulator:
    """Time stands still except in `run`, `run_until` and `free_running`."""

    def __init__(self, harness, firmware, cable):
        self.port = cable.port
        self.display = Max7219()
        self._piezo = Piezo()
        self._command = [harness, firmware]
        self._cable = cable
        self._boards = []
        self._microseconds = 0
        self._power_up()
        self.run(BOOT)

    @property
    def now(self):
        return self._microseconds / 1e6

    @property
    def history(self):
        """Each change of the digits, as a Reading(time, text) with `counts`."""
        return self.display.history

    @property
    def digits(self):
        """The digits now, written as VirtualBoard writes them."""
        return self.history[-1].text

    @property
    def last_counts(self):
        """The last two counts shown, even if dashes have followed."""
        return next((reading.counts for reading in reversed(self.history) if reading.counts), None)

    @property
    def tones(self):
        """Each note on the buzzer pin, with its `start`, `length` and `pitch`."""
        return self._piezo.tones

    @property
    def sounds(self):
        return [tone.opens for tone in self.tones if tone.opens]

    def connect(self):
        """Return a Board on the real link and port, polled in emulated time."""
        self._boards.append(board := SteppedBoard(self))
        return board

    def run(self, seconds):
        for _ in range(round(seconds / STEP)):
            for board in self._boards:
                board.poll()
            self._advance(STEP)

    def run_until(self, condition, within=10):
        deadline = self.now + within
        while not condition():
            assert self.now < deadline, f"not within {within} s; the digits read {self.digits!r}"
            self.run(STEP)

    @contextmanager
    def free_running(self):
        """Run beside a host that keeps real time, and never faster than it."""
        stop = threading.Event()

        def keep_running():
            while not stop.is_set():
                began = time.monotonic()
                self._advance(FREE_STEP)
                stop.wait(FREE_STEP - (time.monotonic() - began))

        thread = threading.Thread(target=keep_running)
        thread.start()
        try:
            yield self
        finally:
            stop.set()
            thread.join()

    def reset(self):
        """Press the reset button."""
        self._tell("reset")

    def unplug(self):
        self._power_down()
        self._cable.unplug()

    def plug_in(self):
        self._cable.plug_in()
        self._power_up()

    def close(self):
        for board in self._boards:
            board.release()
        self._power_down()

    def _power_up(self):
        self._powered_at = self.now
        self._chip = subprocess.Popen(
            [*self._command, str(self._cable.device)],
            pass_fds=[self._cable.device],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def _power_down(self):
        if self._chip:
            self._chip.communicate()  # it ends with its input
            self._chip = None
            self.display.lose_power()

    def _advance(self, seconds):
        microseconds = round(seconds * 1e6)
        if self._chip:
            self._tell(f"run {microseconds}")
        self._microseconds += microseconds

    def _tell(self, command):
        print(command, file=self._chip.stdin, flush=True)
        for line in self._chip.stdout:
            event, microseconds, value = line.split()
            when = self._powered_at + int(microseconds) / 1e6
            match event:
                case "word":
                    self.display.latch(when, int(value))
                case "edge":
                    self._piezo.edge(when)
                case "done":
                    return
        raise RuntimeError("the emulated chip crashed")


class SteppedBoard:
    """SerialBoard with the emulator in place of its thread and its clock."""

    def __init__(self, emulator):
        self.reports = []
        self._emulator = emulator
        self._connection = Connection(emulator.port, self.reports.append, lambda: emulator.now)

    def show(self, state, sound=None):
        self._connection.show(state, sound)

    def hold(self, state, seconds, sound=None):
        """Show a state ten times a second, as a game would, with a sound the first time."""
        for tenth in range(round(seconds * 10)):
            self.show(state, None if tenth else sound)
            self._emulator.run(0.1)

    def close(self):
        if self._connection:
            self._emulator.run_until(lambda: self._connection.settled)
            self.release()

    def poll(self):
        if self._connection:
            self._connection.poll()

    def release(self):
        if self._connection:
            self._connection.close()
            self._connection = None
