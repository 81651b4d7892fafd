"""Who can reach the table, and what the PIN guards."""

import json
import shutil
from contextlib import ExitStack
from pathlib import Path

import cv2
import httpx
import numpy as np
import pytest
import segno
from starlette.responses import PlainTextResponse

from kiosk.errors import InputError
from kiosk.screen.pin import Locked, PinLock, hash_pin
from kiosk.screen.preferences import load_preferences, save_preferences
from kiosk.web import phones
from kiosk.web.guard import MOST_BYTES

GOLDEN = Path(__file__).parents[2] / "golden" / "screen-v1.json"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "elsewhere.example"}, 421),
        ({"Origin": "http://elsewhere.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
    ],
)
def test_another_site_can_neither_see_the_camera_nor_drive_the_table(kiosk, headers, status):
    assert kiosk.http.get("api/picture", headers=headers).status_code == status
    assert kiosk.http.post("api/do/learn", json={}, headers=headers).status_code == status
    assert kiosk.station.state.stage == "idle"


@pytest.mark.slow
def test_the_page_may_be_linked_to_but_not_framed_and_its_pictures_not_borrowed(kiosk):
    page = kiosk.http.get("", headers={"Sec-Fetch-Site": "cross-site"})
    assert page.status_code == 200 and "frame-ancestors 'none'" in page.headers["Content-Security-Policy"]
    picture = kiosk.http.get("api/picture")
    assert picture.content.startswith(b"\xff\xd8")
    assert picture.headers["Cross-Origin-Resource-Policy"] == "same-origin"


def test_a_file_that_the_browser_has_already_is_not_sent_again(kiosk):
    tag = kiosk.http.head("view.js").headers["ETag"]
    assert kiosk.http.get("view.js", headers={"If-None-Match": tag}).status_code == 304


def test_only_small_json_is_accepted(kiosk):
    as_json = {"Content-Type": "application/json"}
    assert kiosk.http.post("api/do/learn", data={"a": "form"}).status_code == 415
    assert kiosk.post("do/learn", padding="x" * MOST_BYTES).status_code == 413
    assert kiosk.http.post("api/do/learn", content=iter([b"{}"]), headers=as_json).status_code == 413
    assert kiosk.station.state.stage == "idle"


@pytest.mark.slow
def test_a_phone_needs_the_secret_until_it_is_shut_out(kiosk):
    joining = kiosk.post("phones/let-in").json()
    link = httpx.URL(joining["link"])
    with httpx.Client(base_url=link.copy_with(path="/", query=None), trust_env=False, verify=False) as phone:
        refused = [phone.get(path).status_code for path in ("", "api/picture", "join?key=gëss")]
        assert refused == [403, 403, 403]
        assert {"httponly", "secure"} <= set(phone.get(link).headers["Set-Cookie"].lower().split("; "))
        assert phone.post("api/do/learn", json={}).is_success
        assert phone.post("api/phones/shut-out", json={}).is_success
        new = httpx.URL(kiosk.post("phones/let-in").json()["link"])
        assert phone.get(new.copy_with(path="/api/picture", query=None)).status_code == 403


def test_the_qr_code_is_of_the_link(kiosk, monkeypatch):
    codes, make = [], segno.make_qr
    monkeypatch.setattr(segno, "make_qr", lambda *a, **k: codes.append(make(*a, **k)) or codes[-1])
    link = kiosk.post("phones/let-in").json()["link"]
    picture = 255 - 255 * np.array(list(codes[0].matrix_iter(scale=6)), np.uint8)
    assert cv2.QRCodeDetectorAruco().detectAndDecode(picture)[0] == link


def test_one_phone_keeps_the_links_of_two_stations():
    stations = [phones.Phones(lambda: "127.0.0.1") for _ in range(2)]
    with httpx.Client(trust_env=False, verify=False, follow_redirects=True) as phone, ExitStack() as stack:
        for station in stations:
            station.let_in(PlainTextResponse("here"))
            stack.callback(station.shut_out)
        pages = [phone.get(station.link).url for station in stations]
        assert [phone.get(page).text for page in pages] == ["here", "here"]


@pytest.mark.slow
def test_the_pin_guards_rules_scores_and_deletion_but_not_play(kiosk, home):
    kiosk.start(minutes=5)
    kiosk.flip("7D", "JC")
    kiosk.http.post("api/pin", json={"pin": "2468"}).raise_for_status()
    assert '"2468"' not in (home / "screen.json").read_text() and kiosk.view()["preferences"]["pin"] is True
    guarded = {
        "agree": {"names": [], "settings": {"order": "low"}},
        "undo": {"flip": 1},
        "correct": {"flip": 1, "winners": [1]},
        "count": {"counts": [50, 2]},
        "finish": {},
        "leave": {},
        "delete": {"what": "photos"},
        "preferences": {"casino": True},
        "pin": {},
        "phones/let-in": {},
        "language": {"language": "fr"},
        "forget-cards": {},
        "forget-places": {},
    }
    assert {path: kiosk.post(path, **body).status_code for path, body in guarded.items()} == dict.fromkeys(
        guarded, 401
    )
    assert kiosk.post("undo", pin="1111", flip=1).json() == {"error": "That is not the PIN."}
    assert kiosk.view()["game"]["counts"] == [25, 27]
    assert kiosk.post("do/pause").is_success and kiosk.post("preferences", volume=10).is_success
    assert kiosk.post("finish", pin="2468").is_success and kiosk.post("again").is_success


@pytest.mark.slow
def test_guessing_the_pin_gets_slower():
    now, stored = 0.0, hash_pin("2468")
    lock = PinLock(lambda: now)
    for wait in (0, 0, 0, 0, 30, 60):
        with pytest.raises(Locked, match="not the PIN"):
            lock.check(stored, "0000")
        if wait:
            with pytest.raises(Locked, match=f"Wait {wait} seconds"):
                lock.check(stored, "2468")
        now += wait
    lock.check(stored, "2468")


def test_version_1_of_the_preferences_is_still_read_and_written(tmp_path):
    shutil.copy(GOLDEN, tmp_path / "screen.json")
    preferences = load_preferences(tmp_path)
    PinLock().check(preferences.pin, "2468")
    save_preferences(preferences, tmp_path)
    assert json.loads((tmp_path / "screen.json").read_text()) == json.loads(GOLDEN.read_text())


@pytest.mark.parametrize(
    ("content", "cause"), [("{", "not valid JSON"), ('{"version": 2}', "newer"), ('{"pin": "2468"}', "pin")]
)
def test_damaged_preferences_are_named_and_left_alone(tmp_path, content, cause):
    (tmp_path / "screen.json").write_text(content)
    with pytest.raises(InputError, match=f"screen.json.*{cause}"):
        load_preferences(tmp_path)
    assert (tmp_path / "screen.json").read_text() == content
