"""USB and built-in cameras, through each system's own OpenCV backend."""

import os
import re
import sys
from collections import Counter
from pathlib import Path

import cv2
from cv2_enumerate_cameras import enumerate_cameras
from cv2_enumerate_cameras.camera_info import CameraInfo

from languages import Text, joined, listed
from vision.cameras.capture import WANTED_SIZE, OpenCvCapture, SourceError, hush
from vision.cameras.mac import wait_for_permission

PREFIX = "camera:"

# DirectShow, since Media Foundation can take many seconds to open a camera.
_BACKENDS = {"win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}
_CLOSE_OTHERS = Text("Plug one in, close other programs that use it, or choose another with --source.")
_OR_ALLOW_IT = {
    "win32": Text(
        "Plug one in, close other programs that use it, allow desktop apps in "
        "Settings > Privacy & security > Camera, or choose another with --source."
    ),
    "darwin": Text(
        "Plug one in, close other programs that use it, allow your terminal in "
        "System Settings > Privacy & Security > Camera, or choose another with --source."
    ),
}
# A Pi's sensor interface, image processor and codecs all pose as cameras.
_NO_CAMERA = re.compile(r"unicam|rp1-cfe|pisp|bcm2835|rpivid|rpi-hevc")
_MJPG = int.from_bytes(b"MJPG", "little")


def is_named(source: str) -> bool:
    return (source.isdecimal() and len(source) < 4) or source.startswith(("/dev/", PREFIX))


def plugged_in() -> dict[str, CameraInfo]:
    """By model name. Only two of one model still depend on the order of plugging in."""
    cameras, models = {}, Counter[str]()
    for camera in sorted(enumerate_cameras(_backend()), key=lambda camera: camera.index):
        model = (camera.name or "").replace("/", " ").strip()
        if not _NO_CAMERA.match(model):
            models[model] += 1
            cameras[PREFIX + model + (f" ({models[model]})" if models[model] > 1 else "")] = camera
    return cameras


def name_of(number_or_path: str) -> str | None:
    if not is_named(number_or_path):
        return None
    known = plugged_in().items()
    return next((name for name, camera in known if number_or_path in (str(camera.index), camera.path)), None)


def open_webcam(source: str) -> OpenCvCapture:
    hush()
    if _backend() == cv2.CAP_AVFOUNDATION:
        wait_for_permission()
    device = _device(source)
    capture = cv2.VideoCapture(device, _backend())
    if not capture.isOpened():
        raise SourceError(_explain(source, device))
    # Uncompressed 720p does not fit through USB 2 at a useful rate. V4L2 must have the format before
    # the size, or it may settle for a smaller one, and DirectShow forgets it when the size changes.
    capture.set(cv2.CAP_PROP_FOURCC, _MJPG)
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, WANTED_SIZE[0])
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, WANTED_SIZE[1])
    if capture.get(cv2.CAP_PROP_FOURCC) != _MJPG:
        capture.set(cv2.CAP_PROP_FOURCC, _MJPG)
    return OpenCvCapture(capture)


def _backend() -> int:
    return _BACKENDS.get(sys.platform, cv2.CAP_V4L2)


def _device(source: str) -> int | str:
    if not source.startswith(PREFIX):
        return int(source) if source.isdecimal() else source
    cameras = plugged_in()
    if source not in cameras:
        missing = Text("The camera {camera} is not there.", camera=source.removeprefix(PREFIX))
        others = listed((f'--source "{name}"' for name in cameras), "or")
        fix = Text("Plug it in, or use {options}.", options=others) if cameras else Text("Plug it in.")
        raise SourceError(joined([missing, fix]))
    return int(cameras[source].index)


def _explain(source: str, device: int | str) -> Text:
    name, path = (
        source.removeprefix(PREFIX),
        Path(f"/dev/video{device}" if isinstance(device, int) else device),
    )
    if path.exists() and not os.access(path, os.R_OK | os.W_OK):
        return Text(
            "Permission denied for camera {camera}. "
            "Run `sudo usermod -aG video $USER`, then log out and in again.",
            camera=name,
        )
    cause = Text("Cannot open camera {camera}.", camera=name)
    fix = _OR_ALLOW_IT.get(sys.platform, _CLOSE_OTHERS)
    return joined([cause, fix, Text("To try without a camera, run: wartable demo")])
