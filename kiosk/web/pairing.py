"""Pairs a phone as the camera. The pairing outlasts the program."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field
from starlette.types import ASGIApp

from kiosk.errors import InputError
from kiosk.storage.causes import cause_of
from kiosk.storage.home import make_private
from kiosk.storage.versioned import load_file, save_file
from kiosk.web.guard import MOST_BYTES
from kiosk.web.phones import Phones
from languages import Text


class Pairing(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    version: Literal[1, 2] = 2
    """The secret of version 1 may have been shown to a phone over plain HTTP, so it is never used."""
    address: str
    port: int = Field(ge=1, le=65535)
    secret: str = Field(pattern=r"^[A-Za-z0-9_-]{22}$")


class PairedPhones(Phones):
    """It listens where it did last time, with the same secret, so that a phone finds it again by itself."""

    @property
    def _path(self) -> Path:
        return self._folder / "pairing.json"

    def resume(self, app: ASGIApp) -> None:
        """It waits for its address. An `InputError` says why the phone will not come back by itself."""
        if not (last := load_file(Pairing, self._path)):
            return
        with self._lock:
            self._offered = last.address
            self._door = door = self._open(app, MOST_BYTES)
        door.follow()
        if last.version == 1:
            self._keep(last.address)
            raise InputError(Text("This upgrade needs your phone paired once more: Set-up, Use a phone."))

    def forget(self) -> None:
        self.shut_out()
        try:
            self._path.unlink(missing_ok=True)
        except OSError as error:
            raise InputError(
                Text(
                    "Cannot delete {path}: {cause}. Delete it by hand.",
                    path=self._path,
                    cause=cause_of(error),
                )
            ) from error

    def _secret_and_port(self) -> tuple[str, int]:
        secret, port = super()._secret_and_port()
        last = load_file(Pairing, self._path)
        return (last.secret if last.version > 1 else secret, last.port) if last else (secret, port)

    def _keep(self, address: str) -> None:
        pairing = Pairing(address=address, port=self._port, secret=self._secret)
        if pairing != load_file(Pairing, self._path):
            make_private(self._folder)
            save_file(pairing, self._path)
