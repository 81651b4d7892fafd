import cv2
from playwright.sync_api import expect

from benchmarks.rigs.overhead import Lens, photograph
from benchmarks.rigs.still_table import StillTable
from benchmarks.room import TWO_CARDS
from calibration.advice import Advice
from kiosk.screen.aiming import AIMING
from kiosk.screen.recordings import clips_for
from kiosk.screen.view import CameraView
from tests.kiosk.screen.test_sending import SENDER, Table, send


def raise_to(kiosk, height, cards=TWO_CARDS):
    picture = photograph(Lens(height), cards)
    kiosk.stage.lens = lambda _: picture
    kiosk.stage.wait(0.2)


def hears(visitor, text):
    visitor.page.wait_for_function(
        "(clip) => performance.getEntriesByType('resource').some(({ name }) => name.endsWith(clip))",
        arg=clips_for(text)[0][0],
    )


def test_a_parent_is_sent_higher_and_lower_until_a_war_fits(open_kiosk, visit):
    kiosk = open_kiosk(arranged=False)
    raise_to(kiosk, 200, cards=())
    parent = visit(f"{kiosk.url}#aim")
    parent.tap("Make a stand")
    parent.inspect("make-a-stand", "four tins")
    sheets = kiosk.http.get(parent.control("Letter").get_attribute("href"))
    assert sheets.content.startswith(b"%PDF") and b"/Count 2" in sheets.content
    parent.tap("Close")
    parent.sees(AIMING["empty"])
    parent.does_not_see("Clear table")

    raise_to(kiosk, 200)
    parent.inspect("aim-too-low", "Clear table: 4 by 2 card widths. A war needs 7.5 by 3.5.")
    hears(parent, Advice.NEAR.value)
    raise_to(kiosk, 720)
    hears(parent, Advice.FAR.value)
    raise_to(kiosk, 440)
    parent.sees(AIMING["fine"])
    hears(parent, AIMING["fine"])

    parent.tap("4")
    parent.sees("A war needs 10 by 5.")
    parent.sees(Advice.NEAR.value)


def test_a_stream_is_told_of_the_stand_and_not_of_a_lid(open_kiosk, visit, monkeypatch):
    monkeypatch.setattr("kiosk.screen.view.camera_view", lambda _: CameraView(kind="computer", stream=True))
    parent = visit(f"{open_kiosk().url}#aim")
    parent.sees("Keep its camera app open")
    parent.sees("Lay the phone face up")
    parent.does_not_see("lid")


class PhoneOverATable(StillTable):
    """Its pictures go to the table as a paired phone's do, on the clock of the camera that takes them."""

    def __init__(self, table):
        super().__init__()
        self._phone, self._station = table.phone(), table.station

    def wait(self, seconds, every=0.1):
        for _ in range(round(seconds / every)):
            now = max(self._station.source.now() for _ in range(10))
            send(self._phone, cv2.imencode(".jpg", self.picture())[1].tobytes(), time=now).raise_for_status()
            self._station.see(self._station.source.next_frame())


def test_the_computer_scores_speaks_and_asks_for_a_phone_which_speaks_only_in_its_place(
    home, visit, chromium, monkeypatch
):
    monkeypatch.setattr("kiosk.screen.context.MOST_FRAMES", 1000)  # these come faster than real time
    with Table(home) as table, chromium("--ignore-certificate-errors") as phones_browser:
        stage = PhoneOverATable(table)
        stage.wait(0.3)
        computer = visit(f"{table.own.base_url}#aim")
        computer.sees("This screen keeps the score")
        phone = visit(table.pair()["link"].replace("#be-the-camera", ""), phones_browser)
        # It is taken for the sender, but its own camera never opens.
        phone.page.evaluate("() => { navigator.mediaDevices.getUserMedia = () => new Promise(() => {}); }")
        phone.page.evaluate("(name) => localStorage.setItem('camera', name)", SENDER)
        for visitor in (computer, phone):
            visitor.page.locator("h1").first.tap()
        for path, body in [("agree", {"names": [], "settings": {}}), ("do/start", {})]:
            table.own.post(f"api/{path}", json=body).raise_for_status()
        stage.wait(0.5)
        stage.flip("7D", "JC")
        computer.sees_counts(25, 27)
        hears(computer, "Jack beats seven.")
        phone.sees_counts(25, 27)
        assert clips_for("Jack beats seven.")[0][0] not in phone.heard

        stage.lay("JH", "?")
        computer.is_on("question")
        computer.tap("Owl won")
        computer.sees_counts(24, 28)
        stage.clear()
        computer.page.close()
        expect(phone.control("Sound")).to_have_accessible_name("Sound")
        stage.lay("9S", "2D")
        hears(phone, "Nine beats two.")
        phone.page.close()
