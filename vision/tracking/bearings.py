"""Asks a small network who brought a card or took it, from how arms and cards moved round its place.

It sees a thrown card in flight, and tells crossed arms apart, where fingertips alone would mislead.
"""

from collections import deque

import numpy as np

from referee.inference.observations import A_WHOLE_FLIP, Bearing, Place
from vision.arrays import Picture
from vision.reading.networks import Network, softmax
from vision.tracking.arms import Surfaces
from vision.tracking.thumbnail import SURFACES
from vision.tracking.tracks import Track

NETWORK = "bearings.onnx"
POINTS = 16  # of the compass
SIDE = 20  # cells of a patch
OUTSIDE = len(SURFACES)  # a cell that is not in the picture
MOMENTS = (-0.75, -0.5, -0.32, -0.2, -0.1, 0, 0.12, 0.35)
"""Seconds from a card's landing. A card that is taken is one that is laid, backwards in time."""

_OFFSETS = (np.arange(SIDE) - (SIDE - 1) / 2) * 0.4  # card widths


class Bearings:
    """With no network, it knows nothing."""

    def __init__(self, network: Network | None) -> None:
        self._network = network
        self._looks: deque[tuple[float, Surfaces]] = deque()

    def see(self, time: float, surfaces: Surfaces | None) -> None:
        if not surfaces or (self._looks and self._looks[-1][1].cells.shape != surfaces.cells.shape):
            self._looks.clear()
        while self._looks and time - self._looks[0][0] > 2 * A_WHOLE_FLIP:
            self._looks.popleft()
        self._looks += [(time, surfaces)] if surfaces else []

    def of(self, track: Track, time: float, *, taken: bool) -> Bearing:
        """To the shoulder of whoever brought a card at about this time, or has `taken` it."""
        if not (self._looks and self._network):
            return ()
        (logits,) = self._network([self.patch(track.laid.place, time, taken=taken)])
        return tuple(softmax(logits[0]).tolist())

    def patch(self, place: Place, time: float, *, taken: bool) -> Picture:
        """A layer for each moment, and one that says whether time runs backwards."""
        times, (cells, side) = np.array([then for then, _ in self._looks]), self._looks[-1][1]
        nearest = np.abs(times[:, None] - time - np.multiply(MOMENTS, -1 if taken else 1)).argmin(0)
        # The row and the column after the last stand for all that is outside.
        layers = np.full((len(cells) + 1, len(cells[0]) + 1, len(MOMENTS) + 1), OUTSIDE, np.uint8)
        for layer, look in enumerate(nearest.tolist()):
            layers[:-1, :-1, layer] = self._looks[look][1].cells
        layers[..., -1] = taken
        rows, columns = (
            np.floor((at + _OFFSETS * place.width) / side).clip(-1, size).astype(int)
            for at, size in zip((place.at.imag, place.at.real), cells.shape, strict=True)
        )
        patch: Picture = layers.take(rows, 0).take(columns, 1)
        return patch
