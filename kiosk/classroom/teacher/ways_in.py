"""How tables, tablets and the teacher's phone reach this computer, as its address now stands."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from kiosk.classroom.address import Address
from kiosk.classroom.keys import Code
from kiosk.classroom.tablets.serving import Served
from kiosk.errors import InputError
from kiosk.web.listener import LOOPBACK
from kiosk.web.network import OwnAddress
from kiosk.web.phones import Phones
from languages import Text

EVERYWHERE = "0.0.0.0"
_MOST_NOTICES = 5
_NO_NETWORK = Text("This computer is on no network, so no tablet can join. Connect it to the class's Wi-Fi.")
_UNKNOWN_NETWORK = Text(
    "This computer's network may not be the school's, so no tablet can join. "
    "If it is, choose the address under Tables. If not, connect to the class's Wi-Fi."
)


@dataclass
class WaysIn:
    broker: Address
    code: Code
    warn: Callable[[str], object] = print
    own: OwnAddress | None = None
    """None if every address was given, and so is not followed."""
    served: Served | None = None
    phones: Phones = field(default_factory=Phones)
    notices: deque[str] = field(default_factory=lambda: deque(maxlen=_MOST_NOTICES))
    """What was printed, for a teacher who has no terminal."""

    @property
    def invitation(self) -> str:
        """The command by which a table joins."""
        broker = self.broker
        if self.own and broker.host == EVERYWHERE:
            broker = Address(host=self.own.now or LOOPBACK, port=broker.port)
        return f"wartable classroom join {broker} {self.code}"  # english

    @property
    def tablet_link(self) -> str | None:
        return self.served.link if self.served else None

    @property
    def trouble(self) -> str | None:
        if self.own and not self.own.now:
            return _UNKNOWN_NETWORK if self.own.choices else _NO_NETWORK
        return self.served.door.trouble if self.served else None

    def notify(self, text: str) -> None:
        self.warn(text)
        if text not in list(self.notices):
            self.notices.append(text)

    def choose(self, address: str) -> None:
        if not (self.own and address in self.own.choices):
            raise InputError(Text("That is not one of the addresses on offer. Choose again."))
        self.own.wanted = address
        self.own.look()
        if self.served:
            self.served.door.follow()

    def view(self) -> dict[str, Any]:
        return {
            "address": self.own.now if self.own else None,
            "addresses": self.own.choices if self.own else [],
            "link": self.tablet_link,
            "tablets": self.served.tablets.numbers if self.served else [],
            "unclaimed": self.served.tablets.unclaimed if self.served else [],
            "phone": self.phones.are_let_in,
            "notices": list(self.notices),
        }
