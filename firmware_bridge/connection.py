"""A link on a serial port: moves its bytes, reopens the port, and tells the players what is wrong."""

from collections.abc import Callable

from firmware_bridge.board import BoardError, BoardState, Report, Sound
from firmware_bridge.link import Clock, Health, Link
from firmware_bridge.port import Port
from firmware_bridge.protocol import VERSION

# Seconds from one opening to the next.
REOPEN_MISSING = 1.0
REOPEN_SILENT = 10.0  # opening reboots an Arduino, which cures a hung one


class Connection:
    """Does its work in `poll` alone, on the caller's thread and clock."""

    def __init__(self, port_name: str, report: Callable[[Report], None], clock: Clock) -> None:
        self._name = port_name
        self._report = report
        self._clock = clock
        self._link = Link(clock)
        self._port: Port | None = Port(port_name)
        self._opened_at = clock()
        self._complaint: str | None = None

    @property
    def settled(self) -> bool:
        """Whether there is nothing left to deliver, or nothing to deliver it to."""
        return self._link.delivered or self._port is None or self._link.health is Health.WRONG_VERSION

    def show(self, state: BoardState, sound: Sound | None = None) -> None:
        self._link.show(state, sound)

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
            self._report_health()

    def close(self) -> None:
        if self._port:
            self._port.close()
            self._port = None

    def _reopening_due(self) -> bool:
        age = self._clock() - self._opened_at
        if self._port is None:
            return age >= REOPEN_MISSING
        return self._link.health is Health.SILENT and age >= REOPEN_SILENT

    def _reopen(self) -> None:
        self.close()
        self._opened_at = self._clock()
        try:
            self._port = Port(self._name)
        except BoardError:
            return  # the players already know that the board is gone
        self._link.port_reopened()

    def _report_health(self) -> None:
        match self._link.health:
            case Health.SILENT:
                self._complain(
                    f"The board on {self._name} does not answer, so the game goes on without it. "
                    "Check that this is its port and that the wartable sketch is uploaded."
                )
            case Health.WRONG_VERSION:
                self._complain(
                    f"The board on {self._name} speaks protocol version {self._link.board_version}, "
                    f"not {VERSION}. Upload the sketch that came with this wartable."
                )
            case Health.WORKING if self._complaint:
                self._complaint = None
                self._report(Report(working=True, text=f"The board on {self._name} is working now."))

    def _complain(self, text: str) -> None:
        if text != self._complaint:
            self._complaint = text
            self._report(Report(working=False, text=text))
