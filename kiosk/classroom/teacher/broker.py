"""The broker that the teacher's program starts for its tables: amqtt, behind limits that it lacks.

amqtt is pure Python, so a teacher installs nothing more. Only its public interface is used, which an update
is least likely to break. Its own listener cannot limit a packet's size or a client's silence, so connections
are accepted here and handed to an external listener. The password and the delivery are plugins.
"""

import asyncio
import hmac
import logging
import secrets
import socket
import threading
import time
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from amqtt.adapters import StreamReaderAdapter, StreamWriterAdapter
from amqtt.broker import Broker
from amqtt.contexts import BrokerConfig, ListenerConfig, ListenerType
from amqtt.plugins.base import BaseAuthPlugin
from amqtt.session import Session

from kiosk.classroom.address import Address
from kiosk.classroom.teacher.delivery import Delivery, Inside
from kiosk.classroom.wire import MOST_BYTES
from kiosk.errors import InputError
from kiosk.web.event_loop import MOST_SOCKETS, allow_many_sockets, serve
from languages import Text

_AT_ONCE = 16  # connections are accepted in batches, and watched for a moment before any is turned away
MOST_CONNECTIONS = MOST_SOCKETS - 3 * _AT_ONCE
_BACKLOG = 512
_CATCH_UP = 0.2  # seconds between asking for the other addresses
_MOST_SILENCE = 60.0  # seconds; a table that is there says something every two


class CodeCheck(BaseAuthPlugin):
    """The password only keeps strangers from using the broker. What is said is sealed in any case."""

    @dataclass
    class Config:
        password: str = ""

    async def authenticate(self, *, session: Session) -> bool:
        if hmac.compare_digest((session.password or "").encode(), self.config.password.encode()):
            # A table may be back before its last connection has been dealt with. Were they to share a
            # name, amqtt could give the subscription to the dead one, and the live one would hear nothing.
            if session.clean_session:
                session.client_id = secrets.token_hex(8)
            return True
        session.client_id = "refused"  # amqtt never forgets a refused session, so let them all be one
        return False


class _BoundedReader(StreamReaderAdapter):
    def __init__(self, reader: asyncio.StreamReader) -> None:
        super().__init__(reader)
        self._heard = time.monotonic()

    async def read(self, n: int = -1) -> bytes:
        if n > MOST_BYTES:
            raise ConnectionAbortedError("The packet is too large.")  # english
        data = await super().read(n)
        self._heard = time.monotonic()
        return data

    async def hang_up_when_silent(self, seconds: float, transport: asyncio.WriteTransport) -> None:
        """A timeout on `read` would not do: amqtt starts the read again after every keep-alive period."""
        while (left := self._heard + seconds - time.monotonic()) > 0:
            await asyncio.sleep(left)
        transport.abort()


@contextmanager
def hosted_broker(
    address: Address,
    password: str,
    most_connections: int = MOST_CONNECTIONS,
    most_silence: float = _MOST_SILENCE,
    inside: Inside | None = None,
    spare_ports: int = 0,
    also_at: Callable[[], set[str]] = set,
) -> Iterator[int]:
    """Gives the port, which is any free one for port 0. If it is taken, the next `spare_ports` are tried.

    It listens on that port `also_at` some other addresses, which may change.
    """
    allow_many_sockets()
    listening = _listening(address, spare_ports)
    for name in ("amqtt", "transitions"):  # they log a traceback for every table that loses the Wi-Fi
        logging.getLogger(name).setLevel(logging.CRITICAL)
    started = Future[tuple[asyncio.AbstractEventLoop, asyncio.Event]]()
    port = listening.getsockname()[1]
    serving = _serve(
        listening, also_at, password, most_connections, most_silence, inside or Inside(()), started
    )
    thread = threading.Thread(target=serve, args=(serving,), name="broker", daemon=True)
    thread.start()
    loop, stopping = started.result()
    try:
        yield port
    finally:
        loop.call_soon_threadsafe(stopping.set)
        thread.join()


def _listening(address: Address, spare_ports: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
    for port in range(address.port, address.port + spare_ports + 1):
        with suppress(OSError):
            return socket.create_server((address.host, port), family=family, backlog=_BACKLOG)
    command = f"wartable classroom --listen 0.0.0.0:{port + 1}"  # english
    raise InputError(
        Text(
            "Cannot listen for tables on {address}: it is in use, or not this computer's. "
            "Close the program that uses it, or run: {command}",
            address=f"{address.host}:{address.port}",
            command=command,
        )
    )


_Attend = Callable[[asyncio.StreamReader, asyncio.StreamWriter], Awaitable[None]]


async def _accept(listening: socket.socket, attend: _Attend) -> asyncio.Server:
    server = await asyncio.start_server(attend, sock=listening, backlog=_AT_ONCE)
    listening.listen(_BACKLOG)  # asyncio uses its one number for both
    return server


async def _follow(hosts: Callable[[], set[str]], port: int, attend: _Attend, stopping: asyncio.Event) -> None:
    servers: dict[str, asyncio.Server] = {}
    while not stopping.is_set():
        wanted = hosts()
        for host in servers.keys() - wanted:
            servers.pop(host).close()
        for host in wanted - servers.keys():
            with suppress(OSError):  # it has just gone, or is not ready yet
                servers[host] = await _accept(socket.create_server((host, port)), attend)
        with suppress(TimeoutError):
            await asyncio.wait_for(stopping.wait(), _CATCH_UP)
    for server in servers.values():
        server.close()


async def _serve(
    listening: socket.socket,
    also_at: Callable[[], set[str]],
    password: str,
    most_connections: int,
    most_silence: float,
    inside: Inside,
    started: Future[tuple[asyncio.AbstractEventLoop, asyncio.Event]],
) -> None:
    writers: set[asyncio.StreamWriter] = set()

    async def attend(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        writers.add(writer)
        writer.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        bounded = _BoundedReader(reader)
        watching = asyncio.create_task(bounded.hang_up_when_silent(most_silence, writer.transport))
        # Whatever a client sends, the worst that may come of it is the end of its own connection.
        with suppress(Exception, asyncio.CancelledError):
            if sum(not one.is_closing() for one in writers) <= most_connections:
                await broker.external_connected(bounded, StreamWriterAdapter(writer), "default")
        watching.cancel()
        writers.remove(writer)
        writer.transport.abort()

    try:
        listeners = {"default": ListenerConfig(type=ListenerType.EXTERNAL)}
        plugins = {
            f"{__name__}.CodeCheck": {"password": password},
            f"{Delivery.__module__}.Delivery": {
                "broker": lambda: broker,
                "inside": lambda: inside,
            },  # english
        }
        broker: Broker = Broker(BrokerConfig(listeners, plugins=plugins))
        await broker.start()
        server = await _accept(listening, attend)
    except Exception as error:
        started.set_exception(error)
        return
    stopping = asyncio.Event()
    started.set_result((asyncio.get_running_loop(), stopping))
    await _follow(also_at, listening.getsockname()[1], attend, stopping)
    server.close()
    await broker.shutdown()
