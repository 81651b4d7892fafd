import threading
from itertools import accumulate

import numpy as np
import pytest

from kiosk.classroom.tablets.looking import SLOWEST_PACE, Gaps, SharedStation, Turns
from kiosk.station import Agree, PageCamera, Start
from kiosk.station.page_camera import FULL_PACE
from referee.rules import Rules
from tests.drawn import cloth, table_with
from vision.sources import Frame


def blind_among(gaps, picture=lambda: np.zeros(1)):
    seen = Gaps()
    return [seen.vouched_for(Frame(time, picture())).picture is None for time in accumulate([0, *gaps])]


@pytest.mark.parametrize("gaps", [[0.1] * 50, [0.4] * 50, [0.1, 0.1, 1.0] * 10])
def test_slow_pictures_and_a_hiccup_are_watched(gaps):
    assert not any(blind_among(gaps))


def test_a_still_table_is_watched_however_seldom_it_says_so():
    picture = np.zeros(1)
    assert not any(blind_among([1.2] * 10, lambda: picture))


def test_sparse_pictures_blind_a_table_until_they_have_come_steadily_for_two_seconds():
    assert blind_among([0.5] * 9 + [0.25] * 9) == [False] * 3 + [True] * 14 + [False] * 2


def test_a_flip_that_falls_between_sparse_pictures_is_asked_about(home):
    now, turns = [0.0], Turns()
    with SharedStation(PageCamera(clock=lambda: now[0]), home, turns) as station:

        def show(picture, seconds, every=0.1):
            for _ in range(round(seconds / every)):
                now[0] += every
                station.source.put(now[0], picture.copy())
                station.see(station.source.next_frame())

        station.do(Agree(Rules()))
        station.do(Start())
        for picture in (cloth(), table_with(("AS", 300, 270), ("9H", 660, 270)), cloth()):
            show(picture, 1)
        assert (station.state.table.game.flips, station.state.table.question) == (1, None)
        show(cloth(), 1.4, every=0.7)
        assert station.state.snapshot.blind == "offline"
        show(cloth(), 4)
        assert (station.state.snapshot.blind, bool(station.state.table.question)) == (None, True)
    turns.close()


def test_tables_that_always_have_a_picture_get_equal_turns():
    turns, looked, tables = Turns(), [], range(6)
    together, never = threading.Barrier(len(tables)), threading.Event()

    def table(number):
        together.wait()
        while len(looked) < 120:
            turns.take(lambda: (looked.append(number), never.wait(0.002)))

    threads = [threading.Thread(target=table, args=(number,)) for number in tables]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    turns.close()
    assert min(map(looked.count, tables)) >= 10


@pytest.mark.parametrize(("took", "pace"), [(0.01, FULL_PACE), (0.25, 0.25), (4, SLOWEST_PACE)])
def test_the_pace_follows_the_turns_and_not_one_slow_one(took, pace):
    now = [0.0]
    turns = Turns(lambda: now[0])
    for seconds in [took] * 60 + [8]:
        turns.take(lambda seconds=seconds: now.append(now.pop() + seconds))
    turns.close()
    assert turns.pace() == pace
