"""Carries letters through an MQTT broker, and trusts the broker with nothing: any of them may be lost."""

import secrets
import socket
import ssl
import sys
import threading
from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from paho.mqtt.client import Client, MQTTMessage
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.reasoncodes import ReasonCode

from kiosk.classroom.address import Address
from kiosk.classroom.wire import MOST_BYTES
from languages import Text

_MOST_WAITING = 16 * 2**20  # bytes
_OVERHEAD = 256  # what an empty letter costs to keep
_KEEP_ALIVE = 10
_NO_AUTHORITY = Text(
    "The certificate of {address} is not trusted: {reason}. "
    "Check the address and this computer's date, and give the school's --ca-file."
)
_NOT_THE_GIVEN_AUTHORITY = Text(
    "The certificate of {address} is not trusted: {reason}. "
    "Check the address and this computer's date, and that the --ca-file is this broker's own."
)


class Letter(NamedTuple):
    topic: str
    payload: bytes


class Transport(Protocol):
    @property
    def trouble(self) -> Text | None:
        """Why the broker cannot be used, and what to do about it."""

    def send(self, letter: Letter) -> None:
        """Never waits. With no broker, only the latest letter is kept for it."""

    def collect(self, patience: float) -> list[Letter]:
        """All that has come, waiting up to `patience` seconds for the first of it or for `wake`."""

    def wake(self) -> None: ...

    def close(self) -> None: ...


class Inbox:
    """The receiving half of a transport. Any thread may put a letter in."""

    def __init__(self) -> None:
        self._arrived = threading.Condition()
        self._letters: list[Letter] = []
        self._bytes, self._woken = 0, False

    def put(self, letter: Letter) -> None:
        with self._arrived:
            if len(letter.payload) <= MOST_BYTES and self._bytes < _MOST_WAITING:
                self._bytes += _OVERHEAD + len(letter.topic) + len(letter.payload)
                self._letters.append(letter)
                self._arrived.notify()

    def collect(self, patience: float) -> list[Letter]:
        with self._arrived:
            self._arrived.wait_for(lambda: self._letters or self._woken, patience)
            letters, self._letters, self._bytes, self._woken = self._letters, [], 0, False
        return letters

    def wake(self) -> None:
        with self._arrived:
            self._woken = True
            self._arrived.notify()


class Mqtt(Inbox):
    """Connects in the background, and again whenever it must. `password` is for the teacher's own broker."""

    def __init__(self, address: Address, password: str, topics: Sequence[str]) -> None:
        super().__init__()
        self.trouble: Text | None = None
        self._address, self._topics = address, topics
        self._sending = threading.Lock()
        self._unsent: Letter | None = None
        self._subscribed = False
        # A name that nobody can guess, since a broker throws out whoever has the name of a newcomer.
        self._client = client = Client(CallbackAPIVersion.VERSION2, f"wartable{secrets.token_hex(7)}")
        if not address.school:
            client.username_pw_set("wartable", password)
        elif address.user:
            client.username_pw_set(address.user, address.password)
        if address.tls:
            client.tls_set_context(address.tls_context())
        client.on_socket_open, client.on_message = self._opened, self._received
        client.on_connect, client.on_connect_fail = self._connected, self._failed
        client.on_subscribe, client.on_disconnect = self._can_hear, self._lost
        client.reconnect_delay_set(1, 2)
        client.connect_async(address.host, address.port, _KEEP_ALIVE)
        client.loop_start()

    def send(self, letter: Letter) -> None:
        with self._sending:
            self._unsent = unsent = None if self._subscribed else letter
        if unsent is None:
            self._client.publish(*letter)

    def close(self) -> None:
        self._client.disconnect()
        self._client.loop_stop()

    def _opened(self, _client: Client, _data: Any, opened: Any) -> None:
        opened.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def _connected(self, client: Client, _data: Any, _flags: Any, reason: ReasonCode, _more: Any) -> None:
        if not reason.is_failure:
            client.subscribe([(topic, 0) for topic in self._topics])
            self._note(None)
        elif self._address.school:
            self._note(Text("The broker at {address} refused to let us in. Check the user and the password."))
        else:
            self._note(Text("The classroom at {address} has another code. Copy it from the teacher's page."))

    def _can_hear(self, client: Client, *_: Any) -> None:
        with self._sending:
            self._subscribed, letter, self._unsent = True, self._unsent, None
        if letter:
            client.publish(*letter)

    def _failed(self, *_: Any) -> None:
        error = sys.exception()  # paho calls this while it handles the error, but does not pass it
        if isinstance(error, ssl.SSLCertVerificationError):
            distrust = _NOT_THE_GIVEN_AUTHORITY if self._address.authority else _NO_AUTHORITY
            self._note(distrust.format(reason=error.verify_message.rstrip(".")))
        else:
            self._note(
                Text(
                    "Nothing answers at {address}. Check the address, that the classroom or broker is "
                    "running there, and that the network lets its computers reach each other."
                )
            )

    def _lost(self, *_: Any) -> None:
        self._subscribed = False
        self._note(self.trouble or Text("The broker at {address} hung up. Check its port, and that it runs."))

    def _note(self, trouble: Text | None) -> None:
        self.trouble = trouble.format(address=str(self._address)) if trouble else None
        self.wake()

    def _received(self, _client: Client, _data: Any, message: MQTTMessage) -> None:
        self.put(Letter(message.topic, bytes(message.payload)))
