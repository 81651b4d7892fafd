"""Draws the children's table as a camera would see it."""

import math
from collections.abc import Callable
from functools import cache
from random import Random

import cv2
import numpy as np

from referee.cards import Card
from simulator.camera import MOST_SHIFT, STEADY, Camera
from simulator.children import Scene
from simulator.faces import draw_back, draw_face
from simulator.motion import HAND_SIZE, Placed, Pose
from simulator.paint import Colour, Picture, blank, box, fill, resize, rotation
from simulator.props import SKINS, card_corners, lay_card, lay_hand
from simulator.seating import Point, Seating

DrawCard = Callable[[Card | None, int], Picture]
"""A card's face, or its back for None, at a width in pixels."""

BAIZE: Colour = (72, 110, 48)
_SHUTTER = 1 / 60
_GRAIN = 4
_OUT_OF_FOCUS = 0.12  # card widths of blur, in the depth of a hunt
_SHADOW_EVERY = 40.0  # seconds


def demo_card(card: Card | None, width: int) -> Picture:
    return draw_face(card, width=width).picture if card else draw_back(width)


class _Hand:
    """Drawn once, on black and on white: the difference is how much of the table shows through it."""

    def __init__(self, skin: Colour, size: float, sleeve: tuple[Colour, ...] = (), cuff: float = 2.0) -> None:
        self._tip = np.array([0.2 * size, 0.9 * size])
        dark, light = (blank(round(14 * size), round(1.8 * size), (level,) * 3) for level in (0, 255))
        for picture in (dark, light):
            lay_hand(picture, self._tip, 0, size, skin)
            picture[:, round(8.5 * size) :] = picture[:, [round(8.5 * size)]]  # it must reach any edge
            for stripe, start in enumerate(np.arange(cuff, 14, 0.3) if sleeve else ()):
                half = 0.36 + 0.03 * min(start, 7)
                band = box(start, -half, start + 0.32, half) * size + self._tip
                fill(picture, band, sleeve[stripe % len(sleeve)])
        self._sprite = np.dstack([dark, 255 - cv2.subtract(light, dark)[..., 1]])

    @staticmethod
    def of(random: Random, size: float) -> "_Hand":
        """Bare, or in a plain or a striped sleeve, which may be as white as a card."""
        colours = [(random.randrange(256), random.randrange(256), random.randrange(256)), (235, 238, 240)]
        sleeve = random.choice([[], colours[:1], colours[:1], colours[1:], colours])
        return _Hand(
            random.choice(SKINS), size * random.uniform(0.75, 1.1), tuple(sleeve), random.uniform(1.6, 3)
        )

    def paint(self, picture: Picture, pose: Pose, card_width: float, corner: Point) -> None:
        turn = rotation(pose.angle)
        origin = np.array(pose[:2]) * card_width + corner - self._tip @ turn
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
        camera: Camera = STEADY,
    ) -> None:
        self.size = width, round(width * seating.height / seating.width)
        self.card_width = width / seating.width
        self._seating, self._seed, self._camera = seating, seed, camera
        self._random = np.random.default_rng(abs(seed))
        self._card = cache(lambda card: self._print(draw, card))
        self._hand = cache(self._dress)
        # A camera that moves sees a window onto a larger table.
        self._margin = math.ceil(MOST_SHIFT * self.card_width) if camera.moves else 0
        table = self._weave(cloth)
        for seat in seating.seats if seating.zones else ():
            self._lay(table, None, Pose(*seat.stack), (self._margin, self._margin))
        self._still: list[Placed] = []
        self._backdrops = [table]  # with none of the still cards, with the lowest, and so on
        self._grain = self._random.integers(0, _GRAIN + 1, (self.size[1] + 64, width, 3), np.uint8)
        self._phase = self._random.uniform(0, math.tau)

    def draw(self, scene: Scene) -> Picture:
        moving = (level for level, (piece, pose) in enumerate(scene.pieces) if pose.speed or not piece.card)
        still = scene.pieces[: next(moving, len(scene.pieces))]
        across, down = (round(far * self.card_width) for far in self._camera.shift(scene.time))
        picture = self._backdrop(still)[self._margin - down :, self._margin - across :]
        picture = picture[: self.size[1], : self.size[0]]
        if len(still) < len(scene.pieces):
            picture = self._paint(picture, scene.pieces[len(still) :], (across, down))
        if (blur := round(self._camera.haze(scene.time) * _OUT_OF_FOCUS * self.card_width)) > 1:
            picture = cv2.blur(picture, (blur | 1, blur | 1))
        return self._light(picture, scene.time)

    def _backdrop(self, still: list[Placed]) -> Picture:
        while self._still != still[: len(self._still)]:
            del self._still[-1], self._backdrops[-1]
        for card in still[len(self._still) :]:
            self._still.append(card)
            self._backdrops.append(self._paint(self._backdrops[-1], [card], (self._margin, self._margin)))
        return self._backdrops[-1]

    def _print(self, draw: DrawCard, card: Card | None) -> Picture:
        picture = resize(draw(card, 2 * round(self.card_width)), self.card_width, 1.4 * self.card_width)
        return cv2.flip(picture, 1) if self._seating.mirrored else picture

    def _dress(self, seat: int) -> _Hand:
        size = HAND_SIZE * self.card_width
        if self._seating.zones:
            return _Hand(SKINS[seat - 1], size)
        return _Hand.of(Random(f"arm {self._seed} {1 if self._seating.dealer else seat}"), size)

    def _weave(self, cloth: Colour) -> Picture:
        size = self.size[0] + 2 * self._margin, self.size[1] + 2 * self._margin
        mottle = sum(
            cv2.resize(self._random.normal(0, depth, (cells * 9 // 16, cells)).astype(np.float32), size)
            for cells, depth in ((8, 0.04), (240, 0.025))
        )
        light = (1 + np.asarray(mottle)).astype(float)
        return np.dstack([(light * level).clip(0, 255).astype(np.uint8) for level in cloth])

    def _paint(self, under: Picture, pieces: list[Placed], corner: Point) -> Picture:
        """`corner` is the pixel at which the table's own top left lies."""
        picture = under.copy()
        for piece, pose in pieces:
            if piece.card:
                self._lay(picture, piece.card if pose.up else None, pose, corner)
            else:
                self._hand(piece.seat).paint(picture, pose, self.card_width, corner)
        return picture

    def _lay(self, picture: Picture, card: Card | None, pose: Pose, corner: Point) -> None:
        face, width = self._card(card), self.card_width
        if (smear := round(pose.speed * width * _SHUTTER)) > 1:
            face = cv2.blur(face, (smear, 1 + smear // 4))
        x, y = pose.x * width + corner[0], pose.y * width + corner[1]
        lay_card(picture, face, card_corners(x, y, width, pose.angle))

    def _light(self, picture: Picture, time: float) -> Picture:
        """The exposure drifts, someone walks past the lamp now and then, and the sensor has its grain."""
        width, height = self.size
        shade = 1 - 0.3 * np.exp(-(((np.arange(width) / width + 4 - time % _SHADOW_EVERY / 4) / 0.2) ** 2))
        if shade.min() < 0.99:
            row = np.repeat((shade * 255).astype(np.uint8), 3)[None]
            picture = cv2.multiply(picture, cv2.repeat(row, height, 1).reshape(picture.shape), scale=1 / 255)
        gain, top = 0.9 + 0.08 * math.sin(time / 7 + self._phase), self._random.integers(64)
        return cv2.addWeighted(picture, gain, self._grain[top : top + height], 1, -_GRAIN / 2)
