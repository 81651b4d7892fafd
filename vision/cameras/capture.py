"""What every kind of camera gives, and OpenCV's captures in that shape."""

import os
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

import cv2

from vision.layout import Picture

WANTED_SIZE = (1280, 720)


class SourceError(Exception):
    """Its message names the source, the cause and the fix."""


@dataclass(frozen=True, slots=True)
class Frame:
    """Stamped at capture, in seconds. A live source that has stopped gives frames with no picture."""

    time: float
    picture: Picture | None = field(repr=False)


class Mode(NamedTuple):
    """What a camera settled on, which need not be what it was asked for."""

    width: int
    height: int
    format: str
    """Such as MJPG, or empty if the system does not say."""


class Capture(Protocol):
    @property
    def mode(self) -> Mode: ...

    def picture(self) -> Picture | None:
        """Wait for the next one. None means that the camera is gone."""

    def close(self) -> None: ...


class OpenCvCapture:
    def __init__(self, capture: cv2.VideoCapture) -> None:
        self._capture = capture

    @property
    def mode(self) -> Mode:
        asked = (cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT, cv2.CAP_PROP_FOURCC)
        width, height, code = (int(self._capture.get(key)) for key in asked)
        letters = (code % 2**32).to_bytes(4, "little")
        return Mode(width, height, letters.decode() if letters.isalnum() else "")

    def picture(self) -> Picture | None:
        # A webcam's JPEG is often torn, which fails one read or makes the decoder throw.
        for _ in range(3):
            try:
                found, picture = self._capture.read()
            except cv2.error:
                continue
            if found:
                return picture
        return None

    def close(self) -> None:
        self._capture.release()


def hush() -> None:
    """OpenCV and FFmpeg would bury our one clear message under their own."""
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
