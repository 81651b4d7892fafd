"""The event loop of every server here."""

import asyncio
import sys
from collections.abc import Coroutine

MOST_SOCKETS = 512
"""What the loop can watch on Windows."""


def allow_many_sockets() -> None:
    """A Mac lets a program open only 256 files and sockets until it asks for more. `select` takes 1,024."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 1024 if most == resource.RLIM_INFINITY else min(1024, most)
        if 0 <= allowed < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def serve(server: Coroutine[object, object, None]) -> None:
    """Windows' own loop closes a listening socket for good when one client gives up while connecting."""
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(server)
