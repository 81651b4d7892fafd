"""Plays video files."""

from collections.abc import Generator
from contextlib import suppress
from pathlib import Path

import cv2

from vision.arrays import Picture
from vision.cameras import Frame, SourceError, is_live
from vision.cameras.capture import GET_FFMPEG, has_ffmpeg, hush
from vision.files.containers import is_cut_short, is_whole_matroska


def recording(path: Path) -> Generator[Frame, None, None]:
    """Every frame of a video, in the video's own time. A bad file is refused before the first one."""
    try:
        with path.open("rb") as file:
            empty, cut_short = not file.read(1), file.seekable() and is_cut_short(file)
    except FileNotFoundError:
        if is_live(str(path)):
            raise SourceError(
                "That names a camera or a stream, not a video. Use: wartable play --source"
            ) from None
        raise SourceError(f"There is no video at {path}. Check the name and the folder.") from None
    except OSError as error:
        raise SourceError(
            f"Cannot open {path}: {error.strerror}. Give a video file that you can read."
        ) from None
    if empty:
        raise SourceError(f"The video {path} is empty. Record or copy it again.")
    hush()
    capture = cv2.VideoCapture(str(path.resolve()), cv2.CAP_FFMPEG if has_ffmpeg() else cv2.CAP_ANY)
    capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)  # OpenCV 4.11 would play a phone's video on its side
    found, first = capture.read()
    # FFmpeg would gladly play a text file as a film of scrolling text.
    if not found or int(capture.get(cv2.CAP_PROP_FOURCC)) == int.from_bytes(b"ansi", "little"):
        capture.release()
        if not has_ffmpeg():
            raise SourceError(
                f"This OpenCV lacks FFmpeg, and the system cannot play {path}. Save it as MP4. {GET_FFMPEG}"
            )
        raise SourceError(
            f"{path} is corrupt or not a video. Record or copy it again, as MP4, AVI, MKV or WebM."
        )
    return _played(capture, first, path, cut_short)


def _played(
    capture: cv2.VideoCapture, picture: Picture, path: Path, cut_short: bool
) -> Generator[Frame, None, None]:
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
    # The stated length is rough, so it shows only a large loss.
    ends_early = max(seconds, count * interval) < 0.9 * length - 1
    if cut_short or (ends_early and not _only_sound_is_left(path, count)):
        raise SourceError(
            f"The video {path} is corrupt after {seconds:.1f} s of {length:.1f} s. Copy it again."
        )


def _only_sound_is_left(path: Path, played: int) -> bool:
    """An MKV or WebM states the length of its longest track, where MP4 and AVI count their pictures."""
    with suppress(OSError), path.open("rb") as file:
        return is_whole_matroska(file) and _pictures_stored(path) <= played
    return False


def _pictures_stored(path: Path) -> int:
    """Counted without decoding them, so damaged ones count too."""
    capture = cv2.VideoCapture(str(path.resolve()), cv2.CAP_FFMPEG, [cv2.CAP_PROP_FORMAT, -1])
    try:
        return sum(iter(capture.grab, False))
    finally:
        capture.release()
