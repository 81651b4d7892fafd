import pytest

from benchmarks import films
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
    film = shared / "games" / f"{name}.mp4"
    truth = films.truth_of(film)
    events = films.referee(films.poorer(recording(film), *films.VARIANTS[variant]), truth)
    assert films.compare(events, truth["events"]).faults == []


def test_a_reader_too_slow_for_most_frames_still_rules_truly(shared):
    film = shared / "games" / "four-flips.mp4"
    truth = films.truth_of(film)
    events = films.referee(films.poorer(recording(film), 8, 1280), truth)
    assert films.compare(events, truth["events"], allowed_delay=0.8).faults == []


def test_the_comparison_finds_each_kind_of_fault():
    true = {"event": "trick", "time": 1.0, "cards": ["7D", "JC"], "winner": 2}
    question = {"event": "question", "time": 2.0, "kind": "unreadable"}
    for events in ([], [true, true], [true | {"winner": 1}], [true | {"time": 1.5}], [true, question]):
        assert len(films.compare(events, [true]).faults) == 1
