"""What every kind of camera gives, and OpenCV's captures in that shape."""

import os
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

import cv2

from languages import Text
from referee.inference.observations import Blindness
from vision.arrays import Picture

WANTED_SIZE = (1280, 720)
GET_FFMPEG = Text(
    "On an Intel Mac, opencv-python-headless 4.11 has it. On Windows on Arm, use an x64 Python."
)
_SILENT = 0


class SourceError(Exception):
    """Its message names the source, the cause and the fix."""


@dataclass(frozen=True, slots=True)
class Frame:
    """Stamped at capture, in seconds. A live source that has stopped gives frames with no picture."""

    time: float
    picture: Picture | None = field(repr=False)
    missing: Blindness = "no-camera"
    """Why there is no picture, if there is none."""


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
    # It moved in 4.13, and the last wheel for an Intel Mac with macOS 13 is 4.11.
    logging: Any = getattr(cv2.utils, "logging", cv2)
    logging.setLogLevel(_SILENT)


def has_ffmpeg() -> bool:
    """The wheels for Windows on Arm, and the newer ones for Intel Macs, are built without it."""
    return cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG)
