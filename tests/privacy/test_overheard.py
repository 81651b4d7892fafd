"""No picture opens to a secret that has crossed the network unencrypted."""

import time

import cv2
import httpx
import pytest

from kiosk.classroom.address import Address
from kiosk.classroom.teacher.hosting import hosted
from kiosk.journal import Archive
from kiosk.screen.serving import ROUTERS, page_app
from kiosk.web.phones import Phones
from tests.drawn import cloth
from tests.kiosk.screen.conftest import Kiosk
from tests.namespace import ROOT
from tests.privacy.stored import pictures

pytestmark = pytest.mark.slow

JPEG = cv2.imencode(".jpg", cloth((320, 180)))[1].tobytes()
GOLDEN_CLIP = ROOT / "tests" / "golden" / "replay-v1.clip"
SENDER = "a-tablet"
GETS = [path for path, methods in page_app(ROUTERS).openapi()["paths"].items() if "get" in methods]
ALL_PICTURES = {"/api/picture", "/api/photos/{name}", "/api/clips/{name}", "/api/games/{number}/report"}
ALL_PICTURES |= {"/api/question.jpg"}


def over_https(tablet):
    tablet.base_url = f"{tablet.get('tablet').json()['secure']}api/"
    return tablet


def be_the_camera(tablet):
    """Until the table has a live picture."""
    tablet.tap("camera/page", sender=SENDER).raise_for_status()
    while True:
        query = {"sender": SENDER, "time": time.monotonic()}
        sent = tablet.post("camera/frame", params=query, content=JPEG, headers={"Content-Type": "image/jpeg"})
        assert sent.status_code in (200, 429)
        if tablet.get("picture").status_code != 204:
            return


def argue_about_a_flip(tablet, lesson):
    """That leaves a live picture, a photo and a replay."""
    tablet.tap("camera/none")
    for path, body in [
        ("agree", {"names": [], "settings": {}}),
        ("do/start", {}),
        ("flip", {"winners": [1]}),
    ]:
        tablet.tap(path, **body).raise_for_status()
    be_the_camera(tablet)
    tablet.tap("do/argue").raise_for_status()
    archive = Archive(next(lesson.folder.glob("*/journal")))
    (photos := archive.folder / "photos").mkdir(exist_ok=True)
    clip = photos / archive.history(1).flips[0].clip
    clip.write_bytes(GOLDEN_CLIP.read_bytes())
    clip.with_suffix(".jpg").write_bytes(JPEG)
    archive.expire_photos()  # which dates them


def found_by(client, lesson):
    """The routes that give a picture, of all that a table has."""
    game, stored, _ = next(lesson.folder.glob("*/journal/photos/*.jpg")).stem.split("_")
    query, found = {"time": int(stored) / 1e6 - 1, "seats": 2, "text": ""}, set()
    for route in set(GETS) - {"/api/views", "/api/mat.pdf"}:
        name = f"{game}_{stored}.{'clip' if 'clips' in route else 'jpg'}"
        path = route.removeprefix("/api/").format(name=name, number=game, id="nobody")
        content = client.get(path, params=query).content
        if b"JFIF" in content or b"/9j/" in content:
            found.add(route)
    return found


def with_what_travelled_in_the_clear(tablet, other):
    """Two more browsers, one on each port, that have all that `tablet` sends over HTTP."""
    sent = tablet.build_request("GET", f"{tablet.root}/").headers["Cookie"]
    copies = other(), other()
    for copy in copies:
        copy.cookies.update(dict(cookie.split("=") for cookie in sent.split("; ")))
        assert copy.get("tablet").json()["number"] == 1
    return copies[0], over_https(copies[1])


def test_only_the_tablet_that_is_the_camera_is_shown_its_pictures_even_after_a_restart(lesson, tablet):
    camera = over_https(tablet().join())
    argue_about_a_flip(camera, lesson)
    others = with_what_travelled_in_the_clear(camera, tablet)
    assert [found_by(one, lesson) for one in (camera, *others)] == [ALL_PICTURES, set(), set()]
    assert [moment["photo"] for moment in others[0].get("games/1").json()["moments"]] == [None]

    lesson.restart()
    stored = ALL_PICTURES - {"/api/picture", "/api/question.jpg"}
    assert [found_by(one, lesson) for one in (camera, *others)] == [stored, set(), set()]


def test_a_browser_that_gets_to_https_first_gains_nothing(lesson, tablet):
    camera = tablet().join()
    _, first = with_what_travelled_in_the_clear(camera, tablet)
    be_the_camera(first)
    argue_about_a_flip(over_https(camera), lesson)
    assert found_by(first, lesson) == set()
    lesson.restart()
    assert pictures(lesson.folder) == []


def test_photos_that_a_release_left_at_a_tablets_table_are_not_for_whoever_comes_next(lesson, tablet):
    tablet().join()
    lesson.close()
    (photos := next(lesson.folder.glob("*/journal")) / "photos").mkdir()
    (photos / "1_1.jpg").write_bytes(JPEG)
    lesson.start()
    assert pictures(lesson.folder) == []


def test_every_link_for_a_phone_is_https_and_so_is_all_that_its_cookie_goes_to(home, running):
    kiosk = Kiosk(home)
    links = [kiosk.post(path).json()["link"] for path in ("phones/let-in", "camera/pair")]
    phones = Phones(lambda: "127.0.0.1")
    links.append(running(hosted(home, Address(host="127.0.0.1", port=0), 0, phones)).phone_link)
    phone = running(httpx.Client(verify=False, trust_env=False, follow_redirects=True))
    for link in map(httpx.URL, links):
        assert (link.scheme, phone.get(link).status_code) == ("https", 200)
        assert "Cookie" not in phone.build_request("GET", link.copy_with(scheme="http")).headers
    kiosk.close()
