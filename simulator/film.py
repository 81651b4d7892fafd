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
from simulator.paint import Colour, Picture, blank, box, resize, rotation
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


class _Hand:
    """Drawn once, on black and on white: the difference is how much of the table shows through it."""

    def __init__(self, skin: Colour, size: float) -> None:
        self._tip = np.array([0.2 * size, 0.9 * size])
        dark, light = (blank(round(9 * size), round(1.8 * size), (level,) * 3) for level in (0, 255))
        for picture in (dark, light):
            lay_hand(picture, self._tip, 0, size, skin)
        self._sprite = np.dstack([dark, 255 - cv2.subtract(light, dark)[..., 1]])

    def paint(self, picture: Picture, pose: Pose, card_width: float) -> None:
        turn = rotation(pose.angle)
        origin = np.array(pose[:2]) * card_width - self._tip @ turn
        corners = box(0, 0, *self._sprite.shape[1::-1]) @ turn + origin
        left, top = np.maximum(corners.min(axis=0), 0).astype(int)
        right, bottom = np.maximum(corners.max(axis=0), 0).astype(int)
        under = picture[top:bottom, left:right]
        if under.size:
            warp = np.column_stack([turn.T, origin - (left, top)])
            hand = cv2.warpAffine(self._sprite, warp, under.shape[1::-1], flags=cv2.INTER_NEAREST)
            through = cv2.cvtColor(cv2.bitwise_not(cv2.extractChannel(hand, 3)), cv2.COLOR_GRAY2BGR)
            shaded = cv2.multiply(under, through, scale=1 / 255)
            under[:] = cv2.add(shaded, cv2.cvtColor(hand, cv2.COLOR_BGRA2BGR))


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
        self._hand = cache(lambda seat: _Hand(SKINS[seat - 1], HAND_SIZE * self.card_width))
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
                self._hand(piece.seat).paint(picture, pose, self.card_width)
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
