"""The teacher's own broker, as clients on loopback find it."""

import ast
import inspect
import select
import socket
import sys
import time
from contextlib import suppress
from itertools import accumulate
from pathlib import Path
from threading import Semaphore

import pytest

from kiosk.classroom.address import Address
from kiosk.classroom.channel import seal
from kiosk.classroom.keys import RoomKey
from kiosk.classroom.teacher.broker import hosted_broker
from kiosk.classroom.teacher.delivery import Inside
from kiosk.classroom.teacher.hosting import hosted
from kiosk.classroom.wire import MOST_BYTES
from kiosk.classroom.wire import topic as topic_of
from kiosk.errors import InputError
from kiosk.web.listener import LOOPBACK

ANY_PORT, PASSWORD = Address(host=LOOPBACK, port=0), "password"
CONNECT, CONNACK, PUBLISH, PUBACK = 0x10, 0x20, 0x30, 0x40
SUBSCRIBE, SUBACK, UNSUBSCRIBE, UNSUBACK = 0x82, 0x90, 0xA2, 0xB0
DISCONNECT = 0xE0
RETAIN, QOS_1 = 0x01, 0x02
NEW, RESUMED, REFUSED = (CONNACK, b"\0\0"), (CONNACK, b"\1\0"), (CONNACK, b"\0\5")


def field(text):
    return len(text).to_bytes(2) + text.encode()


def header(kind, length):
    digits = bytearray([kind])
    while length > 127:
        length, digit = divmod(length, 128)
        digits.append(digit | 128)
    return bytes([*digits, length])


def letter(topic, data, flags=0):
    return PUBLISH | flags, field(topic) + data


class Client:
    """Speaks MQTT 3.1.1 packet by packet, since a library would hide a hang-up by connecting again."""

    def __init__(self, port):
        self.socket = socket.create_connection((LOOPBACK, port), timeout=30)
        self.stream = self.socket.makefile("rb")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self.stream.close()
        self.socket.close()

    def send(self, kind, body=b""):
        self.socket.sendall(header(kind, len(body)) + body)

    def receive(self):
        """The next packet, or None once the broker has hung up."""
        with suppress(ConnectionError):
            if kind := self.stream.read(1):
                length, shift = 0, 0
                while (digit := self.stream.read(1)[0]) > 127:
                    length, shift = length | (digit & 127) << shift, shift + 7
                return kind[0], self.stream.read(length | digit << shift)
        return None

    def connect(self, name="", password=PASSWORD, *, clean=True, keep_alive=0, will=(), retain_will=False):
        login = () if password is None else ("wartable", password)
        flags = 0xC0 * bool(login) | 0x20 * retain_will | 0x0C * bool(will) | 0x02 * clean  # a will of QoS 1
        fields = b"".join(map(field, (name, *will, *login)))
        self.send(CONNECT, field("MQTT") + bytes([4, flags]) + keep_alive.to_bytes(2) + fields)
        return self.receive()

    def subscribe(self, *topics, qos=0):
        self.send(SUBSCRIBE, b"\0\1" + b"".join(field(topic) + bytes([qos]) for topic in topics))
        assert self.receive() == (SUBACK, b"\0\1" + bytes([qos] * len(topics)))
        return self

    def publish(self, topic, data, flags=0):
        self.send(*letter(topic, data, flags))

    def settle(self):
        """Returns once all that this client has published is passed on, if nothing has come for it."""
        self.subscribe("own/check").publish("own/check", b"!")
        assert self.receive() == letter("own/check", b"!")
        self.send(UNSUBSCRIBE, b"\0\1" + field("own/check"))
        assert self.receive() == (UNSUBACK, b"\0\1")

    def leave(self):
        self.send(DISCONNECT)
        assert self.receive() is None


@pytest.fixture
def port(running):
    return running(hosted_broker(ANY_PORT, PASSWORD))


@pytest.fixture
def join(running, port):
    def joined(*arguments, **options):
        client = running(Client(port))
        assert client.connect(*arguments, **options) == NEW
        return client

    return joined


