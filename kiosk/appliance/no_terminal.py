"""`wartable` as an icon starts it. Nobody would see an error printed, so it is shown in the browser."""

import traceback
from collections.abc import Callable
from email.message import Message
from html import escape
from http.server import BaseHTTPRequestHandler, HTTPServer

from kiosk.web.desktop import open_page
from languages import Text

_BROWSER_STARTS = 30.0  # seconds
_PAGE = """<!doctype html><html lang="{tag}"><meta charset="utf-8"><title>{title}</title>
<body style="font: 1.3rem sans-serif; max-width: 40rem; margin: 4rem auto; padding: 1rem">
<h1>{heading}</h1><p>{advice}</p>
<pre lang="en" style="font-size: 0.8rem; overflow: auto">{details}</pre>"""  # english
_UNEXPECTED = Text("Open its icon again. If this comes back, install a new download: your games are kept.")


def main() -> None:
    try:
        from kiosk import cli

        cli.main(complain=show)
    except Exception:
        show(_UNEXPECTED, traceback.format_exc())
        raise


def show(advice: str, details: str = "") -> None:
    """Served, since a browser in a sandbox cannot open a temporary file."""
    words = {"title": Text("The War table"), "heading": Text("The table has stopped"), "advice": advice}

    class Page(BaseHTTPRequestHandler):
        timeout = _BROWSER_STARTS

        def do_GET(self) -> None:
            tag, say = _reader(self.headers)
            said = {name: escape(say(text)) for name, text in words.items()}
            page = _PAGE.format(tag=tag, details=escape(details), **said)
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(page.encode(errors="replace"))

    with HTTPServer(("127.0.0.1", 0), Page) as server:
        server.timeout = _BROWSER_STARTS
        if open_page(f"http://127.0.0.1:{server.server_port}/"):
            server.handle_request()


def _reader(headers: Message) -> tuple[str, Callable[[str], str]]:
    """English, if the installation is so broken that nothing can be translated."""
    try:
        from starlette.datastructures import Headers
        from starlette.requests import HTTPConnection

        from kiosk.web.readers import language_of
        from languages.catalogue import catalogue

        code = language_of(HTTPConnection({"type": "http", "headers": Headers(dict(headers)).raw}))
        return catalogue(code).tag, catalogue(code).say
    except Exception:
        return "en", str


if __name__ == "__main__":
    main()
