"""Frames on the wire: a body and its CRC-32, delimited and escaped as in SLIP."""

import zlib

END, ESCAPE = b"\xc0", b"\xdb"
CHECKSUM_SIZE = 4
MAX_BODY = 36

# Every command to a bootloader ends in a space. With none on the wire, a rebooting board cannot be harmed.
_ESCAPES = ((ESCAPE, b"\xdb\xdd"), (END, b"\xdb\xdc"), (b" ", b"\xdb\xde"))
_MAX_ESCAPED = 2 * (MAX_BODY + CHECKSUM_SIZE)


def frame(body: bytes) -> bytes:
    # The leading END closes whatever junk came before, so that junk never costs a good frame.
    return END + _escape(body + _checksum(body)) + END


class FrameReader:
    """Finds the intact frames in a stream that may also hold junk, in bounded memory."""

    def __init__(self) -> None:
        self._unfinished = b""

    def feed(self, data: bytes) -> list[bytes]:
        """Return the body of each frame that these bytes complete."""
        *finished, unfinished = (self._unfinished + data).split(END)
        self._unfinished = unfinished[: _MAX_ESCAPED + 1]  # enough to stay too long
        return [body for escaped in finished if (body := _body(escaped))]


def _body(escaped: bytes) -> bytes | None:
    body = _unescape(escaped)[:-CHECKSUM_SIZE]
    intact = len(body) <= MAX_BODY and _escape(body + _checksum(body)) == escaped
    return body if intact else None


def _escape(data: bytes) -> bytes:
    for plain, escaped in _ESCAPES:
        data = data.replace(plain, escaped)
    return data


def _unescape(data: bytes) -> bytes:
    for plain, escaped in reversed(_ESCAPES):
        data = data.replace(escaped, plain)
    return data


def _checksum(body: bytes) -> bytes:
    return zlib.crc32(body).to_bytes(CHECKSUM_SIZE, "little")