def test_a_letter_goes_once_and_in_order_to_its_topic_and_its_plus_alone(join):
    listeners = [join().subscribe(topic) for topic in ("room/to/one", "room/to/+")]
    other, sender = join().subscribe("room/to/two", "room/+/one", "room/#", "#"), join()
    for number in range(50):
        sender.publish("room/to/one", b"%d" % number)
    for listener in listeners:
        assert [listener.receive() for _ in range(50)] == [
            letter("room/to/one", b"%d" % n) for n in range(50)
        ]
        listener.settle()
    other.settle()


def test_an_empty_letter_is_dropped(join):
    client = join().subscribe("topic")
    client.publish("topic", b"")
    client.settle()


def test_nothing_comes_after_unsubscribing(join):
    client = join().subscribe("topic")
    client.send(UNSUBSCRIBE, b"\0\2" + field("topic"))
    assert client.receive() == (UNSUBACK, b"\0\2")
    client.publish("topic", b"late")
    client.settle()


@pytest.mark.parametrize("password", ["wrong", PASSWORD[:-1], None])
def test_a_client_without_the_password_is_refused_and_not_remembered(running, port, password):
    stranger = running(Client(port))
    assert stranger.connect("name", password, clean=False) == REFUSED
    assert stranger.receive() is None
    assert running(Client(port)).connect("name", clean=False) == NEW


def test_a_refused_client_leaves_no_will(running, port, join):
    listener, stranger = join().subscribe("topic"), running(Client(port))
    assert stranger.connect(password="wrong", will=("topic", "gone")) == REFUSED
    assert stranger.receive() is None
    listener.settle()


def test_the_largest_letter_passes_and_a_larger_ends_only_its_own_connection(join):
    listener, sender = join().subscribe("topic"), join()
    sender.publish("topic", bytes(MOST_BYTES))
    assert listener.receive() == letter("topic", bytes(MOST_BYTES))
    sender.socket.sendall(header(PUBLISH, len(field("topic")) + MOST_BYTES + 1) + field("topic"))
    assert sender.receive() is None
    listener.settle()


@pytest.mark.parametrize("topic", ["", "$SYS/topic"])
def test_a_forbidden_topic_ends_only_its_own_connection(join, topic):
    listener, sender = join().subscribe("/+", "$SYS/+"), join()
    sender.publish(topic, b"text", RETAIN)
    assert sender.receive() is None
    listener.subscribe("$SYS/topic").settle()


def test_a_client_that_does_not_speak_mqtt_ends_only_its_own_connection(running, port, join):
    stranger = running(Client(port))
    stranger.socket.sendall(b"\xff" * 8)
    assert stranger.receive() is None
    join().settle()


def test_a_client_beyond_the_limit_is_turned_away_until_another_leaves(running):
    port = running(hosted_broker(ANY_PORT, PASSWORD, most_connections=2))
    leaving, staying = running(Client(port)), running(Client(port))
    assert (leaving.connect(), staying.connect()) == (NEW, NEW)
    assert running(Client(port)).receive() is None
    leaving.leave()
    staying.settle()
    assert running(Client(port)).connect() == NEW


def test_a_client_that_never_speaks_is_dropped(running):
    port = running(hosted_broker(ANY_PORT, PASSWORD, most_silence=0.05))
    assert running(Client(port)).receive() is None


@pytest.mark.slow
@pytest.mark.parametrize("keep_alive", [0, 1])
def test_a_client_that_falls_silent_is_dropped_and_one_that_speaks_is_not(running, keep_alive):
    port = running(hosted_broker(ANY_PORT, PASSWORD, most_silence=1.5))
    speaking, silent = running(Client(port)), running(Client(port))
    assert (speaking.connect(), silent.connect(keep_alive=keep_alive)) == (NEW, NEW)
    give_up = time.monotonic() + 30
    while not select.select([silent.socket], [], [], 0.1)[0]:
        assert time.monotonic() < give_up
        speaking.settle()
    assert silent.receive() is None
    speaking.settle()


def test_a_listener_that_does_not_read_holds_nobody_up(join):
    join().subscribe("topic")
    client = join().subscribe("topic")
    for _ in range(64):  # more than the sockets' buffers hold
        client.publish("topic", bytes(MOST_BYTES))
        assert client.receive() == letter("topic", bytes(MOST_BYTES))


