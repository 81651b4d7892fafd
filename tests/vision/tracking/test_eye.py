"""Frames to observations: what needs pixels, from light and focus to reading only what changed."""

import cv2
import numpy as np
import pytest

from referee.cards import Card
from referee.inference.observations import Blind, Laid, Sighted
from simulator.faces import draw_face
from tests.drawn import WIDTH, table_with
from vision.reading.reader import Reader
from vision.sources import Frame
from vision.tracking.eye import Eye
from vision.tracking.tracker import Tracker
from vision.zones import default_zones

STACKS = ("back", 70, 200), ("back", 890, 200)
EMPTY = table_with(*STACKS)
FLIP = table_with(*STACKS, ("7D", 350, 270), ("JC", 610, 270))
NEXT = table_with(*STACKS, ("AS", 350, 300, 0.2), ("3H", 610, 240, -0.2))


class CountingReader(Reader):
    pixels = 0

    def read(self, picture, card_width=None):
        self.pixels += picture.shape[0] * picture.shape[1]
        return super().read(picture, card_width)


class Camera:
    def __init__(self, live=False, card_width=None):
        self.reader, self.frames, self.random = CountingReader(), 0, np.random.default_rng(0)
        self.known = {}
        self.eye, self.tracker = (
            Eye(self.reader, default_zones(2), card_width, live),
            Tracker(default_zones(2)),
        )

    def show(self, picture, seconds=1.0, noise=True):
        """What matters of the observations: faces that land, cards that go, and blindness."""
        seen = []
        for _ in range(round(seconds * 10)):
            frame = picture
            if noise and picture is not None:
                frame = cv2.add(picture, self.random.integers(0, 4, picture.shape, np.uint8))
            self.frames += 1
            if look := self.eye.look(Frame(self.frames / 10, frame)):
                seen += self.tracker.observe(look)
        told = {one.track: one for one in seen if isinstance(one, Laid) and not one.back}
        known, self.known = self.known, self.known | told
        new = [one for one in told.values() if one.track not in known and one.sameness < 0.5]
        gone = [one for one in told.values() if known.get(one.track, one).gone > one.gone]
        others = [one for one in seen if isinstance(one, Blind | Sighted)] + ["gone"] * len(gone)
        return others + sorted(f"{one.reading.name}{' (baseline)' * one.baseline}" for one in new)


@pytest.fixture
def camera():
    camera = Camera(live=True)
    assert camera.show(EMPTY) == []
    assert camera.show(FLIP) == ["7D", "JC"]
    return camera


def lit(picture, gain):
    return (picture * gain).clip(0, 255).astype(np.uint8)


@pytest.mark.slow
def test_a_still_table_is_not_read_again(camera):
    before = camera.reader.pixels
    assert camera.show(FLIP, 3) == []
    assert camera.reader.pixels == before


@pytest.mark.slow
def test_only_what_changed_is_read(camera):
    before = camera.reader.pixels
    camera.show(table_with(*STACKS, ("7D", 350, 270), ("JC", 610, 270), ("2S", 200, 420)), 0.1)
    assert 0 < camera.reader.pixels - before < 0.3 * 960 * 540


@pytest.mark.slow
def test_collected_cards_are_gone_and_the_next_are_new(camera):
    assert camera.show(EMPTY) == ["gone", "gone"]
    assert camera.show(NEXT) == ["3H", "AS"]


@pytest.mark.slow
def test_a_cloth_over_the_cards_does_not_make_them_gone(camera):
    covered = cv2.rectangle(FLIP.copy(), (250, 150), (700, 400), (150, 60, 60), -1)
    assert camera.show(covered, 6) + camera.show(FLIP) == []


@pytest.mark.slow
def test_exposure_drifts(camera):
    assert [seen for gain in np.linspace(1, 0.45, 20) for seen in camera.show(lit(FLIP, gain), 0.1)] == []
    assert camera.show(lit(EMPTY, 0.45)) == ["gone", "gone"]
    assert camera.show(lit(NEXT, 0.45)) == ["3H", "AS"]


@pytest.mark.slow
def test_a_lamp_is_switched_on(camera):
    lamp = np.linspace(1.5, 1.05, 960)[:, None] * (0.85, 1, 1.1)
    assert camera.show(lit(FLIP, lamp)) == []
    assert [seen for seen in camera.show(lit(NEXT, lamp)) if seen != "gone"] == ["3H", "AS"]


@pytest.mark.slow
def test_a_shadow_passes(camera):
    for middle in range(-200, 1200, 70):
        shadow = 1 - 0.55 * np.exp(-(((np.arange(960) - middle) / 130) ** 4))
        assert camera.show(lit(FLIP, shadow[:, None]), 0.1) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("why", "picture"),
    [("dark", lit(FLIP, 0.04)), ("blurred", cv2.GaussianBlur(FLIP, (0, 0), 5)), ("no-camera", None)],
    ids=["dark", "blurred", "unplugged"],
)
def test_blind_is_not_taken_for_gone(camera, why, picture):
    assert camera.show(picture, 3) == [Blind(why)]
    assert camera.show(FLIP) == [Sighted()]


@pytest.mark.slow
def test_cards_laid_in_the_dark_are_the_baseline(camera):
    camera.show(lit(FLIP, 0.04))
    assert camera.show(NEXT)[-2:] == ["3H (baseline)", "AS (baseline)"]


@pytest.mark.slow
def test_a_frozen_camera(camera):
    assert camera.show(FLIP, 3, noise=False) == [Blind("frozen")]
    assert camera.show(FLIP) == [Sighted()]


def test_a_still_recording_is_not_frozen():
    assert Camera().show(FLIP, 4, noise=False) == ["7D", "JC"]


@pytest.mark.slow
def test_a_knock_is_followed(camera):
    assert camera.show(np.roll(FLIP, (25, 40), (0, 1)), 3) == []
    assert camera.show(np.roll(NEXT, (25, 40), (0, 1)))[-2:] == ["3H", "AS"]


@pytest.mark.slow
def test_a_bumped_camera_scores_nothing_twice(camera):
    seen = camera.show(np.roll(FLIP, (60, 150), (0, 1)), 3)
    assert seen[:2] == [Blind("bumped"), Sighted()]
    assert not {"7D", "JC"} & set(seen)


@pytest.mark.slow
@pytest.mark.parametrize("believed", [0.4, 2.5])
def test_a_stale_card_size_corrects_itself(believed):
    camera = Camera(card_width=believed * WIDTH / 960)
    camera.show(table_with())
    assert camera.show(table_with(("7D", 350, 270), ("JC", 610, 270))) == ["7D", "JC"]


@pytest.mark.slow
def test_a_moments_blur_is_no_blindness(camera):
    assert camera.show(cv2.GaussianBlur(FLIP, (0, 0), 5), 0.1) + camera.show(FLIP) == []


@pytest.mark.slow
def test_a_flip_made_during_a_blink_of_darkness_is_no_baseline(camera):
    camera.show(lit(FLIP, 0.04), 0.2)
    assert camera.show(NEXT)[-2:] == ["3H", "AS"]


@pytest.mark.slow
def test_a_face_that_cannot_be_read_lands_once():
    camera, french = Camera(card_width=WIDTH / 960), draw_face(Card(12, "H"), glyph="D").picture
    camera.show(EMPTY)
    lying = table_with(*STACKS, (french, 350, 270))
    touched = cv2.rectangle(lying.copy(), (305, 350), (395, 540), (190, 205, 240), -1)
    assert camera.show(touched, 2) + camera.show(lying) == ["None"]
