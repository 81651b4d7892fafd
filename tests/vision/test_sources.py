import socket

import cv2
import numpy as np
import pytest

from vision.sources import SourceError, open_source, recording


def film(path, frames):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 10, (160, 90))
    for number in range(frames):
        writer.write(np.full((90, 160, 3), 4 * number, np.uint8))
    writer.release()
    return path


def test_a_film_gives_every_frame_in_its_own_time(tmp_path):
    frames = list(open_source(str(film(tmp_path / "Zoë's game.avi", 5))))
    assert [frame.time for frame in frames] == pytest.approx([0, 0.1, 0.2, 0.3, 0.4])
    assert [frame.picture.mean() for frame in frames] == pytest.approx([0, 4, 8, 12, 16], abs=2)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.mp4", None, "no video at"),
        ("a.mp4", b"", "empty"),
        ("a.mp4", bytes(range(256)) * 9, "not a video"),
        ("notes.txt", b"7D JC\n" * 500, "not a video"),
    ],
)
def test_a_bad_file_is_refused_before_the_first_frame(tmp_path, name, content, cause):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(SourceError, match=cause) as raised:
        recording(tmp_path / name)
    assert name in str(raised.value)


def test_a_film_that_is_cut_off_gives_what_it_has_and_then_says_so(tmp_path):
    whole = film(tmp_path / "a.avi", 60).read_bytes()
    (tmp_path / "a.avi").write_bytes(whole[: len(whole) // 2])
    frames = recording(tmp_path / "a.avi")
    assert next(frames).time == 0
    with pytest.raises(SourceError, match=r"corrupt after .* of 6\.0 s"):
        list(frames)


def test_watching_a_stream_points_to_play(wartable):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        result = wartable("watch", f"http://127.0.0.1:{ours.getsockname()[1]}/video")
    assert (result.status, "wartable play --source" in result.err) == (1, True)
