import math
from collections import Counter
from itertools import takewhile

import pytest

from benchmarks import films, real
from kiosk.tracing.trace import trace
from vision.reading.reader import Reader
from vision.sources import recording


@pytest.mark.parametrize(
    ("name", "variant"),
    [
        ("three-down-heap", "15 fps"),
        ("hurried", "10 fps"),
        ("hidden-card", "30 fps"),
        ("four-flips", "640x360"),
    ],
)
def test_a_film_gives_its_true_rulings_in_time(shared, name, variant):
    """Up to the end of the first war in the longest. The benchmark plays every film whole."""
    film = shared / "games" / f"{name}.mp4"
    truth = films.truth_of(film)
    flips = truth["events"][:17]
    frames = takewhile(lambda frame: frame.time < flips[-1]["time"] + 1, recording(film))
    events = films.referee(films.poorer(frames, *films.VARIANTS[variant]), truth)
    assert films.compare(events, flips).faults == []


@pytest.mark.parametrize(
    "name", ["kitchen/anywhere", "kitchen/supper", "kitchen/three", "habits/peeks", "habits/keeps"]
)
def test_a_film_gives_its_true_rulings_with_no_zones(shared, name):
    film = shared / f"{name}.mp4"
    truth = films.truth_of(film) | {"zones": []}
    assert films.compare(films.referee(recording(film), truth), truth["events"], math.inf).faults == []


@pytest.mark.parametrize("zones", [[], ["0,0,0.5,1", "0.5,0,1,1"]], ids=["no zones", "zones"])
def test_a_real_dealer(shared, zones):
    events = films.referee(recording(shared / "real/casino.mp4"), {"rules": "bicycle", "zones": zones})
    assert [event.get("cards") for event in events] == [["QH", "2C"], ["QD", "2D"], ["3D", "9C"]]


def test_real_cards_that_are_shifted_about_each_land_once(shared):
    events = trace(recording(shared / "real/red-table.mp4"), Reader()).events
    assert [one.card for one in events if one.event == "laid"] == ["AS", "3C", "9S", "6D"]


def test_real_cards_are_laid_from_the_right_edge(shared):
    marks = Counter()
    for clip in (truth.with_suffix(".mp4") for truth in (shared / "real").glob("*.json")):
        marks += real.mark(trace(recording(clip), Reader()).events, films.truth_of(clip)["laid"])
    assert marks["right edge"] >= marks["lays"] - 1 > 0
    assert (marks["misnamed"], marks["false"] <= 1) == (0, True)


@pytest.mark.parametrize(("name", "flips"), [("printed-mat", []), ("mirrored-game", [["JC", "7D"]])])
def test_films_that_were_once_misjudged(shared, name, flips):
    events = films.referee(recording(shared / f"faults/{name}.mp4"), {"rules": "bicycle"})
    assert [event.get("cards") for event in events] == flips


def test_a_reader_too_slow_for_most_frames_still_rules_truly(shared):
    film = shared / "games" / "four-flips.mp4"
    truth = films.truth_of(film)
    events = films.referee(films.poorer(recording(film), 8, 1280), truth)
    assert films.compare(events, truth["events"], allowed_delay=0.8).faults == []


def test_the_comparison_finds_each_kind_of_fault():
    true = {"event": "trick", "time": 1.0, "cards": ["7D", "JC"], "winner": 2}
    question = {"event": "question", "time": 2.0, "kind": "unreadable"}
    misnamed = true | {"cards": ["7H", "JC"]}
    for events in (
        [],
        [true, true],
        [true | {"winner": 1}],
        [true | {"time": 1.5}],
        [true, question],
        [misnamed],
    ):
        assert len(films.compare(events, [true]).faults) == 1
