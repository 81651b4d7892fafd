"""Jointed arms of any size, skin and sleeve, shaded from a bank of height maps. Points are x + yj."""

import cmath
import math
from functools import cache
from pathlib import Path
from random import Random
from typing import Literal, NamedTuple, get_args

import cv2
import numpy as np

from simulator.paint import Colour, Picture, Points

Grip = Literal["flat", "loose", "pinch", "point", "fist", "cup"]
GRIPS: tuple[Grip, ...] = get_args(Grip)

BANK = Path(__file__).with_name("limbs.png")
"""A column for each grip, of right hands with their forearms. `training.poses` renders it."""
VARIANTS = 36
SPRITE = 256, 128
GRIP, ELBOW = 36 + 64j, 228 + 64j

_SKINS = np.array(
    [(200, 212, 245), (150, 180, 230), (110, 150, 205), (70, 105, 160), (45, 65, 105), (35, 42, 62)]
)


class Lamp(NamedTuple):
    cast: complex = 0.3 + 0.4j
    """Where a point's shadow falls, for each unit of its height."""
    depth: float = 0.25
    softness: float = 8.0
    """In a sprite's pixels."""

    @staticmethod
    def of(random: Random) -> "Lamp":
        hard = random.random() < 0.4
        return Lamp(
            cmath.rect(random.uniform(0.1, 1.3), random.uniform(0, math.tau)),
            random.uniform(0.25, 0.65) if hard else random.uniform(0.03, 0.35),
            random.uniform(0.7, 3) if hard else random.uniform(4, 12),
        )


class Joints(NamedTuple):
    """In pixels."""

    grip: complex
    elbow: complex
    shoulder: complex
    left: bool = False


