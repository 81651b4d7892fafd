"""A school whose letters go through the real broker, while its clock is still worked by hand."""

from contextlib import closing, contextmanager

from paho.mqtt.client import topic_matches_sub

from benchmarks.classroom.school import SECRET, FakeTransport, School
from kiosk.classroom.address import Address
from kiosk.classroom.keys import RoomKey, code_of, public_key
from kiosk.classroom.teacher.broker import hosted_broker
from kiosk.classroom.transport import Letter, Mqtt

_PATIENCE = 60  # seconds, and only a failure waits that long
_PASSWORD = RoomKey(code_of(public_key(SECRET))).broker_password


class _Brokered(FakeTransport):
    def __init__(self, school, subscribed, address):
        super().__init__(school, subscribed)
        echo = f"echo/{len(school.transports)}"
        self.client = school.enter_context(closing(Mqtt(address, _PASSWORD, [*subscribed, echo])))
        self.client.send(Letter(echo, b"subscribed"))
        self.next_letter()

    def send(self, letter):
        """It returns once each listener has had the letter from the broker."""
        if not all(isinstance(other, _Brokered) for other in self._school.transports):
            return super().send(letter)  # a table is joining
        self.client.send(letter)
        for other in self._school.transports:
            if any(topic_matches_sub(wanted, letter.topic) for wanted in other.subscribed):
                other.letters.append((self._school.time, other.next_letter()))
        return None

    def next_letter(self):
        for _ in range(3):  # connecting wakes it too
            if letters := self.client.collect(_PATIENCE):
                return letters[0]
        raise TimeoutError


@contextmanager
def brokered_school(folder):
    """Only a table's joining goes by hand."""
    with hosted_broker(Address(host="127.0.0.1", port=0), _PASSWORD) as port:
        address = Address(host="127.0.0.1", port=port)
        with School(folder, lambda school, subscribed: _Brokered(school, subscribed, address)) as school:
            yield school
