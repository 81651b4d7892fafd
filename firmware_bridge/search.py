"""Which port to try next, for a board that may come back under any name."""

from collections import Counter

from firmware_bridge.usb import likely_ports

# Opening a port reboots whatever is on it, so a stranger is soon left alone until it is plugged in anew.
MOST_GREETINGS = 3


class Search:
    def __init__(self, named: str | None) -> None:
        self._named = named
        self._found: str | None = None
        self._unanswered = Counter[str]()

    def ports(self) -> list[str]:
        """Best first. Someone who named a port has no other touched, unless the board was there and left."""
        if self._named and not self._found:
            return [self._named]
        likely = likely_ports()
        self._unanswered = Counter({port: self._unanswered[port] for port in likely})
        worth_trying = (p for p in likely if p == self._found or self._unanswered[p] < MOST_GREETINGS)
        ranked = sorted(worth_trying, key=lambda port: (self._unanswered[port], port != self._found))
        return list(dict.fromkeys([self._named, *ranked] if self._named else ranked))

    def trusts(self, port: str) -> bool:
        return port in (self._named, self._found)

    def answered(self, port: str) -> None:
        self._found = port
        self._unanswered.pop(port, None)

    def unanswered(self, port: str) -> None:
        self._unanswered[port] += 1
