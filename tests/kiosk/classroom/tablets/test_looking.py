import threading
from itertools import accumulate
from statistics import fmean

import numpy as np
import pytest

from kiosk.classroom.tablets.looking import SLOWEST_PACE, Gaps, SharedCamera, Turns
from kiosk.station import Agree, Start, Station
from kiosk.station.page_camera import FULL_PACE
from referee.rules import Rules
from tests.drawn import cloth, table_with
from vision.sources import Frame


def blind_among(gaps, picture=lambda: np.zeros(1)):
    seen = Gaps()
    return [seen.vouched_for(Frame(time, picture())).picture is None for time in accumulate([0, *gaps])]


@pytest.mark.parametrize("gaps", [[0.1] * 50, [0.4] * 50, [0.1, 0.1, 0.8] * 10])
def test_slow_pictures_and_a_hiccup_are_watched(gaps):
    assert not any(blind_among(gaps))


def test_a_still_table_is_watched_however_seldom_it_says_so():
    picture = np.zeros(1)
    assert not any(blind_among([1.2] * 10, lambda: picture))


def test_sparse_pictures_blind_a_table_until_they_have_come_steadily_for_two_seconds():
    assert blind_among([0.5] * 9 + [0.25] * 9) == [False] * 3 + [True] * 14 + [False] * 2


def test_so_does_one_gap_that_a_hurried_flip_fits_into():
    assert blind_among([0.1, 0.1, 1.0, 0.1]) == [False] * 3 + [True] * 2


def test_a_flip_that_falls_between_sparse_pictures_is_asked_about(home):
    now = [0.0]
    with Station(SharedCamera(Turns(), clock=lambda: now[0]), home) as station:
        frames = station.source.frames()

        def show(picture, seconds, every=0.1):
            for _ in range(round(seconds / every)):
                now[0] += every
                station.source.put(now[0], picture.copy())
                station.see(next(frames))

        station.do(Agree(Rules()))
        station.do(Start())
        for picture in (cloth(), table_with(("AS", 300, 270), ("9H", 660, 270)), cloth()):
            show(picture, 1)
        assert (station.state.table.game.flips, station.state.table.question) == (1, None)
        show(cloth(), 1.4, every=0.7)
        assert station.state.snapshot.blind == "busy"
        show(cloth(), 4)
        assert (station.state.snapshot.blind, bool(station.state.table.question)) == (None, True)


def test_a_table_that_has_just_looked_waits_behind_all_the_others():
    turns, looked, threads = Turns(), [], []

    def look(name):
        with turns.turn(name):
            looked.append(name)

    with turns.turn("slow"):  # a long look, which leaves one place
        with turns.turn("again"):
            for name in "abc":
                threads.append(threading.Thread(target=look, args=(name,)))
                threads[-1].start()
                while turns.waiting < len(threads):
                    assert not looked
        look("again")
    assert looked == ["a", "b", "c", "again"]


def paces(tables, took, leaving=0):
    """Every table's turns take so long, and one more stalls."""
    now = [0.0]
    turns = Turns(lambda: now[0])
    for table, seconds in [*((table, took) for table in [*range(tables)] * 10), (0, 8)]:
        with turns.turn(table):
            now[0] += seconds
    for table in range(leaving):
        turns.leave(table)
    return [turns.pace() for _ in range(200)]


@pytest.mark.parametrize(
    ("room", "pace"),
    [((5, 0.014), FULL_PACE), ((15, 0.014), 0.156), ((15, 0.014, 10), FULL_PACE), ((30, 4), SLOWEST_PACE)],
)
def test_the_pace_leaves_time_for_every_tables_turn_whatever_one_stall_took(room, pace):
    assert fmean(paces(*room)) == pytest.approx(pace, rel=0.03)


def test_slowed_tablets_are_told_different_paces_so_that_they_do_not_all_send_at_once():
    told = paces(15, 0.02)
    assert max(told) - min(told) > 0.07
