"""A phone's camera app, as a real MJPEG server on loopback."""

import base64
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2

_FRAME_EVERY = 0.03


class Phone:
    """`/video` is the stream, `/locked` the same behind ada:secret, and `/` a web page."""

    def __init__(self, picture):
        self.picture = picture
        self.port = 0
        self.start()

    def url(self, path="/video", login=""):
        return f"http://{login}127.0.0.1:{self.port}{path}"

    def start(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), _App)
        self._server.phone, self._server.stopped = self, threading.Event()
        self.port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def stop(self):
        self._server.stopped.set()
        self._server.shutdown()
        self._server.server_close()


class _App(BaseHTTPRequestHandler):
    def do_GET(self):
        let_in = self.headers["Authorization"] == f"Basic {base64.b64encode(b'ada:secret').decode()}"
        with suppress(ConnectionError):
            if self.path == "/video" or (self.path == "/locked" and let_in):
                self._stream()
            elif self.path == "/locked":
                self._begin(401, {"WWW-Authenticate": 'Basic realm="camera"', "Content-Length": "0"})
            else:
                self._begin(200 if self.path == "/" else 404, {"Content-Type": "text/html"})
                self.wfile.write(b"<html><img src=/video></html>")

    def log_message(self, *_):
        pass

    def _begin(self, status, headers):
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()

    def _stream(self):
        self._begin(200, {"Content-Type": "multipart/x-mixed-replace; boundary=frame"})
        while not self.server.stopped.wait(_FRAME_EVERY):
            jpeg = cv2.imencode(".jpg", self.server.phone.picture())[1].tobytes()
            self.wfile.write(b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(jpeg))
            self.wfile.write(jpeg + b"\r\n")
