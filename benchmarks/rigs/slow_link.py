"""A browser's proxy on loopback that stands in for Wi-Fi: slow, late, counted and sometimes cut."""

import socket
import threading
import time
from contextlib import suppress
from queue import SimpleQueue
from typing import Self

_LOOPBACK = "127.0.0.1"
_PACKET = 1400  # bytes


class SlowLink:
    """`delay` is in seconds, each way. It tunnels HTTPS to loopback, and refuses anything else."""

    def __init__(self, bits_a_second: float = float("inf"), delay: float = 0.0) -> None:
        self.bytes_up = 0
        self._rate, self._delay = bits_a_second / 8, delay
        self._free_at, self._lock = {True: 0.0, False: 0.0}, threading.Lock()
        self.connected = threading.Event()
        """While it is clear nothing gets through, and nobody is told."""
        self.connected.set()
        self._listening = socket.create_server((_LOOPBACK, 0))
        self.url = f"http://{_LOOPBACK}:{self._listening.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.connected.set()
        self._listening.close()

    def _accept(self) -> None:
        with suppress(OSError):
            while True:
                threading.Thread(target=self._tunnel, args=self._listening.accept()[:1], daemon=True).start()

    def _tunnel(self, near: socket.socket) -> None:
        with suppress(OSError, ValueError), near:
            method, target = near.recv(4096).decode().split()[:2]
            host, _, port = target.rpartition(":")
            if (method, host) != ("CONNECT", _LOOPBACK):
                return
            with socket.create_connection((host, int(port))) as far:
                near.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
                threading.Thread(target=self._carry, args=(near, far, True), daemon=True).start()
                self._carry(far, near, False)

    def _carry(self, source: socket.socket, target: socket.socket, up: bool) -> None:
        packets: SimpleQueue[tuple[float, bytes]] = SimpleQueue()
        delivery = threading.Thread(target=self._deliver, args=(packets, target), daemon=True)
        delivery.start()
        with suppress(OSError):
            while packet := source.recv(8 * _PACKET):
                with self._lock:
                    self._free_at[up] = max(self._free_at[up], time.monotonic()) + len(packet) / self._rate
                    self.bytes_up += len(packet) * up
                    packets.put((self._free_at[up] + self._delay, packet))
        packets.put((0.0, b""))
        delivery.join()

    def _deliver(self, packets: SimpleQueue[tuple[float, bytes]], target: socket.socket) -> None:
        with suppress(OSError):
            target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            for due, packet in iter(packets.get, (0.0, b"")):
                time.sleep(max(0.0, due - time.monotonic()))
                self.connected.wait()
                target.sendall(packet)
            target.shutdown(socket.SHUT_RDWR)
