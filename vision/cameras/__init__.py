"""Live cameras of every kind, behind one small interface: webcams, a Pi's ribbon camera and streams."""

from vision.cameras import ribbon, stream, webcam
from vision.cameras.capture import Capture, Frame, Mode, SourceError
from vision.cameras.live import Live

__all__ = [
    "Capture",
    "Frame",
    "Live",
    "Mode",
    "SourceError",
    "camera_names",
    "is_live",
    "lasting_name",
    "open_camera",
]


def is_live(source: str) -> bool:
    """Whether it is meant for a camera, and not a file."""
    return any(kind.is_named(source) for kind in (webcam, ribbon, stream))


def camera_names() -> list[str]:
    """Those that are plugged in, by names that outlast a replugging. None is started."""
    return [*webcam.plugged_in(), *ribbon.plugged_in()]


def lasting_name(source: str) -> str:
    """A number follows the order of plugging in, so it is swapped for the name of its camera today."""
    if name := webcam.name_of(source):
        return name
    # On a Pi, device 0 is the bare sensor or nothing at all, and whoever asks for it means "the camera".
    return next(iter(camera_names()), source) if source == "0" else source


def open_camera(source: str) -> Capture:
    if ribbon.is_named(source):
        return ribbon.Ribbon(source)
    return webcam.open_webcam(source) if webcam.is_named(source) else stream.open_stream(source)
