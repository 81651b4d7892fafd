"""Set-up in a browser whose camera is Chromium's own test picture."""

import threading

import httpx
import pytest
from playwright.sync_api import expect

from benchmarks.classroom.processes import view_when
from benchmarks.rigs.pseudo_language import in_pseudo
from kiosk.screen import Screen
from kiosk.station import NoCamera, Station
from kiosk.web.phones import Phones
from languages.catalogue import own_name

HIDE = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture(scope="module")
def browser(chromium):
    fake = [
        "--use-fake-device-for-media-stream=device-count=3",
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
    laptop.is_on("aim")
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


def start_a_game_elsewhere(url):
    post(url, "agree", names=[], settings={})
    post(url, "do/start")
    post(url, "count", counts=[30, 22])


def test_a_page_that_becomes_the_camera_late_stays_with_a_game_that_started_meanwhile(url, visit):
    laptop, held = visit(url), []
    laptop.page.route("**/api/camera/page", lambda route: held.append(route))
    with laptop.page.expect_request("**/api/camera/page"):
        laptop.tap("Use the browser's camera")
    start_a_game_elsewhere(url)
    laptop.sees_counts(30, 22)
    held[0].continue_()
    laptop.page.locator("body > video").wait_for(state="attached")
    laptop.is_on("play")


def test_the_page_that_is_the_camera_changes_its_language_in_mid_game(pseudo, url, visit):
    laptop = visit(url)
    laptop.tap("Use the browser's camera")
    laptop.is_on("aim")
    sees(url, "page")
    start_a_game_elsewhere(url)
    laptop.sees_counts(30, 22)
    for name in ("Sound", "Language", own_name(pseudo)):
        laptop.tap(name)
    laptop.sees(in_pseudo("Recount"))
    laptop.page.locator("body > video").wait_for(state="attached")
    sees(url, "page")
    laptop.sees_counts(30, 22)
    view_when(url, lambda view: view["screen"] == "play" and not (view["paused"] or view["game"]["blind"]))


def test_one_device_speaks_whatever_becomes_of_the_computers_page(url, visit):
    def speaker_is(speaking, silent=None):
        expect(speaking.control("Sound")).to_have_accessible_name("Sound")
        if silent:
            expect(silent.control("Sound")).not_to_have_accessible_name("Sound")

    computer = visit(url)
    phone = visit(httpx.post(f"{url}api/camera/pair", json={}, trust_env=False).json()["link"])
    speaker_is(phone, computer)  # neither has been touched
    computer.tap("Tap for sound")
    speaker_is(computer, phone)
    computer.page.evaluate(HIDE, True)
    speaker_is(phone)
    computer.page.evaluate(HIDE, False)
    speaker_is(computer, phone)
    computer.page.close()
    speaker_is(phone)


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


# Chromium's three cameras under other names, and a browser that refuses as it is told to.
DEVICE = """{
    const devices = navigator.mediaDevices, real = MediaDevices.prototype;
    const told = (key) => JSON.parse(sessionStorage.getItem(key));
    devices.enumerateDevices = async () => (await real.enumerateDevices.call(devices))
        .filter(({ kind }) => kind === "videoinput")
        .map(({ kind, deviceId }, index) => ({ kind, deviceId, label: told("names")[index] }))
        .filter(({ label }) => label);
    let tapping = false;
    addEventListener("click", () => (tapping = true), true);
    addEventListener("click", () => (tapping = false));
    devices.getUserMedia = async (wanted) => {
        if (told("idle") && !tapping) throw new DOMException("", "NotAllowedError");
        const all = await devices.enumerateDevices(), id = wanted.video.deviceId?.exact;
        const lens = id ? all.find(({ deviceId }) => deviceId === id) : all[0];
        if (!lens) throw new DOMException("", id ? "OverconstrainedError" : "NotFoundError");
        const video = { deviceId: { exact: lens.deviceId } };
        const stream = await real.getUserMedia.call(devices, { video });
        window.opened = Object.defineProperty(stream.getVideoTracks()[0], "label", { value: lens.label });
        return stream;
    };
}"""
IPHONE = ["Back Ultra Wide Camera", "Front Camera", "Back Camera"]


def tell(device, **facts):
    for key, value in facts.items():
        device.page.evaluate(
            "([key, value]) => sessionStorage.setItem(key, JSON.stringify(value))", [key, value]
        )


def with_lenses(device, names):
    tell(device, names=names)
    device.page.add_init_script(DEVICE)
    device.page.reload()
    return device


def films_with(device, name):
    device.page.wait_for_function(
        "(name) => document.querySelector('body > video')?.srcObject.getVideoTracks()[0].label === name",
        arg=name,
    )


def plug(device, names):
    tell(device, names=names)
    device.page.evaluate("""() => {
        if (!sessionStorage.names.includes(opened.label)) opened.dispatchEvent(new Event("ended"));
        navigator.mediaDevices.dispatchEvent(new Event("devicechange"));
    }""")


def post(url, path, **body):
    httpx.post(f"{url}api/{path}", json=body, trust_env=False).raise_for_status()


def test_the_main_lens_is_preferred_and_a_choice_outlasts_a_reload_and_its_absence(url, visit):
    phone = with_lenses(visit(url), IPHONE)
    phone.tap("Use the browser's camera")
    films_with(phone, "Back Camera")
    phone.inspect("choose-a-lens", "Which camera looks down?")
    phone.tap("Back Ultra Wide Camera")
    films_with(phone, "Back Ultra Wide Camera")
    phone.page.reload()
    films_with(phone, "Back Ultra Wide Camera")
    tell(phone, names=[None, *IPHONE[1:]])
    phone.page.reload()
    films_with(phone, "Back Camera")
    phone.sees("I am using another")
    plug(phone, IPHONE)
    films_with(phone, "Back Ultra Wide Camera")
    phone.does_not_see("I am using another")


def test_a_chromebook_with_one_camera_is_told_so_and_takes_a_webcam(url, visit):
    chromebook = visit(url)
    chromebook.page.add_init_script("Object.defineProperty(navigator, 'userAgent', { value: 'X11; CrOS' })")
    own, webcam = "Integrated Camera (04f2:b6d9)", "C270 HD WEBCAM (046d:0825)"
    with_lenses(chromebook, [own]).tap("Use the browser's camera")
    chromebook.inspect("one-camera", "Plug in a webcam, or play by taps")
    plug(chromebook, [own, None, webcam])
    films_with(chromebook, webcam)
    chromebook.does_not_see("Plug in a webcam")


def test_a_browser_with_no_camera_is_told_so_and_starts_no_blind_game(url, visit):
    desktop = with_lenses(visit(url), [])
    desktop.tap("Use the browser's camera")
    desktop.inspect("has-no-camera", "This device has no camera")
    assert view_when(url, bool)["camera"]["kind"] == "none"
    desktop.tap("Other ways")
    tell(desktop, names=["Webcam"])
    desktop.tap("Use the browser's camera")
    films_with(desktop, "Webcam")
    plug(desktop, [])
    desktop.inspect("camera-pulled-out", "This device has no camera")

    post(url, "agree", names=[], settings={})
    other = visit(url)
    other.inspect("agreement-blind", "The camera has stopped")
    expect(other.control("Start")).to_have_count(0)
    other.tap("Play by taps")
    other.tap("Start")
    desktop.page.evaluate("location.hash = ''")
    desktop.page.locator(".play.by-taps").wait_for()


def test_a_camera_that_is_asked_for_again_waits_for_a_tap_and_is_offered_back_after_taps(url, visit):
    phone = with_lenses(visit(url), ["Back Camera"])
    phone.tap("Use the browser's camera")
    films_with(phone, "Back Camera")
    post(url, "agree", names=[], settings={})
    post(url, "do/start")
    tell(phone, idle=True)
    for hidden in (True, False):
        phone.page.evaluate(HIDE, hidden)
    phone.inspect("camera-asleep", "Turn the camera on")
    phone.tap("Turn the camera on")
    films_with(phone, "Back Camera")
    phone.does_not_see("Turn the camera on")

    post(url, "leave")
    post(url, "agree", names=[], settings={})
    phone.page.reload()
    phone.tap("Play on by taps")
    phone.tap("Start")
    phone.page.locator(".play.by-taps").wait_for()
    tell(phone, idle=False)
    phone.page.reload()
    view_when(url, lambda view: view["camera"]["isBack"])
    phone.inspect("camera-back", "Use the camera again")
    phone.tap("Use the camera again")
    phone.sees("Cards on the table now are not scored")
    sees(url, "page")


def test_playing_on_by_taps_from_set_up_leads_back_to_the_game(url, visit):
    start_a_game_elsewhere(url)
    phone = with_lenses(visit(f"{url}#camera"), ["Back Camera"])
    tell(phone, idle=True)
    phone.tap("Use the browser's camera")
    phone.tap("Play on by taps")
    phone.page.locator(".play.by-taps").wait_for()
