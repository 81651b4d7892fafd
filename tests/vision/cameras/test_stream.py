from contextlib import closing
from itertools import islice

import numpy as np
import pytest

from tests.vision.cameras.phone import Phone
from vision.cameras import Live, SourceError, is_live, open_camera

NEVER = 2000  # frames; reached only when a test is failing


def grey(level):
    return lambda: np.full((90, 160, 3), level, np.uint8)


@pytest.fixture
def phone(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    phone = Phone(grey(50))
    yield phone
    phone.stop()


def refusal(url):
    with pytest.raises(SourceError) as raised:
        open_camera(url)
    return str(raised.value)


def test_a_stream_that_stops_goes_blind_and_is_picked_up_when_it_comes_back(phone):
    with closing(Live(lambda: open_camera(phone.url()), silence=0.1)) as camera:
        levels = (None if frame.picture is None else round(frame.picture.mean(), -1) for frame in camera)
        assert 50 in islice(levels, NEVER)
        phone.stop()
        assert None in islice(levels, NEVER)
        phone.picture = grey(200)
        phone.start()
        assert 200 in islice(levels, NEVER)
        assert camera.mode[:2] == (160, 90)


@pytest.mark.parametrize(
    ("path", "advice"), [("/", "not with video"), ("/vidoe", "error 404"), ("/locked", "name and password")]
)
def test_a_wrong_address_says_what_is_there(phone, path, advice):
    assert f"{phone.url(path)}. " in (message := refusal(phone.url(path)))
    assert advice in message


def test_an_app_that_is_not_running_is_named_as_the_cause(phone):
    phone.stop()
    assert "camera app is running" in refusal(phone.url())


def test_a_password_is_used_and_never_shown(phone):
    with closing(open_camera(phone.url("/locked", "ada:secret@"))) as capture:
        assert capture.picture().shape == (90, 160, 3)
    wrong = phone.url("/locked", "ada:hunter2@")
    assert "hunter" not in refusal(wrong) + refusal(wrong.removeprefix("http://"))


@pytest.mark.parametrize("start", ["", "htp://", "http:/", "http//", "://", "file://"])
def test_a_missing_or_mistyped_scheme_is_put_right(phone, start):
    assert is_live(address := phone.url().replace("http://", start))
    assert refusal(address).endswith(f"Try {phone.url()}")


@pytest.mark.parametrize(
    "url", ["http://", "http://127.0.0.1:80800/video", "http://127.0.0.1:x", "http://[::1"]
)
def test_a_bad_host_or_port_is_refused(url):
    assert "bad host or port" in refusal(url)


@pytest.mark.parametrize("name", ["game.mp4", "2024", "films/1.2.3.4.mp4", "C:/films/a.mp4", "http.mp4"])
def test_a_file_is_not_taken_for_an_address(name):
    assert not is_live(name)
