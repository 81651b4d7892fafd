import numpy as np

from vision.reading.sighting import Sighting
from vision.tracking.tabletop import Tabletop

CARD = Sighting(np.array([[40.0, 30], [60, 30], [60, 58], [40, 58]]))


def test_a_place_that_is_always_in_use_still_looks_bare_as_its_light_changes():
    cloth = np.full((90, 160, 3), 80, np.uint8)
    tabletop, bare = Tabletop(cloth, 1.0, 0.0), []
    for second in range(1, 300):
        thumb = cloth.copy()
        thumb[:, :70] += second // 4  # the sun comes round to one side
        laid = second % 3 == 0
        if laid:
            thumb[30:58, 40:60] = 240
        tabletop.see(thumb, second)
        bare.append(tabletop.is_bare(CARD) != laid)
        if laid:
            tabletop.hold(CARD, second)
    assert all(bare)
