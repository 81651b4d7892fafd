"""Pairs a phone as the camera. The pairing outlasts the program."""

import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field
from starlette.types import ASGIApp

from kiosk.errors import InputError
from kiosk.storage.home import make_private
from kiosk.storage.versioned import load_file, save_file
from kiosk.web.certificates import Certificate
from kiosk.web.listener import Listener
from kiosk.web.network import private_addresses
from kiosk.web.phones import Phones


class Pairing(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    version: Literal[1, 2] = 2
    """The secret of version 1 may have been shown to a phone over plain HTTP, so it is never used."""
    address: str
    port: int = Field(ge=1, le=65535)
    secret: str = Field(pattern=r"^[A-Za-z0-9_-]{22}$")


class PairedPhones(Phones):
    """It listens where it did last time, with the same secret, so that a phone finds it again by itself."""

    def __init__(
        self, home: Path, address: Callable[[], str | None], certificate: Certificate | None = None
    ) -> None:
        super().__init__(address, home, certificate)
        self._path = self._folder / "pairing.json"

    def resume(self, app: ASGIApp) -> None:
        """An `InputError` says why the phone will not come back by itself."""
        if last := load_file(Pairing, self._path):
            self.let_in(app, last.address if last.address in private_addresses() else None)
            if last.version == 1:
                raise InputError("This upgrade needs your phone paired once more: Set-up, Use a phone.")

    def forget(self) -> None:
        self.shut_out()
        try:
            self._path.unlink(missing_ok=True)
        except OSError as error:
            raise InputError(f"Cannot delete {self._path}: {error.strerror}. Delete it by hand.") from error

    def _listen(
        self, app: ASGIApp, address: str, most_bytes: int, certificate: Certificate
    ) -> tuple[Listener, str]:
        last = load_file(Pairing, self._path)
        secret = last.secret if last and last.version > 1 else secrets.token_urlsafe(16)
        port = last.port if last else 0
        try:
            listener = Listener(app, address, port, secret, most_bytes, certificate)
        except OSError:
            listener = Listener(app, address, 0, secret, most_bytes, certificate)
        try:
            if (pairing := Pairing(address=address, port=listener.port, secret=secret)) != last:
                make_private(self._path.parent)
                save_file(pairing, self._path)
        except InputError:
            listener.shut()
            raise
        return listener, secret
