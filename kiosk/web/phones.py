"""Lets phones on the same network join, on request and with a secret that lasts until they are shut out.

The secret opens the camera's picture and the photos, so phones are served only over HTTPS.
"""

import secrets
import threading
from collections.abc import Callable
from pathlib import Path

from starlette.types import ASGIApp

from kiosk.errors import InputError
from kiosk.storage.home import home
from kiosk.web.certificates import Certificate, kept
from kiosk.web.guard import MOST_BYTES
from kiosk.web.listener import Listener
from kiosk.web.network import home_address, private_addresses


class Phones:
    """With no `certificate`, one is made and kept in the table's `folder`."""

    def __init__(
        self,
        address: Callable[[], str | None] = home_address,
        folder: Path | None = None,
        certificate: Certificate | None = None,
    ) -> None:
        self.usual_address, self.certificate = address, certificate
        self._folder = (folder or home()) / "phone"
        self._lock = threading.Lock()
        self._joined: tuple[Listener, str] | None = None
        self.address: str | None = None
        """Where phones were last let in."""

    @property
    def link(self) -> str | None:
        joined = self._joined
        return joined and f"{joined[0].url}join?key={joined[1]}"

    def let_in(self, app: ASGIApp, address: str | None = None, most_bytes: int = MOST_BYTES) -> None:
        """Choosing another `address` shuts out those who joined at the old one. A public one is refused."""
        if address is not None and address not in private_addresses():
            raise InputError("Phones may join only at one of this computer's private addresses.")
        with self._lock:
            if self._joined and address in (None, self.address):
                return
            address = address or self.usual_address()
            if address is None:
                raise InputError("This computer is on no home network. Join it to the phone's Wi-Fi first.")
            try:
                certificate = self.certificate or kept(self._folder, address)
                old, self._joined = self._joined, self._listen(app, address, most_bytes, certificate)
            except OSError as error:
                raise InputError(
                    f"Cannot listen on {address}: {error.strerror}. Check the network."
                ) from error
            self.address = address
        if old:
            old[0].shut()

    def shut_out(self) -> None:
        with self._lock:
            joined, self._joined = self._joined, None
        if joined:
            joined[0].shut()

    def _listen(
        self, app: ASGIApp, address: str, most_bytes: int, certificate: Certificate
    ) -> tuple[Listener, str]:
        secret = secrets.token_urlsafe(16)
        return Listener(app, address, 0, secret, most_bytes, certificate), secret
