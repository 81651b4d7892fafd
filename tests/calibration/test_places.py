"""Whatever places the table proposes, it accepts."""

import random
from contextlib import suppress

import numpy as np
import pytest

from calibration.errors import CalibrationError
from calibration.places import is_clear, stack_places, starting_zones
from calibration.profile import learn
from referee.cards import Card
from vision.reading.sighting import Sighting
from vision.zones import default_zones

CARD = np.array([(-0.5, -0.7), (0.5, -0.7), (0.5, 0.7), (-0.5, 0.7)])


@pytest.mark.slow
@pytest.mark.parametrize("seats", [2, 3, 4])
def test_every_proposed_stack_is_clear_of_every_zone(seats):
    chance, proposed = random.Random(seats), [starting_zones(seats), default_zones(seats)]
    for _ in range(500):
        width = chance.uniform(70, 300)
        spots = [(chance.uniform(0, 1280), chance.uniform(0, 720)) for _ in range(seats)]
        with suppress(CalibrationError):
            proposed.append(
                learn([Sighting(CARD * width + spot, Card(7, "D")) for spot in spots], (1280, 720)).zones
            )
    assert len(proposed) > 100
    for zones in proposed:
        stacks = stack_places(zones)
        assert all(is_clear(stack, zones) and 0 <= min(stack) <= max(stack) <= 1 for stack in stacks), zones


def test_a_stack_in_the_middle_of_a_zone_is_not_clear():
    assert not is_clear((0.25, 0.5), default_zones(2))
