"""Asks the arm network what covers each part of the table, and where each arm reaches from and to."""

import math
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from referee.inference.observations import Arm
from vision.arrays import Array, Picture
from vision.reading.networks import MODELS, Network
from vision.reading.sighting import Sighting
from vision.tracking import thumbnail
from vision.tracking.thumbnail import CELL, SURFACES, WHITE

_FAINTEST_TIP = 0.2  # the network's own chance. The scorer weighs those that pass


class Surfaces(NamedTuple):
    cells: Array
    """Each is table, arm, face or back."""
    side: float
    """Of a cell, in the frame's pixels."""

    def is_bare(self, card: Sighting) -> bool:
        """Whether only table shows at a card's middle, and halfway to each corner."""
        x, y = card.centre
        return self._is_table(x, y) and all(
            self._is_table((x + u) / 2, (y + v) / 2) for u, v in card.outline.tolist()
        )

    def _is_table(self, x: float, y: float) -> bool:
        height, width = self.cells.shape
        row, column = min(max(y / self.side, 0), height - 1), min(max(x / self.side, 0), width - 1)
        return bool(self.cells.item(int(row), int(column)) == thumbnail.TABLE)


class ArmFinder:
    """Its maps are of the thumbnail's size, with 255 for certain."""

    def __init__(self, thumb: Picture, size: tuple[int, int], models: Path = MODELS) -> None:
        self._network, self._size = Network(models / "arms.onnx"), size
        self.usual = thumb.astype(np.float32)
        """The average of the last second."""
        self.look(thumb, thumb, 0)

    def look(self, thumb: Picture, before: Picture, seconds_later: float) -> None:
        (height, width), grey = thumb.shape[:2], cv2.cvtColor(before, cv2.COLOR_BGR2GRAY)
        layers = thumbnail.layers(thumb, grey, cv2.convertScaleAbs(self.usual))
        padded = cv2.copyMakeBorder(layers, 0, -height % CELL**2, 0, -width % CELL**2, cv2.BORDER_REPLICATE)
        cells = self._network([padded])[0][0, :, : -(-height // CELL), : -(-width // CELL)]
        cv2.accumulateWeighted(thumb, self.usual, 1 - math.exp(-seconds_later))
        weights = np.exp(cells[SURFACES] - cells[SURFACES].max(axis=0))
        chances = (1 + np.tanh(cells[thumbnail.LYING : thumbnail.TIP_X] / 2)) / 2
        maps = (np.concatenate([weights / weights.sum(axis=0), chances[:1]]) * WHITE).round().astype(np.uint8)
        self.table, self.arm, self.face, back, self.lying = (
            cv2.resize(one, None, fx=CELL, fy=CELL)[:height, :width] for one in maps
        )
        self.card = cv2.add(self.face, back)
        self.surfaces = Surfaces(weights.argmax(axis=0).astype(np.uint8), CELL * self._size[0] / width)
        _, tips, holding = chances
        peaks = np.nonzero((tips > _FAINTEST_TIP) & (tips == thumbnail.grown(tips, 2)))
        self.arms = [
            self._arm(complex(x, y), cells[:, y, x].tolist(), float(holding[y, x]), float(tips[y, x]))
            for y, x in zip(*peaks, strict=True)
        ]

    def _arm(self, cell: complex, answers: list[float], holding: float, sure: float) -> Arm:
        tip = (
            cell + (1 + 1j) / 2 + complex(*answers[thumbnail.TIP_X : thumbnail.WAY_X])
        ) * self.surfaces.side
        return Arm.towards(tip, complex(*answers[thumbnail.WAY_X :]), complex(*self._size), holding, sure)
