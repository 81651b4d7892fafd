"""A Raspberry Pi's ribbon camera. OpenCV has no libcamera, so this goes through Picamera2."""

import os
import re
from contextlib import suppress
from importlib import import_module
from typing import Any

from languages import Text, joined
from vision.arrays import Picture
from vision.cameras.capture import WANTED_SIZE, Mode, SourceError

_NAME = re.compile(r"picamera(?::(\d))?")
_LONGEST_WAIT = 3.0  # seconds; with a loose ribbon, a capture would never return
_CONTINUOUS_FOCUS = 2
_HOW_TO_GET_IT = Text(
    "On Raspberry Pi OS Trixie, with the download copied as in docs/guides/building.md, "
    "run: sh /boot/firmware/wartable/install/pi.sh"
)


class _Broken(SourceError):
    """Picamera2 is installed, and cannot be loaded."""


def is_named(source: str) -> bool:
    return bool(_NAME.fullmatch(source))


def plugged_in() -> list[str]:
    """If Picamera2 is there but broken, a camera is listed, so that opening it says how to mend that."""
    try:
        cameras = _library().global_camera_info()
    except _Broken:
        return ["picamera:0"]
    except (SourceError, RuntimeError):
        return []
    paths = (camera["Id"] for camera in cameras)  # english
    return [f"picamera:{place}" for place, path in enumerate(paths) if "/usb" not in path]


class Ribbon:
    def __init__(self, source: str) -> None:
        try:
            self._camera = _library()(int(source.partition(":")[2] or 0))
        except (IndexError, RuntimeError) as error:
            raise _not_working(source) from error
        try:
            # The sensor's fastest mode, which would be picked for 720p, sees only the middle of the table.
            whole_view = tuple(side // 2 for side in self._camera.sensor_resolution)
            focusing = {"AfMode": _CONTINUOUS_FOCUS} if "AfMode" in self._camera.camera_controls else {}
            # libcamera's RGB888 lies in memory as blue, green, red, which is OpenCV's order.
            main = {"size": WANTED_SIZE, "format": "RGB888"}
            self._camera.configure(
                self._camera.create_video_configuration(main, raw={"size": whole_view}, controls=focusing)
            )
            self._camera.start()
        except (RuntimeError, OSError) as error:
            self.close()
            raise _not_working(source) from error

    @property
    def mode(self) -> Mode:
        width, height = self._camera.camera_configuration()["main"]["size"]
        return Mode(width, height, "")

    def picture(self) -> Picture | None:
        try:
            picture: Picture = self._camera.wait(self._camera.capture_array(wait=False), _LONGEST_WAIT)
        except (TimeoutError, RuntimeError):
            self._camera.cancel_all_and_flush()  # or closing would wait behind the capture
            return None
        return picture

    def close(self) -> None:
        with suppress(RuntimeError):
            self._camera.close()


def _library() -> Any:
    os.environ.setdefault("LIBCAMERA_LOG_LEVELS", "ERROR")
    try:
        return import_module("picamera2").Picamera2
    except (ImportError, ValueError) as error:
        if isinstance(error, ModuleNotFoundError) and error.name == "picamera2":
            raise SourceError(joined([Text("A ribbon camera needs Picamera2."), _HOW_TO_GET_IT])) from error
        cause = Text(
            "Picamera2 cannot be loaded ({detail}). Most often it was built for an older NumPy.", detail=error
        )
        raise _Broken(joined([cause, _HOW_TO_GET_IT])) from error


def _not_working(source: str) -> SourceError:
    return SourceError(
        Text(
            "Cannot open the ribbon camera {camera}. Close other programs that use it. If `rpicam-hello "
            "--list-cameras` does not list it, switch the Pi off and seat the ribbon again at both ends.",
            camera=source,
        )
    )
