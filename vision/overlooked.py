"""Where the indices of a whole card should be, for when the finder has overlooked them."""

import cv2
import numpy as np

from vision.finder import IndexSpot
from vision.grouping import CARD, Group
from vision.layout import Array

_LENGTHS = (0.24, 0.34, 0.5)  # of an index, in card widths: from a joker's star to a jumbo


def overlooked(card: Group) -> list[IndexSpot]:
    """Opposite its one index, or in the top left corner at each end if it has none."""
    body = card.body
    if not body or body.visible < 0.8 or body.is_back or body.chance_of("other") > 0.7 or card.corners[1:]:
        return []
    lay = cv2.getPerspectiveTransform(CARD, body.outline.astype(np.float32))
    if card.corners:
        known = card.corners[0].spot
        flat = _through(
            np.linalg.inv(lay), np.array([[known.centre - known.down / 2, known.centre + known.down / 2]])
        )
        lines = CARD[2] - flat
    else:
        upright = np.array([[(0.03 + 0.22 * long, y) for y in (0.06, 0.06 + long)] for long in _LENGTHS])
        lines = np.vstack([upright, CARD[2] - upright])
    return [IndexSpot((top + foot) / 2, foot - top, body.outline, 0.0) for top, foot in _through(lay, lines)]


def _through(warp: Array, lines: Array) -> Array:
    return cv2.perspectiveTransform(lines, warp)
