from dataclasses import replace

import cv2
import numpy as np
import pytest

from kiosk.demo.short_game import eventful_seed
from simulator.faces import draw_face


@pytest.mark.slow
def test_the_demo_referees_a_whole_game_from_pictures_alone(wartable):
    result = wartable("demo", "--seed", 108, "--fast", "--json", "--rules", "rigal", "--set", "deck=32")
    assert result.status == 0
    assert {line["event"] for line in result.lines} == {"trick", "war", "end"}
    assert "agrees with the simulator" in result.err


@pytest.mark.slow
def test_the_plain_demo_has_a_war_the_buzzer_and_a_winner(wartable):
    result = wartable("demo", "--seed", eventful_seed(0), "--fast", "--json")
    assert "war" in [line["event"] for line in result.lines]
    assert [line["event"] for line in result.lines[-2:]] == ["time-up", "end"]
    assert result.lines[-1]["winner"] and result.lines[-1]["time"] < 100
    assert "referee agrees" in result.err


def test_the_demo_shows_the_board_and_ends_at_the_buzzer(wartable):
    result = wartable("demo", "--seed", 1, "--fast", "--set", "minutes=0.12")
    assert "[27. 06 25] sound: trick" in result.out
    assert "sound: time up" in result.out
    assert result.out.splitlines()[-1].startswith("The referee agrees")


def test_the_demo_agrees_though_the_children_are_still_at_their_sums_at_the_buzzer(wartable):
    result = wartable("demo", "--seed", 3, "--fast", "--rules", "bonds", "--set", "minutes=0.12")
    assert result.out.splitlines()[-1].startswith("The referee agrees")


def test_the_demo_owns_up_to_a_disagreement(wartable, monkeypatch):
    monkeypatch.setattr("kiosk.demo.drawn_table.Film.draw", lambda *_: np.full((540, 960, 3), 90, np.uint8))
    result = wartable("demo", "--seed", 1, "--fast", "--set", "minutes=0.12")
    assert "does NOT agree" in result.out


def test_a_speed_that_makes_no_sense_is_refused(wartable):
    result = wartable("demo", "--speed", 0)
    assert (result.status, "--speed" in result.err) == (2, True)


@pytest.mark.slow
def test_the_children_answer_when_the_referee_cannot_read_a_card(wartable, monkeypatch):
    def smudged(card, width):
        face = draw_face(card, width=width)
        return replace(face, picture=cv2.blur(face.picture, (31, 31))) if str(card) == "QS" else face

    monkeypatch.setattr("simulator.film.draw_face", smudged)
    result = wartable("demo", "--seed", 1, "--fast", "--json", "--set", "minutes=0.2")
    assert [line["event"] for line in result.lines].count("question") == 1
    assert "agrees with the simulator's own score of deal 1. Questions: 1." in result.err
