"""Draws the children's table as a camera would see it."""

import cmath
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
from simulator.limbs import Lamp, Limb, bent
from simulator.motion import Placed, Pose
from simulator.paint import Colour, Picture, Points, blank, fill, oval, resize, rotation
from simulator.props import card_corners, lay_card
from simulator.seating import Point, Seating

DrawCard = Callable[[Card | None, int], Picture]
"""A card's face, or its back for None, at a width in pixels."""

BAIZE: Colour = (72, 110, 48)
_SHUTTER = 1 / 60
_GRAIN = 4
_OUT_OF_FOCUS = 0.12  # card widths of blur, in the depth of a hunt
_SHADOW_EVERY = 40.0  # seconds
_LENS = 8.0  # card widths above the table
_FINGERS = 0.25  # card widths from a hand's very tip to where it grips
_MUG = (0.62, (235, 238, 240)), (0.5, (30, 55, 95))


def demo_card(card: Card | None, width: int) -> Picture:
    return draw_face(card, width=width).picture if card else draw_back(width)


class Film:
    def __init__(
        self,
        seating: Seating,
        seed: int = 0,
        draw: DrawCard = demo_card,
        width: int = 960,
        cloth: Colour | Picture = BAIZE,
        camera: Camera = STEADY,
    ) -> None:
        self.size = width, round(width * seating.height / seating.width)
        self.card_width = width / seating.width
        self._seating, self._seed, self._camera = seating, seed, camera
        self._random = np.random.default_rng(abs(seed))
        self._card = cache(lambda card: self._print(draw, card))
        self._lamp, self._person = Lamp.of(Random(f"lamp {seed}")), cache(self._dress)
        # A camera that moves sees a window onto a larger table.
        self._margin = math.ceil(MOST_SHIFT * self.card_width) if camera.moves else 0
        table = self._weave(cloth)
        for seat in seating.seats if seating.zones else ():
            self._lay(table, None, Pose(*seat.stack), (self._margin, self._margin))
        self._still: list[Placed] = []
        self._backdrops = [table]  # with none of the still cards, with the lowest, and so on
        self._grain = self._random.integers(0, _GRAIN + 1, (self.size[1] + 64, width, 3), np.uint8)
        self._phase = self._random.uniform(0, math.tau)
        self._gains, self._usual = np.ones(3), np.add(cv2.mean(table)[:3], 20)

    def draw(self, scene: Scene) -> Picture:
        moving = (level for level, (piece, pose) in enumerate(scene.pieces) if pose.speed or not piece.card)
        still = scene.pieces[: next(moving, len(scene.pieces))]
        across, down = (round(far * self.card_width) for far in self._camera.shift(scene.time))
        picture = self._backdrop(still)[self._margin - down :, self._margin - across :]
        picture = picture[: self.size[1], : self.size[0]]
        if len(still) < len(scene.pieces) or scene.mug:
            picture = self._paint(picture, scene.pieces[len(still) :], (across, down), scene.mug)
        if self._camera.wander or self._camera.tilt:
            view = self._view(scene.time)
            picture = cv2.warpPerspective(picture, view, self.size, borderMode=cv2.BORDER_REPLICATE)
        if (blur := round(self._camera.haze(scene.time) * _OUT_OF_FOCUS * self.card_width)) > 1:
            picture = cv2.blur(picture, (blur | 1, blur | 1))
        return self._light(picture, scene.time)

    def to_pixels(self, time: float) -> Points:
        """The 3 by 3 matrix that takes a place on the table to the picture."""
        across, down = (round(far * self.card_width) for far in self._camera.shift(time))
        return self._view(time) @ [(self.card_width, 0, across), (0, self.card_width, down), (0, 0, 1)]

    def _view(self, time: float) -> Points:
        (x, y, turn), tilt, middle = self._camera.sway(time), self._camera.tilt, np.divide(self.size, 2)
        lean = np.array([(1, 0, 0), (0, math.cos(tilt), 0), (0, -math.sin(tilt) / (1.6 * self.size[0]), 1)])
        placed = np.vstack(
            [np.column_stack([rotation(turn), middle + np.array([x, y]) * self.card_width]), (0, 0, 1)]
        )
        view: Points = placed @ lean @ [(1, 0, -middle[0]), (0, 1, -middle[1]), (0, 0, 1)]
        return view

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

    def _dress(self, seat: int) -> tuple[Limb, float, float]:
        """An arm, its length in pixels from fingertips to elbow, and how far the elbow sticks out."""
        name = f"arm {self._seed} {min(seat, 1) if self._seating.dealer else seat}"
        x, y = self._seating.seats[seat - 1].shoulder
        facing, random = (
            complex(2 * x - self._seating.width, 2 * y - self._seating.height),
            Random(f"{name} size"),
        )
        return (
            Limb(name, self._lamp, facing),
            random.uniform(4.2, 6.2) * self.card_width,
            random.uniform(0, 0.3),
        )

    def _weave(self, cloth: Colour | Picture) -> Picture:
        size = self.size[0] + 2 * self._margin, self.size[1] + 2 * self._margin
        if not isinstance(cloth, tuple):
            return cv2.resize(cloth, size)
        mottle = sum(
            cv2.resize(self._random.normal(0, depth, (cells * 9 // 16, cells)).astype(np.float32), size)
            for cells, depth in ((8, 0.04), (240, 0.025))
        )
        light = (1 + np.asarray(mottle)).astype(float)
        return np.dstack([(light * level).clip(0, 255).astype(np.uint8) for level in cloth])

    def _paint(
        self, under: Picture, pieces: list[Placed], corner: Point, mug: Point | None = None
    ) -> Picture:
        """`corner` is the pixel at which the table's own top left lies."""
        picture, width = under.copy(), self.card_width
        for radius, colour in _MUG if mug else ():
            fill(picture, oval(0, 0, radius, radius) * width + np.multiply(mug or 0, width) + corner, colour)
        for piece, pose in pieces:
            if piece.card:
                self._lay(picture, piece.card if pose.up else None, pose, corner)
                continue
            limb, length, bend = self._person(piece.seat)
            tip, back = complex(pose.x, pose.y), cmath.rect(1, pose.angle)
            shoulder = complex(*piece.shoulder) if piece.shoulder else tip + self._seating.width * back
            ends = (point * width + complex(*corner) for point in (tip + _FINGERS * back, shoulder))
            joints = bent(next(ends), next(ends), length, bend, piece.left)
            limb.cast_shadow(picture, joints, piece.grip, (0.2 + pose.height) * width)
            limb.paint(picture, joints, piece.grip, pose.speed * width * _SHUTTER)
        return picture

    def _lay(self, picture: Picture, card: Card | None, pose: Pose, corner: Point) -> None:
        face, width = self._card(card), self.card_width
        if (smear := round(pose.speed * width * _SHUTTER)) > 1:
            face = cv2.blur(face, (smear, 1 + smear // 4))
        x, y = pose.x * width + corner[0], pose.y * width + corner[1]
        if pose.height:
            cast = self._lamp.cast * pose.height * width
            shadow = card_corners(x + cast.real, y + cast.imag, width, pose.angle)
            lay_card(picture, np.zeros_like(face), shadow, 0, opacity=self._lamp.depth)
        lay_card(picture, face, card_corners(x, y, width * _LENS / (_LENS - pose.height), pose.angle))

    def _light(self, picture: Picture, time: float) -> Picture:
        """The exposure drifts, someone walks past the lamp now and then, and the sensor has its grain."""
        (width, height), camera = self.size, self._camera
        shade = 1 - 0.3 * np.exp(-(((np.arange(width) / width + 4 - time % _SHADOW_EVERY / 4) / 0.2) ** 2))
        light = np.repeat(shade[:, None], 3, axis=1)
        if camera.lamp_every and time // camera.lamp_every % 2:
            light *= np.linspace((0.45, 0.55, 0.65), (0.75, 0.85, 0.9), width)
        if camera.exposure:
            seen = np.add(picture[::24, ::24].mean(axis=(0, 1)), 20)
            self._gains += ((self._usual / seen) ** camera.exposure - self._gains) / 3
            light *= self._gains
        gain, top = 0.9 + 0.08 * math.sin(time / 7 + self._phase), self._random.integers(64)
        row = (light * 128).clip(0, 255).astype(np.uint8).reshape(1, -1)
        lit = cv2.multiply(picture, cv2.repeat(row, height, 1).reshape(picture.shape), scale=gain / 128)
        return cv2.add(lit, self._grain[top : top + height], lit)


def in_sleeves(draw: DrawCard, colour: Colour) -> DrawCard:
    """A coloured sleeve shows round a face, and hides a back."""

    def sleeved(card: Card | None, width: int) -> Picture:
        face = cv2.convertScaleAbs(draw(card, width), alpha=0.9, beta=15)
        rim = [round(face.shape[1] / 25)] * 4
        framed = cv2.copyMakeBorder(face, rim[0], rim[1], rim[2], rim[3], cv2.BORDER_CONSTANT, value=colour)
        return framed if card else blank(framed.shape[1], framed.shape[0], colour)

    return sleeved
