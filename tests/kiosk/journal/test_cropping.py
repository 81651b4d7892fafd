"""Photos taken through the real reader and tracker, of a table at which somebody's face is in view."""

import cv2
import numpy as np
import pytest

from benchmarks.rigs.still_table import PROFILE, StillTable
from calibration.profile import Profile
from kiosk.journal.cropping import only_cards
from kiosk.station import Agree, Start, Station
from referee.rules import Rules
from simulator.props import card_corners
from tests.drawn import names, table_with
from vision.reading.reader import Reader
from vision.reading.sighting import Sighting
from vision.tracking.tracker import Look, Tracker

FACE = (255, 0, 255)
APART = (2.2, 1.6), (6.6, 1.6)


def with_faces(picture):
    """One between the cards, and one beside them."""
    for centre in ((480, 175), (330, 400)):
        cv2.circle(picture, centre, 70, FACE, -1)
    return picture


def shows_a_face(photo):
    return cv2.inRange(photo, (180, 0, 180), (255, 70, 255)).any()


def photo_of(table, time):
    jpeg = table.station.photo(time)
    return jpeg and cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)


def latest_photo(table):
    return photo_of(table, table.station.state.table.latest[-1].flip.time)


def read(photo):
    return names(Reader().read(cv2.copyMakeBorder(photo, *[60] * 4, cv2.BORDER_CONSTANT), 109))


@pytest.fixture
def table(request, home):
    table, profile = StillTable(), getattr(request, "param", Profile(card_width=PROFILE.card_width))
    table.lens = with_faces
    with Station(table, home, profile=profile) as table.station:
        table.wait(0.6, every=0.2)
        table.station.do(Agree(Rules()))
        table.station.do(Start())
        table.wait(0.6, every=0.2)
        yield table


@pytest.mark.parametrize("table", [Profile(card_width=PROFILE.card_width), PROFILE], indirect=True)
def test_a_photo_shows_the_cards_and_nothing_between_or_beside_them(table):
    table.lay("7D", "JC", spots=APART)
    photo = latest_photo(table)
    assert (shows_a_face(table.picture()), shows_a_face(photo), read(photo)) == (True, False, ["7D", "JC"])
    assert photo.shape[0] < 200


@pytest.mark.parametrize(
    "move",
    [lambda picture: cv2.rotate(picture, cv2.ROTATE_180), lambda picture: np.roll(picture, 40, axis=1)],
    ids=["turned", "knocked"],
)
def test_the_crop_follows_a_camera_that_has_moved(table, move):
    table.lens = lambda picture: move(with_faces(picture))
    table.wait(1.0, every=0.2)
    table.lay("7D", "JC", spots=APART)
    photo = latest_photo(table)
    assert (shows_a_face(photo), read(photo)) == (False, ["7D", "JC"])
    paper = np.flatnonzero((photo.min(axis=2) > 170).any(axis=0))
    assert paper[0] == pytest.approx(photo.shape[1] - paper[-1], abs=8) and paper[0] > 8


def test_a_questions_photo_shows_the_unread_card_and_the_back_beside_it(table):
    table.put("-", "#", spots=[(0, 0), (6.6, 3.3)])
    table.lay("QH", "?", spots=APART)
    photo = photo_of(table, table.station.state.table.question.time)
    assert (shows_a_face(photo), set(read(photo))) == (False, {"?", "QH", "back"})


def test_a_question_about_a_card_that_has_left_keeps_no_photo(table):
    table.lay("7D", "-", spots=APART)
    table.wait(1.0, every=0.2)
    table.clear()
    table.wait(2.0, every=0.2)
    assert photo_of(table, table.station.state.table.question.time) is None


def test_a_card_that_is_carried_and_a_back_that_lies_apart_are_left_out():
    tracker, lying = Tracker(()), Sighting(card_corners(200, 400, 100, 0))
    stack = Sighting(card_corners(850, 400, 100, 0), back=True)
    for step in range(4):
        seen = [lying, stack, Sighting(card_corners(300 + 30 * step, 200, 100, 0), held=0.8)]
        look = Look(step / 10, (960, 540), seen, warp=np.eye(2, 3))
        tracker.observe(look)
    assert np.array_equal(tracker.on_the_table(look), [lying.outline])


def test_a_card_held_still_before_a_face_keeps_only_a_thin_rim_of_it():
    picture = table_with(("7D", 150, 420))
    cv2.circle(picture, (600, 250), 240, FACE, -1)
    held = card_corners(600, 250, 240, 0)
    cv2.fillPoly(picture, [held.astype(np.int32)], (255, 255, 255))
    photo = only_cards(picture, [card_corners(150, 420, 120, 0), held])
    rim = cv2.countNonZero(cv2.inRange(photo, FACE, FACE)) / cv2.arcLength(held.astype(np.float32), True)
    assert rim < 0.1 * 240
