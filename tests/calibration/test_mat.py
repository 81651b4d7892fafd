import re

import cv2
import numpy as np
import pytest

from calibration.errors import CalibrationError
from calibration.mat import Paper, draw_sheet, find_mat, mat_pdf
from referee.cards import Card
from simulator.film import demo_card
from simulator.props import card_corners, lay_card
from vision.reading.reader import Reader
from vision.zones import seats_at

SIZE = (1280, 720)
MILLIMETRE = 1.55  # pixels
SIDE_BY_SIDE = [(470, 360, 2), (815, 360, 178)]
ROUND_A_TABLE = [(400, 185, 90), (880, 185, 270), (880, 535, 270), (400, 535, 90)]


def table_with(sheets, paper=Paper.A4):
    picture = np.full((SIZE[1], SIZE[0]), 70, np.uint8)
    for seat, (x, y, degrees) in enumerate(sheets, 1):
        sheet = np.asarray(draw_sheet(seat, "Fox", paper))
        sheet = cv2.resize(sheet, None, fx=MILLIMETRE / 6, fy=MILLIMETRE / 6, interpolation=cv2.INTER_AREA)
        middle = np.divide(sheet.shape[::-1], 2)
        warp = cv2.getRotationMatrix2D(middle, degrees, 1)
        warp[:, 2] += (x, y) - middle
        cv2.warpAffine(sheet, warp, SIZE, picture, borderMode=cv2.BORDER_TRANSPARENT)
    return cv2.cvtColor(cv2.GaussianBlur(picture, (0, 0), 0.7), cv2.COLOR_GRAY2BGR)


@pytest.mark.slow
@pytest.mark.parametrize("paper", Paper)
@pytest.mark.parametrize("sheets", [SIDE_BY_SIDE, SIDE_BY_SIDE[::-1], ROUND_A_TABLE[:3], ROUND_A_TABLE])
def test_each_sheet_becomes_its_seats_zone(sheets, paper):
    profile = find_mat(table_with(sheets, paper), len(sheets))
    assert profile.mat and profile.card_width * SIZE[0] == pytest.approx(63 * MILLIMETRE, rel=0.03)
    for zone, (x, y, _) in zip(profile.zones, sheets, strict=True):
        assert np.multiply(zone, SIZE * 2) == pytest.approx([x - 147, y - 147, x + 147, y + 147], abs=12)


def test_two_markers_of_a_sheet_are_enough():
    picture = table_with(SIDE_BY_SIDE)
    whole = find_mat(picture, 2)
    picture[480:] = 70
    assert np.array(find_mat(picture, 2).zones) == pytest.approx(np.array(whole.zones), abs=0.02)


def test_cards_on_the_mat_are_read_and_the_mat_is_not_taken_for_one():
    picture, width = table_with(SIDE_BY_SIDE), 63 * MILLIMETRE
    for code, (x, y, _) in zip(("7D", "JC"), SIDE_BY_SIDE, strict=True):
        lay_card(picture, demo_card(Card.from_code(code), round(width)), card_corners(x, y, width, 0.2))
    zones = find_mat(picture, 2).zones
    placed = [(str(s.card), seats_at(zones, s.centre, s.width, SIZE)) for s in Reader().read(picture, width)]
    assert [one for one in placed if one[1]] == [("7D", [1]), ("JC", [2])]


def test_no_mat_is_no_error_but_a_missing_sheet_is():
    assert find_mat(table_with([]), 2) is None
    with pytest.raises(CalibrationError, match="2 of the mat's 3 sheets"):
        find_mat(table_with(SIDE_BY_SIDE), 3)


@pytest.mark.parametrize(("paper", "points"), [(Paper.A4, (595.3, 841.9)), (Paper.LETTER, (612, 792))])
def test_the_pdf_has_a_page_a_seat_at_the_papers_size(paper, points):
    pages = re.findall(rb"/MediaBox \[ ?0 0 ([\d.]+) ([\d.]+)", mat_pdf(["Fox", "Owl", "Rabbit"], paper))
    assert [tuple(map(float, page)) for page in pages] == [pytest.approx(points, abs=0.5)] * 3
