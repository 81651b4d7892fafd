"""Finds the cameras that are plugged in."""

import sys
from pathlib import Path

from kiosk.station import Camera
from vision.layout import Picture
from vision.sources import SourceError, open_camera

_NUMBERS_TRIED = 4
_WARM_UP = 8  # frames, while a camera finds its exposure


def camera_names() -> list[str]:
    """Only Linux lists its cameras, and some of those give no pictures. Try each to be sure."""
    if sys.platform != "linux":
        return [str(number) for number in range(_NUMBERS_TRIED)]
    numbers = (path.name.removeprefix("video") for path in Path("/dev").glob("video*"))
    return sorted(filter(str.isdecimal, numbers), key=int)


def first_camera(remembered: str | None) -> Camera:
    """The camera used last time, or else any that opens. The error is that of the first one tried."""
    errors = []
    for name in dict.fromkeys([remembered or "0", *camera_names()]):
        try:
            return Camera(name)
        except SourceError as error:
            errors.append(error)
    raise errors[0]


def preview(name: str) -> Picture | None:
    """One picture from a camera that is not in use."""
    try:
        capture = open_camera(name)
    except SourceError:
        return None
    try:
        for _ in range(_WARM_UP):
            found, picture = capture.read()
            if not found:
                return None
        return picture
    finally:
        capture.release()
