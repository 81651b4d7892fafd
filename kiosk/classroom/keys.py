"""The code, and the keys that follow from it. Every primitive is libsodium's.

The code is a slow hash of the teacher's public key. So it is a secret that lets a table in, and also a
fingerprint by which the table knows the real teacher from anyone else who has read the code.
"""

import hmac
import re
from functools import lru_cache
from typing import NewType

from nacl.encoding import RawEncoder
from nacl.hash import blake2b
from nacl.public import Box, PrivateKey, PublicKey
from nacl.pwhash import argon2id

from kiosk.errors import UsageError

Code = NewType("Code", str)  # english

_LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's: none is mistaken for another on a whiteboard
_LENGTH, _FOR_TABLETS = 10, 6
_LOOK_ALIKES = str.maketrans("OIL", "011")
_PASSES, _MEMORY = 2, 64 * 2**20


def new_secret() -> bytes:
    return bytes(PrivateKey.generate())


def public_key(secret: bytes) -> bytes:
    return bytes(PrivateKey(secret).public_key)


def code_of(teacher: bytes) -> Code:
    digest = _slow_hash(teacher, b"wartable-1-print")
    return _grouped(_spelled(digest[:_LENGTH]))


def is_teacher(key: bytes, code: Code) -> bool:
    return hmac.compare_digest(code_of(key), code)


def plain_letters(typed: str) -> str:
    return re.sub(r"[\W_]", "", typed).upper().translate(_LOOK_ALIKES)


def read_code(typed: str) -> Code:  # english
    letters = plain_letters(typed)
    if len(letters) != _LENGTH or not set(letters) <= set(_LETTERS):
        raise UsageError(
            f"A code is {_LENGTH} letters and digits, such as 7K3QF-M9XTB. Copy it from the teacher's page."
        )
    return _grouped(letters)


class RoomKey:
    """What everyone with the code can work out."""

    def __init__(self, code: Code) -> None:
        self._key = _slow_hash(code.encode(), b"wartable-1-entry")
        self.name = self._derive(b"name")[:8].hex()
        self.knocking = self._derive(b"knocking")
        self.broker_password = self._derive(b"broker")[:16].hex()
        self.for_tablets = _spelled(self._derive(b"tablets")[:_FOR_TABLETS])
        """Short, since it can only be guessed by asking, and it opens no letter."""

    def between(self, secret: bytes, other: bytes) -> bytes:
        """The key of one table and the teacher. It takes both the code and one of their two secrets."""
        return self._derive(b"channel", Box(PrivateKey(secret), PublicKey(other)).shared_key())

    def _derive(self, purpose: bytes, content: bytes = b"") -> bytes:
        return blake2b(content, key=self._key, person=purpose, encoder=RawEncoder)


@lru_cache(maxsize=8)
def _slow_hash(content: bytes, salt: bytes) -> bytes:
    return argon2id.kdf(32, content, salt, _PASSES, _MEMORY)


def _spelled(digest: bytes) -> str:
    return "".join(_LETTERS[byte % len(_LETTERS)] for byte in digest)


def _grouped(letters: str) -> Code:
    return Code(f"{letters[:5]}-{letters[5:]}")
