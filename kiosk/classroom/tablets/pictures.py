"""A table shows its pictures only to the browser that sent every one of them.

The code and the cookie that make a tablet a table cross the network unencrypted, so they prove nothing here.
Over HTTPS each browser is given a second cookie, which it sends back only over HTTPS. Anybody can get one,
but not the one that came with the pictures.
"""

import hashlib
import secrets
from contextlib import suppress
from pathlib import Path

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kiosk.classroom.tablets.forbidding import forbidden
from kiosk.journal import Archive
from kiosk.web.guard import FRAMES, PAIRED_FOR
from languages import Text

_COOKIE = "__Host-wartable-camera"  # with this prefix, a browser lets no plain HTTP page set it
_SENT_BY = "pictures-from-"
_CLIPS = "/api/clips/"


class Sender:
    """Who sent one table's pictures. An empty file is named after that browser, so a restart knows it too."""

    def __init__(self, folder: Path, journal: Archive) -> None:
        self._folder = folder
        self._browsers: set[str | None] = {
            mark.name.removeprefix(_SENT_BY) for mark in folder.glob(f"{_SENT_BY}*")
        }
        if not self._browsers:
            journal.delete_photos()  # or they would be shown to whoever sends the next one

    def is_only(self, browser: str | None) -> bool:
        return browser is not None and self._browsers == {browser}

    def add(self, browser: str | None) -> None:
        """Before its picture is taken in. After a second sender, nobody is shown any until the next start."""
        if browser not in self._browsers and len(self._browsers) < 2:
            self._browsers.add(browser)
            forget_sender(self._folder)
            if self.is_only(browser):
                with suppress(OSError):  # a full disk is no reason not to play
                    (self._folder / f"{_SENT_BY}{browser}").touch()


def forget_sender(folder: Path) -> None:
    """The table's pictures are deleted when it next starts."""
    for mark in folder.glob(f"{_SENT_BY}*"):
        mark.unlink()


async def serve_own_pictures(
    app: ASGIApp, sender: Sender, scope: Scope, receive: Receive, send: Send
) -> None:
    """A picture is checked as it leaves, since a second sender may have come while it was being fetched."""
    request, browser, fresh = Request(scope), None, None
    if scope["scheme"] == "https":
        secret = request.cookies.get(_COOKIE) or (fresh := secrets.token_urlsafe(16))
        browser = hashlib.sha256(secret.encode()).hexdigest()[:32]
    if request.method == "POST" and scope["path"].startswith(FRAMES):
        sender.add(browser)
    scope["may_see_pictures"] = lambda: sender.is_only(browser)
    is_refused = False

    async def send_checked(message: Message) -> None:
        nonlocal is_refused
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            if fresh:
                headers.append(
                    "Set-Cookie",
                    f"{_COOKIE}={fresh}; Max-Age={PAIRED_FOR}; Path=/; Secure; HttpOnly; SameSite=Lax",
                )
            is_picture = headers.get("content-type") == "image/jpeg" or scope["path"].startswith(_CLIPS)
            if is_refused := is_picture and message["status"] == 200 and not sender.is_only(browser):
                reason = Text("Only the browser that is this table's camera is shown its pictures.")
                await forbidden(request, reason)(scope, receive, send)
        if not is_refused:
            await send(message)

    await app(scope, receive, send_checked)
