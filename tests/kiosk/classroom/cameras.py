"""MJPEG streams on loopback, one a table, that show whatever cards the test has laid."""

import threading
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import cycle

import cv2
import numpy as np

from referee.cards import Card
from simulator.children import Scene
from simulator.film import Film
from simulator.motion import Piece, Pose
from simulator.seating import SEATINGS

_FRAME_EVERY = 0.2


class Cameras(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Stream)
        self.showing, self.closing = {}, threading.Event()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def url(self, table):
        self.lay(table)
        return f"http://127.0.0.1:{self.server_port}/{table}"

    def lay(self, table, *codes):
        """Across the middle of the frame, where the zones are if nobody has set them."""
        self.showing[f"/{table}"] = _frames(codes)

    def cover(self, table):
        self.showing[f"/{table}"] = [cv2.imencode(".jpg", np.zeros((540, 960, 3), np.uint8))[1].tobytes()] * 2

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()


@cache
def _frames(codes):
    """Two that differ by the sensor's noise, since one picture for ever is a frozen camera."""
    seating = SEATINGS[2]
    poses = [
        Pose(seating.width * (seat + 0.5) / len(codes), seating.height / 2) for seat in range(len(codes))
    ]
    pieces = [
        (Piece(Card.from_code(code), 1, 0, pose), pose) for code, pose in zip(codes, poses, strict=True)
    ]
    picture = Film(seating).draw(Scene(0.0, pieces, None))
    return [cv2.imencode(".jpg", cv2.add(picture, (noise,) * 3))[1].tobytes() for noise in (0, 1)]


class _Stream(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        self.end_headers()
        for turn in cycle((0, 1)):
            jpeg = self.server.showing[self.path][turn]
            head = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(jpeg)
            try:
                self.wfile.write(head + jpeg + b"\r\n")
            except OSError:
                return
            if self.server.closing.wait(_FRAME_EVERY):
                return

    def log_message(self, *_):
        pass