class Limb:
    """One person's arm. `facing` is the way from their hand to their shoulder, which decides its lit side."""

    def __init__(self, seed: str, lamp: Lamp, facing: complex) -> None:
        random = Random(seed)
        self._noise = np.random.default_rng(random.getrandbits(32))
        self._lamp, self._towards_lamp = lamp, -lamp.cast * abs(facing) / facing
        self._variant, self._stout = random.randrange(VARIANTS), random.uniform(0.85, 1.25)
        self._contrast, self._gloss = random.uniform(0.15, 0.85), random.uniform(0, 1) ** 2 * 50
        self._cuff = random.choice((random.uniform(95, 125), random.uniform(95, 230), 999))
        self._bare_shoulder = self._cuff > SPRITE[0] and random.random() < 0.6
        self._loose, self._folds = random.randint(1, 8), self._mottle(24, 5) * random.uniform(0, 5)
        self._skin, self._cloth = self._flesh(random), self._weave(random)
        self._sprite = cache(self._shaded)

    def paint(self, picture: Picture, joints: Joints, grip: Grip, smear: float = 0.0) -> Picture:
        """Returns how much of each pixel it covers, if that is a small picture. `smear` is in pixels."""
        covered = np.zeros(picture.shape[:2] if picture.shape[1] < 2 * SPRITE[0] else (0, 0), np.uint8)
        for part, warp in self._parts(joints, grip):
            sprite, blur = self._sprite(part, joints.left)[0], round(smear / math.hypot(*warp[:, 0]))
            sprite = cv2.blur(sprite, (blur, 1 + blur // 3)) if blur > 1 else sprite
            if found := _warped(picture, sprite, warp):
                area, arm = found
                alpha = cv2.extractChannel(arm, 3)
                _darken(picture[area], alpha)
                cv2.add(picture[area], cv2.cvtColor(arm, cv2.COLOR_BGRA2BGR), picture[area])
                if covered.size:
                    covered[area] = np.maximum(covered[area], alpha)
        return covered

    def cast_shadow(self, picture: Picture, joints: Joints, grip: Grip, height: float) -> None:
        """`height` is the hand's, in pixels. The rest of the arm is higher."""
        rise, cast = abs(joints.elbow - joints.grip) / 6, self._lamp.cast
        grip_at, elbow, shoulder = (at + cast * (height + rise * n) for n, at in enumerate(joints[:3]))
        for part, warp in self._parts(Joints(grip_at, elbow, shoulder, joints.left), grip):
            if found := _warped(picture, self._sprite(part, joints.left)[1], warp):
                _darken(picture[found[0]], found[1])

    def _parts(self, joints: Joints, grip: Grip) -> list[tuple[Grip | None, Points]]:
        """The upper arm has no grip."""
        thick = abs(joints.elbow - joints.grip) / abs(ELBOW - GRIP) * self._stout
        return [
            (None, _between(joints.elbow, joints.shoulder, thick)),
            (grip, _between(joints.grip, joints.elbow, thick)),
        ]

    def _shaded(self, grip: Grip | None, left: bool) -> tuple[Picture, Picture]:
        """Its colours times their opacity, and that opacity. Then its shadow."""
        heights = _upper_arm() if grip is None else _bank()[self._variant, :, GRIPS.index(grip)]
        heights = np.ascontiguousarray(heights[::-1] if left else heights)
        cuff = round(self._cuff) if grip else SPRITE[0] * self._bare_shoulder
        colours, relief = self._skin.copy(), heights.astype(np.float32) / 2
        if cuff < SPRITE[0]:
            wider = cv2.dilate(heights, np.ones((2 * self._loose + 1, 1), np.uint8))
            relief[:, cuff:] = (wider / 2 + self._folds * (wider > 0))[:, cuff:]
            colours[:, cuff:] = self._cloth[:, cuff:]
        opacity = (relief > 0).astype(np.float32)
        rim = cv2.dilate(relief, np.ones((5, 5), np.uint8)) - 8  # so that it curves away at its outline
        relief = np.asarray(cv2.GaussianBlur(np.where(relief > 0, relief, rim), (0, 0), 1))
        across, down = (cv2.Sobel(relief, cv2.CV_32F, x, 1 - x, scale=1 / 8) for x in (1, 0))
        lamp = self._towards_lamp
        lit = (1 - across * lamp.real - down * lamp.imag) / np.sqrt(
            (1 + across**2 + down**2) * (1 + abs(lamp) ** 2)
        )
        sunk = (cv2.blur(cv2.max(relief, rim), (9, 9)) - relief).clip(0, 6) / 12
        light = (1 - self._contrast * (1 - lit.clip(0))) * (1 - sunk * self._contrast)
        shaded = colours * light[..., None] + (self._gloss * lit.clip(0) ** 8)[..., None]
        sprite = np.dstack([shaded.clip(0, 255), np.full_like(relief, 255)]) * opacity[..., None]
        shadow = cv2.GaussianBlur(opacity, (0, 0), self._lamp.softness) * 255 * self._lamp.depth
        return cv2.GaussianBlur(sprite.astype(np.uint8), (3, 3), 0.6), shadow.astype(np.uint8)

    def _flesh(self, random: Random) -> Picture:
        tone = random.uniform(0, len(_SKINS) - 1)
        colour = np.array([np.interp(tone, range(len(_SKINS)), part) for part in _SKINS.T])
        blotches = self._mottle(16, 8) * random.uniform(0, 0.1) + self._mottle(60, 50) * random.uniform(
            0, 0.07
        )
        flush = self._mottle(8, 4) * random.uniform(0, 0.06)
        skin = (
            colour
            * self._noise.normal(1, 0.035, 3)
            * (1 + blotches[..., None] + flush[..., None] * (0, -1, 1))
        )
        if random.random() < 0.2:  # a watch or a bangle
            start = random.randint(105, 130)
            skin[:, start : start + random.randint(3, 12)] = _any_colour(random)
        return np.asarray(skin, np.float32)

    def _weave(self, random: Random) -> Picture:
        """Plain, striped, checked or flowered. It may be as white as a card, or as dark as the table."""
        y, x = np.mgrid[: SPRITE[1], : SPRITE[0]] / random.uniform(3, 16)
        plain, flowered = x < 0, self._mottle(30, 15) > 0.5
        pattern = random.choice(
            (plain, plain, plain, x % 2 < 1, y % 2 < 1, (x % 2 < 1) ^ (y % 2 < 1), flowered)
        )
        cloth = np.where(pattern[..., None], _any_colour(random), _any_colour(random))
        return np.asarray(cloth * (1 + self._mottle(20, 10) * random.uniform(0, 0.15))[..., None], np.float32)

    def _mottle(self, across: int, down: int) -> Picture:
        coarse = self._noise.standard_normal((down, across), np.float32)
        return cv2.resize(coarse, SPRITE, interpolation=cv2.INTER_CUBIC)


def bent(grip: complex, shoulder: complex, length: float, bend: float, left: bool) -> Joints:
    """The elbow is `length` from the fingertips, and swung outwards by `bend` radians."""
    elbow = grip + cmath.rect(length, cmath.phase(shoulder - grip) + (bend if left else -bend))
    # An elbow that is drawn back lies under its shoulder, and the upper arm is then out of the picture.
    beyond = elbow + (elbow - grip) / 2
    return Joints(grip, elbow, shoulder if abs(shoulder - grip) > 1.2 * length else beyond, left)


def _any_colour(random: Random) -> Colour:
    grey = random.choice((random.randint(5, 50), random.randint(50, 200), random.randint(200, 245)))
    return random.choice(
        ((grey, grey, grey), (random.randrange(256), random.randrange(256), random.randrange(256)))
    )


def _between(start: complex, end: complex, thick: float) -> Points:
    """Lays a sprite's grip on `start`, and its elbow on `end`."""
    along = (end - start) / abs(ELBOW - GRIP)
    across = 1j * along / abs(along) * thick
    origin = start - along * GRIP.real - across * GRIP.imag
    return np.array([[along.real, across.real, origin.real], [along.imag, across.imag, origin.imag]])


def _warped(picture: Picture, sprite: Picture, warp: Points) -> tuple[tuple[slice, slice], Picture] | None:
    x, y, wide, tall = cv2.boundingRect(sprite if sprite.ndim == 2 else cv2.extractChannel(sprite, 3))
    corners = np.array([(x, y, 1), (x + wide, y, 1), (x + wide, y + tall, 1), (x, y + tall, 1)]) @ warp.T
    height, width = picture.shape[:2]
    frame = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
    area, shown = cv2.intersectConvexConvex(corners.astype(np.float32), frame)
    if area < 1:
        return None
    left, top, wide, tall = cv2.boundingRect(shown.clip(0, (width - 1, height - 1)).astype(np.int32))
    moved = warp - np.array([(0, 0, left), (0, 0, top)])
    return np.s_[top : top + tall, left : left + wide], cv2.warpAffine(sprite, moved, (wide, tall))


def _darken(picture: Picture, by: Picture) -> None:
    cv2.multiply(picture, cv2.cvtColor(cv2.bitwise_not(by), cv2.COLOR_GRAY2BGR), picture, 1 / 255)


@cache
def _bank() -> Picture:
    sheet = np.asarray(cv2.imdecode(np.frombuffer(BANK.read_bytes(), np.uint8), cv2.IMREAD_GRAYSCALE))
    return sheet.reshape(VARIANTS, SPRITE[1], len(GRIPS), SPRITE[0])


@cache
def _upper_arm() -> Picture:
    y, x = np.mgrid[: SPRITE[1], : SPRITE[0]]
    radius = 19 + x / 32
    inside = radius**2 - (y - GRIP.imag) ** 2 - (x - x.clip(GRIP.real, ELBOW.real)) ** 2
    return np.where(inside > 0, 128 + 2 * np.sqrt(inside.clip(0)), 0).astype(np.uint8)
