"""Lets phones on the same network join, on request and with a secret that lasts until they are shut out."""

import secrets
import threading
from collections.abc import Callable
from ipaddress import IPv4Address

import ifaddr
from starlette.types import ASGIApp

from kiosk.errors import InputError
from kiosk.screen.listener import Listener

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg")


def home_address() -> str | None:
    """This computer's address on a private network. A public one is never offered."""
    addresses = [
        address
        for adapter in ifaddr.get_adapters()
        if not adapter.nice_name.lower().startswith(_VIRTUAL)
        for ip in adapter.ips
        if isinstance(ip.ip, str)
        and (address := IPv4Address(ip.ip)).is_private
        and not (address.is_loopback or address.is_link_local)
    ]
    # Home routers favour 192.168, and virtual networks the other ranges.
    return str(max(addresses)) if addresses else None


class Phones:
    def __init__(self, address: Callable[[], str | None] = home_address) -> None:
        self._address = address
        self._lock = threading.Lock()
        self._joined: tuple[Listener, str] | None = None

    @property
    def link(self) -> str | None:
        joined = self._joined
        return joined and f"{joined[0].url}join?key={joined[1]}"

    def let_in(self, app: ASGIApp) -> None:
        with self._lock:
            if self._joined:
                return
            address, secret = self._address(), secrets.token_urlsafe(16)
            if address is None:
                raise InputError("This computer is on no home network. Join it to the phone's Wi-Fi first.")
            try:
                self._joined = Listener(app, address, 0, secret), secret
            except OSError as error:
                raise InputError(
                    f"Cannot listen on {address}: {error.strerror}. Check the network."
                ) from error

    def shut_out(self) -> None:
        with self._lock:
            joined, self._joined = self._joined, None
        if joined:
            joined[0].shut()
