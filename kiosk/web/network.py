"""This computer's addresses, and which of them a phone or another table is likeliest to reach."""

import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Interface, IPv4Network

import ifaddr

from kiosk.errors import UsageError

# Parts of adapters' names on Linux, macOS and Windows.
_TUNNELS = ("tun", "tap", "wg", "ppp", "ipsec", "vpn", "wireguard", "tailscale", "zerotier")
_VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vbox", "vnic", "virtual", "vmware")
_ELSEWHERE = ("192.0.2.1", 9)  # kept for documentation, and so on no network of ours


def addresses() -> list[str]:
    """Every one that could be offered, the likeliest first."""
    return [str(own.ip) for own, _ in ranked()]


def private_addresses() -> list[str]:
    return [str(own.ip) for own, _ in ranked() if own.ip.is_private]


def home_address() -> str | None:
    """This computer's address on a real, private network."""
    return next((str(own.ip) for own, real in ranked() if real and own.ip.is_private), None)


def room_address() -> str | None:
    """As `home_address`, but some schools give their computers public addresses."""
    return next((str(own.ip) for own, real in ranked() if real), None)


def share_a_network(own: str, other: str) -> bool:
    """`own` is one of this computer's addresses. `other` may come from a damaged file."""
    with suppress(ValueError):
        return any(str(one.ip) == own and IPv4Address(other) in one.network for one, _ in ranked())
    return False


class OwnAddress:
    """The one to give out. Every device must scan again when it changes, so it changes only if it must.

    It keeps to the private networks that it began on, and any that was chosen. Another may be a cafe's.
    """

    def __init__(self, wanted: str | None = None) -> None:
        self.wanted = wanted
        """It is taken whenever the computer has it."""
        self.now: str | None = None
        self.choices: list[str] = []
        self._stopgaps: list[str] = []  # passed over before, so worth leaving for a new one
        self._has_begun = False
        self._networks: set[IPv4Network] = set()
        self._allowed: set[str] = set()

    def look(self) -> str | None:
        found = ranked()
        real = [str(own.ip) for own, is_real in found if is_real]
        if (real or self.wanted) and not self._has_begun:
            self._has_begun = True
            self._networks |= {own.network for own, _ in found if own.ip.is_private}
        self._networks |= {own.network for own, _ in found if str(own.ip) == self.wanted}
        self._allowed = {str(own.ip) for own, _ in found if own.network in self._networks}
        likeliest = next((one for one in real if one in self._allowed), None)
        self.choices, self.wanted = [str(own.ip) for own, _ in found], self.wanted or likeliest
        if self.wanted in self.choices:
            self.now, self._stopgaps = self.wanted, self.choices
        elif self.now not in self.choices or self.now in self._stopgaps:
            self.now = likeliest
        return self.now

    def allowed(self) -> set[str]:
        """Where a server may listen unasked, as of the last look."""
        return self._allowed


def checked_address(typed: str) -> str:  # english
    if typed not in (known := addresses()):
        offer = f"Choose from: {', '.join(known)}." if known else "It is on no network."
        raise UsageError(f"{typed[:60]} is not this computer's address on a network. {offer}")
    return typed


def ranked() -> list[tuple[IPv4Interface, bool]]:
    """Each address, and whether its network seems a real one."""
    names = {
        # Windows gives 255 for a prefix that it does not know.
        IPv4Interface((address, min(ip.network_prefix, 32))): adapter.nice_name.lower()
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
        and not ((address := IPv4Address(ip.ip)).is_loopback or address.is_link_local)
    }
    routed = _routed_address() if len(names) > 1 else None

    def is_real(own: IPv4Interface) -> bool:
        # A VPN takes the default route and leads to nobody in the room. Hyper-V's switch may be the real one.
        unlikely = _TUNNELS if own.ip == routed else _TUNNELS + _VIRTUAL
        return not any(part in names[own] for part in unlikely)

    # Home routers favour 192.168, the highest of the private ranges.
    order = sorted(
        names, key=lambda one: (is_real(one), one.ip == routed, one.ip.is_private, one.ip), reverse=True
    )
    return [(own, is_real(own)) for own in order]


def _routed_address() -> IPv4Address | None:
    """That of the default route. Connecting a datagram socket only looks the route up: nothing is sent."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(_ELSEWHERE)
        return IPv4Address(probe.getsockname()[0])
    return None
