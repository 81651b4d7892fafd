from contextlib import ExitStack

import httpx
import pytest

from benchmarks.classroom.processes import LOOPBACK, view_when
from benchmarks.rigs.still_table import PROFILE, StillTable
from kiosk.screen import Screen
from kiosk.station import Arrange, Station, cameras
from kiosk.web.phones import Phones
from referee.cards import Card
from referee.games.moves import Flip


@pytest.fixture(autouse=True)
def no_real_devices(monkeypatch):
    monkeypatch.setattr(cameras, "camera_names", list)
    monkeypatch.setattr("kiosk.web.desktop.has_display", lambda: False)


class Kiosk:
    """A served station on a stage. Its phones join on loopback too."""

    def __init__(self, folder, port=0, arranged=True, stage=None, **options):
        self._open = ExitStack()
        self.stage = stage or StillTable()
        self.station = self.stage.station = self._open.enter_context(Station(self.stage, folder, **options))
        if arranged:
            self.station.do(Arrange(PROFILE))
        self.stage.wait(0.5)
        self.screen = self._open.enter_context(Screen(self.station, port, phones=Phones(lambda: "127.0.0.1")))
        self.url, self.close = self.screen.url, self._open.close
        self.http = self._open.enter_context(httpx.Client(base_url=self.url, **LOOPBACK))

    def post(self, path, pin="", **body):
        return self.http.post(f"api/{path}", json=body, headers={"X-Pin": pin})

    def start(self, *names, **settings):
        self.post("agree", names=names, settings=settings).raise_for_status()
        self.post("do/start").raise_for_status()
        self.stage.wait(0.5)

    def flip(self, *codes):
        """Straight to the referee, for a test that is not about seeing."""
        self.station.do(Flip(tuple(map(Card.from_code, codes))))

    def view(self):
        return view_when(self.url, bool)


@pytest.fixture
def open_kiosk(home):
    with ExitStack() as stack:

        def opened(**options):
            kiosk = Kiosk(home, **options)
            stack.callback(kiosk.close)
            return kiosk

        yield opened


@pytest.fixture
def kiosk(open_kiosk):
    return open_kiosk()
