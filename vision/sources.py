"""Where frames come from: a video file, a camera, or a phone's MJPEG stream."""

import os
import threading
import time
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

import cv2

from vision.layout import Picture

_SILENCE = 1.0  # seconds without a frame before a live source is reported as stopped
_NETWORK_WAIT_MS = 4000


class SourceError(Exception):
    """Its message names the source, the cause and the fix."""


@dataclass(frozen=True, slots=True)
class Frame:
    """Stamped at capture, in seconds. A live source that has stopped gives frames with no picture."""

    time: float
    picture: Picture | None = field(repr=False)


def open_source(source: str) -> "Live | Generator[Frame, None, None]":
    """Frames from a camera's number or path, a stream's URL or a video's name. Close it afterwards."""
    return Live(lambda: open_camera(source)) if is_live(source) else recording(Path(source))


def recording(path: Path) -> Generator[Frame, None, None]:
    """Every frame of a video, in the video's own time. A bad file is refused before the first one."""
    try:
        with path.open("rb") as file:
            empty = not file.read(1)
    except FileNotFoundError:
        raise SourceError(f"There is no video at {path}. Check the name and the folder.") from None
    except OSError as error:
        raise SourceError(
            f"Cannot open {path}: {error.strerror}. Give a video file that you can read."
        ) from None
    if empty:
        raise SourceError(f"The video {path} is empty. Record or copy it again.")
    _hush()
    capture = cv2.VideoCapture(str(path.resolve()), cv2.CAP_FFMPEG)
    found, first = capture.read()
    # FFmpeg would gladly play a text file as a film of scrolling text.
    if not found or int(capture.get(cv2.CAP_PROP_FOURCC)) == int.from_bytes(b"ansi", "little"):
        capture.release()
        raise SourceError(
            f"{path} is corrupt or not a video. Record or copy it again, as MP4, AVI, MKV or WebM."
        )
    return _played(capture, first, path)


def _played(capture: cv2.VideoCapture, picture: Picture, path: Path) -> Generator[Frame, None, None]:
    rate = capture.get(cv2.CAP_PROP_FPS)
    interval = 1 / rate if 0 < rate < 1000 else 1 / 30
    length = capture.get(cv2.CAP_PROP_FRAME_COUNT) * interval
    seconds, found, count = 0.0, True, 0
    try:
        while found:
            yield Frame(seconds, picture)
            found, picture = capture.read()
            count += 1
            # Phones record at a varying rate, so a frame's own stamp comes first.
            stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            seconds = stamp if stamp > seconds else seconds + interval
    finally:
        capture.release()
    if max(seconds, count * interval) < 0.9 * length - 1:
        raise SourceError(
            f"The video {path} is corrupt after {seconds:.1f} s of {length:.1f} s. Copy it again."
        )


def open_camera(source: str) -> cv2.VideoCapture:
    """`source` is a camera's number, its device path, or the URL of a stream."""
    _hush()
    if "://" in source:
        waits = [
            cv2.CAP_PROP_OPEN_TIMEOUT_MSEC,
            _NETWORK_WAIT_MS,
            cv2.CAP_PROP_READ_TIMEOUT_MSEC,
            _NETWORK_WAIT_MS,
        ]
        capture = cv2.VideoCapture(source, cv2.CAP_FFMPEG, waits)
        problem = (
            f"There is no video stream at {_without_password(source)}. Check that the camera app is running, "
            "and use the address of its video, which often ends in /video."
        )
    else:
        capture = (
            cv2.VideoCapture(int(source)) if source.isdecimal() else cv2.VideoCapture(source, cv2.CAP_V4L2)
        )
        # Uncompressed 720p does not fit through USB 2 at a useful rate.
        capture.set(cv2.CAP_PROP_FOURCC, int.from_bytes(b"MJPG", "little"))
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1280)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 720)
        problem = (
            f"Cannot open camera {source}. Plug one in, close other programs that use it, "
            "or choose another with --source. To try without a camera, run: wartable demo"
        )
    if not capture.isOpened():
        raise SourceError(problem)
    return capture


def is_live(source: str) -> bool:
    return "://" in source or (source.isdecimal() and len(source) < 4) or source.startswith("/dev/")


class Live:
    """Drains a camera on its own thread and keeps only the newest frame, so delay never builds up."""

    def __init__(
        self, connect: Callable[[], cv2.VideoCapture], clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._connect, self._clock = connect, clock
        self._newest: Frame | None = None
        self._arrived = threading.Condition()
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._drain, args=(connect(),), name="camera", daemon=True)
        self._thread.start()

    def __iter__(self) -> Iterator[Frame]:
        while not self._closed.is_set():
            with self._arrived:
                self._arrived.wait_for(lambda: self._newest is not None, _SILENCE)
                frame, self._newest = self._newest, None
            yield frame or Frame(self._clock(), None)

    def close(self) -> None:
        self._closed.set()
        self._thread.join(_NETWORK_WAIT_MS / 1000 + 1)

    def _drain(self, capture: cv2.VideoCapture) -> None:
        while not self._closed.is_set():
            found, picture = capture.read()
            if found:
                with self._arrived:
                    self._newest = Frame(self._clock(), picture)
                    self._arrived.notify()
                continue
            capture.release()
            if not self._closed.wait(_SILENCE / 2):
                try:
                    capture = self._connect()
                except SourceError:
                    continue
        capture.release()


def _without_password(url: str) -> str:
    try:
        password = urlsplit(url).password
    except ValueError:
        return url
    return url.replace(f":{password}@", ":***@") if password else url


def _hush() -> None:
    """OpenCV and FFmpeg would bury our one clear message under their own."""
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
