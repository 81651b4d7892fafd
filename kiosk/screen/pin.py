"""The grown-ups' PIN: stored as a salted hash, and slow to guess."""

import hashlib
import hmac
import math
import secrets
import threading
import time
from collections.abc import Callable

from languages import Text, plural

HASH_PATTERN = r"^scrypt:[0-9a-f]{32}:[0-9a-f]{64}$"
_FREE_TRIES = 5
_FIRST_WAIT, _LONGEST_WAIT = 30, 900  # seconds


class Locked(Exception):
    """The page asks for the PIN, and shows this message."""


def hash_pin(pin: str, salt: bytes | None = None) -> str:
    salt = salt or secrets.token_bytes(16)
    key = hashlib.scrypt(pin.encode(), salt=salt, n=2**14, r=8, p=1, dklen=32)
    return f"scrypt:{salt.hex()}:{key.hex()}"


class PinLock:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._one_at_a_time = threading.Lock()
        self._misses = 0
        self._shut_until = -math.inf

    def check(self, stored: str | None, typed: str | None) -> None:
        """Raises `Locked`. After five misses, each further one doubles the wait."""
        if stored is None:
            return
        with self._one_at_a_time:
            if (wait := self._shut_until - self._clock()) > 0:
                raise Locked(
                    plural(
                        "Too many tries. Wait {n} second.",
                        "Too many tries. Wait {n} seconds.",
                        n=math.ceil(wait),
                    )
                )
            if not typed:
                raise Locked(Text("Ask a grown-up for the PIN."))
            if hmac.compare_digest(hash_pin(typed, bytes.fromhex(stored.split(":")[1])), stored):
                self._misses = 0
                return
            self._misses += 1
            if (over := self._misses - _FREE_TRIES) >= 0:
                self._shut_until = self._clock() + min(_FIRST_WAIT * 2**over, _LONGEST_WAIT)
            raise Locked(Text("That is not the PIN."))
