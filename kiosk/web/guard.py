"""Every request passes here first, so that no other site can drive the table or see its camera."""

import hmac
from collections.abc import Collection

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kiosk.web.readers import language_of
from languages import Text
from languages.catalogue import catalogue

MOST_BYTES = 8192
FRAMES = "/api/camera/frame"
MOST_FRAME_BYTES = 500_000
PAIRED_FOR = 400 * 24 * 3600  # the longest that browsers keep a cookie
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob: data:; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Guard:
    """`hosts` are the server's own names and port. With a `secret`, it is for phones, over HTTPS."""

    def __init__(
        self, app: ASGIApp, hosts: Collection[str], secret: str | None = None, most_bytes: int = MOST_BYTES
    ) -> None:
        self.is_open, self._most_bytes = True, most_bytes
        self._app, self._hosts, self._secret = app, hosts, secret

    @property
    def is_for_phones(self) -> bool:
        return self._secret is not None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        scope["guard"] = self
        request = Request(scope)
        await (self._refusal(request) or self._pairing(request) or self._app)(scope, receive, send_guarded)

    def _refusal(self, request: Request) -> Response | None:
        headers = request.headers
        # A site can point its own name at this computer, but cannot make the browser send ours.
        if headers.get("host") not in self._hosts or not self.is_open:
            return _told(request, Text("Open the address that wartable printed."), 421)
        own = f"{request.scope['scheme']}://{headers['host']}"
        foreign = headers.get("origin", own) != own or headers.get("sec-fetch-site") in (
            "cross-site",
            "same-site",
        )
        if foreign and not (request.method == "GET" and request.scope["path"] in ("/", "/join")):
            return _told(request, Text("Only the table's own page may do this."), 403)
        if request.method in ("GET", "HEAD"):
            return None
        kind, name, most = ("application/json", "JSON", self._most_bytes)
        if request.scope["path"] == FRAMES:
            kind, name, most = ("image/jpeg", "a JPEG", MOST_FRAME_BYTES)
        # No other site can send either without asking first, and asking is refused.
        if headers.get("content-type", "").partition(";")[0] != kind:
            return PlainTextResponse(f"Send {name}.", 415)  # english
        length = headers.get("content-length", "")
        if "transfer-encoding" in headers or not length.isdecimal() or int(length) > most:
            return PlainTextResponse(f"Send at most {most} bytes, with their length.", 413)  # english
        return None

    def _pairing(self, request: Request) -> Response | None:
        if self._secret is None:
            return None
        # A browser keeps one cookie of a name for all of a computer's ports, and so for all of its stations.
        cookie = f"wartable-{request.url.port}"
        joining = request.scope["path"] == "/join"
        offered = request.query_params.get("key", "") if joining else request.cookies.get(cookie, "")
        if not hmac.compare_digest(offered.encode(), self._secret.encode()):
            return _told(request, Text("To join, scan the code on the table's screen."), 403)
        if not joining:
            return None
        response = RedirectResponse("/", 303)
        response.set_cookie(cookie, self._secret, PAIRED_FOR, secure=True, httponly=True, samesite="lax")
        return response


def _told(request: Request, refusal: Text, status: int) -> Response:
    """A browser shows it in place of the page. The guard stands before `Readers`."""
    return PlainTextResponse(catalogue(language_of(request)).say(refusal), status)
