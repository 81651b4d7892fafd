"""Keeps a server listening at this computer's address, which may come late, change, or go for a while."""

import threading
from collections.abc import Callable, Sequence
from contextlib import suppress

from kiosk.errors import InputError
from kiosk.web.listener import Listener
from languages import Text, why

LOOK_EVERY = 2.0  # seconds; no way of being told is common to Windows, macOS and Linux


def keep_looking(look: Callable[[], object], until: threading.Event) -> None:
    def repeat() -> None:
        while not until.wait(LOOK_EVERY):
            with suppress(InputError, OSError):  # the next look tries again
                look()

    threading.Thread(target=repeat, name="address", daemon=True).start()


class Door:
    """`listen` opens it at an address, or raises `InputError`. Any thread may call it."""

    def __init__(
        self, address: Callable[[], str | None], listen: Callable[[str], Sequence[Listener]]
    ) -> None:
        self._wanted, self._listen = address, listen
        self._lock, self._is_shut = threading.Lock(), threading.Event()
        self._open: Sequence[Listener] = ()
        self._left: Sequence[Listener] = ()
        self.address: str | None = None
        self.trouble: Text | None = None
        """Why it is not open, though there is a network."""
        keep_looking(self.follow, self._is_shut)

    @property
    def url(self) -> str | None:
        """That of its first listener."""
        return next((listener.url for listener in self._open), None)

    def follow(self) -> None:
        """Now, as it does by itself every two seconds. One of its own requests may ask for it."""
        with self._lock:
            address, self.trouble = None if self._is_shut.is_set() else self._wanted(), None
            if address == self.address:
                return
            self._wait_for_the_last()  # whose port may be wanted again
            self._left, self._open, self.address = self._open, (), None
            for listener in self._left:
                listener.shut()
            if address:
                try:
                    self._open, self.address = self._listen(address), address
                except InputError as error:
                    self.trouble = why(error)
                    raise

    def shut(self) -> None:
        self._is_shut.set()
        self.follow()

    def close(self) -> None:
        self.shut()
        self._wait_for_the_last()

    def _wait_for_the_last(self) -> None:
        for listener in self._left:
            listener.close()
