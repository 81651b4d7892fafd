"""Seals what one table and the teacher send each other, and lets each message through only once."""

import secrets
from itertools import count
from typing import NamedTuple

from nacl.exceptions import CryptoError
from nacl.secret import Aead
from pydantic import BaseModel, ValidationError

from kiosk.classroom.clock import Clock
from kiosk.classroom.transport import Letter
from kiosk.classroom.wire import EDITION, Body, Hello, Message, Token

FRESH_FOR = 10.0


def token() -> str:
    return secrets.token_hex(8)


def seal(key: bytes, topic: str, content: bytes) -> Letter:
    """The topic is authenticated too, so a letter cannot be passed on to another table or turned round."""
    return Letter(topic, bytes(Aead(key).encrypt(content, topic.encode())))


def unseal(key: bytes, letter: Letter) -> bytes | None:
    try:
        return Aead(key).decrypt(letter.payload, letter.topic.encode())
    except CryptoError:
        return None


class Stamp(NamedTuple):
    run: Token
    number: int
    time: float


class Stamps:
    """Those of one run of a program. Only it can tell how old one is, so clocks are never compared."""

    def __init__(self, clock: Clock) -> None:
        self._clock, self._run, self._numbers = clock, token(), count()

    def next(self) -> Stamp:
        return Stamp(self._run, next(self._numbers), self._clock())

    def is_fresh(self, stamp: Stamp) -> bool:
        return stamp.run == self._run and self._clock() - stamp.time <= FRESH_FOR


class Envelope(Message):
    sent: Stamp
    echo: Stamp | None
    """The latest stamp of the other side's: proof that this was written since."""
    body: Body | None


class _Label(BaseModel):
    """As much of a body as can be read in any edition."""

    kind: str
    edition: int = 1


class _Outside(BaseModel):
    sent: Stamp
    echo: Stamp | None
    body: _Label | None


def _envelope_in(content: bytes) -> Envelope:
    """Whatever another edition says is taken as its `Hello`."""
    outside = _Outside.model_validate_json(content)
    if (label := outside.body) and label.edition != EDITION and label.kind != "turned-away":
        return Envelope(sent=outside.sent, echo=outside.echo, body=Hello(edition=label.edition))
    return Envelope.model_validate_json(content)


class Opened(NamedTuple):
    body: Body | None = None
    reply: Letter | None = None
    """To be sent back: the letter was genuine but stale, and its sender needs a fresh stamp to echo."""
    say_again: bool = False
    """The other side found our letter stale. The next one will not be."""


class Channel:
    def __init__(self, key: bytes, sends_on: str, stamps: Stamps) -> None:
        self._key, self._sends_on, self._stamps = key, sends_on, stamps
        self._echo: Stamp | None = None
        self._place = -1, -1

    def write(self, body: Body) -> Letter:
        return self._letter(body, self._echo)

    def open(self, letter: Letter) -> Opened:
        """A forged, damaged or repeated letter changes nothing."""
        try:
            envelope = _envelope_in(unseal(self._key, letter) or b"")
        except ValidationError:
            return Opened()
        if not (envelope.echo and self._stamps.is_fresh(envelope.echo)):
            return Opened(reply=self._letter(None, envelope.sent) if envelope.body else None)
        # Our own number comes first, since the other side's starts again whenever its program does.
        place = envelope.echo.number, envelope.sent.number
        if place <= self._place:
            return Opened()
        self._place, self._echo = place, envelope.sent
        return Opened(envelope.body, say_again=envelope.body is None)

    def _letter(self, body: Body | None, echo: Stamp | None) -> Letter:
        envelope = Envelope(sent=self._stamps.next(), echo=echo, body=body)
        return seal(self._key, self._sends_on, envelope.model_dump_json().encode())
