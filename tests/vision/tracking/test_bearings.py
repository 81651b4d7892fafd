import cmath
import math

import numpy as np
import pytest

from referee.inference.observations import Laid, Place, favour
from referee.inference.reading import Reading
from vision.reading.networks import MODELS, Network
from vision.tracking.arms import Surfaces
from vision.tracking.bearings import MOMENTS, NETWORK, OUTSIDE, POINTS, Bearings
from vision.tracking.thumbnail import FACE, TABLE
from vision.tracking.tracks import Track

WAYS = [1, 1j, -1, -1j]
WIDTH, SIDE = 100, 30


def surfaces(card=None, shape=(30, 40)):
    rows, columns = (np.indices(shape) + 0.5) * SIDE
    on_it = card is not None and (abs(columns - card.real) < 50) & (abs(rows - card.imag) < 70)
    return Surfaces(np.where(on_it, FACE, np.full(shape, TABLE)).astype(np.uint8), SIDE)


def track_at(at):
    return Track(Laid(1, Place(at, WIDTH, 1200 + 900j), Reading.of(None), 0.0), None, None, 0.0)


@pytest.fixture
def bearings():
    return Bearings(Network(MODELS / NETWORK))


@pytest.mark.parametrize("way", WAYS)
def test_a_thrown_card_came_from_where_it_was_seen_in_flight(bearings, way):
    at = 600 + 450j
    for look, off in enumerate([None] * 6 + [4, 2.8, 1.5, 0.5, 0]):
        bearings.see(look / 10, surfaces(None if off is None else at + off * WIDTH * way))
    came = bearings.of(track_at(at), 1.0, taken=False)
    assert favour(came, way) > 10 * favour(came, -way)


@pytest.mark.parametrize("way", WAYS)
def test_a_card_is_taken_by_whoever_it_was_seen_to_slide_towards(bearings, way):
    at = 600 + 450j
    for look, off in enumerate([0] * 5 + [0.5, 1.5, 2.8, 4] + [None] * 4):
        bearings.see(look / 10, surfaces(None if off is None else at + off * WIDTH * way))
    went = bearings.of(track_at(at), 0.5, taken=True)
    assert favour(went, way) > 10 * favour(went, -way)


def test_what_was_seen_before_a_blindness_or_a_turn_is_forgotten(bearings):
    track = track_at(600 + 450j)
    bearings.see(0.0, surfaces(500 + 450j))
    bearings.see(0.1, None)
    assert bearings.of(track, 0.1, taken=False) == ()
    bearings.see(0.2, surfaces(500 + 450j))
    bearings.see(0.3, surfaces(shape=(40, 30)))
    assert FACE not in bearings.patch(track.laid.place, 0.3, taken=False)


def test_a_patch_at_the_edge_does_not_wrap_round(bearings):
    bearings.see(0.0, surfaces(1150 + 450j))
    patch = bearings.patch(track_at(10 + 450j).laid.place, 0.0, taken=False)[..., : len(MOMENTS)]
    assert (patch[:, :10] == OUTSIDE).all() and (patch[:, 10:] == TABLE).all()


@pytest.mark.parametrize("point", range(POINTS))
def test_a_bearing_favours_its_own_point_and_fades_to_the_next(point):
    sure = tuple(float(one == point) for one in range(POINTS))
    ways = (cmath.rect(1, (point + off) * math.tau / POINTS) for off in (0, 0.5, -0.5, 1, POINTS / 2))
    assert [favour(sure, way) / POINTS for way in ways] == pytest.approx([1, 0.5, 0.5, 0, 0], abs=1e-9)
