"""Set-up in a browser whose camera is Chromium's own test picture."""

import threading

import httpx
import pytest

from benchmarks.classroom.processes import view_when
from kiosk.screen import Screen
from kiosk.station import NoCamera, Station
from kiosk.web.phones import Phones

HIDE = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture(scope="module")
def browser(chromium):
    fake = [
        "--use-fake-device-for-media-stream",
        "--use-fake-ui-for-media-stream",
        "--ignore-certificate-errors",
    ]
    with chromium(*fake) as launched:
        yield launched


@pytest.fixture
def url(home):
    with (
        Station(NoCamera(), home) as station,
        Screen(station, 0, phones=Phones(lambda: "127.0.0.1")) as screen,
    ):
        running = threading.Thread(target=station.run)
        running.start()
        yield screen.url
        station.stop()
        running.join()


def sees(url, kind, sight=None):
    def holds(view):
        now = view["table"]["sight"]
        return view["camera"]["kind"] == kind and (
            now == sight if sight else now not in ("offline", "hidden")
        )

    view_when(url, holds)


def test_a_phone_takes_over_from_the_laptops_page_and_outlasts_hiding_and_a_reload(url, visit):
    laptop = visit(url)
    laptop.inspect("home-with-no-camera", "Play with no camera")
    laptop.tap("Use the browser's camera")
    laptop.page.locator(".picture video").wait_for()
    laptop.inspect("aim-a-lid", "tilt its lid")
    laptop.tap("Back")
    laptop.inspect("ways-to-see", "The browser's camera")
    laptop.tap("Use a phone")
    laptop.inspect("pair-a-phone", "visit this website")

    phone = visit(laptop.page.locator("dialog code").inner_text())
    laptop.sees("You can carry on there")
    laptop.page.locator("body > video").wait_for(state="detached")
    laptop.page.evaluate("location.hash = ''")
    phone.inspect("aim-a-phone", "Lay the phone face up")
    phone.page.evaluate(HIDE, True)
    sees(url, "phone", "hidden")
    laptop.sees("Waiting for the phone")
    phone.page.evaluate(HIDE, False)
    laptop.does_not_see("Waiting for the phone")
    phone.page.reload()
    phone.page.locator("body > video").wait_for(state="attached")
    sees(url, "phone")


def test_a_replaced_phone_takes_the_camera_back_only_when_asked(url, visit):
    link = httpx.post(f"{url}api/camera/pair", json={}, trust_env=False).json()["link"]
    first = visit(link)
    first.page.locator("body > video").wait_for(state="attached")
    second = visit(link)
    first.page.locator("body > video").wait_for(state="detached")
    assert first.page.evaluate("localStorage.getItem('camera')") is None
    second.page.locator("body > video").wait_for(state="attached")
    for path, body in [("agree", {"names": [], "settings": {}}), ("do/start", {})]:
        httpx.post(f"{url}api/{path}", json=body, trust_env=False).raise_for_status()
    second.page.evaluate(HIDE, True)
    first.inspect("phone-replaced", "Use this device")
    first.tap("Use this device")
    first.page.locator("body > video").wait_for(state="attached")
    sees(url, "phone")
    second.page.evaluate(HIDE, False)
    second.page.wait_for_function("() => localStorage.getItem('camera') === null")


def test_a_phone_that_aims_with_no_camera_is_offered_as_one(url, visit):
    link = httpx.post(f"{url}api/camera/pair", json={}, trust_env=False).json()["link"]
    phone = visit(link.replace("#be-the-camera", "#aim"))
    phone.inspect("aim-with-no-camera", "I have no camera yet")
    phone.does_not_see("Stand the laptop")
    phone.tap("Use this device")
    phone.sees("Lay the phone face up")
    sees(url, "phone")
