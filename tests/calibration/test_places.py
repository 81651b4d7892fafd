import pytest

from calibration.places import stack_places, starting_zones
from calibration.profile import checked_zones


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_each_stack_lies_outside_every_zone_and_nearest_its_own(seats):
    zones = checked_zones(starting_zones(seats))
    for own, place in zip(zones, stack_places(zones), strict=True):
        gaps = [zone.gap_to(place, (1, 1)) for zone in zones]
        assert own.gap_to(place, (1, 1)) == min(gaps) > 0
