"""An amqtt plugin that passes messages on, in place of amqtt's own delivery.

amqtt tries every subscription for every message, which is too slow for hundreds of tables. A classroom
subscribes to a topic or to its `+` alone, so this looks those two up. It sends at QoS 0, so nothing piles
up for a client that is away.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from amqtt.broker import Broker
from amqtt.contexts import Action, BaseContext
from amqtt.mqtt.disconnect import DisconnectPacket
from amqtt.plugins.base import BaseTopicPlugin
from amqtt.session import ApplicationMessage, Session

from kiosk.classroom.transport import Inbox, Letter


class Inside(Inbox):
    """The transport of a room that is in the broker's own program.

    amqtt takes one letter from each connection in turn. Were the room's one of them, it could answer one
    table for each letter from all of them, and after an overload every answer would be too late to count.
    """

    trouble = None

    def __init__(self, topics: Sequence[str]) -> None:
        super().__init__()
        self.topics = frozenset(topics)
        self.pass_on: Callable[[Letter], object] = lambda _: None

    def send(self, letter: Letter) -> None:
        with suppress(RuntimeError):  # the broker has stopped
            self.pass_on(letter)

    def close(self) -> None:
        """It has no connection."""


class Delivery(BaseTopicPlugin):
    @dataclass
    class Config:
        broker: Any
        """A function, since a plugin is made before its broker is. amqtt cannot check a `Callable`."""
        inside: Any

    def __init__(self, context: BaseContext) -> None:
        super().__init__(context)
        self._broker: Callable[[], Broker] = self.config.broker
        self._sending: set[asyncio.Task[None]] = set()
        self._inside: Inside = self.config.inside()
        loop = asyncio.get_running_loop()
        self._inside.pass_on = lambda letter: loop.call_soon_threadsafe(self._pass_on, letter)

    async def topic_filtering(
        self, *, session: Session | None = None, topic: str | None = None, action: Action | None = None
    ) -> bool:
        """amqtt announces a message that it may not publish, and does no more with it."""
        return action != Action.PUBLISH

    async def on_broker_message_received(self, *, message: ApplicationMessage | None, **_: object) -> None:
        if message and not message.topic.startswith("$"):  # amqtt hangs up on whoever uses such a topic
            retain = bool(message.publish_packet and message.publish_packet.retain_flag)
            await self._publish(message.topic, message.data, message.qos, retain)

    async def on_broker_client_connected(self, *, client_session: Session, **_: object) -> None:
        client_session.will_flag = False  # or amqtt would send the will too, without asking the filter

    async def on_mqtt_packet_received(self, *, packet: object, session: Session | None = None) -> None:
        if session and isinstance(packet, DisconnectPacket):
            session.will_message = None

    async def on_broker_client_disconnected(self, *, client_session: Session, **_: object) -> None:
        if client_session.clean_session:
            self._forget(client_session)
        if (will := client_session.will_message) is not None:
            await self._publish(
                client_session.will_topic, will, client_session.will_qos, bool(client_session.will_retain)
            )

    async def _publish(
        self, topic: str | None, data: bytes | bytearray, qos: int | None, retain: bool
    ) -> None:
        if not topic:
            return
        if data:
            self._pass_on(Letter(topic, bytes(data)))
        if retain:
            await self._broker().retain_message(None, topic, data, qos)

    def _pass_on(self, letter: Letter) -> None:
        broker = self._broker()
        for wanted in (letter.topic, f"{letter.topic.rpartition('/')[0]}/+"):
            if wanted in self._inside.topics:
                self._inside.put(letter)
            for listener, _ in broker.subscriptions.get(wanted, ()):
                _, handler = broker.sessions.get(listener.client_id or "", (None, None))
                if handler and listener.transitions.state == "connected":
                    self._send(handler.mqtt_publish(*letter, 0, retain=False))

    def _forget(self, session: Session) -> None:
        """amqtt would keep it until a client of the same name came, and none will."""
        broker = self._broker()
        broker.sessions.pop(session.client_id or "", None)
        for wanted, listeners in list(broker.subscriptions.items()):
            listeners[:] = [one for one in listeners if one[0] is not session]
            if not listeners:
                del broker.subscriptions[wanted]

    def _send(self, sending: Awaitable[object]) -> None:
        """Does not wait, so that a listener that is slow holds up no other."""

        async def quietly() -> None:
            with suppress(Exception):  # its listener has just gone
                await sending

        self._sending.add(task := asyncio.ensure_future(quietly()))
        task.add_done_callback(self._sending.discard)
