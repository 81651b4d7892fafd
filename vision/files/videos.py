"""Plays video files."""

from collections.abc import Generator
from pathlib import Path

import cv2

from vision.arrays import Picture
from vision.cameras import Frame, SourceError, is_live
from vision.cameras.capture import GET_FFMPEG, has_ffmpeg, hush


def recording(path: Path) -> Generator[Frame, None, None]:
    """Every frame of a video, in the video's own time. A bad file is refused before the first one."""
    try:
        with path.open("rb") as file:
            empty = not file.read(1)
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
    return _played(capture, first, path)


def _played(capture: cv2.VideoCapture, picture: Picture, path: Path) -> Generator[Frame, None, None]:
    rate = capture.get(cv2.CAP_PROP_FPS)
    interval = 1 / rate if 0 < rate < 1000 else 1 / 30
    stated = capture.get(cv2.CAP_PROP_FRAME_COUNT)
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
    if count < stated and path.is_file() and _is_damaged(path, count):
        raise SourceError(
            f"The video {path} is corrupt after {seconds:.1f} s of {stated * interval:.1f} s. Copy it again."
        )


def _is_damaged(path: Path, played: int) -> bool:
    """A whole film can seem short too: its stated length is rough, and may be that of its sound."""
    import av  # only now, since macOS warns of a second FFmpeg beside OpenCV's

    av.logging.set_level(av.logging.ERROR)
    av.logging.set_skip_repeated(False)
    stored, end = 0, 0.0
    try:
        with av.logging.Capture() as complaints, av.open(path.resolve()) as film:
            complaints.clear()  # those of guessing its format
            pictures = film.streams.video[0]
            length = (pictures.duration or 0) * (pictures.time_base or 0)
            for packet in film.demux():
                if packet.is_corrupt:
                    return True
                if packet.size and not packet.is_discard:
                    stored += packet.stream is pictures
                    ends = (packet.pts or packet.dts or 0) + (packet.duration or 0)
                    end = max(end, float(ends * (packet.time_base or 0)))
    except (av.FFmpegError, IndexError):
        return True
    # Lengths are rough, and a trimmed film may begin with a few pictures that cannot be decoded.
    return bool(complaints) or end < 0.9 * length - 1 or played < 0.9 * stored - 1
