import pytest

from benchmarks import endurance, speed

pytestmark = pytest.mark.slow


def test_the_endurance_run_plays_and_reads_its_memory():
    (half, early, megabytes), (whole, late, _) = endurance.play(minutes=0.6, readings=2, every=0.2)
    assert (round(half, 1), round(whole, 1)) == (0.3, 0.6)
    assert 0 < early < late and megabytes > 0


def test_the_speed_run_takes_turns_with_its_baseline():
    turns = []
    speed.full_read(lambda: turns.append("read"), rounds=1)
    speed.per_frame(speed.still_table(101), lambda: turns.append("frame"))
    assert turns == ["read"] * 3 + ["frame"] * 2
