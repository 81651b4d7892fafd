from dataclasses import replace

import pytest

from benchmarks.bystander import Marks
from benchmarks.play import TABLES, from_frames, from_sightings, report
from referee.rules import Rules
from simulator.glimpses import FLAWLESS
from simulator.habits import CARELESS, MISPLAYS, TIDY
from training.material import load_material

SHORT = Rules(face_down=3, minutes=5)


def total(marks, prefix):
    return sum(many for kind, many in marks.counts.items() if kind.startswith(prefix))


def assert_sound(marks):
    assert (marks.counts["wrong"], marks.counts["missed"]) == (0, 0), marks.blots


def test_careless_children_are_refereed_promptly_at_every_table():
    marks = Marks()
    for seed, rules in enumerate(TABLES.values()):
        marks.add(from_sightings(seed, rules=replace(rules, minutes=4)))
    assert_sound(marks)
    assert total(marks, "needless") < marks.counts["flips"] / 300
    assert sorted(marks.delays.elements())[marks.delays.total() // 2] < 250
    assert "wrong rulings       0" in report(marks)


def test_a_match_is_played_to_the_last_card_of_each_game():
    assert_sound(from_sightings(1, rules=Rules(face_down="rank", best_of=3)))


def test_rulings_stay_right_with_a_look_only_every_quarter_of_a_second():
    assert from_sightings(2, every=0.25, rules=SHORT).counts["wrong"] == 0


@pytest.mark.parametrize("fault", ["extra-card", "lone-card", "on-the-line", "wrong-zone"])
def test_misplays_are_asked_about_and_the_game_goes_on(fault):
    marks = from_sightings(3, replace(CARELESS, faults={fault: 0.15}), FLAWLESS, rules=SHORT)
    assert_sound(marks)
    assert total(marks, "fair") >= 3


def test_cards_laid_face_up_in_a_war_and_turned_over_need_no_question():
    marks = from_sightings(3, replace(CARELESS, faults={"face-up": 1}), FLAWLESS, rules=SHORT)
    assert_sound(marks)
    assert total(marks, "fair") + total(marks, "needless") == 0


@pytest.mark.parametrize("fault", ["out-of-view", "wrong-taker"])
def test_the_ledger_catches_what_the_camera_cannot_see(fault):
    marks = from_sightings(4, replace(TIDY, faults={fault: 0.02}), FLAWLESS, rules=Rules(minutes=10))
    assert_sound(marks)
    assert marks.counts[f"caught {fault}"] >= 1


def test_steady_misreads_are_counted_apart_from_wrong_rulings():
    marks = from_sightings(5, TIDY, replace(FLAWLESS, misread=0.02), rules=SHORT)
    assert_sound(marks)
    assert marks.counts["mishap misread"] >= 1


def test_the_bystander_notices_wrong_rulings(monkeypatch):
    monkeypatch.setattr("vision.watcher._only", lambda seats: 3 - seats[0])
    assert from_sightings(0, TIDY, FLAWLESS, rules=Rules(minutes=0.5)).counts["wrong"] > 0


def test_the_bystander_notices_missed_flips(monkeypatch):
    monkeypatch.setattr("vision.watcher._REST", 60)
    assert from_sightings(0, TIDY, FLAWLESS, rules=Rules(minutes=0.5)).counts["missed"] > 0


def test_frames_of_an_untrained_deck_are_refereed():
    try:
        load_material(held_out=True)
    except FileNotFoundError as error:
        pytest.skip(str(error))
    marks = from_frames(0, replace(CARELESS, faults=MISPLAYS), minutes=0.3)
    assert_sound(marks)
    assert marks.counts["flips"] >= 4
