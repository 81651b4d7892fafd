"""A link on a serial port: finds the port, moves the bytes, and tells the players what is wrong."""

import math
from collections.abc import Callable

from firmware_bridge.board import BoardError, BoardState, Button, Report, Sound
from firmware_bridge.link import Clock, Health, Link
from firmware_bridge.port import Port
from firmware_bridge.protocol import VERSION
from firmware_bridge.search import Search

# Seconds from one opening to the next.
REOPEN_MISSING = 1.0
REOPEN_SILENT = 10.0  # opening reboots an Arduino, which cures a hung one


class Connection:
    """Does its work in `poll` alone, on the caller's thread and clock. With no name, it searches."""

    def __init__(self, port_name: str | None, report: Callable[[Report], None], clock: Clock) -> None:
        self._report = report
        self._clock = clock
        self._link = Link(clock)
        self._search = Search(port_name)
        self._port = Port(port_name) if port_name else None
        self._opened_at = clock() if port_name else -math.inf
        self._expected = port_name is not None  # a board that works as expected is no news
        self._complaints: set[str] = set()

    @property
    def working(self) -> bool:
        return self._port is not None and self._link.health is Health.WORKING

    @property
    def settled(self) -> bool:
        """Whether there is nothing left to deliver, or nothing to deliver it to."""
        return self._link.delivered or self._port is None or self._link.health is Health.WRONG_VERSION

    def show(self, state: BoardState, sound: Sound | None = None) -> None:
        self._link.show(state, sound)

    def presses(self) -> list[Button]:
        return self._link.presses()

    def poll(self) -> None:
        if self._reopening_due():
            self._reopen()
        if self._port is None:
            return
        try:
            self._link.receive(self._port.read())
            if request := self._link.outgoing():
                self._port.write(request)
        except BoardError as error:
            self.close()
            self._complain(str(error))
        else:
            self._report_health(self._port.name)

    def close(self) -> None:
        if self._port:
            self._port.close()
            self._port = None

    def _reopening_due(self) -> bool:
        age = self._clock() - self._opened_at
        if self._port is None:
            return age >= REOPEN_MISSING
        silent = self._link.health is Health.SILENT
        return silent and (age >= REOPEN_SILENT or not self._search.trusts(self._port.name))

    def _reopen(self) -> None:
        if self._port:
            self._search.unanswered(self._port.name)
        self.close()
        self._opened_at = self._clock()
        for name in self._search.ports():
            try:
                self._port = Port(name)
            except BoardError as error:
                if not self._search.trusts(name):  # otherwise the players know that the board is gone
                    self._complain(str(error))
            else:
                self._link.port_reopened()
                return

    def _report_health(self, name: str) -> None:
        match self._link.health:
            case Health.SILENT:
                self._complain(
                    f"The board on {name} does not answer. "
                    f"If this is its port, run: wartable flash --board {name}"
                )
            case Health.WRONG_VERSION:
                self._complain(
                    f"The board on {name} speaks protocol version {self._link.board_version}, not {VERSION}. "
                    f"Run: wartable flash --board {name}"
                )
            case Health.WORKING:
                self._search.answered(name)
                if not self._expected:
                    self._expected = True
                    self._complaints.clear()
                    self._report(Report(working=True, text=f"The board on {name} is working."))

    def _complain(self, text: str) -> None:
        self._expected = False
        if text not in self._complaints:
            self._complaints.add(text)
            self._report(Report(working=False, text=text))
