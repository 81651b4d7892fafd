"""Whose hand brought a card, from drawn frames. And a picture that turns, which must not swap the players."""

import math

import cv2
import numpy as np
import pytest

from benchmarks import films
from simulator.props import SKINS, lay_hand
from tests.drawn import table_with
from vision.sources import Frame

pytestmark = pytest.mark.slow

SIZE, WIDTH, CLOTH = (960, 540), 90, (72, 110, 48)
STACKS = ("back", 80, 90), ("back", 860, 440)
LEFT, RIGHT = 400, 560


def picture(cards=(), tips=(), skins=(SKINS[0], SKINS[-1])):
    """`tips` are for the arms from the left and from the right."""
    table = table_with(*STACKS, *cards, size=SIZE, width=WIDTH, colour=CLOTH)
    for tip, angle, skin in zip(tips, (math.pi, 0), skins, strict=False):
        lay_hand(table, np.array(tip, float), angle, WIDTH, skin)
    return table


def flip(codes, crossed, **look):
    """Both arms come in at once, a little apart, and lay their cards."""
    spots = [(RIGHT, 190), (LEFT, 330)] if crossed else [(LEFT, 190), (RIGHT, 330)]
    cards = [(code, *spot) for code, spot in zip(codes.split(), spots, strict=True)]

    def tips(share):
        return [(edge + (x - edge) * share, y) for edge, (x, y) in zip((0, SIZE[0]), spots, strict=True)]

    coming = [picture((), tips(share), **look) for share in (0.3, 0.6)]
    going = [picture(cards, tips(share), **look) for share in (1, 1, 0.6, 0.3)]
    return coming + going + [picture(cards)] * 6 + [picture()] * 8


def heard(pictures):
    frames = (Frame(number / 10, one) for number, one in enumerate(pictures))
    events = films.referee(frames, {"rules": "bicycle"})
    return [" ".join(event["cards"]) if event["event"] == "trick" else event["event"] for event in events]


@pytest.mark.parametrize("skins", [(SKINS[0], SKINS[-1]), (SKINS[1], SKINS[1])], ids=["unlike", "alike"])
def test_arms_that_reach_past_each_other_keep_their_cards(skins):
    flips = {"7D JC": False, "AS 3H": True, "9C 4D": True, "2S KH": False}
    pictures = [one for codes, crossed in flips.items() for one in flip(codes, crossed, skins=skins)]
    assert heard([picture()] * 3 + pictures) == list(flips)


@pytest.mark.parametrize("turn", [cv2.ROTATE_90_CLOCKWISE, cv2.ROTATE_180, cv2.ROTATE_90_COUNTERCLOCKWISE])
def test_a_picture_that_turns_is_followed(turn):
    turned = [cv2.rotate(one, turn) for one in [picture()] * 3 + flip("AS 3H", False)]
    assert heard([picture()] * 3 + flip("7D JC", False) + turned) == ["7D JC", "AS 3H"]


@pytest.mark.parametrize("turn", [cv2.ROTATE_90_CLOCKWISE, cv2.ROTATE_90_COUNTERCLOCKWISE])
def test_a_stream_that_turns_and_is_stretched_to_its_old_shape_is_followed_there_and_back(turn):
    stretched = [cv2.resize(cv2.rotate(one, turn), SIZE) for one in [picture()] * 3 + flip("AS 3H", False)]
    upright = [[picture()] * 3 + flip(codes, False) for codes in ("7D JC", "9C 4D")]
    assert heard(upright[0] + stretched + upright[1]) == ["7D JC", "AS 3H", "9C 4D"]


@pytest.mark.parametrize(("looks", "then"), [(4, "AS 3H"), (15, "question")])
def test_a_camera_that_is_turned_round_by_hand_is_followed_or_asks(looks, then):
    def turned(one, angle):
        turn = cv2.getRotationMatrix2D((SIZE[0] / 2 - 0.5, SIZE[1] / 2 - 0.5), angle, 1)
        return cv2.warpAffine(one, turn, SIZE, borderValue=CLOTH)

    turning = [turned(picture(), angle) for angle in np.linspace(0, 180, looks + 1)]
    afterwards = [turned(one, 180) for one in [picture()] * 20 + flip("AS 3H", False) + [picture()] * 20]
    events = heard([picture()] * 3 + flip("7D JC", False) + turning + afterwards)
    assert [event for event in events if event not in ("blind", "sighted")] == ["7D JC", then]


def test_a_picture_that_changes_shape_pauses_the_game_and_then_asks_who_sits_where():
    cropped = [one[:, 210:750] for one in [picture()] * 20 + flip("AS 3H", False) + [picture()] * 20]
    assert heard([picture()] * 3 + flip("7D JC", False) + cropped) == [
        "7D JC",
        "blind",
        "sighted",
        "question",
    ]
