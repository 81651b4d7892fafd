"""A station with a board for its only controls, under the drawn cards of a stage."""

from benchmarks.rigs.still_table import PROFILE, StillTable
from firmware_bridge import Button, VirtualBoard
from kiosk.buttons import Panel
from kiosk.station import Station


class Rig(StillTable):
    """With no emulator the board is the virtual one."""

    def __init__(self, folder, emulator=None):
        super().__init__()
        self.refusals = []
        self._folder, self._emulator = folder, emulator
        self.switch_on()

    @property
    def digits(self):
        return (self._emulator or self.board).digits

    @property
    def table(self):
        return self.station.state.snapshot.table

    def switch_on(self):
        self.board = self._emulator.connect() if self._emulator else VirtualBoard(self.now)
        self.station = Station(self, self._folder, profile=PROFILE)
        self.panel = Panel(self.station, self.board, self.refusals.append, self.now)
        self.wait(0.5)

    def switch_off(self):
        self.station.close()
        self.board.close()

    def wait(self, seconds, every=0.1):
        for _ in range(round(seconds / every)):
            super().wait(every, every)
            self.panel.poll()
            if self._emulator:
                self._emulator.run(every)

    def idle(self, seconds):
        """Time passes with no frames to read."""
        for _ in range(round(seconds * 10)):
            self._time += 0.1
            self.station.tick()
            self.panel.poll()
            if self._emulator:
                self._emulator.run(0.1)

    def press(self, *buttons):
        for button in buttons:
            if self._emulator:
                self._emulator.hold(button)
                self.idle(0.1)
                self._emulator.hold()
            else:
                self.board.press(button)
            self.idle(0.1)
        return self.digits

    def choose(self, label):
        """Press Menu until the digits show this."""
        for _ in range(30):
            if self.press(Button.MENU).startswith(label):
                return self.digits
        raise AssertionError(f"{label} is not in the menu")
