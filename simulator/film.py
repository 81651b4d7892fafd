"""Draws the children's table as a camera would see it."""

import math
from collections.abc import Callable
from functools import cache

import cv2
import numpy as np

from referee.cards import Card
from simulator.children import Scene
from simulator.faces import draw_back, draw_face
from simulator.motion import HAND_SIZE, Placed, Pose
from simulator.paint import Colour, Picture, resize
from simulator.props import SKINS, card_corners, lay_card, lay_hand
from simulator.seating import Seating

DrawCard = Callable[[Card | None, int], Picture]
"""A card's face, or its back for None, at a width in pixels."""

BAIZE: Colour = (72, 110, 48)
_SHUTTER = 1 / 60
_GRAIN = 4
_SHADOW_EVERY = 40.0  # seconds


def demo_card(card: Card | None, width: int) -> Picture:
    return draw_face(card, width=width).picture if card else draw_back(width)


class Film:
    def __init__(
        self,
        seating: Seating,
        seed: int = 0,
        draw: DrawCard = demo_card,
        width: int = 960,
        cloth: Colour = BAIZE,
    ) -> None:
        self.size = width, round(width * seating.height / seating.width)
        self.card_width = width / seating.width
        self._random = np.random.default_rng(abs(seed))
        self._card = cache(lambda card: self._print(draw, card))
        self._table = self._weave(cloth)
        for seat in seating.seats:
            self._lay(self._table, None, Pose(*seat.stack))
        self._still: list[Placed] = []
        self._backdrop = self._table
        self._grain = self._random.integers(0, _GRAIN + 1, (self.size[1] + 64, width, 3), np.uint8)
        self._phase = self._random.uniform(0, math.tau)

    def draw(self, scene: Scene) -> Picture:
        moving = (level for level, (piece, pose) in enumerate(scene.pieces) if pose.speed or not piece.card)
        still = scene.pieces[: next(moving, len(scene.pieces))]
        if still != self._still:
            self._still, self._backdrop = still, self._paint(self._table, still)
        return self._light(self._paint(self._backdrop, scene.pieces[len(still) :]), scene.time)

    def _print(self, draw: DrawCard, card: Card | None) -> Picture:
        picture = draw(card, 2 * round(self.card_width))
        return resize(picture, self.card_width, 1.4 * self.card_width)

    def _weave(self, cloth: Colour) -> Picture:
        mottle = sum(
            cv2.resize(self._random.normal(0, depth, (cells * 9 // 16, cells)).astype(np.float32), self.size)
            for cells, depth in ((8, 0.04), (240, 0.025))
        )
        shades: Picture = (1 + np.asarray(mottle))[..., None] * cloth
        return shades.clip(0, 255).astype(np.uint8)

    def _paint(self, under: Picture, pieces: list[Placed]) -> Picture:
        picture = under.copy()
        for piece, pose in pieces:
            if piece.card:
                self._lay(picture, piece.card if pose.up else None, pose)
            else:
                tip, size = np.array(pose[:2]) * self.card_width, HAND_SIZE * self.card_width
                lay_hand(picture, tip, pose.angle, size, SKINS[piece.seat - 1])
        return picture

    def _lay(self, picture: Picture, card: Card | None, pose: Pose) -> None:
        face, width = self._card(card), self.card_width
        if (smear := round(pose.speed * width * _SHUTTER)) > 1:
            face = cv2.blur(face, (smear, 1 + smear // 4))
        lay_card(picture, face, card_corners(pose.x * width, pose.y * width, width, pose.angle))

    def _light(self, picture: Picture, time: float) -> Picture:
        """The exposure drifts, someone walks past the lamp now and then, and the sensor has its grain."""
        width, height = self.size
        shade = 1 - 0.3 * np.exp(-(((np.arange(width) / width + 4 - time % _SHADOW_EVERY / 4) / 0.2) ** 2))
        if shade.min() < 0.99:
            row = np.repeat((shade * 255).astype(np.uint8), 3)[None]
            picture = cv2.multiply(picture, cv2.repeat(row, height, 1).reshape(picture.shape), scale=1 / 255)
        gain, top = 0.9 + 0.08 * math.sin(time / 7 + self._phase), self._random.integers(64)
        return cv2.addWeighted(picture, gain, self._grain[top : top + height], 1, -_GRAIN / 2)
