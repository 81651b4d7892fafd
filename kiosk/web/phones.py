"""Lets phones on the same network join, on request and with a secret that lasts until they are shut out.

The secret opens the camera's picture and the photos, so phones are served only over HTTPS.
"""

import secrets
import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path

from starlette.types import ASGIApp

from kiosk.errors import InputError
from kiosk.storage.causes import cause_of
from kiosk.storage.home import home
from kiosk.web.certificates import Certificate, kept
from kiosk.web.door import Door
from kiosk.web.guard import MOST_BYTES
from kiosk.web.listener import Listener
from kiosk.web.network import home_address, private_addresses, share_a_network
from languages import Text


class Phones:
    """It listens only where it last gave out its link, and so not on a cafe's network.

    With no `certificate`, one is made and kept in the table's `folder`.
    """

    def __init__(
        self,
        address: Callable[[], str | None] = home_address,
        folder: Path | None = None,
        certificate: Certificate | None = None,
    ) -> None:
        self.usual_address, self.certificate = address, certificate
        self._folder = (folder or home()) / "phone"
        self._offered: str | None = None
        self._lock = threading.Lock()
        self._door: Door | None = None
        self._secret, self._port = "", 0

    @property
    def are_let_in(self) -> bool:
        """Even while there is no network for them to come by."""
        return self._door is not None

    @property
    def address(self) -> str | None:
        door = self._door
        return door.address if door else None

    @property
    def link(self) -> str | None:
        door = self._door
        url = door.url if door else None
        return url and f"{url}join?key={self._secret}"

    def let_in(self, app: ASGIApp, address: str | None = None, most_bytes: int = MOST_BYTES) -> None:
        """Choosing another `address` cuts off those who joined at the old one. A public one is refused."""
        if address is not None and address not in private_addresses():
            raise InputError(Text("Phones may join only at one of this computer's private addresses."))
        with self._lock:
            if not (address := address or self._looked_for_at() or self.usual_address()):
                raise InputError(
                    Text("This computer is on no home network. Join it to the phone's Wi-Fi first.")
                )
            self._offered, is_new = address, self._door is None
            door = self._door or self._open(app, most_bytes)
            try:
                door.follow()
                self._keep(address)
            except InputError:
                if is_new:
                    door.shut()
                raise
            self._door = door

    def shut_out(self) -> None:
        with self._lock:
            door, self._door = self._door, None
        if door:
            door.shut()

    def _open(self, app: ASGIApp, most_bytes: int) -> Door:
        self._secret, self._port = self._secret_and_port()
        return Door(self._looked_for_at, partial(self._listen, app, most_bytes))

    def _secret_and_port(self) -> tuple[str, int]:
        return secrets.token_urlsafe(16), 0

    def _keep(self, address: str) -> None:
        """This kind of link ends with the program."""

    def _looked_for_at(self) -> str | None:
        """By the phones that have the link. A certificate's name may lead them to a new address nearby."""
        if self._offered in private_addresses():
            return self._offered
        usual = self.usual_address()
        is_near = self.certificate and usual and self._offered and share_a_network(usual, self._offered)
        return usual if is_near or usual == self._offered else None

    def _listen(self, app: ASGIApp, most_bytes: int, address: str) -> list[Listener]:
        certificate = self.certificate or kept(self._folder, address)
        for port in (self._port, 0):
            try:
                listener = Listener(app, address, port, self._secret, most_bytes, certificate)
            except OSError as error:
                cause = cause_of(error)
            else:
                self._port = listener.port
                return [listener]
        raise InputError(
            Text("Cannot listen on {address}: {cause}. Check the network.", address=address, cause=cause)
        )
