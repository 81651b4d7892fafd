"""A page's pictures and heartbeats reach a station, on a stepped clock."""

import pytest

from benchmarks.rigs.still_table import StillTable
from kiosk.station import Agree, PageCamera, Start, Station, UseTaps
from kiosk.station.page_camera import Replaced
from referee.cards import Card
from referee.rules import Rules
from referee.table.facts import Answered
from referee.table.questions import Answer
from tests.drawn import cloth
from vision.sources import Frame


class Phone(StillTable):
    """It sends each picture once, and after that only heartbeats."""

    def __init__(self):
        super().__init__()
        self.time, self.connected, self._sent = 100.0, True, None
        self.camera = PageCamera("a-sender", clock=lambda: self.time)

    def wait(self, seconds, every=0.1):
        picture, self._sent = self.picture(), None
        for _ in range(round(seconds / every)):
            self.time += every
            if self.connected and not (self._sent and self.camera.repeat(self.time, self._sent)):
                self.camera.put(self.time, picture)
                self._sent = self.time
            if frame := self.camera.next_frame():
                self.station.see(frame)
            self.station.tick()

    @property
    def game(self):
        return self.station.state.table.game

    @property
    def question(self):
        return self.station.state.table.question


@pytest.fixture
def phone(home):
    phone = Phone()
    with Station(phone.camera, home) as phone.station:
        phone.wait(0.6)
        phone.station.do(Agree(Rules(minutes=5)))
        phone.station.do(Start())
        phone.wait(0.4)
        yield phone


@pytest.fixture
def at_war(phone):
    phone.flip("7D", "JC")
    phone.lay("8S", "8H")
    assert phone.game.at_war
    phone.connected = False
    return phone


def test_heartbeats_alone_are_no_frozen_picture(phone):
    phone.wait(6)
    phone.flip("7D", "JC")
    assert (phone.station.state.sight, phone.game.counts) == ("watching", (25, 27))


def test_a_hidden_page_stops_the_clock_with_its_reason_and_play_carries_on(phone):
    phone.connected = False
    phone.camera.suspend("hidden")
    phone.wait(0.2)
    left = phone.station.state.snapshot.seconds_left
    phone.wait(20)
    snapshot = phone.station.state.snapshot
    assert (snapshot.blind, snapshot.seconds_left) == ("hidden", left)
    phone.connected = True
    phone.wait(1)
    phone.station.do(Answered(Answer("replay")))
    phone.flip("7D", "JC")
    assert (phone.game.counts, phone.question) == ((25, 27), None)


def test_ten_seconds_cut_off_in_a_war_lose_and_double_nothing(at_war):
    at_war.wait(10)
    assert at_war.station.state.snapshot.blind == "offline"
    at_war.connected = True
    at_war.wait(3)
    at_war.lay("#", "#", row=1)
    at_war.lay("KD", "2C", row=2)
    assert (at_war.game.flips, at_war.game.counts, at_war.question) == (3, (28, 24), None)


@pytest.mark.parametrize("lying", [(), ("4H", "9C")], ids=["a bare table", "a later flip"])
def test_a_war_that_is_played_on_unseen_is_asked_about(at_war, lying):
    at_war.wait(4)
    at_war.clear()
    at_war.put(*lying, row=2)
    at_war.wait(5)
    at_war.connected = True
    at_war.wait(5)
    assert (at_war.game.flips, at_war.question.readings) == (2, ())
    at_war.station.do(Answered(Answer("winner", seats=(1,))))
    assert at_war.game.counts == (28, 24)
    if lying:
        at_war.station.do(Answered(Answer("cards", tuple(map(Card.from_code, lying)))))
    at_war.station.do(Answered(Answer("replay")))
    assert (at_war.game.counts, at_war.question) == ((27, 25) if lying else (28, 24), None)


def test_late_overtaken_and_future_pictures_are_dropped_and_only_the_newest_waits():
    now = [10.0]
    camera, picture = PageCamera(clock=lambda: now[0]), cloth()
    now[0] = 20.0
    taken = [camera.put(time, picture) for time in (18.0, 19.5, 19.4, 19.8, 25.0)]
    assert taken == [False, True, False, True, False]
    assert (camera.next_frame().time, camera.next_frame()) == (19.8, None)
    assert [camera.repeat(19.9, same_as) for same_as in (19.5, 19.8)] == [False, True]


def test_after_a_restart_the_first_page_to_send_is_the_camera():
    camera = PageCamera()
    camera.admit("first", remote=True)
    with pytest.raises(Replaced):
        camera.admit("second", remote=True)


def test_a_table_that_turns_to_taps_is_no_longer_blind(home):
    with Station(PageCamera("a-sender"), home) as station:
        for second in range(4):
            station.see(Frame(station.source.now() + second, None, "hidden"))
        assert station.state.sight == "hidden"
        assert station.do(UseTaps()).sight == "watching"