def test_a_letter_is_sent_at_most_once_and_none_is_kept_for_an_absent_client(running, port, join):
    join("absent", clean=False).subscribe("topic", qos=1).leave()
    present, sender = join().subscribe("topic", qos=1), join(will=("topic", "gone"))
    sender.send(PUBLISH | QOS_1, field("topic") + b"\0\7text")
    assert sender.receive() == (PUBACK, b"\0\7")
    assert present.receive() == letter("topic", b"text")
    sender.close()
    assert present.receive() == letter("topic", b"gone")
    back = running(Client(port))
    assert back.connect("absent", clean=False) == RESUMED
    back.settle()
    present.publish("topic", b"again")
    assert back.receive() == letter("topic", b"again")


def test_a_retained_letter_waits_for_a_subscriber_until_it_is_cleared(join):
    sender = join()
    sender.publish("topic", b"kept", RETAIN)
    sender.settle()
    late = join().subscribe("topic")
    assert late.receive() == letter("topic", b"kept", RETAIN)
    sender.publish("topic", b"", RETAIN)
    sender.settle()
    late.subscribe("topic").settle()


def test_a_will_is_sent_only_for_a_client_that_vanishes(join):
    listener, other = join().subscribe("wills/+"), join().subscribe("#")
    join(will=("wills/polite", "gone")).leave()
    join(will=("wills/lost", "gone"), retain_will=True).close()
    assert listener.receive() == letter("wills/lost", b"gone")
    other.settle()
    assert listener.subscribe("wills/+").receive() == letter("wills/lost", b"gone", RETAIN)
    listener.settle()


def test_a_dead_connection_that_is_dealt_with_late_leaves_the_live_one_listening(join):
    live = join("table").subscribe("topic")
    join("table").subscribe("topic").leave()
    join().publish("topic", b"orders")
    assert live.receive() == letter("topic", b"orders")


@pytest.mark.slow
def test_the_rooms_answers_wait_behind_no_backlog_of_the_tables(running, tmp_path, monkeypatch):
    """As after an overload, every table has many letters waiting. Each knock earns a welcome."""
    # The broker waits for the room's thread, so that the order is the broker's and not the scheduler's.
    answered, put, send = Semaphore(0), Inside.put, Inside.send
    monkeypatch.setattr(Inside, "put", lambda *knock: (put(*knock), answered.acquire(timeout=30)))
    monkeypatch.setattr(Inside, "send", lambda *welcome: (send(*welcome), answered.release()))
    classroom = running(hosted(tmp_path, ANY_PORT, port=0))
    address, code = classroom.invitation.split()[3:]
    key, port = RoomKey(code), Address.read(address).port
    listener, *tables = (running(Client(port)) for _ in range(21))
    for client in (listener, *tables):
        assert client.connect(password=key.broker_password) == NEW
    listener.subscribe(topic_of(key.name, "knock", None), topic_of(key.name, "welcome", None))
    kind, knock = letter(*seal(key.knocking, topic_of(key.name, "knock", bytes(32)), b"{}"))
    for table in tables:
        table.socket.sendall((header(kind, len(knock)) + knock) * 50)
    unanswered = accumulate(1 if b"/knock/" in listener.receive()[1] else -1 for _ in range(2 * 20 * 50))
    assert max(unanswered) < 20 * 50 / 2


def test_stopping_hangs_up_and_frees_the_port(running):
    with hosted_broker(ANY_PORT, PASSWORD) as port:
        client, address = running(Client(port)), Address(host=LOOPBACK, port=port)
        assert client.connect() == NEW
        with pytest.raises(InputError, match="it is in use"), hosted_broker(address, PASSWORD):
            pass
    assert client.receive() is None
    with hosted_broker(address, PASSWORD):
        assert running(Client(port)).connect() == NEW


def test_no_private_name_of_amqtt_is_used():
    def private_names(paths):
        nodes = [node for path in paths for node in ast.walk(ast.parse(path.read_bytes()))]
        names = {getattr(node, "attr", None) or getattr(node, "name", None) or "" for node in nodes}
        return {name for name in names if name.startswith("_") and not name.endswith("__")}

    ours = Path(inspect.getfile(inspect.unwrap(hosted_broker))).parent.glob("*.py")
    theirs = Path(inspect.getfile(sys.modules["amqtt"])).parent.rglob("*.py")
    assert not private_names(path for path in ours if b"from amqtt" in path.read_bytes()) & private_names(
        theirs
    )
